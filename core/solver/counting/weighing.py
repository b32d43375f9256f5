"""Joining the components. They depend on each other only through the mine count.

Which totals can happen is worked out in whole numbers. Floats say only how likely each one is.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, count
from math import exp, log
from operator import mul
from typing import NamedTuple

from core.solver.budget import Budget
from core.solver.counting.components import Tally

_PLAIN_BITS = 300  # up to here, products of counts are safe in a float as they are
_NEGLIGIBLE = 1e-22


class _Sum(NamedTuple):
    """How likely each total of mines is over some components: `shares[k]` is that of `fewest + k`."""

    fewest: int
    shares: list[float]
    parts: "tuple[_Sum, _Sum] | None" = None


class Weights(NamedTuple):
    placements: list[list[float]]  # for each tally, the chance of one placement with each number of mines
    interior: float  # the chance in a cell that touches no number


def total_range(tallies: Sequence[Tally]) -> tuple[int, int]:
    """The fewest and the most mines that the components can hold between them."""
    fewest = span = 0
    for tally in tallies:
        fewest += tally.fewest
        span += len(tally.ways) - 1
    return fewest, fewest + span


def count_bits(tallies: Sequence[Tally]) -> int:
    """A bound on the size of the number of placements in all these components together."""
    return sum([sum(tally.ways).bit_length() for tally in tallies])


def possible_counts(tallies: Sequence[Tally], fewest: int, most: int, budget: Budget) -> list[int]:
    """For each tally, a bit for each entry of `ways` that can be part of a total from `fewest` to `most`."""
    own = [sum(1 << extra for extra, ways in enumerate(tally.ways) if ways) for tally in tallies]
    base, top = total_range(tallies)
    low, high = max(fewest - base, 0), min(most, top) - base
    wanted = (2 << high) - (1 << low) if low <= high else 0
    # Components with the same bits get the same answer, and a big board has few kinds.
    kinds = Counter(own)
    answers = {}
    for kind in kinds:
        others = 1
        for other, copies in kinds.items():
            others = _add_copies(others, other, copies - (other == kind), budget)
        answers[kind] = sum(1 << extra for extra in _extras(kind) if others << extra & wanted)
    return [answers[kind] for kind in own]


def _add_copies(totals: int, kind: int, copies: int, budget: Budget) -> int:
    extras = _extras(kind)
    if totals & (totals + 1) == 0 and totals.bit_length() >= extras[-1]:
        return (1 << totals.bit_length() + copies * extras[-1]) - 1  # an unbroken run stays unbroken
    for done in range(1, copies + 1):
        budget.spend(len(extras) * (1 + totals.bit_length() // 10_000))
        before = totals
        for extra in extras:
            totals |= before << extra
        if totals & (totals + 1) == 0:
            return _add_copies(totals, kind, copies - done, budget)
    return totals


def _extras(kind: int) -> list[int]:
    return [extra for extra in range(kind.bit_length()) if kind >> extra & 1]


def weigh(tallies: Sequence[Tally], interior: int, mines: int, budget: Budget) -> Weights:
    """Return the exact weights. Some layout must fit."""
    varying = [tally for tally in tallies if len(tally.ways) > 1]
    plain = count_bits(varying) <= _PLAIN_BITS
    # Favouring each mine by the odds that suit the count changes no answer, since the interior undoes it.
    # It keeps the totals that matter clear of underflow, and lets the far tails go.
    tilt = 0.0 if plain else _fair_log_odds(tallies, interior, mines, budget)
    mines -= total_range(tallies)[0]
    leaves = [_Sum(0, tilted(tally.ways, tilt)) for tally in varying]
    whole = _join(leaves, 0 if plain else _NEGLIGIBLE, budget) if leaves else _Sum(0, [1.0])
    spare = mines - whole.fewest
    outside = _interior_weights(interior, spare, len(whole.shares), tilt)
    joint = list(map(mul, whole.shares, outside))
    total = sum(joint)
    inside = sum(map(mul, joint, count(spare, -1))) / total
    handed: list[list[float]] = []
    _hand_down(whole, [weight / total for weight in outside], handed, budget)
    pairs = zip(leaves, handed, strict=False)  # with no leaves, the stand-in for them was handed weights
    placements = []
    for tally in tallies:
        shares = [1.0]
        if len(tally.ways) > 1:
            leaf, weights = next(pairs)
            shares = list(map(mul, leaf.shares, weights))
        placements.append(per_placement(tally, shares))
    return Weights(placements, inside / interior if interior else 0.0)


def per_placement(tally: Tally, shares: list[float]) -> list[float]:
    return [share / ways if ways else 0.0 for share, ways in zip(shares, tally.ways, strict=True)]


def tilted(ways: Sequence[int], log_odds: float) -> list[float]:
    """The chance of each number of mines, if cells were mined independently at these odds."""
    shares: Sequence[float] = ways
    if log_odds:
        logs = [log(each) + extra * log_odds if each else -1e300 for extra, each in enumerate(ways)]
        top = max(logs)
        shares = [exp(value - top) for value in logs]
    total = sum(shares)
    return [share / total for share in shares]


def _fair_log_odds(tallies: Sequence[Tally], free: int, mines: int, budget: Budget) -> float:
    """The odds at which the components and `free` other cells would hold `mines` on average."""
    kinds = Counter(tuple(tally.ways) for tally in tallies)
    mines -= total_range(tallies)[0]
    low, high = -40.0, 40.0
    for _ in range(18):
        budget.spend(4 * len(kinds))
        middle = (low + high) / 2
        expected = free / (1 + exp(-middle))
        for ways, copies in kinds.items():
            expected += copies * sum(map(mul, tilted(ways, middle), range(len(ways))))
        low, high = (middle, high) if expected < mines else (low, middle)
    return (low + high) / 2


def _interior_weights(cells: int, mines: int, length: int, tilt: float) -> list[float]:
    """Weigh each k as `comb(cells, mines - k)`, with the tilt undone, by the ratio of each to the next."""
    first, last = max(mines - cells, 0), min(mines, length - 1)
    ratios = (log((mines - k) / (cells - mines + k + 1)) - tilt for k in range(first, last))
    logs = list(accumulate(ratios, initial=0.0))
    top = max(logs)
    return [0.0] * first + [exp(value - top) for value in logs] + [0.0] * (length - 1 - last)


def _join(leaves: list[_Sum], negligible: float, budget: Budget) -> _Sum:
    if len(leaves) == 1:
        return leaves[0]
    half = len(leaves) // 2
    left, right = _join(leaves[:half], negligible, budget), _join(leaves[half:], negligible, budget)
    budget.spend(8 + len(left.shares) * len(right.shares) // 16)
    shares = convolve(left.shares, right.shares)
    kept = [extra for extra, share in enumerate(shares) if share >= negligible]
    return _Sum(left.fewest + right.fewest + kept[0], shares[kept[0] : kept[-1] + 1], (left, right))


def _hand_down(node: _Sum, weights: list[float], handed: list[list[float]], budget: Budget) -> None:
    """`weights` is what the rest of the board makes of each total in `node`. Each leaf's goes in `handed`."""
    if node.parts is None:
        handed.append(weights)
        return
    left, right = node.parts
    weights = [0.0] * (node.fewest - left.fewest - right.fewest) + weights
    for part, other in ((left, right), (right, left)):
        budget.spend(4 + len(left.shares) * len(right.shares) // 25)
        _hand_down(part, correlate(weights, other.shares, len(part.shares)), handed, budget)


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    result = [0.0] * (len(first) + len(second) - 1)
    for start, factor in enumerate(first):
        for place, value in enumerate(second, start):
            result[place] += factor * value
    return result


def correlate(weights: Sequence[float], shares: Sequence[float], length: int) -> list[float]:
    return [sum(map(mul, shares, weights[start : start + len(shares)])) for start in range(length)]
