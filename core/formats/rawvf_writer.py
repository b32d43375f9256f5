"""Writing a record as RAWVF, with each move as the clicks that make it."""

from dataclasses import replace

from core.errors import SapperError
from core.formats.decoding import plain
from core.formats.rawvf import CELL_SIZE, MISSES_KEY, START_KEY
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Miss, Move, Reveal, ToggleMarks, Undo
from core.records.record import Note, Record
from core.snapshot import Snapshot

_LEVELS = {"ranked-beginner": "Beginner", "intermediate": "Intermediate", "expert": "Expert"}
_OFF_BOARD = Cell(-1, -1)
_CLICK, _FLAG, _CHORD = ("lc", "lr"), ("rc", "rr"), ("lc", "rc", "lr", "rr")


def write(record: Record) -> str:
    """Return text that reads back as the same moves at the same times, or refuse the game if none would."""
    if any(action == Undo() for _, action in record.events):
        raise SapperError("RAWVF cannot express an undo: use .sapper")
    game = record.play()
    if game.layout is None:
        raise SapperError("the game has no mines yet, since nothing has been revealed")
    settings = game.settings
    by_clearing = replace(record, settings=replace(settings, win="clear"), layout=game.layout)
    if settings.win == "flags" and by_clearing.play().snapshot != game.snapshot:
        raise SapperError("RAWVF cannot express a win by flags: use .sapper")
    lines = [*_header(record, game.layout, game.snapshot), "Board:"]
    lines += [row.replace(".", "0") for row in game.layout.rows]
    lines.append("Events:")
    if settings.start:
        lines += _event_lines(Reveal(settings.start), 0)
    for _, (_, action), before, after in by_clearing.steps():
        if not isinstance(action, Note) and not before.over:
            lines += _event_lines(action, after.time_ms)
    return "\n".join(lines) + "\n"


def _header(record: Record, layout: Layout, last: Snapshot) -> list[str]:
    settings = record.settings
    values = {
        "RawVF_Version": "Rev6",
        "Program": plain(record.program) or "Sapper",
        "Player": plain(record.player),
        "Level": _LEVELS.get(settings.level or "", "Custom"),
        "Width": layout.grid.columns,
        "Height": layout.grid.rows,
        "Mines": layout.mines,
        "Marks": "On" if settings.question_marks else "Off",
        "Time": _seconds(last.time_ms),
        "Status": last.state if last.over else "",
        START_KEY: settings.start or "",
        MISSES_KEY: "On" if any(isinstance(action, Miss) for _, action in record.events) else "",
    }
    return [f"{key}: {value}" for key, value in values.items() if value]


def _event_lines(move: Move, at_ms: int) -> list[str]:
    codes: tuple[str, ...]
    match move:
        case Reveal(cell):
            codes = _CLICK
        case Flag(cell):
            codes = _FLAG
        case Chord(cell):
            codes = _CHORD
        case Miss("left" | "chord" as kind):
            codes, cell = _CLICK if kind == "left" else _CHORD, _OFF_BOARD
        case ToggleMarks():
            return [f"{_seconds(at_ms)} mt"]
        case _:
            raise SapperError("RAWVF cannot express a right click off the board: use .sapper")
    x, y = (place * CELL_SIZE + CELL_SIZE // 2 for place in (cell.column, cell.row))
    return [f"{_seconds(at_ms)} {code} {cell.column + 1} {cell.row + 1} ({x} {y})" for code in codes]


def _seconds(at_ms: int) -> str:
    return f"{at_ms // 1000}.{at_ms % 1000:03}"
