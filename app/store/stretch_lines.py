"""The drill log's line for a try at a stretch. Each holds its whole stretch, and so outlives the game."""

import json
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, get_args

from core.coach.stretches.kind import StretchKind
from core.coach.stretches.run import Device, Outcome, StretchTry
from core.coach.stretches.stretch import Effort, Stretch
from core.errors import SapperError
from core.grid import Cell
from core.moves import Chord, Click, Flag, Reveal
from core.symbols import COVERED, FLAG, MINE

_VERBS: dict[str, type[Click]] = {"reveal": Reveal, "flag": Flag, "chord": Chord}
_MAX_FIGURE = 10**9


def try_fields(entry: StretchTry) -> dict[str, Any]:
    """Return the JSON object for a try."""
    return {
        "version": 3,
        "drill": entry.stretch.kind.value,
        "date": entry.date.isoformat(timespec="seconds"),
        "device": entry.device,
        "outcome": entry.outcome,
        **entry.effort._asdict(),
        "stretch": _stretch_fields(entry.stretch),
    }


def parse_try(fields: dict[str, Any]) -> StretchTry:
    """Return the try in a JSON object. A damaged one raises `ValueError`, `TypeError` or `KeyError`."""
    if fields["device"] not in get_args(Device) or fields["outcome"] not in get_args(Outcome):
        raise ValueError("not a try")
    try:
        stretch = _parse_stretch(StretchKind(fields["drill"]), json.dumps(fields["stretch"]))
        date = datetime.fromisoformat(fields["date"]).astimezone(UTC)
    except (SapperError, OverflowError) as error:
        raise ValueError("not a stretch") from error
    return StretchTry(stretch, date, fields["device"], fields["outcome"], _parse_effort(fields))


def _stretch_fields(stretch: Stretch) -> dict[str, Any]:
    verbs = {kind: verb for verb, kind in _VERBS.items()}
    moves = [f"{verbs[type(move)]} {move.cell}" for move in stretch.better_moves]
    return {
        "board": "/".join(stretch.rows),
        "start": str(stretch.start),
        "targets": " ".join(map(str, sorted(stretch.targets))),
        "area": " ".join(map(str, sorted(stretch.area))),
        "game": {**stretch.in_game._asdict(), "mouse": stretch.by_mouse},
        "better": {**stretch.better._asdict(), "moves": moves},
    }


@lru_cache(maxsize=64)  # the tries at one stretch lie close together
def _parse_stretch(kind: StretchKind, text: str) -> Stretch:
    fields = json.loads(text)
    moves = (move.split() for move in fields["better"]["moves"])
    stretch = Stretch(
        kind=kind,
        rows=tuple(fields["board"].split("/")),
        start=Cell.parse(fields["start"]),
        targets=frozenset(map(Cell.parse, fields["targets"].split())),
        area=frozenset(map(Cell.parse, fields["area"].split())),
        in_game=_parse_effort(fields["game"]),
        by_mouse=bool(fields["game"]["mouse"]),
        better_moves=tuple(_VERBS[verb](Cell.parse(cell)) for verb, cell in moves),
        better=_parse_effort(fields["better"]),
    )
    if not _is_sound(stretch):
        raise ValueError("not a stretch")
    return stretch


def _is_sound(stretch: Stretch) -> bool:
    """Return whether the numbers fit the mines, and the better way opens every target."""
    layout = stretch.layout
    cells = {stretch.start, *stretch.targets, *stretch.area, *(move.cell for move in stretch.better_moves)}
    if not stretch.better_moves or not all(map(layout.grid.contains, cells)):
        return False
    symbols = zip("".join(stretch.rows), "".join(layout.numbers), strict=True)
    if any(shown not in (COVERED, FLAG, MINE, number) for shown, number in symbols):
        return False
    end = stretch.after(stretch.better_moves)
    return all(stretch.snapshot[cell] == COVERED and end[cell].isdigit() for cell in stretch.targets)


def _parse_effort(fields: dict[str, Any]) -> Effort:
    effort = Effort(fields["ms"], fields["clicks"], fields["path"])
    are_whole = type(effort.ms) is int and type(effort.clicks) is int
    if not are_whole or not all(0 <= figure <= _MAX_FIGURE for figure in effort):
        raise ValueError("not a time, clicks and a path")
    return effort
