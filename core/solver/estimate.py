"""Rough chances for the cells that could not be counted, at a cost that suits a million of them."""

from math import exp, log
from typing import NamedTuple

from core.solver.budget import Budget
from core.solver.constraints import Knowledge

_NEUTRAL = 15  # the level of a cell with no opinion; eight levels of up to 30 still fit a byte
_PER_LEVEL = 0.2  # in log odds
_TRUST = 0.8  # neighbouring numbers share cells, so their opinions are partly the same one


class Estimate(NamedTuple):
    levels: bytes  # by index; the higher, the riskier
    chances: list[float]  # by level


def estimate(known: Knowledge, log_odds: float, budget: Budget) -> Estimate:
    """Each number multiplies its neighbours' odds by how far its own density is from the board's.

    The logarithms are rounded to a byte a cell, so that adding shifted big integers does every cell at once.
    """
    frame = known.frame

    def around(values: int) -> int:
        budget.check()
        across = values + (values << 8) + (values >> 8)
        return across + (across << 8 * frame.stride) + (across >> 8 * frame.stride) - values

    def as_bytes(values: int) -> bytes:
        budget.check()
        return values.to_bytes(frame.size + 2 * frame.stride, "little")[: frame.size]

    live = frame.bytewise(known.live_numbers) * 255
    numbers = int.from_bytes(known.text.translate(bytes(code & 15 for code in range(256))), "little")
    needs = (numbers & live) - (around(frame.bytewise(known.mined)) & live)
    demands = needs * 16 + (around(frame.bytewise(known.unknown)) & live)
    opinions = as_bytes(demands).translate(bytes(_level(*divmod(code, 16), log_odds) for code in range(256)))
    levels = as_bytes(around(int.from_bytes(opinions, "little")))
    odds = (exp(log_odds + (level - 8 * _NEUTRAL) * _PER_LEVEL) for level in range(256))
    return Estimate(levels, [min(max(each / (1 + each), 1e-9), 1 - 1e-9) for each in odds])


def _level(need: int, cells: int, log_odds: float) -> int:
    if not cells or need > cells:
        return _NEUTRAL
    shift = _TRUST * (log((need + 0.01) / (cells - need + 0.01)) - log_odds)
    return _NEUTRAL + min(max(round(shift / _PER_LEVEL), -_NEUTRAL), _NEUTRAL)
