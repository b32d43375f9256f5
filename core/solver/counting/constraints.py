"""What is known of a position's cells, and the constraints that its numbers put on the unknown ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from core.bitboard import (
    BitFrame,
    equal_counts,
    first_index,
    greater_counts,
    indices,
    mask_showing,
    number_planes,
)
from core.budget import Budget
from core.errors import ImpossiblePosition
from core.geometry import BitPlanes, CellMask
from core.grid import Cell
from core.position import Fragment, Position
from core.symbols import COVERED, DIGITS, MINE

Constraint = tuple[tuple[int, ...], int]  # these cells, by index, hold this many mines

_ZERO = ord("0")
_BATCH = 500  # items of work between two spends


class NumberAtFault(ImpossiblePosition):
    """No layout fits, and it showed at the number in `cell`."""

    cell: Cell


@dataclass(slots=True)
class PositionMasks:
    """A position as bitmasks, updated as cells are proven.

    A covered cell that is neither `unknown` nor `mined` is proven safe.
    """

    frame: BitFrame
    text: bytes  # the symbol at each index
    numbers: BitPlanes
    opened: CellMask
    covered: CellMask  # all that are not open, known mines included
    unknown: CellMask
    mined: CellMask
    mines: int  # the total
    has_total: bool = True  # if not, `mines` means nothing

    @classmethod
    def of(cls, position: Position) -> "PositionMasks":
        """Return the masks of a position, with nothing yet proven beyond the mines that it gives."""
        frame = BitFrame(position.grid)
        if position.doubtful:  # like cells beyond an open edge, they count but cannot be played
            frame.inside &= ~frame.mask([frame.index(cell) for cell in position.doubtful])
        text = frame.text(position.rows)
        unknown = mask_showing(text, COVERED)
        mined = mask_showing(text, MINE)
        opened = mask_showing(text, DIGITS)
        numbers = number_planes(text)
        has_total = not isinstance(position, Fragment)
        return cls(frame, text, numbers, opened, unknown | mined, unknown, mined, position.mines, has_total)

    @property
    def safe(self) -> CellMask:
        """The mask of the covered cells that are proven safe."""
        return self.covered ^ self.unknown ^ self.mined

    @property
    def mines_left(self) -> int:
        return self.mines - self.mined.bit_count()

    def learn(self, safe: CellMask, mined: CellMask) -> None:
        """Record that the cells in these two masks are proven safe, and proven to be mines."""
        self.mined |= mined & self.unknown
        self.unknown ^= self.unknown & (safe | mined)

    def propagate_once(self) -> bool:
        """Apply the one-number rules to every number at once. Return whether they proved anything."""
        frame = self.frame
        unknown_before = self.unknown
        # A number with no more possible mines round it than it needs has a mine in every one.
        full = equal_counts(frame.count_around(self.mined | unknown_before), self.numbers, self.opened)
        new_mines = frame.spread(full) & unknown_before
        self.mined |= new_mines
        unknown = unknown_before ^ new_mines
        # A number that has all its mines makes its other neighbours safe.
        satisfied = equal_counts(frame.count_around(self.mined), self.numbers, self.opened)
        new_safe = frame.spread(satisfied) & unknown
        self.unknown = unknown ^ new_safe
        return self.unknown != unknown_before

    def propagate(self, budget: Budget) -> None:
        """Repeat the one-number rules, for up to a quarter of the budget. Counting finds what they leave.

        Raises `ImpossiblePosition` if a number or the mine count can no longer be satisfied.
        """
        cost = 8 + self.frame.size // 500
        rounds = budget.left // (4 * cost)
        while self.propagate_once() and rounds > 0:
            budget.spend(cost)
            rounds -= 1
        self._raise_if_impossible()

    def constraints(self, budget: Budget) -> dict[Constraint, int]:
        """Return each constraint with the index of a number that makes it, as far as the budget reaches."""
        frame = self.frame
        text = self.text
        unknown = frame.digits(self.unknown)
        mined = frame.digits(self.mined)
        steps = frame.steps
        numbers = islice(indices(self.frontier_numbers), affordable_numbers(budget))
        found = {}
        while batch := list(islice(numbers, _BATCH)):
            budget.spend(4 * len(batch))
            for index in batch:
                cells = []
                need = text[index] - _ZERO
                for step in steps:
                    if unknown[index + step] == "1":
                        cells.append(index + step)
                    elif mined[index + step] == "1":
                        need -= 1
                found[tuple(cells), need] = index
        return found

    @property
    def frontier_numbers(self) -> CellMask:
        """The mask of the numbers that touch an unknown cell."""
        return self.frame.spread(self.unknown) & self.opened

    @property
    def interior(self) -> CellMask:
        """The mask of the unknown cells that touch no number."""
        return self.unknown ^ (self.unknown & self.frame.spread(self.opened))

    def number_error(self, index: int, why: str) -> ImpossiblePosition:
        """Return the error to raise for the number at this index."""
        cell = self.frame.cell(index)
        error = NumberAtFault(f"no layout fits: the {chr(self.text[index])} at {cell} {why}")
        error.cell = cell
        return error

    def mine_count_error(self, fewest: int, most: int) -> ImpossiblePosition:
        """Return the error for a mine count that misses the `fewest` to `most` in the unknown cells."""
        known = self.mined.bit_count()
        if self.mines < known + fewest:
            why = f"the position needs at least {known + fewest}"
        elif self.mines > known + most:
            why = f"the position has room for at most {known + most}"
        else:
            why = "the numbers allow fewer or more, but not just that many"
        return ImpossiblePosition(f"no layout fits a mine count of {self.mines}: {why}")

    def _raise_if_impossible(self) -> None:
        """Raise `ImpossiblePosition` if one number, or the mine count, cannot be satisfied."""
        count = self.frame.count_around
        if wrong := greater_counts(count(self.mined), self.numbers) & self.opened:
            raise self.number_error(first_index(wrong), "would touch too many mines")
        if wrong := greater_counts(self.numbers, count(self.mined | self.unknown)) & self.opened:
            raise self.number_error(first_index(wrong), "has too few cells left for its mines")
        if self.has_total and not 0 <= self.mines_left <= self.unknown.bit_count():
            raise self.mine_count_error(0, self.unknown.bit_count())


def affordable_numbers(budget: Budget) -> int:
    """Return how many numbers can become constraints, and still leave enough budget to count them."""
    return max(budget.left, 0) // 25


def split_into_components(constraints: Iterable[Constraint], budget: Budget) -> list[list[Constraint]]:
    """Return the components: groups of constraints that share no cell with another group.

    Each is in breadth-first order from its first constraint.
    """
    listed = list(constraints)
    touching: dict[int, list[int]] = {}
    for number, (cells, _) in enumerate(listed):
        if not number % _BATCH:
            budget.spend(3 * min(_BATCH, len(listed) - number))
        for cell in cells:
            touching.setdefault(cell, []).append(number)
    visited = bytearray(len(listed))
    components = []
    for start in range(len(listed)):
        if visited[start]:
            continue
        visited[start] = True
        queue = [start]
        for number in queue:
            if not number % _BATCH:
                budget.check()
            for cell in listed[number][0]:
                for other in touching.pop(cell, ()):
                    if not visited[other]:
                        visited[other] = True
                        queue.append(other)
        components.append([listed[number] for number in queue])
    return components
