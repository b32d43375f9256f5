"""The file that keeps progress in the drills."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, get_args

from app.store.experience import DRILL_LOG
from app.store.line_log import LineLog
from app.store.stretch_lines import parse_try, try_fields
from core.coach.drills.drill import MAX_SIDE, Drill, DrillSource, Grade
from core.coach.drills.progress import (
    Attempt,
    DrillLogEntry,
    DrillProgress,
    ExampleSeen,
    FoundDrills,
    SprintScore,
)
from core.coach.drills.question import make_question
from core.coach.stretches.progress import StretchProgress
from core.coach.stretches.run import StretchTry
from core.grid import Cell
from core.position import Position

# A line has the earliest version that can hold it, so that an older Sapper reads all that it can.
VERSION = 3

_MAX_MS = 3_600_000
_MAX_SCORE = 999
_MIXED = "mixed"


class DrillLog:
    """Loads and saves progress in the drills. Thread-safe.

    No method raises: `warn` is told of any failure, and drills go on with what is in memory.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.progress = DrillProgress()
        self.stretches = StretchProgress()
        self.searched: set[str] = set()  # ids of games
        self._lock = Lock()
        self._file = LineLog(folder / DRILL_LOG, "Drills", VERSION, _entry_from_json, warn)

    def read(self) -> None:
        """Read the entries that were added since the last call, also by another Sapper."""
        with self._lock:
            for entry in self._file.read_new():
                self._apply(entry)

    def catch_up(self) -> None:
        """Read the new entries, and drop any drill to repeat that damage has left without an answer."""
        self.read()
        # Checking a drill takes the solver, so the screen's `add` is not kept waiting for the lock meanwhile.
        unsound = [drill for drill in self.progress.cards if not _has_an_answer(drill)]
        with self._lock:
            cards = {drill: card for drill, card in self.progress.cards.items() if drill not in unsound}
            self.progress = replace(self.progress, cards=cards)

    def add(self, entry: DrillLogEntry | StretchTry) -> None:
        """Count an entry in `progress`, and append it to the file."""
        with self._lock:
            self._apply(entry)
            self._file.add(_entry_to_json(entry))

    def _apply(self, entry: DrillLogEntry | StretchTry) -> None:
        if isinstance(entry, StretchTry):
            self.stretches.add(entry)
        else:
            self.progress = self.progress.after(entry)
        if isinstance(entry, FoundDrills):
            self.searched.add(entry.game_id)


@lru_cache(maxsize=1024)
def _has_an_answer(drill: Drill) -> bool:
    """Return whether a drill can be answered. Damage can spoil one and leave its line well formed."""
    try:
        make_question(drill)
    except ValueError:
        return False
    return True


def _entry_to_json(entry: DrillLogEntry | StretchTry) -> dict[str, Any]:
    if isinstance(entry, StretchTry):
        return try_fields(entry)
    if isinstance(entry, FoundDrills):
        drills = list(map(_drill_to_json, entry.drills))
        return {"version": _version_for(*entry.drills), "game": entry.game_id, "drills": drills}
    if isinstance(entry, ExampleSeen):
        return {"version": 3, "example": entry.chapter.value}
    if isinstance(entry, SprintScore):
        return {"version": 2, "minute": entry.grade.value if entry.grade else _MIXED, "score": entry.right}
    fields: dict[str, Any] = {
        "version": _version_for(entry.drill),
        "right": entry.right,
        "ms": min(entry.ms, _MAX_MS),
    }
    fields |= _drill_to_json(entry.drill)
    if entry.timed:
        fields["timed"] = True
    if entry.day:
        fields |= {"version": 3, "date": entry.day.isoformat()}
    if entry.daily:
        fields["daily"] = True
    return fields


def _version_for(*drills: Drill) -> int:
    """Return the earliest version of the log that can hold these drills."""
    return 2 if any(drill.grade is Grade.GUESS for drill in drills) else 1


def _drill_to_json(drill: Drill) -> dict[str, Any]:
    fields = {
        "grade": drill.grade.value,
        "source": drill.source,
        "position": f"{drill.position.mines} {'/'.join(drill.position.rows)}",
        "cell": str(drill.cell),
    }
    if drill.guessed:
        fields["guessed"] = str(drill.guessed)
    return fields


def _entry_from_json(fields: dict[str, Any]) -> DrillLogEntry | StretchTry:
    if "stretch" in fields:
        return parse_try(fields)
    if "game" in fields:
        return FoundDrills(str(fields["game"]), tuple(map(_drill_from_json, fields["drills"])))
    if "example" in fields:
        return ExampleSeen(Grade(fields["example"]))
    if "minute" in fields:
        if type(fields["score"]) is not int or not 0 <= fields["score"] <= _MAX_SCORE:
            raise ValueError("not a score")
        return SprintScore(None if fields["minute"] == _MIXED else Grade(fields["minute"]), fields["score"])
    return _attempt_from_json(fields)


def _attempt_from_json(fields: dict[str, Any]) -> Attempt:
    right = fields["right"]
    timed = fields.get("timed", False)
    daily = fields.get("daily", False)
    if any(type(switch) is not bool for switch in (right, timed, daily)) or not 0 <= fields["ms"] <= _MAX_MS:
        raise ValueError("not an answer")
    day = date.fromisoformat(fields["date"]) if "date" in fields else None
    return Attempt(_drill_from_json(fields), right, fields["ms"], timed, day, daily)


def _drill_from_json(fields: dict[str, Any]) -> Drill:
    mines, rows = fields["position"].split()
    position = Position(rows.split("/"), int(mines))
    if max(position.grid) > MAX_SIDE or fields["source"] not in get_args(DrillSource):
        raise ValueError("not a drill")
    guessed = Cell.parse(fields["guessed"]) if "guessed" in fields else None
    return Drill(position, Cell.parse(fields["cell"]), Grade(fields["grade"]), fields["source"], guessed)
