"""A position as a player first reads it: obvious mines marked, and each number reduced by those."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from core.bitboard import equal_counts
from core.budget import Budget
from core.grid import Cell
from core.masks import find_all
from core.position import Position
from core.solver.counting.constraints import PositionMasks
from core.symbols import MINE

_BLOCK_SIDE = 32  # cells along the side of each piece in which a large board is searched


class Clue(NamedTuple):
    """A number, at `number_index`, that needs `need` more mines among `cells`."""

    number_index: int
    need: int
    cells: frozenset[int]

    def reduced_by(self, safe: frozenset[int], mined: frozenset[int]) -> "Clue":
        """Return the clue that is left once these cells are known to be safe, and these to be mines."""
        return Clue(self.number_index, self.need - len(self.cells & mined), self.cells - safe - mined)


class ClueBoard:
    """The clues of a position, for finding proofs. Cells are indices into a `BitFrame`.

    `full`, `mines`, `unknown` and `frontier_numbers` are *marks*: strings with a "1" at the index of each
    such cell.
    """

    def __init__(self, position: Position, budget: Budget) -> None:
        self.grid = position.grid
        self._doubtful = position.doubtful
        self._budget = budget
        budget.spend(20 + self.grid.area // 20)
        known = self._known = PositionMasks.of(position)
        frame = known.frame
        self.index_of = frame.index
        self.cell = frame.cell
        self.stride = frame.stride
        self._steps = frame.steps
        full = equal_counts(frame.count_around(known.covered), known.numbers, known.opened)
        known.learn(safe=0, mined=frame.spread(full))
        budget.check()
        self.mines_left = known.mines_left
        self.has_total = known.has_total
        self.full = frame.digits(full)  # numbers with no more covered neighbours than mines
        self.mines = frame.digits(known.mined)  # given, or beside a full number
        self.unknown = frame.digits(known.unknown)
        self.frontier_numbers = frame.digits(known.frontier_numbers)  # numbers that touch an unknown cell
        self._clues: dict[int, Clue] = {}

    @cached_property
    def obviously_safe(self) -> str:
        """The marks of the cells that touch a number which has all its mines."""
        known = self._known
        frame = self._known.frame
        met = equal_counts(frame.count_around(known.mined), known.numbers, known.opened)
        return frame.digits(frame.spread(met) & known.unknown & frame.inside)

    def cells(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        """Return the cells at these indices, in reading order."""
        return tuple(map(self.cell, sorted(indices)))

    def inside(self, indices: frozenset[int]) -> frozenset[int]:
        """Return the indices that a player can act on: those neither doubtful nor beyond an open edge."""
        indices = indices.difference(map(self.index_of, self._doubtful))
        if self.has_total:
            return indices
        return frozenset(index for index in indices if self.grid.contains(self.cell(index)))

    def around(self, index: int, marks: str) -> list[int]:
        """Return the cell's neighbours that have a "1" in `marks`."""
        return [index + step for step in self._steps if marks[index + step] == "1"]

    def is_given(self, index: int) -> bool:
        """Return whether the position itself shows a mine here."""
        return self._known.text[index] == ord(MINE)

    def clue(self, index: int) -> Clue:
        """Return the clue of the number at this index."""
        if index not in self._clues:
            need = self._known.text[index] - ord("0") - len(self.around(index, self.mines))
            self._clues[index] = Clue(index, need, frozenset(self.around(index, self.unknown)))
        return self._clues[index]

    def clues_on(self, cells: Iterable[int]) -> list[Clue]:
        """Return the clues that touch any of `cells`, in reading order."""
        beside = {cell + step for cell in cells for step in self._steps}
        return [self.clue(index) for index in sorted(beside) if self.frontier_numbers[index] == "1"]

    def distance_key(self, index: int, near: Cell | None) -> tuple[int, int]:
        """Return a key that sorts cells by their distance from `near`, and then in reading order."""
        if near is None:
            return 0, index
        row, column = self.cell(index)
        return (row - near.row) ** 2 + (column - near.column) ** 2, index

    def nearest(self, marks: str, near: Cell | None) -> int | None:
        """Return the marked cell closest to `near`, or else the first. None if no cell is marked."""
        first = marks.find("1")
        if first < 0:
            return None
        if near is None:
            return first
        found = [first]
        # In each row, only the closest mark on either side of `near` can win.
        for start in self._known.frame.row_starts():
            middle = start + min(max(near.column, 0), self.grid.columns)
            found += marks.rfind("1", start, middle), marks.find("1", middle, start + self.stride)
        return min((index for index in found if index >= 0), key=lambda index: self.distance_key(index, near))

    def clues_by_block(self, near: Cell | None) -> Iterator[list[Clue]]:
        """Yield all the clues, one square block of the board at a time, from `near` outwards."""
        corners = product(range(0, self.grid.rows, _BLOCK_SIDE), range(0, self.grid.columns, _BLOCK_SIDE))
        row, column = near or (0, 0)
        half = _BLOCK_SIDE / 2
        outwards = sorted(corners, key=lambda at: (at[0] + half - row) ** 2 + (at[1] + half - column) ** 2)
        for top, left in outwards:
            span = min(_BLOCK_SIDE, self.grid.columns - left)
            starts = [
                self.index_of(Cell(at, left)) for at in range(top, min(top + _BLOCK_SIDE, self.grid.rows))
            ]
            indices = (
                index
                for start in starts
                for index in find_all("1", self.frontier_numbers, start, start + span)
            )
            block = list(map(self.clue, indices))
            self._budget.spend(25 + 4 * len(block))
            yield block
