"""The clock that times a player's moves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

Clock = Callable[[], float]  # in seconds


class ArrivalClock:
    """While an input is dealt with it tells the time at which that arrived, so a busy screen costs no time.

    It reads `perf_counter`, since on Windows `monotonic` ticks only 64 times a second.
    """

    def __init__(self) -> None:
        self._arrived_at: float | None = None

    def __call__(self) -> float:
        return perf_counter() if self._arrived_at is None else self._arrived_at

    @contextmanager
    def standing_at(self, arrived_at: float) -> Iterator[None]:
        self._arrived_at = arrived_at
        try:
            yield
        finally:
            self._arrived_at = None
