"""The random numbers behind a new deal. A change here changes every fair and strict game."""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate

from core.dealing.rng import Rng

_CHUNK_BITS = 32


class WeightedRng(Rng):
    """A random number generator that is seeded from text, and chooses exactly among weights of any size."""

    def __init__(self, text: str) -> None:
        super().__init__(int.from_bytes(sha256(text.encode()).digest()))

    def pick(self, weights: Sequence[int]) -> int:
        """Return a random index, with odds in proportion to its weight.

        The weights may be too large for a float, so an integer with as many bits as their sum is built from
        chunks, and drawn again if it is too high. With weights [2, 3], 0 or 1 gives 0, and 2 to 4 give 1.
        """
        running_totals = list(accumulate(weights))
        bits = running_totals[-1].bit_length()
        while True:
            drawn = 0
            for _ in range(0, bits, _CHUNK_BITS):
                drawn = (drawn << _CHUNK_BITS) | self.below(1 << _CHUNK_BITS)
            drawn >>= -bits % _CHUNK_BITS  # drop the last chunk's surplus bits
            if drawn < running_totals[-1]:
                return bisect_right(running_totals, drawn)
