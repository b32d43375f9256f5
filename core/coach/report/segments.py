"""Change-point detection: divides a noisy series into segments, each of them level or a straight slope.

The division minimises the weighted squared error, plus a penalty for each slope and each cut.
"""

from array import array
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import fsum, inf
from typing import NamedTuple

MIN_OBSERVATIONS = 10  # in a segment

# In units of chi-squared. Together they let noise alone through in about one series in fifty.
_SLOPE_PENALTY = 11
_CUT_PENALTY = 13
_MIN_POINTS_FOR_A_SLOPE = 5
_COARSE_CUTS = 60  # how many places are tried at first, so that a long series takes linear time
_MAX_CORRELATION = 0.6
_POINTS_FOR_HALF_TRUST = 30  # in a correlation, which is erratic in a short series


class WeightedPoint(NamedTuple):
    """A measurement, whose `weight` is one over its variance."""

    x: float
    y: float
    weight: float
    size: int  # how many observations it is the mean of


class FittedLine(NamedTuple):
    """A weighted least-squares fit. A level one has a `slope` of 0 and an infinite `spread`."""

    x: float  # the centre of the points
    y: float
    slope: float
    weight: float
    spread: float  # the weighted sum of squares of x about the centre
    error: float  # the weighted sum of squared residuals

    def at(self, x: float) -> float:
        """Return the line's height at `x`."""
        return self.y + self.slope * (x - self.x)

    def variance_at(self, x: float) -> float:
        """Return the variance of the line's height at `x`."""
        return 1 / self.weight + (x - self.x) ** 2 / self.spread


class Series:
    """Points with running sums, so that any range of them is fitted in constant time."""

    def __init__(self, points: Sequence[WeightedPoint]) -> None:
        self.points = points
        self._sums = [array("d", [0]) for _ in range(6)]  # arrays take a quarter of the memory of lists
        for x, y, weight, _ in points:
            for sums, term in zip(self._sums, (1, x, y, x * x, x * y, y * y), strict=True):
                sums.append(sums[-1] + weight * term)
        self.offsets = [0, *accumulate(point.size for point in points)]  # the observations before each point

    def fits(self, start: int, end: int) -> tuple[FittedLine, FittedLine]:
        """Return the level fit and the sloping fit of a range. With too few points, both are level."""
        weight, x, y, xx, xy, yy = [sums[end] - sums[start] for sums in self._sums]
        level = FittedLine(x / weight, y / weight, 0, weight, inf, yy - y * y / weight)
        if end - start < _MIN_POINTS_FOR_A_SLOPE:
            return level, level
        spread = xx - x * x / weight
        slope = (xy - x * y / weight) / spread
        return level, FittedLine(level.x, level.y, slope, weight, spread, level.error - slope**2 * spread)

    def fit(self, start: int, end: int) -> FittedLine:
        """Return the level fit of a range, unless a slope is worth its penalty."""
        level, sloping = self.fits(start, end)
        return sloping if sloping.error + _SLOPE_PENALTY < level.error else level

    def cost(self, start: int, end: int) -> float:
        """Return the error of a range's fit plus the penalty for any slope, or infinity if it is short."""
        if self.offsets[end] - self.offsets[start] < MIN_OBSERVATIONS:
            return inf
        level, sloping = self.fits(start, end)
        return min(level.error, sloping.error + _SLOPE_PENALTY)


def segment(points: Sequence[WeightedPoint], fixed_cuts: Sequence[int]) -> tuple[Series, list[int]]:
    """Return the series with its final weights, and the segments' edges, from 0 to the number of points.

    The edges include `fixed_cuts`. Points that stray further than their weights allow, or that stray
    together, are weaker evidence than they seem. So the search runs again with the weights scaled down.
    """
    fixed_edges = [0, *fixed_cuts, len(points)]
    series = Series(points)
    edges = _best_edges(series, fixed_edges)
    inflation = _variance_inflation(series, edges)
    if inflation > 1:
        series = Series([point._replace(weight=point.weight / inflation) for point in points])
        edges = _best_edges(series, fixed_edges)
    return series, edges


def _best_edges(series: Series, fixed_edges: Sequence[int]) -> list[int]:
    """Return the cheapest edges: found on a coarse grid, and then on ever finer ones around each."""
    edges = [0]
    for start, end in pairwise(fixed_edges):
        stride = 1 + (end - start) // _COARSE_CUTS
        found = _cheapest_subset(series, [*range(start, end, stride), end])
        while stride > 1:
            stride = (stride + 1) // 2
            nearby = {edge + steps * stride for edge in found for steps in range(-3, 4)}
            found = _cheapest_subset(series, sorted(edge for edge in nearby if start <= edge <= end))
        edges += found[1:]
    return edges


def _cheapest_subset(series: Series, candidates: Sequence[int]) -> list[int]:
    """Return the cheapest choice of edges that keeps the first and the last, by dynamic programming."""
    cheapest = [(0.0, [candidates[0]])]
    for end in candidates[1:]:
        options = [(cost + series.cost(edges[-1], end) + _CUT_PENALTY, edges) for cost, edges in cheapest]
        cost, edges = min(options, key=lambda option: option[0])
        cheapest.append((cost, [*edges, end]))
    return cheapest[-1][1]


def _variance_inflation(series: Series, edges: Sequence[int]) -> float:
    """Return how many times larger the variance of a long mean is than the weights say, by the residuals."""
    residuals = []
    for start, end in pairwise(edges):
        line = series.fit(start, end)
        residuals += [(y - line.at(x)) * weight**0.5 for x, y, weight, _ in series.points[start:end]]
    squares = fsum(residual**2 for residual in residuals)
    freedom = len(residuals) - 2 * (len(edges) - 1)
    if freedom < _MIN_POINTS_FOR_A_SLOPE or not squares:
        return 1
    correlation = fsum(earlier * later for earlier, later in pairwise(residuals)) / squares
    correlation += (2 * len(edges) - 1) / len(residuals)  # fitting takes about this much of it away
    correlation *= len(residuals) / (len(residuals) + _POINTS_FOR_HALF_TRUST)
    correlation = min(max(correlation, 0), _MAX_CORRELATION)
    return max(squares / freedom, 1) * (1 + correlation) / (1 - correlation)
