"""Random numbers that are the same on every machine and every Python version.

Only `Random(seed).random()` is promised to stay as it is, so everything is drawn from that.
A change here changes every seeded board.
"""

from array import array
from collections.abc import Iterator
from random import Random, SystemRandom

_SHORT_SEEDS = 10**9  # plenty of boards, and few enough digits to read out to a friend


class Rng:
    """A seeded random number generator whose results never change."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def below(self, bound: int) -> int:
        """Return a random integer from 0 to `bound - 1`."""
        return int(self._random() * bound)

    def shuffled_range(self, count: int) -> Iterator[int]:
        """Yield the numbers below `count` in random order, by a lazy Fisher-Yates shuffle."""
        random = self._random
        remaining = array("I", range(count))
        for size in range(count, 0, -1):
            index = int(random() * size)
            yield remaining[index]
            remaining[index] = remaining[size - 1]


def draw_seed() -> int:
    """Return a new seed of at most nine digits, from the system's randomness."""
    return SystemRandom().randrange(_SHORT_SEEDS)
