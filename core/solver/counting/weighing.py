"""Combining the components' counts, which depend on each other only through the mine count.

Which totals can happen is worked out in integers, and floats say only how likely each one is. A set of totals
is an integer with a bit for each: 0b101 is {0, 2}, and shifting it by 1 adds a mine, for {1, 3}.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, count
from math import exp, log
from operator import mul
from typing import NamedTuple

from core.budget import Budget
from core.solver.counting.components import ComponentTally

_PLAIN_BITS = 300  # up to here, products of counts are safe in a float as they are
_NEGLIGIBLE = 1e-22


class _TotalsNode(NamedTuple):
    """How likely each total of mines is over some components: `shares[k]` is the chance of `fewest + k`."""

    fewest: int
    shares: list[float]
    parts: "tuple[_TotalsNode, _TotalsNode] | None" = None


class PlacementWeights(NamedTuple):
    """What turns counts into probabilities, once the mine count is taken into account."""

    placements: list[list[float]]  # for each tally, the chance of one placement with each number of mines
    interior: float  # the chance in a cell that touches no number


def total_range(tallies: Sequence[ComponentTally]) -> tuple[int, int]:
    """Return the fewest and the most mines that the components can hold between them."""
    fewest = span = 0
    for tally in tallies:
        fewest += tally.fewest
        span += len(tally.ways) - 1
    return fewest, fewest + span


def count_bits(tallies: Sequence[ComponentTally]) -> int:
    """Return an upper bound on the bits in the number of placements of all these components together."""
    return sum([sum(tally.ways).bit_length() for tally in tallies])


def possible_totals(tallies: Sequence[ComponentTally], fewest: int, most: int, budget: Budget) -> list[int]:
    """Return for each tally a bit for each entry of `ways` that suits a total of `fewest` to `most`.

    >>> one_or_two = ComponentTally(boxes=[], fewest=1, ways=[1, 1], mines=[], width=0)
    >>> [bin(bits) for bits in possible_totals([one_or_two, one_or_two], 4, 4, Budget())]  # both need two
    ['0b10', '0b10']
    """
    own_totals = [sum(1 << extra for extra, ways in enumerate(tally.ways) if ways) for tally in tallies]
    base, top = total_range(tallies)
    low = max(fewest - base, 0)
    high = min(most, top) - base
    wanted = (2 << high) - (1 << low) if low <= high else 0  # the bits from `low` to `high`
    # Components with the same bits get the same answer, and a big board has few kinds.
    kinds = Counter(own_totals)
    answers = {}
    for kind in kinds:
        other_totals = 1  # just the total 0
        for other, copies in kinds.items():
            other_totals = _add_copies(other_totals, other, copies - (other == kind), budget)
        answers[kind] = sum(1 << extra for extra in _set_bits(kind) if (other_totals << extra) & wanted)
    return [answers[kind] for kind in own_totals]


def _add_copies(totals: int, kind: int, copies: int, budget: Budget) -> int:
    """Return the set of totals after adding `copies` components, each with the set of totals `kind`.

    `totals & (totals + 1)` is 0 just when the set is an unbroken run from 0, which allows a short cut.

    >>> bin(_add_copies(0b1, kind=0b101, copies=2, budget=Budget()))  # {0, 2} twice is {0, 2, 4}
    '0b10101'
    """
    extras = _set_bits(kind)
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


def _set_bits(kind: int) -> list[int]:
    return [extra for extra in range(kind.bit_length()) if kind >> extra & 1]


def weigh(tallies: Sequence[ComponentTally], interior: int, mines: int, budget: Budget) -> PlacementWeights:
    """Return the exact weights, given the interior's number of cells and the mines left.

    Some layout must fit.
    """
    varying = [tally for tally in tallies if len(tally.ways) > 1]
    fits_a_float = count_bits(varying) <= _PLAIN_BITS
    # Favouring each mine by the odds that suit the count changes no answer, since the interior undoes it.
    # It keeps the totals that matter clear of underflow, and lets the far tails go.
    tilt = 0.0 if fits_a_float else _matching_log_odds(tallies, interior, mines, budget)
    mines -= total_range(tallies)[0]
    leaves = [_TotalsNode(0, total_chances(tally.ways, tilt)) for tally in varying]
    root = _TotalsNode(0, [1.0])
    if leaves:
        root = _build_tree(leaves, 0 if fits_a_float else _NEGLIGIBLE, budget)
    spare_mines = mines - root.fewest
    interior_weights = _interior_weights(interior, spare_mines, len(root.shares), tilt)
    joint = list(map(mul, root.shares, interior_weights))
    total = sum(joint)
    expected_in_interior = sum(map(mul, joint, count(spare_mines, -1))) / total
    leaf_weights: list[list[float]] = []
    _push_weights_down(root, [weight / total for weight in interior_weights], leaf_weights, budget)
    pairs = zip(
        leaves, leaf_weights, strict=False
    )  # with no leaves, the stand-in for them was handed weights
    placements = []
    for tally in tallies:
        shares = [1.0]
        if len(tally.ways) > 1:
            leaf, weights = next(pairs)
            shares = list(map(mul, leaf.shares, weights))
        placements.append(chance_per_placement(tally, shares))
    return PlacementWeights(placements, expected_in_interior / interior if interior else 0.0)


def chance_per_placement(tally: ComponentTally, shares: list[float]) -> list[float]:
    """Return the chance of one single placement for each total, given the chance of each total."""
    return [share / ways if ways else 0.0 for share, ways in zip(shares, tally.ways, strict=True)]


def total_chances(ways: Sequence[int], log_odds: float) -> list[float]:
    """Return the chance of each number of mines in `ways`, if cells were mined independently at these odds.

    >>> total_chances([1, 3], log_odds=0.0)
    [0.25, 0.75]
    """
    shares: Sequence[float] = ways
    if log_odds:
        logs = [log(each) + extra * log_odds if each else -1e300 for extra, each in enumerate(ways)]
        top = max(logs)
        shares = [exp(value - top) for value in logs]
    total = sum(shares)
    return [share / total for share in shares]


def _matching_log_odds(tallies: Sequence[ComponentTally], free: int, mines: int, budget: Budget) -> float:
    """Return the log odds at which the components and `free` other cells would average `mines` mines."""
    kinds = Counter(tuple(tally.ways) for tally in tallies)
    mines -= total_range(tallies)[0]
    low = -40.0
    high = 40.0
    for _ in range(18):
        budget.spend(4 * len(kinds))
        middle = (low + high) / 2
        expected = free / (1 + exp(-middle))
        for ways, copies in kinds.items():
            expected += copies * sum(map(mul, total_chances(ways, middle), range(len(ways))))
        if expected < mines:
            low = middle
        else:
            high = middle
    return (low + high) / 2


def _interior_weights(cells: int, mines: int, length: int, tilt: float) -> list[float]:
    """Return weights in proportion to `comb(cells, mines - k)` for each k below `length`, minus the tilt.

    Each is found from its ratio to the one before, in logarithms, since the numbers themselves overflow.
    """
    first = max(mines - cells, 0)
    last = min(mines, length - 1)
    ratios = (log((mines - k) / (cells - mines + k + 1)) - tilt for k in range(first, last))
    logs = list(accumulate(ratios, initial=0.0))
    top = max(logs)
    return [0.0] * first + [exp(value - top) for value in logs] + [0.0] * (length - 1 - last)


def _build_tree(leaves: list[_TotalsNode], negligible: float, budget: Budget) -> _TotalsNode:
    """Return the root of a binary tree whose nodes each combine two parts, without `negligible` tails."""
    if len(leaves) == 1:
        return leaves[0]
    half = len(leaves) // 2
    left = _build_tree(leaves[:half], negligible, budget)
    right = _build_tree(leaves[half:], negligible, budget)
    budget.spend(8 + len(left.shares) * len(right.shares) // 16)
    shares = convolve(left.shares, right.shares)
    kept = [extra for extra, share in enumerate(shares) if share >= negligible]
    return _TotalsNode(left.fewest + right.fewest + kept[0], shares[kept[0] : kept[-1] + 1], (left, right))


def _push_weights_down(
    node: _TotalsNode, weights: list[float], leaf_weights: list[list[float]], budget: Budget
) -> None:
    """Append to `leaf_weights`, for each leaf under `node`, how the rest of the board weighs its totals.

    `weights` is how the board outside `node` weighs each of the node's totals.
    """
    if node.parts is None:
        leaf_weights.append(weights)
        return
    left, right = node.parts
    weights = [0.0] * (node.fewest - left.fewest - right.fewest) + weights
    for part, other in ((left, right), (right, left)):
        budget.spend(4 + len(left.shares) * len(right.shares) // 25)
        _push_weights_down(part, correlate(weights, other.shares, len(part.shares)), leaf_weights, budget)


def convolve(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """Return the distribution of the sum of two independent totals.

    >>> convolve([1, 1], [1, 2])
    [1.0, 3.0, 2.0]
    """
    result = [0.0] * (len(first) + len(second) - 1)
    for start, factor in enumerate(first):
        for place, value in enumerate(second, start):
            result[place] += factor * value
    return result


def correlate(weights: Sequence[float], shares: Sequence[float], length: int) -> list[float]:
    """Return, for each total below `length`, its mean weight once a total drawn from `shares` is added."""
    return [sum(map(mul, shares, weights[start : start + len(shares)])) for start in range(length)]
