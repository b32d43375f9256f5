"""The reasoning that a no-guess board must yield to: one number, two numbers, and the last of the count.

It knows where the mines are, so it never counts. A number has all its mines just when no unknown
mine is beside it; two numbers settle their unshared cells just when one's are all mines and the
other's all safe. Sets of cells are integers with a bit a cell, so each rule is tried everywhere at once.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

# The cells known after a round, and those that the reasoning so far would notice a change in.
Stage = tuple[int, int]


class _Pair(NamedTuple):
    """Two numbers `gap` bits apart, and the steps from the first to the cells that only one touches."""

    gap: int
    only_first: tuple[int, ...]
    only_second: tuple[int, ...]


def spread(cells: int, stride: int) -> int:
    """These cells and their neighbours."""
    across = cells | cells << 1 | cells >> 1
    return across | across << stride | across >> stride


class Logic:
    """Rows lie `stride` bits apart, with a spare bit between them so that no neighbour wraps round.

    Only the numbers on `readable` cells may be used. `knows_total` says that `cells` are the whole board.
    Without `compares`, `advance` takes one number at a time.
    """

    def __init__(
        self, stride: int, cells: int, readable: int, *, knows_total: bool, compares: bool = True
    ) -> None:
        self.stride, self.cells, self.readable, self._knows_total = stride, cells, readable, knows_total
        self._pairs = _pairs(stride) if compares else ()
        self.rounds = 0  # the work done so far

    def spread(self, cells: int) -> int:
        return spread(cells, self.stride)

    def flood(self, mines: int, start: int) -> int:
        """The cells that a reveal of `start` opens."""
        zeros, opened = self.cells & ~self.spread(mines), start
        while (grown := opened | self.spread(opened & zeros)) != opened:
            opened = grown
        return opened

    def advance(self, mines: int, trail: list[Stage]) -> int:
        """Add to `trail` until nothing more follows. Returns the cells that are left unknown."""
        stride, cells = self.stride, self.cells
        numbers = self.readable & ~mines
        known, relied_on = trail[-1]
        while True:
            self.rounds += 1
            unknown = cells ^ known
            hidden_mines = unknown & mines
            hidden_safe = unknown ^ hidden_mines
            if not unknown or (self._knows_total and not (hidden_mines and hidden_safe)):
                return 0
            undecided = spread(hidden_mines, stride) & spread(hidden_safe, stride)
            opened = known & numbers
            torn = opened & undecided
            found = spread(opened ^ torn, stride) & unknown
            if not found:
                for pairs in self._pairs:
                    found, used = self._compare(pairs, torn, hidden_mines, hidden_safe)
                    if found:
                        relied_on |= spread(used, stride)
                        break
                else:
                    return unknown
            known |= found
            relied_on |= found
            trail.append((known, relied_on))

    def settled_by_pairs(self, mines: int, unknown: int) -> int:
        """All the `unknown` cells that some two open numbers settle."""
        hidden_mines, hidden_safe = unknown & mines, unknown & ~mines
        torn = self.readable & ~unknown & ~mines & self.spread(hidden_mines) & self.spread(hidden_safe)
        close, far = _pairs(self.stride)
        return self._compare(close + far, torn, hidden_mines, hidden_safe)[0]

    def _compare(self, pairs: list[_Pair], numbers: int, mines: int, safe: int) -> tuple[int, int]:
        """The cells that pairs of `numbers` settle, and the numbers that do it."""
        self.rounds += len(pairs) // 2
        # Lifted by `reach`, a mask moves either way with a right shift.
        reach = 3 * self.stride + 3
        lifted, no_mine, no_safe = numbers << reach, ~(mines << reach), ~(safe << reach)
        unknown, found, used = mines | safe, 0, 0
        for gap, only_first, only_second in pairs:
            first = numbers & lifted >> reach + gap
            for step in only_first:
                first &= no_safe >> reach + step
            if not first:
                continue
            for step in only_second:
                first &= no_mine >> reach + step
            if first:
                settled = 0
                for step in only_first + only_second:
                    settled |= first << reach + step
                if settled := settled >> reach & unknown:
                    found |= settled
                    used |= first | first << reach + gap >> reach
        return found, used


@cache
def _pairs(stride: int) -> tuple[list[_Pair], list[_Pair]]:
    """Numbers side by side, which settle most, and then all others that can share a cell."""
    block = {row * stride + column for row, column in product((-1, 0, 1), repeat=2)}
    close = {-stride, -1, 1, stride}
    far = {one + other for one in block for other in block} - close - {0}

    def pair(gap: int) -> _Pair:
        other = {gap + step for step in block}
        return _Pair(gap, tuple(sorted(block - other - {0})), tuple(sorted(other - block - {gap})))

    return [pair(gap) for gap in sorted(close)], [pair(gap) for gap in sorted(far)]
