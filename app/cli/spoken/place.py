"""A board that can be asked about: what a game, a review, a drill and a position have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby

from app.cli.line_game import FLAG_PREFIXES
from app.cli.spoken.tour import Tour
from app.cli.spoken.voice import Voice
from app.wording import board as words
from app.wording.numbers import counted
from app.wording.speech import as_letters, typed_cells
from core.errors import IllegalMove, Malformed, quoted
from core.grid import MAX_SIDE, Cell, column_name
from core.moves import Chord, Flag, Reveal
from core.rules.buttons import reveal_or_chord
from core.rules.parsing import parse_whole
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot
from core.symbols import FLAG, HIT, MINE, UNOPENED, WRONG_FLAG

Command = Callable[[str], str]  # from the words that follow its name to the reply

_NUMBERS_AT_A_TIME = 5
_RUNS_AT_A_TIME = 30
_ROWS_AT_A_TIME = 10
_STEPS = {
    "up": (-1, 0, "top"),
    "down": (1, 0, "bottom"),
    "left": (0, -1, "left"),
    "right": (0, 1, "right"),
}
_STEP_OR_CELL = re.compile(r"(?i)([udlr])([0-9]+)")
_FLAG_PREFIX = re.compile(rf"(?<!\w)[{FLAG_PREFIXES}] ?")
_ARROW_KEY = re.compile(r"\x1b[\[O]([ABCD])")
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}


def alone(reply: Callable[[], str]) -> Command:
    """Make a command that takes no further words, and so cannot be set off by a mistyped line."""

    def command(rest: str) -> str:
        if rest:
            raise Malformed(f"that command takes nothing after it, so leave out {quoted(rest)}")
        return reply()

    return command


class Place(ABC):
    HELP: str

    def __init__(self, voice: Voice, cursor: Cell) -> None:
        self.voice, self.cursor = voice, cursor
        self.tour = Tour()

    @property
    @abstractmethod
    def seen(self) -> Snapshot: ...

    @abstractmethod
    def status(self) -> str: ...

    @abstractmethod
    def move(self, cells: list[Cell], *, flags: bool) -> str:
        """Flag these cells, or else reveal or chord each."""

    def commands(self) -> dict[str, Command]:
        return {
            **{way: partial(self._step, way) for way in _STEPS},
            "open": lambda rest: self.move(self.cells(rest), flags=False),
            "flag": lambda rest: self.move(self.cells(rest), flags=True),
            "look": self._look,
            "around": self._around,
            "row": self._row,
            "column": self._column,
            "numbers": alone(self.numbers),
            "tight": alone(self._tightest),
            "next": alone(self.next),
            "previous": alone(self.previous),
            "covered": alone(lambda: self._cells_showing("Covered", UNOPENED)),
            "flags": alone(lambda: self._cells_showing("Flags", FLAG + WRONG_FLAG)),
            "mines": alone(self._mines),
            "board": alone(self._board),
            "status": alone(self.status),
        }

    def obey(self, line: str) -> str:
        """Answer a line that begins with no command: cells, or arrow keys."""
        if not _ARROW_KEY.sub("", line):
            on_the_way = [self._step(_ARROWS[key], "") for key in _ARROW_KEY.findall(line)]
            return on_the_way[-1]
        if line.endswith("?"):
            return self._look(line[:-1])
        if step := _STEP_OR_CELL.fullmatch(line):
            letter, number = step.groups()
            return f"Type '{number}{letter}' to reveal that cell, or '{letter} {number}' to move the cursor."
        flags = line[0] in FLAG_PREFIXES
        try:
            cells = self.cells(_FLAG_PREFIX.sub("", line) if flags else line)
        except Malformed:
            return f"{quoted(line)} is not a cell or a command. Type help for the commands."
        return self.move(cells, flags=flags)

    def cells(self, typed: str) -> list[Cell]:
        """Return the cells named, all on the board, or the cursor's where none is."""
        cells = typed_cells(typed) if typed else [self.cursor]
        if not all(map(self.seen.grid.contains, cells)):
            raise IllegalMove(f"{quoted(typed)} is off the board, which runs from {self.seen.grid.extent}")
        return cells

    def move_on(self, cell: Cell, *, flags: bool) -> Reveal | Flag | Chord:
        self.cursor = cell
        return Flag(cell) if flags else reveal_or_chord(self.seen, cell)

    def visit(self, cell: Cell) -> str:
        self.cursor = cell
        self.tour.hear(self.seen, cell)
        return words.about(self.seen, cell)

    def next(self) -> str:
        """Go to the nearest unfinished number that has not been heard since it changed."""
        news, cell = "", self.tour.nearest_unheard(self.seen, self.cursor)
        if cell is None:
            self.tour.start_again()
            news = "You have heard them all, so again: "
            cell = self.tour.nearest_unheard(self.seen, self.cursor)
        if cell is None:
            return self.numbers()
        self.tour.leave(self.cursor)
        return news + self.visit(cell)

    def previous(self) -> str:
        cell = self.tour.step_back()
        return "There is nothing to go back to." if cell is None else self.visit(cell)

    def numbers(self) -> str:
        return self._numbers("the nearest first", UnfinishedNumbers.nearest_first)

    def _tightest(self) -> str:
        """The eye finds the corners of the covered area at once, and this is the ear's way to them."""
        return self._numbers("those with the fewest covered cells first", UnfinishedNumbers.tightest_first)

    def _numbers(self, order: str, in_order: Callable[[UnfinishedNumbers, Cell], Iterable[Cell]]) -> str:
        seen = self.seen
        if seen.over:
            return "The game is over."
        if not (numbers := UnfinishedNumbers(seen)):
            return f"No number is unfinished. {words.progress(seen)}."
        lines = (words.about(seen, cell) for cell in in_order(numbers, self.cursor))
        heading = f"{counted(len(numbers), 'unfinished number')}, {order}."
        return f"{heading}\n{self.voice.some_of(lines, _NUMBERS_AT_A_TIME)}"

    def _step(self, way: str, rest: str) -> str:
        down, across, edge = _STEPS[way]
        steps = parse_whole("the number of steps", rest, 1, MAX_SIDE) if rest else 1
        grid = self.seen.grid
        aim = Cell(self.cursor.row + steps * down, self.cursor.column + steps * across)
        cell = Cell(min(max(aim.row, 0), grid.rows - 1), min(max(aim.column, 0), grid.columns - 1))
        return self.visit(cell) if cell == aim else f"{edge.capitalize()} edge. {self.visit(cell)}"

    def _look(self, rest: str) -> str:
        return "\n".join(map(self.visit, self.cells(rest)))

    def _around(self, rest: str) -> str:
        cells = self.cells(rest)
        self.cursor = cells[-1]
        return "\n".join(words.neighbours(self.seen, cell) for cell in cells)

    def _row(self, rest: str) -> str:
        row = parse_whole("the row", rest, 1, self.seen.grid.rows) - 1 if rest else self.cursor.row
        return f"Row {row + 1}: {self._runs(words.row_runs(self.seen.rows[row], self.voice.spelling))}"

    def _column(self, rest: str) -> str:
        column = self._column_named(rest) if rest else self.cursor.column
        name = self.voice.spelling(column_name(column))
        return f"Column {name}: {self._runs(words.column_runs(self.seen, column))}"

    def _column_named(self, typed: str) -> int:
        grid = self.seen.grid
        with suppress(Malformed):
            if grid.contains(cell := Cell.parse(f"1 {as_letters(typed)}")):
                return cell.column
        first, last = (self.voice.spelling(column_name(column)) for column in (0, grid.columns - 1))
        raise IllegalMove(f"{quoted(typed)} is not a column: they run from {first} to {last}")

    def _runs(self, runs: Iterable[str]) -> str:
        return self.voice.some_of(runs, _RUNS_AT_A_TIME, "; ")

    def _cells_showing(self, title: str, symbols: str) -> str:
        if not any(symbol in row for row in self.seen.rows for symbol in symbols):
            return f"{title}: none."
        return f"{title}: {self._runs(words.stretches(self.seen, symbols))}"

    def _mines(self) -> str:
        if self.seen.over:
            return self._cells_showing("Mines", MINE + HIT + FLAG)
        return f"{words.progress(self.seen)}."

    def _board(self) -> str:
        return self.voice.some_of(self._rows(self.seen), _ROWS_AT_A_TIME)

    def _rows(self, seen: Snapshot) -> Iterator[str]:
        for symbols, alike in groupby(enumerate(seen.rows, 1), key=lambda numbered: numbered[1]):
            first, *others = (number for number, _ in alike)
            name = f"Rows {first} to {others[-1]}" if others else f"Row {first}"
            yield f"{name}: {'; '.join(words.row_runs(symbols, self.voice.spelling))}."
