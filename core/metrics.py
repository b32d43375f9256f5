"""How much work a board is, and how well it was done."""

from math import sqrt
from typing import NamedTuple

from core.layout import Layout
from core.masks import mask
from core.rules.regions import connected_groups, island_masks, zeros
from core.settings import LEVELS, Level
from core.snapshot import Clicks, Snapshot
from core.symbols import NONZERO_DIGITS

_TIME_POWER = 1.7
_STNB_FACTORS = {LEVELS["ranked-beginner"]: 36, LEVELS["intermediate"]: 162, LEVELS["expert"]: 435}


class Metrics(NamedTuple):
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
        """A score of time against 3BV, on one scale for the three ranked levels. Others have none."""
        if level not in _STNB_FACTORS or not self.time_ms:
            return None
        pace: float = self.solved_3bv / (self.time_ms / 1000) ** _TIME_POWER
        return _STNB_FACTORS[level] * pace * sqrt(self.solved_3bv / self.three_bv)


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
    """Count the openings plus the numbers that touch no zero, and how many of those are wholly open."""
    total = solved = 0
    for alone, seen in zip(island_masks(layout), view, strict=True):
        total += alone.bit_count()
        solved += (alone & mask(seen, NONZERO_DIGITS)).bit_count()
    for runs in connected_groups(zeros(layout)):
        total += 1
        solved += all(view[row].count("0", low, high) == high - low for row, low, high in runs)
    return total, solved
