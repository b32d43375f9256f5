"""The logic that must clear a no-guess board: one number, two numbers, and the last of the mine count.

It knows where the mines are, so it never counts. A number has all its mines just when no unknown
mine is beside it; two numbers settle their unshared cells just when one's are all mines and the
other's all safe. Sets of cells are bit masks, so each rule is tried everywhere at once.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

CellMask = int  # a set of cells, with a bit for each

# The state after one round of logic: the cells that are known, and those that the rounds so far relied on.
Checkpoint = tuple[int, int]


class _Pair(NamedTuple):
    """Two numbers `gap` bits apart, and the steps from the first to the cells that only one touches."""

    gap: int
    only_first: tuple[int, ...]
    only_second: tuple[int, ...]


def spread(cells: CellMask, stride: int) -> CellMask:
    """Return these cells and their neighbours. This is a frozen copy of `core.geometry.spread`."""
    across = cells | cells << 1 | cells >> 1
    return across | across << stride | across >> stride


class SimpleLogic:
    """Solves a known layout as a player would, on the mask of `cells`.

    Rows lie `stride` bits apart, with a spare bit between them so that no neighbour wraps round. Only the
    numbers on `readable` cells may be used. `knows_total` says that `cells` are the whole board. Without
    `compares`, `solve` takes one number at a time.
    """

    def __init__(
        self, stride: int, cells: CellMask, readable: CellMask, *, knows_total: bool, compares: bool = True
    ) -> None:
        self.stride = stride
        self.cells = cells
        self.readable = readable
        self.rounds = 0  # the work done so far, which the searches use as their budget
        self._knows_total = knows_total
        self._pairs = _pairs(stride) if compares else ()

    def spread(self, cells: CellMask) -> CellMask:
        """Return these cells and their neighbours."""
        return spread(cells, self.stride)

    def flood(self, mines: CellMask, start: CellMask) -> CellMask:
        """Return the cells that a reveal of `start` opens."""
        zeros = self.cells & ~self.spread(mines)
        opened = start
        while True:
            grown = opened | self.spread(opened & zeros)
            if grown == opened:
                return opened
            opened = grown

    def solve(self, mines: CellMask, checkpoints: list[Checkpoint]) -> CellMask:
        """Return the cells left unknown once nothing more follows from the last of `checkpoints`.

        A checkpoint is appended for each round. Here an open 1 touches a mine and a safe cell, and is stuck:

        >>> logic = SimpleLogic(stride=4, cells=0b111, readable=0b111, knows_total=True)
        >>> bin(logic.solve(mines=0b100, checkpoints=[(0b010, 0b010)]))
        '0b101'
        """
        stride = self.stride
        cells = self.cells
        numbers = self.readable & ~mines
        known, relied_on = checkpoints[-1]
        while True:
            self.rounds += 1
            unknown = cells ^ known
            hidden_mines = unknown & mines
            hidden_safe = unknown ^ hidden_mines
            if not unknown or (self._knows_total and not (hidden_mines and hidden_safe)):
                return 0
            # A number that touches both kinds of hidden cell is stuck. Any other settles all that it touches.
            opened = known & numbers
            stuck = opened & spread(hidden_mines, stride) & spread(hidden_safe, stride)
            found = spread(opened ^ stuck, stride) & unknown
            if not found:
                for pairs in self._pairs:
                    found, used = self._compare_pairs(pairs, stuck, hidden_mines, hidden_safe)
                    if found:
                        relied_on |= spread(used, stride)
                        break
                else:
                    return unknown
            known |= found
            relied_on |= found
            checkpoints.append((known, relied_on))

    def settled_by_pairs(self, mines: CellMask, unknown: CellMask) -> CellMask:
        """Return all the `unknown` cells that some two open numbers settle."""
        hidden_mines = unknown & mines
        hidden_safe = unknown & ~mines
        opened = self.readable & ~unknown & ~mines
        stuck = opened & self.spread(hidden_mines) & self.spread(hidden_safe)
        close, far = _pairs(self.stride)
        found, _ = self._compare_pairs(close + far, stuck, hidden_mines, hidden_safe)
        return found

    def _compare_pairs(
        self, pairs: list[_Pair], numbers: CellMask, mines: CellMask, safe: CellMask
    ) -> tuple[CellMask, CellMask]:
        """Return the hidden `mines` and `safe` cells that two of `numbers` settle, and the numbers used.

        `mask >> step` asks of every cell at once whether the cell `step` further on is in the mask: with a
        mine at bit 5, `mines >> 2` has bit 3. A shift cannot be negative, so masks are raised by `lift`.
        """
        self.rounds += len(pairs) // 2
        lift = 3 * self.stride + 3
        is_number = numbers << lift
        not_mine = ~(mines << lift)
        not_safe = ~(safe << lift)
        unknown = mines | safe
        found = 0
        used = 0
        for gap, only_first, only_second in pairs:
            # Keep each first number whose own hidden cells are all mines, while the second's are all safe.
            firsts = numbers & (is_number >> (lift + gap))
            for step in only_first:
                firsts &= not_safe >> (lift + step)
            if not firsts:
                continue
            for step in only_second:
                firsts &= not_mine >> (lift + step)
            if firsts:
                unshared = 0
                for step in only_first + only_second:
                    unshared |= firsts << (lift + step)
                settled = (unshared >> lift) & unknown
                if settled:
                    found |= settled
                    seconds = (firsts << (lift + gap)) >> lift
                    used |= firsts | seconds
        return found, used


@cache
def _pairs(stride: int) -> tuple[list[_Pair], list[_Pair]]:
    """Return the pairs of numbers side by side, which settle most, and all others that can share a cell."""
    block = {row * stride + column for row, column in product((-1, 0, 1), repeat=2)}
    close = {-stride, -1, 1, stride}
    far = {one + other for one in block for other in block} - close - {0}

    def pair(gap: int) -> _Pair:
        other = {gap + step for step in block}
        return _Pair(gap, tuple(sorted(block - other - {0})), tuple(sorted(other - block - {gap})))

    return [pair(gap) for gap in sorted(close)], [pair(gap) for gap in sorted(far)]
