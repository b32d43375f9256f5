"""The chance behind a new deal. A change here changes every fair and strict game."""

from bisect import bisect_right
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate

from core.dealing.rng import Rng

_CHUNK_BITS = 32


class Chance(Rng):
    """A stream that follows from some text, and that can choose exactly among counts of any size."""

    def __init__(self, text: str) -> None:
        super().__init__(int.from_bytes(sha256(text.encode()).digest()))

    def pick(self, weights: Sequence[int]) -> int:
        """Return an index, each as often as its weight says."""
        ends = list(accumulate(weights))
        bits = ends[-1].bit_length()
        while True:
            drawn = 0
            for _ in range(0, bits, _CHUNK_BITS):
                drawn = drawn << _CHUNK_BITS | self.below(1 << _CHUNK_BITS)
            drawn >>= -bits % _CHUNK_BITS
            if drawn < ends[-1]:
                return bisect_right(ends, drawn)
