"""Rough chances for the cells that could not be counted, at a cost that suits a million of them."""

from collections import Counter
from math import exp, log
from typing import NamedTuple

from core.masks import WHOLE_BYTE
from core.solver.budget import Budget
from core.solver.counting.constraints import Knowledge

_NEUTRAL = 15  # the level of a cell with no opinion; eight levels of up to 30 still fit a byte
_NO_LEVEL = 255
_PER_LEVEL = 0.2  # in log odds
_TRUST = 0.8  # neighbouring numbers share cells, so their opinions are partly the same one
_MOST_READ_WHOLE, _SAMPLE_STEP = 100_000, 13  # of more levels than this, a sample is enough


class Estimate(NamedTuple):
    levels: bytes  # by index; the higher, the riskier
    chances: list[float]  # by level

    def safest(self) -> int:
        """The first cell with the lowest level, or -1 if there is none."""
        return next((index for level in range(_NO_LEVEL) if (index := self.levels.find(level)) >= 0), -1)


def log_odds_of(mines: float, cells: int) -> float:
    return log(max(mines, 0.01) / max(cells - mines, 0.01))


def estimate(known: Knowledge, cells: int, mines: float, budget: Budget) -> Estimate:
    """Each number multiplies its neighbours' odds by how far its own density is from that of `cells`.

    The logarithms are rounded to a byte a cell, so that adding shifted big integers does every cell at once.
    """
    frame, log_odds = known.frame, log_odds_of(mines, cells.bit_count())

    def around(values: int) -> int:
        budget.check()
        across = values + (values << 8) + (values >> 8)
        return across + (across << 8 * frame.stride) + (across >> 8 * frame.stride) - values

    def as_bytes(values: int) -> bytes:
        budget.check()
        return values.to_bytes(frame.size + 2 * frame.stride, "little")[: frame.size]

    live = frame.bytewise(known.live_numbers) * WHOLE_BYTE
    numbers = int.from_bytes(known.text.translate(bytes(code & 15 for code in range(256))), "little")
    needs = (numbers & live) - (around(frame.bytewise(known.mined)) & live)
    # Each number's byte gets the mines that it needs in its high half, and its unknown cells in the low.
    demands = needs * 16 + (around(frame.bytewise(known.unknown)) & live)
    opinions = as_bytes(demands).translate(bytes(_level(*divmod(code, 16), log_odds) for code in range(256)))
    elsewhere = frame.bytewise(cells ^ (1 << frame.size) - 1) * _NO_LEVEL
    levels = as_bytes(around(int.from_bytes(opinions, "little")) | elsewhere)
    return Estimate(levels, _chances_with_mean(levels, 1 / (1 + exp(-log_odds))))


def _chances_with_mean(levels: bytes, mean: float) -> list[float]:
    """The chance at each level, with all the odds scaled so that they add up to the mines that are left."""
    present = levels.replace(bytes([_NO_LEVEL]), b"")
    sample = Counter(present[:: 1 if len(present) < _MOST_READ_WHOLE else _SAMPLE_STEP])
    low, high = -45.0, 45.0
    for _ in range(20):
        middle = (low + high) / 2
        excess = sum(cells * (_chance(level, middle) - mean) for level, cells in sample.items())
        low, high = (middle, high) if excess < 0 else (low, middle)
    return [_chance(level, low) for level in range(_NO_LEVEL)]


def _chance(level: int, log_odds: float) -> float:
    chance = 1 / (1 + exp((8 * _NEUTRAL - level) * _PER_LEVEL - log_odds))
    return min(max(chance, 1e-9), 1 - 1e-9)


def _level(need: int, cells: int, log_odds: float) -> int:
    if not cells or need > cells:
        return _NEUTRAL
    shift = _TRUST * (log((need + 0.01) / (cells - need + 0.01)) - log_odds)
    return _NEUTRAL + min(max(round(shift / _PER_LEVEL), -_NEUTRAL), _NEUTRAL)
