"""Where the pointer went during a game."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from math import dist
from typing import NamedTuple

from core.grid import Cell

MAX_SAMPLES = 500_000  # a hundred Expert games. Later samples are dropped
MAX_CELL_SIZE = 1000
UNITS = 16  # the width and height of a cell, as the community measures a path

Sample = tuple[int, int, int]  # the game's clock in milliseconds, then x and y in pixels


class Point(NamedTuple):
    """A sample on a common scale: `x` and `y` count from the board's top left corner, at 16 units a cell."""

    at_ms: int
    x: float
    y: float


@dataclass(frozen=True)
class PointerTrack:
    """The pointer's positions on the board from the first reveal on, in order of time.

    The samples are in the pixels of the program that took them, `cell_size` to a cell, since rounding them
    to another scale would change the path's length. `points` has them all on one scale.

    >>> track = PointerTrack(((0, 16, 16), (250, 22, 24)), cell_size=32)
    >>> track.points[-1], track.path
    (Point(at_ms=250, x=11.0, y=12.0), 5.0)
    """

    samples: tuple[Sample, ...] = ()
    cell_size: int = UNITS

    def __bool__(self) -> bool:
        return bool(self.samples)

    def until(self, at_ms: int | None) -> "PointerTrack":
        """Return the track up to and including that time, or none of it for None."""
        count = 0 if at_ms is None else self._count_until(at_ms)
        if count and count == len(self.samples):
            return self  # with what it has cached
        return PointerTrack(self.samples[:count], self.cell_size) if count else PointerTrack()

    def cell_at(self, at_ms: int) -> Cell | None:
        """Return the cell of the last sample by that time, or None if there is no such sample."""
        count = self._count_until(at_ms)
        if not count:
            return None
        _, x, y = self.samples[count - 1]
        return Cell(y // self.cell_size, x // self.cell_size)

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """The samples, rescaled to 16 units a cell."""
        size = self.cell_size
        return tuple(Point(at_ms, x * UNITS / size, y * UNITS / size) for at_ms, x, y in self.samples)

    @cached_property
    def path(self) -> float | None:
        """The distance that the pointer travelled, at 16 units a cell, or None for an empty track."""
        if not self.samples:
            return None
        positions = ((x, y) for _, x, y in self.samples)
        return sum(starmap(dist, pairwise(positions))) * UNITS / self.cell_size

    def _count_until(self, at_ms: int) -> int:
        """Return the number of samples up to and including that time."""
        return bisect_right(self.samples, at_ms, key=lambda sample: sample[0])
