"""The clock that times a player's moves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

Clock = Callable[[], float]  # returns the time in seconds


class ArrivalClock:
    """A clock in seconds that can be frozen at the time when an input arrived.

    A move is then timed by its arrival, so a busy screen costs the player no time. The clock reads
    `perf_counter`, since on Windows `monotonic` ticks only 64 times a second.
    """

    def __init__(self) -> None:
        self._arrived_at: float | None = None

    def __call__(self) -> float:
        return perf_counter() if self._arrived_at is None else self._arrived_at

    @contextmanager
    def standing_at(self, arrived_at: float) -> Iterator[None]:
        """Make the clock read `arrived_at` until the block ends."""
        self._arrived_at = arrived_at
        try:
            yield
        finally:
            self._arrived_at = None
