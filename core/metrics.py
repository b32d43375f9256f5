"""How much work a board is, and how well it was done."""

from dataclasses import dataclass

from core.grid import Cell
from core.layout import Layout, block_sums
from core.rules.flood import mask, take_region
from core.snapshot import Clicks, Snapshot

_ZERO_TO_ONE = bytes([1]).ljust(256, b"\0")


@dataclass(frozen=True, kw_only=True)
class Metrics:
    three_bv: int
    solved_3bv: int
    time_ms: int
    clicks: Clicks

    @property
    def speed(self) -> float | None:
        """3BV a second. A game that took no time has none."""
        return 1000 * self.solved_3bv / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float | None:
        """Solved 3BV a click. Chords can lift it above 1."""
        return self.solved_3bv / self.clicks.total if self.clicks.total else None


def three_bv(layout: Layout) -> int:
    """The fewest left clicks that clear the layout.

    >>> three_bv(Layout(["....", "..*.", "....", "...."]))
    4
    """
    return _work(layout, layout.numbers)[0]


def measure(layout: Layout, snapshot: Snapshot) -> Metrics:
    total, solved = _work(layout, snapshot.rows)
    return Metrics(three_bv=total, solved_3bv=solved, time_ms=snapshot.time_ms, clicks=snapshot.clicks)


def _work(layout: Layout, view: tuple[str, ...]) -> tuple[int, int]:
    """The openings plus the numbers that touch no zero, and how many of those are wholly open."""
    height, width = layout.grid
    zeros = [mask(row, "0").to_bytes(width) for row in layout.numbers]
    total = solved = 0
    for numbers, seen, near in zip(layout.numbers, view, block_sums(zeros, own_weight=1), strict=True):
        alone = mask(numbers, "12345678") & int.from_bytes(near.translate(_ZERO_TO_ONE))
        total += alone.bit_count()
        solved += (alone & mask(seen, "12345678")).bit_count()
    left = [bytearray(row) for row in zeros]
    for index, row in enumerate(left):
        while (column := row.find(1)) >= 0:
            runs = list(take_region(left.__getitem__, height, Cell(index, column)))
            total += 1
            solved += all(view[at].count("0", low, high) == high - low for at, low, high in runs)
    return total, solved
