"""What games say: a mean with its interval, and the weights that fit a list of contests."""

from math import sqrt
from operator import mul
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from tests.tuning.rivals import WEIGHTS

_Z95 = NormalDist().inv_cdf(0.975)
_DRIFT = 0.5  # before any evidence, a weight is taken to be right to within about this share of itself
_LEAST_DRIFT = 0.01  # so that a weight of 0 can move too


class TooLittleEvidence(Exception):
    pass


class Estimate(NamedTuple):
    value: float
    margin: float  # half the width of its 95% interval

    @property
    def differs_from_zero(self):
        return abs(self.value) > self.margin


def mean_of(values):
    return Estimate(fmean(values), _Z95 * stdev(values) / sqrt(len(values)))


def paired_gain(before, after):
    """Return the mean change from one list to the other. What a pair has in common cancels out."""
    return mean_of([second - first for first, second in zip(before, after, strict=True)])


def fitted_weights(contests, tuning):
    """Return an estimate of each weight, by least squares with a pull toward its value in `tuning`.

    The model is `gain = scale * (expected + slopes · changes)`. The scale makes up for rough stakes.
    The margins take the contests as independent, though those of one game are not quite.
    """
    if len(contests) <= 2 * len(WEIGHTS):
        raise TooLittleEvidence
    gains = [contest.gain for contest in contests]
    columns = list(zip(*([contest.expected, *contest.slopes] for contest in contests), strict=True))
    noise = fmean(gain * gain for gain in gains)
    products = [[sum(map(mul, first, second)) for second in columns] for first in columns]
    for place, name in enumerate(WEIGHTS, 1):
        drift = max(_DRIFT * abs(getattr(tuning, name)), _LEAST_DRIFT)
        products[place][place] += noise / drift**2
    inverse = _inverse(products)
    moments = [sum(map(mul, column, gains)) for column in columns]
    scale, *changes = (sum(map(mul, row, moments)) for row in inverse)
    scale_margin, *margins = (_Z95 * sqrt(noise * row[place]) for place, row in enumerate(inverse))
    if scale <= scale_margin:
        raise TooLittleEvidence
    return {
        name: Estimate(getattr(tuning, name) + change / scale, margin / scale)
        for name, change, margin in zip(WEIGHTS, changes, margins, strict=True)
    }


def _inverse(matrix):
    """Invert by Gauss-Jordan elimination. The matrix is positive definite, so no rows need change places."""
    size = len(matrix)
    rows = [[*row, *(float(place == other) for other in range(size))] for place, row in enumerate(matrix)]
    for place in range(size):
        if rows[place][place] <= 0:
            raise TooLittleEvidence
        pivot = [value / rows[place][place] for value in rows[place]]
        rows = [[value - row[place] * part for value, part in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[size:] for row in rows]
