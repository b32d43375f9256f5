"""A board's 3BV, openings and islands, and the figures that rate a game on it, such as speed."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from core.geometry import block_sums, connected_groups
from core.layout import Layout
from core.masks import byte_mask, byte_table
from core.settings import LEVELS, Level
from core.snapshot import Clicks, Snapshot
from core.symbols import NONZERO_DIGITS

_TIME_POWER = 1.7
_STNB_FACTORS = {LEVELS["ranked-beginner"]: 36, LEVELS["intermediate"]: 162, LEVELS["expert"]: 435}


class Metrics(NamedTuple):
    """The figures of one game. A rate is None where it would divide by zero."""

    three_bv: int
    solved_3bv: int
    time_ms: int
    clicks: Clicks

    @property
    def speed(self) -> float | None:
        """Solved 3BV per second."""
        return 1000 * self.solved_3bv / self.time_ms if self.time_ms else None

    @property
    def efficiency(self) -> float | None:
        """Solved 3BV per click. Chords can lift it above 1."""
        return self.solved_3bv / self.clicks.total if self.clicks.total else None

    @property
    def estimated_time_ms(self) -> int | None:
        """How long the whole board would take at this speed. For a win it is the time itself."""
        return self.time_ms * self.three_bv // self.solved_3bv if self.solved_3bv else None

    @property
    def clicks_per_second(self) -> float | None:
        return 1000 * self.clicks.total / self.time_ms if self.time_ms else None

    @property
    def rqp(self) -> float | None:
        """The time divided by the speed. Lower is better."""
        return self.time_ms / 1000 / self.speed if self.speed else None

    def stnb(self, level: Level) -> float | None:
        """Return STNB, a score of time against 3BV on one scale for the three ranked levels, or else None."""
        if level not in _STNB_FACTORS or not self.time_ms:
            return None
        pace: float = self.solved_3bv / (self.time_ms / 1000) ** _TIME_POWER
        return _STNB_FACTORS[level] * pace * sqrt(self.solved_3bv / self.three_bv)


def three_bv(layout: Layout) -> int:
    """Return the fewest left clicks that clear the layout.

    >>> three_bv(Layout(["....", "..*.", "....", "...."]))
    4
    """
    return _count_3bv(layout, layout.numbers)[0]


def measure(layout: Layout, snapshot: Snapshot) -> Metrics:
    """Return the figures of a game on this layout, as far as the snapshot."""
    total, solved = _count_3bv(layout, snapshot.rows)
    return Metrics(three_bv=total, solved_3bv=solved, time_ms=snapshot.time_ms, clicks=snapshot.clicks)


def _count_3bv(layout: Layout, rows: tuple[str, ...]) -> tuple[int, int]:
    """Return the layout's 3BV, and how much of it is solved in `rows`.

    Each number that touches no zero counts 1. So does each opening, which is solved once all its zeros show.
    """
    total = solved = 0
    for lone_numbers, row in zip(island_masks(layout), rows, strict=True):
        total += lone_numbers.bit_count()
        solved += (lone_numbers & byte_mask(row, NONZERO_DIGITS)).bit_count()
    for runs in connected_groups(zero_rows(layout)):
        total += 1
        solved += all(rows[index].count("0", first, end) == end - first for index, first, end in runs)
    return total, solved


def count_openings(layout: Layout) -> int:
    """Count the connected groups of zeros."""
    return sum(1 for _ in connected_groups(zero_rows(layout)))


def count_islands(layout: Layout) -> int:
    """Count the connected groups of the numbers that touch no zero.

    >>> count_islands(Layout([".*...*.", ".*...*."]))
    2
    """
    width = layout.grid.columns
    return sum(1 for _ in connected_groups([row.to_bytes(width) for row in island_masks(layout)]))


def zero_rows(layout: Layout) -> list[bytes]:
    """Return the rows as bytes, with 1 for each zero and 0 for every other cell."""
    return [row.encode().translate(byte_table("0")) for row in layout.numbers]


def island_masks(layout: Layout) -> Iterator[int]:
    """Yield for each row the byte mask of the numbers that touch no zero."""
    for numbers, zeros_near in zip(layout.numbers, block_sums(zero_rows(layout), own_weight=1), strict=True):
        yield byte_mask(numbers, NONZERO_DIGITS) & byte_mask(zeros_near.decode(), "\0")
