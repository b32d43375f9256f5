"""From a position to what its numbers demand of the cells that are still unknown."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from core.errors import ImpossiblePosition
from core.grid import Cell
from core.position import Fragment, Position
from core.solver.budget import Budget
from core.solver.counting.planes import (
    BitFrame,
    Planes,
    equal,
    first_index,
    greater,
    indices,
    number_planes,
    showing,
)
from core.symbols import COVERED, DIGITS, MINE

Constraint = tuple[tuple[int, ...], int]  # these cells, by index, hold this many mines

_ZERO = ord("0")
_BATCH = 500  # items of work between two spends


class NumberAtFault(ImpossiblePosition):
    """No layout fits, and it showed at the number in `cell`."""

    cell: Cell


@dataclass(slots=True)
class Knowledge:
    """Masks of what is known. A covered cell that is neither `unknown` nor `mined` is safe."""

    frame: BitFrame
    text: bytes
    numbers: Planes
    opened: int
    covered: int
    unknown: int
    mined: int
    mines: int  # the total
    has_total: bool = True  # if not, `mines` means nothing

    @classmethod
    def of(cls, position: Position) -> "Knowledge":
        frame = BitFrame(position.grid)
        text = frame.text(position.rows)
        unknown, mined = showing(text, COVERED), showing(text, MINE)
        opened = showing(text, DIGITS)
        numbers, has_total = number_planes(text), not isinstance(position, Fragment)
        return cls(frame, text, numbers, opened, unknown | mined, unknown, mined, position.mines, has_total)

    @property
    def safe(self) -> int:
        return self.covered ^ self.unknown ^ self.mined

    @property
    def mines_left(self) -> int:
        return self.mines - self.mined.bit_count()

    def learn(self, safe: int, mined: int) -> None:
        self.mined |= mined & self.unknown
        self.unknown ^= self.unknown & (safe | mined)

    def settle_once(self) -> bool:
        """Apply the one-number rules to every number. Returns whether they found anything."""
        frame, before = self.frame, self.unknown
        full = equal(frame.count_around(self.mined | before), self.numbers, self.opened)
        found = frame.spread(full) & before
        self.mined |= found
        unknown = before ^ found
        satisfied = equal(frame.count_around(self.mined), self.numbers, self.opened)
        self.unknown = unknown ^ (frame.spread(satisfied) & unknown)
        return self.unknown != before

    def settle(self, budget: Budget) -> None:
        """Repeat the one-number rules, for up to a quarter of the budget: counting finds what they leave."""
        cost = 8 + self.frame.size // 500
        rounds = budget.left // (4 * cost)
        while self.settle_once() and rounds > 0:
            budget.spend(cost)
            rounds -= 1
        self._check()

    def constraints(self, budget: Budget) -> dict[Constraint, int]:
        """Map each constraint to the index of a number that makes it, as far as the budget reaches."""
        frame, text = self.frame, self.text
        unknown, mined, steps = frame.digits(self.unknown), frame.digits(self.mined), frame.steps
        numbers = islice(indices(self.live_numbers), affordable_numbers(budget))
        found = {}
        while batch := list(islice(numbers, _BATCH)):
            budget.spend(4 * len(batch))
            for index in batch:
                cells, need = [], text[index] - _ZERO
                for step in steps:
                    if unknown[index + step] == "1":
                        cells.append(index + step)
                    elif mined[index + step] == "1":
                        need -= 1
                found[tuple(cells), need] = index
        return found

    @property
    def live_numbers(self) -> int:
        """The numbers that touch an unknown cell."""
        return self.frame.spread(self.unknown) & self.opened

    @property
    def interior(self) -> int:
        """The unknown cells that touch no number."""
        return self.unknown ^ (self.unknown & self.frame.spread(self.opened))

    def bad_number(self, index: int, why: str) -> ImpossiblePosition:
        cell = self.frame.cell(index)
        error = NumberAtFault(f"no layout fits: the {chr(self.text[index])} at {cell} {why}")
        error.cell = cell
        return error

    def bad_count(self, fewest: int, most: int) -> ImpossiblePosition:
        """`fewest` and `most` bound the mines among the unknown cells."""
        known = self.mined.bit_count()
        if self.mines < known + fewest:
            why = f"the position needs at least {known + fewest}"
        elif self.mines > known + most:
            why = f"the position has room for at most {known + most}"
        else:
            why = "the numbers allow fewer or more, but not just that many"
        return ImpossiblePosition(f"no layout fits a mine count of {self.mines}: {why}")

    def _check(self) -> None:
        count = self.frame.count_around
        if wrong := greater(count(self.mined), self.numbers) & self.opened:
            raise self.bad_number(first_index(wrong), "would touch too many mines")
        if wrong := greater(self.numbers, count(self.mined | self.unknown)) & self.opened:
            raise self.bad_number(first_index(wrong), "has too few cells left for its mines")
        if self.has_total and not 0 <= self.mines_left <= self.unknown.bit_count():
            raise self.bad_count(0, self.unknown.bit_count())


def affordable_numbers(budget: Budget) -> int:
    """Past this many, listing the constraints would leave too little for counting them."""
    return max(budget.left, 0) // 25


def split(constraints: Iterable[Constraint], budget: Budget) -> list[list[Constraint]]:
    """The components: groups that share no cell, each in breadth-first order from its first constraint."""
    listed = list(constraints)
    touching: dict[int, list[int]] = {}
    for number, (cells, _) in enumerate(listed):
        if not number % _BATCH:
            budget.spend(3 * min(_BATCH, len(listed) - number))
        for cell in cells:
            touching.setdefault(cell, []).append(number)
    seen = bytearray(len(listed))
    components = []
    for start in range(len(listed)):
        if seen[start]:
            continue
        seen[start] = True
        queue = [start]
        for number in queue:
            if not number % _BATCH:
                budget.check()
            for cell in listed[number][0]:
                for other in touching.pop(cell, ()):
                    if not seen[other]:
                        seen[other] = True
                        queue.append(other)
        components.append([listed[number] for number in queue])
    return components
