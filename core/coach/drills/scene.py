"""Cutting a part of a position out as a small board.

The small board is a real one, with edges and a mine count of its own: its numbers are counted again
from the layout. A cut can give away more than the whole board did, so whoever asks for cuts checks each.
"""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from core.coach.drills.drill import MAX_SIDE
from core.grid import Cell
from core.layout import Layout
from core.masks import places_of
from core.position import Position
from core.symbols import COVERED, MINE, SAFE

_MARGINS = (2, 1, 0)
_BEST_AREA = 35

_Lines = list[int]


class _Silence(Enum):
    """Which numbers a cut replaces with flagged mines, which tell nothing. Those of the focus stay."""

    NONE = auto()
    ROBBED = auto()  # those that lose an unknown cell to the cut
    ALL = auto()  # all that touch an unknown cell


class Focus(NamedTuple):
    cell: Cell
    numbers: tuple[Cell, ...]  # these stay numbers
    essentials: set[Cell]  # these must be in the cut
    asked: tuple[Cell, ...] = ()  # mines that stay covered, however plain they are


def has_unflooded_zero(position: Position) -> bool:
    zeros = cells_showing(position, "0")
    return any(position[other] == COVERED for cell in zeros for other in position.grid.around(cell))


def cells_showing(position: Position, symbol: str) -> set[Cell]:
    return {Cell(row, column) for row, text in enumerate(position.rows) for column in places_of(symbol, text)}


def count_covered(position: Position) -> int:
    return sum(row.count(COVERED) for row in position.rows)


def _is_plain_mine(position: Position, cell: Cell) -> bool:
    around = position.grid.around
    return position[cell] == MINE or any(
        position[number] == str(sum(not position[other].isdigit() for other in around(number)))
        for number in around(cell)
    )


class Scene:
    """The part of a board that a drill is about, and the ways to cut it out."""

    def __init__(self, position: Position, layout: Layout, focus: Focus) -> None:
        self._position, self._layout, self._focus = position, layout, focus
        self._around = position.grid.around
        self._unknown: dict[Cell, bool] = {}

    def cuts(self) -> Iterator[tuple[Position, Cell]]:
        """Yield each small board with the place of the focus's cell on it, the most faithful first."""
        cells = self._focus.essentials
        height, width = self._position.grid
        row_spans = _spans({cell.row for cell in cells}, height)
        column_spans = _spans({cell.column for cell in cells}, width)
        boxes = list(product(row_spans, column_spans))
        boxes.sort(key=lambda box: abs(len(box[0]) * len(box[1]) - _BEST_AREA))
        for silence in _Silence:
            for rows, columns in boxes:
                cell = Cell(rows.index(self._focus.cell.row), columns.index(self._focus.cell.column))
                if len(rows) * len(columns) > 2:
                    yield self._cut(rows, columns, silence), cell

    def _is_unknown(self, cell: Cell) -> bool:
        """Whether it is left for the player to think about. Other plain mines get flags."""
        if cell not in self._unknown:
            covered = self._position[cell] == COVERED
            asked = cell in self._focus.asked
            self._unknown[cell] = covered and (asked or not _is_plain_mine(self._position, cell))
        return self._unknown[cell]

    def _cut(self, rows: _Lines, columns: _Lines, silence: _Silence) -> Position:
        symbols = [
            [self._symbol(Cell(row, column), rows, columns, silence) for column in columns] for row in rows
        ]
        layout = Layout("".join(MINE if is_mine else SAFE for _, is_mine in row) for row in symbols)
        shown = (
            "".join(symbol or number for (symbol, _), number in zip(row, numbers, strict=True))
            for row, numbers in zip(symbols, layout.numbers, strict=True)
        )
        return Position(shown, layout.mines)

    def _symbol(self, cell: Cell, rows: _Lines, columns: _Lines, silence: _Silence) -> tuple[str, bool]:
        """Return what a cell shows, or nothing for a number, and whether it is a mine."""
        if not self._position[cell].isdigit():
            return COVERED if self._is_unknown(cell) else MINE, self._layout.is_mine(cell)
        if silence is not _Silence.NONE and cell not in self._focus.numbers:
            for other in filter(self._is_unknown, self._around(cell)):
                if silence is _Silence.ALL or other.row not in rows or other.column not in columns:
                    return MINE, True
        return "", False


def _spans(needed: set[int], size: int) -> list[_Lines]:
    """Each way to keep these rows, or columns, with some margin. Idle ones between them may be left out."""
    found: list[_Lines] = []
    if needed:
        low, high = min(needed), max(needed) + 1
        inner = list(range(low, high))
        if len(inner) > MAX_SIDE:
            inner = [line for line in inner if not needed.isdisjoint((line - 1, line, line + 1))]
        for before, after in product(_MARGINS, repeat=2):
            lines = [*range(max(low - before, 0), low), *inner, *range(high, min(high + after, size))]
            if len(lines) <= MAX_SIDE and lines not in found:
                found.append(lines)
    return found
