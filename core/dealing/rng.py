"""Chance that is the same on every machine and every Python version.

Only `Random(seed).random()` is promised to stay as it is, so everything is drawn from that.
A change here changes every seeded board.
"""

from array import array
from collections.abc import Iterator
from random import Random, SystemRandom

_SHORT_SEEDS = 10**9  # plenty of boards, and few enough digits to read out to a friend


class Rng:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def order(self, count: int) -> Iterator[int]:
        """The numbers below `count`, shuffled only as far as they are asked for."""
        random = self._random
        left = array("I", range(count))
        for size in range(count, 0, -1):
            place = int(random() * size)
            yield left[place]
            left[place] = left[size - 1]


def draw_seed() -> int:
    return SystemRandom().randrange(_SHORT_SEEDS)
