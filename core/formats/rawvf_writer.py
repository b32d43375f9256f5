"""Writes a record as RAWVF: each move as the clicks that make it, among the pointer's movements."""

from collections import deque
from dataclasses import replace

from core.errors import SapperError
from core.formats.lines import printable_name
from core.formats.rawvf import CELL_SIZE, LIFTS_KEY, MISSES_KEY, MODE_KEY, RULES_KEY, START_KEY, TRACK_KEY
from core.grid import Cell
from core.layout import Layout
from core.moves import (
    Chord,
    Click,
    Flag,
    FlagAround,
    Miss,
    Move,
    OpeningsLiftFlags,
    Reveal,
    ToggleMarks,
    Undo,
)
from core.records.record import Note, Record
from core.records.track import PointerTrack
from core.snapshot import Snapshot

_LEVELS = {"ranked-beginner": "Beginner", "intermediate": "Intermediate", "expert": "Expert"}
_OFF_BOARD = Cell(-2, -2)  # a reader that rounds towards zero takes the nearer cell for 1A
_CLICK = ("lc", "lr")
_FLAG = ("rc", "rr")
_CHORD = ("lc", "rc", "lr", "rr")


def write(record: Record) -> str:
    """Return RAWVF that reads back as the same moves and times. Raise `SapperError` if none would."""
    if any(action == Undo() for _, action in record.events):
        raise SapperError("RAWVF cannot express an undo: use .sapper")
    if record.dealt_again:
        raise SapperError("RAWVF has one layout, and this game's mines were dealt again: use .sapper")
    if any(isinstance(action, FlagAround) for _, action in record.events):
        raise SapperError("RAWVF cannot express flags from a number: use .sapper")
    if record.openings_lift_flags and record.events[0].action != OpeningsLiftFlags():
        raise SapperError("RAWVF cannot express a rule that began in mid-game: use .sapper")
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
    moves = [
        (action, at_ms, after.time_ms)
        for _, (at_ms, action), before, after in by_clearing.steps()
        if not isinstance(action, Note | OpeningsLiftFlags) and not before.over
    ]
    zero_ms = 0  # the record's time at which the game's clock started
    if moves:
        _, last_at_ms, last_time_ms = moves[-1]
        zero_ms = last_at_ms - last_time_ms
    mouse = _MouseWriter(record.track, zero_ms)
    if settings.start:
        lines += mouse.click_lines(Reveal(settings.start), 0)
    for number, (move, _, time_ms) in enumerate(moves, 1):
        lines += mouse.movement_lines(move, time_ms, is_last=number == len(moves))
        lines += mouse.click_lines(move, time_ms)
    return "\n".join(lines) + "\n"


def _header(record: Record, layout: Layout, last: Snapshot) -> list[str]:
    """Return the header's lines. A key with no value is left out."""
    settings = record.settings
    date = record.local_date or record.date
    values = {
        "RawVF_Version": "Rev6",
        "Program": printable_name(record.program) or "Sapper",
        "Player": printable_name(record.player),
        "Timestamp": date.isoformat().replace("+00:00", "Z") if date else "",
        "Level": _LEVELS.get(settings.level or "", "Custom"),
        "Width": layout.grid.columns,
        "Height": layout.grid.rows,
        "Mines": layout.mines,
        "Mode": _mode(record),
        LIFTS_KEY: _lifts_value(record),
        "SquareSize": "" if record.track.cell_size == CELL_SIZE else record.track.cell_size,
        "Marks": "On" if settings.question_marks else "Off",
        "Time": _format_seconds(last.time_ms),
        "Status": last.state if last.over else "",
        START_KEY: settings.start or "",
        MISSES_KEY: "On" if any(isinstance(action, Miss) for _, action in record.events) else "",
        TRACK_KEY: "On",
        RULES_KEY: _rules(record),
        MODE_KEY: record.mode,
    }
    return [f"{key}: {value}" for key, value in values.items() if value]


def _mode(record: Record) -> str:
    """Return the one mode that other programs should see, which is the one that matters most to a best."""
    if record.is_practice:
        return "upk"
    if record.helped:
        return "Cheat (hinted)"
    if record.mode:
        return record.mode
    if record.settings.fair:
        return "lucky"
    return "No Guess" if record.settings.no_guess else ""


def _rules(record: Record) -> str:
    """Return a word for each of the game's rules, as the value of `SapperRules`."""
    settings = record.settings
    words = []
    if settings.no_guess:
        words.append("no-guess")
    if settings.logic:
        words.append(settings.logic)
    words += settings.variants
    if record.helped:
        words.append("helped")
    if record.is_practice:
        words.append("known-board")
    if record.mode:
        words.append("other-mode")
    return " ".join(words)


def _lifts_value(record: Record) -> str:
    """Return the value of the key for openings that lift flags, or an empty string to leave it out."""
    if record.openings_lift_flags:
        return "On"
    return "Off" if record.program else ""  # a reader may take the rule from the program's name


class _MouseWriter:
    """Writes the mouse's lines. It clicks where the track has it, or mid-cell for a move made by key."""

    def __init__(self, track: PointerTrack, zero_ms: int) -> None:
        self._unwritten = deque((max(at_ms - zero_ms, 0), x, y) for at_ms, x, y in track.samples)
        self._cell_size = track.cell_size
        self._position: tuple[int, int] | None = None

    def movement_lines(self, move: Move, at_ms: int, *, is_last: bool) -> list[str]:
        """Return the `mv` lines up to a move. Of samples at its own time, stop on reaching its cell."""
        target = move.cell if isinstance(move, Click) and not is_last else None
        lines = []
        while self._unwritten and self._unwritten[0][0] <= at_ms:
            sample_ms, x, y = self._unwritten[0]
            if sample_ms == at_ms and target and self._is_over(target):
                break
            self._unwritten.popleft()
            self._position = x, y
            lines.append(self._line(sample_ms, "mv", x, y))
        return lines

    def click_lines(self, move: Move, at_ms: int) -> list[str]:
        """Return the press and release lines that make a move."""
        codes: tuple[str, ...]
        match move:
            case Reveal(cell):
                codes = _CLICK
            case Flag(cell):
                codes = _FLAG
            case Chord(cell):
                codes = _CHORD
            case Miss("left" | "chord" as kind):
                codes = _CLICK if kind == "left" else _CHORD
                cell = _OFF_BOARD
            case ToggleMarks():
                return [f"{_format_seconds(at_ms)} mt"]
            case _:
                raise SapperError("RAWVF cannot express a right click off the board: use .sapper")
        size = self._cell_size
        middle = (cell.column * size + size // 2, cell.row * size + size // 2)
        x, y = self._position if self._position and self._is_over(cell) else middle
        return [self._line(at_ms, code, x, y) for code in codes]

    def _is_over(self, cell: Cell) -> bool:
        return self._position is not None and self._cell_at(*self._position) == cell

    def _cell_at(self, x: int, y: int) -> Cell:
        return Cell(y // self._cell_size, x // self._cell_size)

    def _line(self, at_ms: int, code: str, x: int, y: int) -> str:
        row, column = self._cell_at(x, y)
        return f"{_format_seconds(at_ms)} {code} {column + 1} {row + 1} ({x} {y})"


def _format_seconds(at_ms: int) -> str:
    return f"{at_ms // 1000}.{at_ms % 1000:03}"
