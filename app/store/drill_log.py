"""The file that keeps progress in the drills: a line of JSON for each entry, only ever appended to.

So damage costs only the lines that it touches, and two Sappers can write to it at once. Lines are known
by their text and not by their place, since a sync tool may put another file in this one's place.
"""

import json
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, get_args

from app.store.disk import cause
from app.store.experience import DRILL_LOG
from app.store.sources.names import name_of
from app.store.stretch_lines import parse_try, try_fields
from core.coach.drills.drill import MAX_SIDE, Drill, DrillSource, Grade
from core.coach.drills.progress import Attempt, DrillLogEntry, DrillProgress, FoundDrills, SprintScore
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
_PARSE_ERRORS = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


class DrillLog:
    """Loads and saves progress in the drills. Thread-safe.

    No method raises: `warn` is told of any failure, and drills go on with what is in memory.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self.progress = DrillProgress()
        self.stretches = StretchProgress()
        self.searched: set[str] = set()  # ids of games
        self._warn = warn
        self._lock = Lock()
        self._path = folder / DRILL_LOG
        self._name = name_of(self._path)
        self._known_lines: Counter[bytes] = Counter()  # all that `progress` counts
        self._own_lines: Counter[bytes] = Counter()  # those of them that this log added
        self._size: int | None = None  # of the file, when it last had all of those

    def catch_up(self) -> None:
        """Read the entries that were added since the last call, also by another Sapper."""
        with self._lock:
            try:
                lines = self._read_lines()
            except OSError as error:
                self._warn(f"cannot read {self._name}: {cause(error)}")
            else:
                self._apply_new_lines(lines)
                with suppress(OSError):  # `add` gives the warning
                    self._append_missing(lines)
        # Checking a drill takes the solver, so the screen's `add` is not kept waiting for the lock meanwhile.
        unsound = [drill for drill in self.progress.cards if not _has_an_answer(drill)]
        with self._lock:
            cards = {drill: card for drill, card in self.progress.cards.items() if drill not in unsound}
            self.progress = replace(self.progress, cards=cards)

    def add(self, entry: DrillLogEntry | StretchTry) -> None:
        """Count an entry in `progress`, and append it to the file."""
        line = json.dumps(_entry_to_json(entry)).encode()
        with self._lock:
            self._apply(entry)
            self._known_lines[line] += 1
            self._own_lines[line] += 1
            try:
                has_changed = self._size_on_disk() != self._size
                self._append(line)
                if has_changed:
                    self._append_missing(self._read_lines())
                self._size = self._size_on_disk()
            except OSError as error:
                self._warn(f"cannot keep progress in {self._name}: {cause(error)}. Drills go on unsaved")

    def _apply_new_lines(self, lines: list[bytes]) -> None:
        """Count the lines that `progress` lacks. A line may rightly occur many times, so each is tallied."""
        in_file: Counter[bytes] = Counter()
        for line in lines:
            in_file[line] += 1
            if in_file[line] > self._known_lines[line]:
                self._known_lines[line] += 1
                if entry := self._parse_line(line):
                    self._apply(entry)

    def _append_missing(self, lines: list[bytes]) -> None:
        """Write those of this log's own lines that are not among the file's."""
        missing = self._own_lines & (self._known_lines - Counter(lines))
        for line in missing.elements():
            self._append(line)
        self._size = self._size_on_disk()

    def _size_on_disk(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0

    def _apply(self, entry: DrillLogEntry | StretchTry) -> None:
        if isinstance(entry, StretchTry):
            self.stretches.add(entry)
        else:
            self.progress = self.progress.after(entry)
        if isinstance(entry, FoundDrills):
            self.searched.add(entry.game_id)

    def _append(self, line: bytes) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            was_cut = file.read(1) not in (b"", b"\n")
            if was_cut:
                line = b"\n" + line
            file.write(line + b"\n")

    def _read_lines(self) -> list[bytes]:
        """Return the file's complete lines, stripped. A missing file has none."""
        try:
            data = self._path.read_bytes().removeprefix(BOM_UTF8)
        except (FileNotFoundError, NotADirectoryError):
            return []
        *lines, last = data.replace(b"\r", b"\n").split(b"\n")
        # An editor may have dropped the last newline. A line that is cut, or still being written, waits.
        with suppress(*_PARSE_ERRORS):
            json.loads(last)
            lines.append(last)
        return [line.strip() for line in lines if line.strip()]

    def _parse_line(self, line: bytes) -> DrillLogEntry | StretchTry | None:
        """Return a line's entry, or warn and return None if it is damaged or too new."""
        try:
            fields = json.loads(line)
            if fields["version"] in range(1, VERSION + 1):
                return _entry_from_json(fields)
            trouble = "from a newer Sapper" if fields["version"] > VERSION else "damaged"
        except _PARSE_ERRORS:
            trouble = "damaged"
        self._warn(f"some lines of {self._name} are {trouble}, and are passed over")
        return None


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
    if "minute" in fields:
        if type(fields["score"]) is not int or not 0 <= fields["score"] <= _MAX_SCORE:
            raise ValueError("not a score")
        return SprintScore(None if fields["minute"] == _MIXED else Grade(fields["minute"]), fields["score"])
    timed = fields.get("timed", False)
    if type(fields["right"]) is not bool or type(timed) is not bool or not 0 <= fields["ms"] <= _MAX_MS:
        raise ValueError("not an answer")
    return Attempt(_drill_from_json(fields), fields["right"], fields["ms"], timed)


def _drill_from_json(fields: dict[str, Any]) -> Drill:
    mines, rows = fields["position"].split()
    position = Position(rows.split("/"), int(mines))
    if max(position.grid) > MAX_SIDE or fields["source"] not in get_args(DrillSource):
        raise ValueError("not a drill")
    guessed = Cell.parse(fields["guessed"]) if "guessed" in fields else None
    return Drill(position, Cell.parse(fields["cell"]), Grade(fields["grade"]), fields["source"], guessed)
