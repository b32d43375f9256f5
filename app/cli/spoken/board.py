"""The base of spoken mode's game, review, drill and position: a board with a cursor, to ask about."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby

from app.cli.line_game import FLAG_PREFIXES
from app.cli.spoken.output import SpokenOutput
from app.wording import board as words
from app.wording.numbers import counted
from app.wording.speech import as_letters, typed_cells
from core.errors import IllegalMove, Malformed, quoted
from core.grid import MAX_SIDE, Cell, column_name
from core.moves import Click, Flag
from core.rules.buttons import reveal_or_chord
from core.rules.number_aids import NeighbourTally, tally_neighbours
from core.rules.parsing import parse_whole
from core.rules.unfinished import UnfinishedNumbers
from core.snapshot import Snapshot
from core.symbols import FLAG, HIT, MINE, UNOPENED, WRONG_FLAG

Command = Callable[[str], str]  # takes the words that follow its name, and returns the reply

NO_BOARD = Snapshot(rows=("0",), mines=0, state="playing")  # for a place that has none to describe

_NUMBERS_AT_A_TIME = 5
_RUNS_AT_A_TIME = 30
_ROWS_AT_A_TIME = 10
# For each direction: the change of row, the change of column, and the edge that it leads to.
_DIRECTIONS = {
    "up": (-1, 0, "top"),
    "down": (1, 0, "bottom"),
    "left": (0, -1, "left"),
    "right": (0, 1, "right"),
}
_STEP_OR_CELL = re.compile(r"(?i)([udlr])([0-9]+)")  # "d3" could mean three steps down, or the cell 3D
_FLAG_PREFIX = re.compile(rf"(?<!\w)[{FLAG_PREFIXES}] ?")
_ARROW_KEY = re.compile(r"\x1b[\[O]([ABCD])")
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}


class NumberTour:
    """Tracks which unfinished numbers the player has heard, so that `next` does not repeat one."""

    def __init__(self) -> None:
        self._heard: dict[Cell, NeighbourTally] = {}
        self._trail: list[Cell] = []  # the cells that `previous` goes back to

    def mark_heard(self, snapshot: Snapshot, cell: Cell) -> None:
        """Mark a number as heard, until something beside it changes."""
        if snapshot[cell].isdigit():
            self._heard[cell] = tally_neighbours(snapshot, cell)

    def nearest_unheard(self, snapshot: Snapshot, cursor: Cell) -> Cell | None:
        """Return the nearest unfinished number that is not marked as heard, or None."""
        for cell in UnfinishedNumbers(snapshot).nearest_first(cursor):
            if self._heard.get(cell) != tally_neighbours(snapshot, cell):
                return cell
        return None

    def forget_heard(self) -> None:
        self._heard.clear()

    def push(self, cell: Cell) -> None:
        self._trail.append(cell)

    def pop(self) -> Cell | None:
        """Return the cell that was pushed last, and forget it. Return None if there is none."""
        return self._trail.pop() if self._trail else None


def no_arguments(reply: Callable[[], str]) -> Command:
    """Return a command that refuses any argument, and so cannot be set off by a mistyped line."""

    def command(argument: str) -> str:
        if argument:
            raise Malformed(f"that command takes nothing after it: leave out {quoted(argument)}")
        return reply()

    return command


class SpokenBoard(ABC):
    """A board with a cursor, and the commands that describe it. Each command returns its reply.

    A subclass supplies the snapshot, and says what a move does.
    """

    HELP: str  # the reply to `help`

    def __init__(self, output: SpokenOutput, cursor: Cell) -> None:
        self.output = output
        self.cursor = cursor
        self.tour = NumberTour()

    @property
    @abstractmethod
    def snapshot(self) -> Snapshot: ...

    @abstractmethod
    def status(self) -> str:
        """Return a summary of what the player is doing here."""

    @abstractmethod
    def move(self, cells: list[Cell], *, flags: bool) -> str:
        """Flag these cells, or else reveal or chord each, and return the reply."""

    def commands(self) -> dict[str, Command]:
        """Return the commands that work here, by name."""
        return {
            **{direction: partial(self._move_cursor, direction) for direction in _DIRECTIONS},
            "open": lambda argument: self.move(self.parse_cells(argument), flags=False),
            "flag": lambda argument: self.move(self.parse_cells(argument), flags=True),
            "look": self._look,
            "around": self._around,
            "row": self._read_row,
            "column": self._read_column,
            "numbers": no_arguments(self.numbers),
            "tight": no_arguments(self._tightest),
            "next": no_arguments(self.next),
            "previous": no_arguments(self.previous),
            "covered": no_arguments(lambda: self._list_cells_showing("Covered", UNOPENED)),
            "flags": no_arguments(lambda: self._list_cells_showing("Flags", FLAG + WRONG_FLAG)),
            "mines": no_arguments(self._mines),
            "board": no_arguments(self._read_board),
            "status": no_arguments(self.status),
        }

    def handle_line(self, line: str) -> str:
        """Return the reply to a line that names no command, but cells or arrow keys."""
        has_only_arrows = not _ARROW_KEY.sub("", line)
        if has_only_arrows:
            replies = [self._move_cursor(_ARROWS[key], "") for key in _ARROW_KEY.findall(line)]
            return replies[-1]
        if line.endswith("?"):
            return self._look(line[:-1])
        if step := _STEP_OR_CELL.fullmatch(line):
            letter, number = step.groups()
            return f"Type '{number}{letter}' to reveal that cell, or '{letter} {number}' to move the cursor."
        flags = line[0] in FLAG_PREFIXES
        try:
            cells = self.parse_cells(_FLAG_PREFIX.sub("", line) if flags else line)
        except Malformed:
            return f"{quoted(line)} is not a cell or a command. Type help for the commands."
        return self.move(cells, flags=flags)

    def parse_cells(self, typed: str) -> list[Cell]:
        """Return the cells typed, or the cursor's if none is. Raise `IllegalMove` for one off the board."""
        cells = typed_cells(typed) if typed else [self.cursor]
        if not all(map(self.snapshot.grid.contains, cells)):
            raise IllegalMove(
                f"{quoted(typed)} is off the board, which runs from {self.snapshot.grid.extent}"
            )
        return cells

    def move_for(self, cell: Cell, *, flags: bool) -> Click:
        """Put the cursor on a cell, and return the move that typing that cell means."""
        self.cursor = cell
        return Flag(cell) if flags else reveal_or_chord(self.snapshot, cell)

    def visit(self, cell: Cell) -> str:
        """Put the cursor on a cell, and return its description."""
        self.cursor = cell
        self.tour.mark_heard(self.snapshot, cell)
        return words.describe_cell(self.snapshot, cell)

    def next(self) -> str:
        """Go to the nearest unfinished number that has not been heard since it changed, and describe it."""
        preface = ""
        cell = self.tour.nearest_unheard(self.snapshot, self.cursor)
        if cell is None:
            self.tour.forget_heard()
            preface = "You have heard them all, so again: "
            cell = self.tour.nearest_unheard(self.snapshot, self.cursor)
        if cell is None:
            return self.numbers()
        self.tour.push(self.cursor)
        return preface + self.visit(cell)

    def previous(self) -> str:
        cell = self.tour.pop()
        return "There is nothing to go back to." if cell is None else self.visit(cell)

    def numbers(self) -> str:
        """Return the first page of the unfinished numbers, the nearest first."""
        return self._list_numbers("the nearest first", UnfinishedNumbers.nearest_first)

    def _tightest(self) -> str:
        """List the numbers with the fewest covered cells first: the corners that the eye would find."""
        return self._list_numbers(
            "those with the fewest covered cells first", UnfinishedNumbers.tightest_first
        )

    def _list_numbers(self, order: str, in_order: Callable[[UnfinishedNumbers, Cell], Iterable[Cell]]) -> str:
        """Return the first page of the unfinished numbers, sorted by `in_order`, which `order` describes."""
        snapshot = self.snapshot
        if snapshot.over:
            return "The game is over."
        numbers = UnfinishedNumbers(snapshot)
        if not numbers:
            return f"No number is unfinished. {words.progress(snapshot)}."
        lines = (words.describe_cell(snapshot, cell) for cell in in_order(numbers, self.cursor))
        heading = f"{counted(len(numbers), 'unfinished number')}, {order}."
        return f"{heading}\n{self.output.paginate(lines, _NUMBERS_AT_A_TIME)}"

    def _move_cursor(self, direction: str, argument: str) -> str:
        """Move the cursor one step, or as many as are typed, and describe the cell. An edge stops it."""
        down, across, edge = _DIRECTIONS[direction]
        steps = parse_whole("the number of steps", argument, 1, MAX_SIDE) if argument else 1
        grid = self.snapshot.grid
        row = self.cursor.row + steps * down
        column = self.cursor.column + steps * across
        if grid.contains(Cell(row, column)):
            return self.visit(Cell(row, column))
        row = min(max(row, 0), grid.rows - 1)
        column = min(max(column, 0), grid.columns - 1)
        return f"{edge.capitalize()} edge. {self.visit(Cell(row, column))}"

    def _look(self, argument: str) -> str:
        return "\n".join(map(self.visit, self.parse_cells(argument)))

    def _around(self, argument: str) -> str:
        """Return a description of the neighbours of each cell typed. The cursor goes to the last."""
        cells = self.parse_cells(argument)
        self.cursor = cells[-1]
        return "\n".join(words.describe_neighbours(self.snapshot, cell) for cell in cells)

    def _read_row(self, argument: str) -> str:
        """Return a description of the row with this number, or of the cursor's."""
        row = self.cursor.row
        if argument:
            row = parse_whole("the row", argument, 1, self.snapshot.grid.rows) - 1
        runs = words.row_runs(self.snapshot.rows[row], self.output.spell_column)
        return f"Row {row + 1}: {self._paginate_runs(runs)}"

    def _read_column(self, argument: str) -> str:
        column = self._parse_column(argument) if argument else self.cursor.column
        name = self.output.spell_column(column_name(column))
        return f"Column {name}: {self._paginate_runs(words.column_runs(self.snapshot, column))}"

    def _parse_column(self, typed: str) -> int:
        """Return the index of the column that a letter or a word names, or raise `IllegalMove`."""
        grid = self.snapshot.grid
        with suppress(Malformed):
            cell = Cell.parse(f"1 {as_letters(typed)}")
            if grid.contains(cell):
                return cell.column
        first = self.output.spell_column(column_name(0))
        last = self.output.spell_column(column_name(grid.columns - 1))
        raise IllegalMove(f"{quoted(typed)} is not a column: they run from {first} to {last}")

    def _paginate_runs(self, runs: Iterable[str]) -> str:
        """Return the first page of these descriptions of runs of like cells."""
        return self.output.paginate(runs, _RUNS_AT_A_TIME, "; ")

    def _list_cells_showing(self, title: str, symbols: str) -> str:
        """Return a list of the cells that show any of these symbols, after the title."""
        if not any(symbol in row for row in self.snapshot.rows for symbol in symbols):
            return f"{title}: none."
        return f"{title}: {self._paginate_runs(words.cell_ranges(self.snapshot, symbols))}"

    def _mines(self) -> str:
        """Return how many mines are left or, once the game is over, where they were."""
        if self.snapshot.over:
            return self._list_cells_showing("Mines", MINE + HIT + FLAG)
        return f"{words.progress(self.snapshot)}."

    def _read_board(self) -> str:
        return self.output.paginate(self._describe_rows(self.snapshot), _ROWS_AT_A_TIME)

    def _describe_rows(self, snapshot: Snapshot) -> Iterator[str]:
        """Yield a sentence for each row. Neighbouring rows that are the same share one."""
        for symbols, group in groupby(enumerate(snapshot.rows, 1), key=lambda numbered: numbered[1]):
            first, *others = (number for number, _ in group)
            name = f"Rows {first} to {others[-1]}" if others else f"Row {first}"
            yield f"{name}: {'; '.join(words.row_runs(symbols, self.output.spell_column))}."
