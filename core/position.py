"""What the solver may know: the numbers and the mine count."""

from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import TypeVar

from core.edges import Edge, OpenGrid
from core.errors import Malformed, quoted
from core.grid import Cell, Grid
from core.settings import check_rows
from core.symbols import COVERED, DIGITS, MINE

_AnyPosition = TypeVar("_AnyPosition", bound="Position")


@dataclass(frozen=True, init=False)
class Position:
    """The solver's input: rows of digits for open cells, `#` for covered ones and `*` for known mines.

    A position has no layout, seed or flags, so code that is given only a position cannot cheat.
    `mines` is the total, known mines included. A cell in `doubtful` is written as covered but may be open,
    so the solver gives it no odds, and never calls it safe, mined or the best move.
    """

    rows: tuple[str, ...]
    mines: int
    doubtful: frozenset[Cell] = field(default=frozenset(), repr=False, kw_only=True)

    def __init__(self, rows: Iterable[str], mines: int) -> None:
        object.__setattr__(self, "rows", tuple(rows))
        object.__setattr__(self, "mines", mines)
        check_rows("position", self.rows, DIGITS + COVERED + MINE, expected="0 to 8, # or *")
        if type(mines) is not int or mines < 0:
            raise Malformed(f"the mine count must be a whole number from 0, not {quoted(mines)}")

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.column]

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows), len(self.rows[0]))

    def with_rows(self, rows: Iterable[str]) -> "Position":
        """Return a position of the same kind that shows these rows."""
        return with_doubtful(Position(rows, self.mines), self.doubtful)


@dataclass(frozen=True, init=False)
class Fragment(Position):
    """A position whose total of mines is unknown, and which may be a piece of a larger board.

    `mines` counts only the known mines. A cell beyond an open edge is taken to be covered, so what is
    proved holds whatever lies there, even a wall.
    """

    open_edges: frozenset[Edge]

    def __init__(self, rows: Iterable[str], open_edges: Iterable[Edge] = ()) -> None:
        rows = tuple(rows)
        super().__init__(rows, sum(row.count(MINE) for row in rows))
        object.__setattr__(self, "open_edges", frozenset(open_edges))

    def __getitem__(self, cell: Cell) -> str:
        return super().__getitem__(cell) if super().grid.contains(cell) else COVERED

    @property
    def grid(self) -> OpenGrid:
        return OpenGrid.of(super().grid, self.open_edges)

    def with_rows(self, rows: Iterable[str]) -> "Fragment":
        return with_doubtful(Fragment(rows, self.open_edges), self.doubtful)


def with_doubtful(position: _AnyPosition, doubtful: frozenset[Cell]) -> _AnyPosition:
    """Return the position with these covered cells as its doubtful ones."""
    if doubtful == position.doubtful:
        return position
    changed = copy(position)
    object.__setattr__(changed, "doubtful", doubtful)
    return changed


def with_mines(position: Position, mines: Collection[Cell]) -> Position:
    """Return the position with these cells as known mines."""
    if not mines:
        return position
    rows = [bytearray(row, "ascii") for row in position.rows]
    for row, column in mines:
        rows[row][column] = ord(MINE)
    return position.with_rows(row.decode() for row in rows)
