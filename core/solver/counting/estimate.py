"""Rough chances for the cells that could not be counted, at a cost that suits a million of them."""

from collections import Counter
from math import exp, log
from typing import NamedTuple

from core.budget import Budget
from core.geometry import CellMask, sum_neighbours
from core.masks import WHOLE_BYTE
from core.solver.counting.constraints import PositionMasks

_NEUTRAL = 15  # the level of a neighbour that says nothing; eight levels of up to 30 still fit a byte
_NO_LEVEL = 255
_LOG_ODDS_PER_LEVEL = 0.2
_DAMPING = 0.8  # neighbouring numbers share cells, so their evidence partly repeats
_MAX_UNSAMPLED = 100_000  # of more levels than this, a sample is enough
_SAMPLE_STEP = 13


class RiskEstimate(NamedTuple):
    """Rough chances for the cells that could not be counted. A cell's level is its log odds, as a byte."""

    levels: bytes  # by index; the higher, the riskier
    chances: list[float]  # by level

    def safest(self) -> int:
        """Return the index of the first cell with the lowest level, or -1 if there is none."""
        for level in range(_NO_LEVEL):
            index = self.levels.find(level)
            if index >= 0:
                return index
        return -1


def log_odds_of(mines: float, cells: int) -> float:
    """Return the log odds of a mine at this density, kept finite for no mines and for all mines."""
    return log(max(mines, 0.01) / max(cells - mines, 0.01))


def estimate_risks(known: PositionMasks, cells: CellMask, mines: float, budget: Budget) -> RiskEstimate:
    """Return rough chances for the mask `cells`, which holds about `mines` mines, quickly even for a million.

    Each number multiplies its neighbours' odds by how far its own density is from the average. The logarithms
    are rounded to a byte a cell, so adding shifted big integers does every cell at once. For example, a
    number that needs 1 mine in 3 cells becomes the byte 0x13, which a table turns into its level.
    """
    frame = known.frame
    log_odds = log_odds_of(mines, cells.bit_count())

    def neighbour_sums(values: int) -> int:
        budget.check()
        return sum_neighbours(values, frame.stride)

    def as_bytes(values: int) -> bytes:
        budget.check()
        return values.to_bytes(frame.size + 2 * frame.stride, "little")[: frame.size]

    frontier_numbers = frame.bytewise(known.frontier_numbers) * WHOLE_BYTE
    digit_values = bytes(code & 15 for code in range(256))  # "3" is 0x33
    numbers = int.from_bytes(known.text.translate(digit_values), "little") & frontier_numbers
    known_mines = neighbour_sums(frame.bytewise(known.mined)) & frontier_numbers
    unknown_cells = neighbour_sums(frame.bytewise(known.unknown)) & frontier_numbers
    demands = (numbers - known_mines) * 16 + unknown_cells
    level_table = bytes(_level_of_number(*divmod(code, 16), log_odds) for code in range(256))
    number_levels = int.from_bytes(as_bytes(demands).translate(level_table), "little")
    whole_frame = (1 << frame.size) - 1
    other_cells = frame.bytewise(cells ^ whole_frame) * _NO_LEVEL
    levels = as_bytes(neighbour_sums(number_levels) | other_cells)
    return RiskEstimate(levels, _chances_with_mean(levels, 1 / (1 + exp(-log_odds))))


def _chances_with_mean(levels: bytes, mean: float) -> list[float]:
    """Return the chance at each level, with the odds scaled by bisection so that the cells average `mean`."""
    present = levels.replace(bytes([_NO_LEVEL]), b"")
    sample = Counter(present[:: 1 if len(present) < _MAX_UNSAMPLED else _SAMPLE_STEP])
    low = -45.0
    high = 45.0
    for _ in range(20):
        middle = (low + high) / 2
        excess = sum(cells * (_chance_at_level(level, middle) - mean) for level, cells in sample.items())
        if excess < 0:
            low = middle
        else:
            high = middle
    return [_chance_at_level(level, low) for level in range(_NO_LEVEL)]


def _chance_at_level(level: int, log_odds: float) -> float:
    """Return the chance of a mine at a level, where eight neutral neighbours give `log_odds`.

    Never 0 or 1.
    """
    chance = 1 / (1 + exp((8 * _NEUTRAL - level) * _LOG_ODDS_PER_LEVEL - log_odds))
    return min(max(chance, 1e-9), 1 - 1e-9)


def _level_of_number(need: int, cells: int, log_odds: float) -> int:
    """Return the level, from 0 to 30, that a number adds to each neighbour if it needs `need` of `cells`.

    >>> _level_of_number(1, 2, log_odds=0.0), _level_of_number(1, 3, log_odds=0.0)
    (15, 12)
    """
    if not cells or need > cells:
        return _NEUTRAL
    shift = _DAMPING * (log((need + 0.01) / (cells - need + 0.01)) - log_odds)
    return _NEUTRAL + min(max(round(shift / _LOG_ODDS_PER_LEVEL), -_NEUTRAL), _NEUTRAL)
