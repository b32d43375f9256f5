"""How the mines can be shared between the components and the interior, which touches no number.

A set of totals is an integer with a bit for each total: 0b0110 is 1 or 2 mines, and shifting it left by 3
adds 3 mines to both.
"""

from collections.abc import Sequence

from core.bitboard import first_index, indices
from core.budget import Budget
from core.fairness.placements import Placements
from core.fairness.weighted_rng import WeightedRng


def leeway(parts: Sequence[Placements]) -> int:
    """Return the most mines that these components can hold between them, minus the fewest."""
    return sum(part.totals.bit_length() - 1 - first_index(part.totals) for part in parts)


def _running_totals(parts: Sequence[Placements]) -> list[int]:
    """Return a list whose item `n` is the set of totals that the first `n` components can hold together."""
    running = [1]
    for part in parts:
        totals = 0
        for mines in indices(part.totals):
            totals |= running[-1] << mines
        running.append(totals)
    return running


def possible_totals(parts: Sequence[Placements], interior: int, mines: int) -> tuple[list[int], list[int]]:
    """Return the set of totals that each component can hold, and a list of those that the interior can.

    The interior has `interior` cells, and the components and it hold `mines` between them.
    """
    running = _running_totals(parts)
    frontier_totals = [total for total in indices(running.pop()) if 0 <= mines - total <= interior]
    wanted = sum(1 << total for total in frontier_totals)
    possible = []
    for part in reversed(parts):
        # A total is possible if the earlier components can make up the rest of a wanted one.
        earlier = running.pop()
        own = 0
        still_wanted = 0
        for total in indices(part.totals):
            rest = (wanted >> total) & earlier
            if rest:
                own |= 1 << total
                still_wanted |= rest
        possible.append(own)
        wanted = still_wanted
    return possible[::-1], [mines - total for total in frontier_totals]


def has_fixed_total(
    inside: Sequence[Placements],
    interior_inside: int,
    outside: Sequence[Placements],
    interior_outside: int,
    mines: int,
) -> bool:
    """Return whether a region holds the same share of the `mines` in every layout.

    The region, and the rest of the board, are each given as components and a count of interior cells.
    """
    inside_totals = list(indices(_running_totals(inside)[-1]))
    found: set[int] = set()
    for outside_total in indices(_running_totals(outside)[-1]):
        for inside_total in inside_totals:
            # The region's share is limited by the room in its own interior, and by the room in the other.
            fewest = max(inside_total, mines - outside_total - interior_outside)
            most = min(inside_total + interior_inside, mines - outside_total)
            if fewest <= most:
                found |= {fewest, most}
        if len(found) > 1:
            return False
    return True


def draw_totals(
    parts: Sequence[Placements], interior: int, mines: int, rng: WeightedRng, budget: Budget
) -> list[int]:
    """Return a random total for each component, with odds in proportion to the layouts that have them.

    A component's extra mines are those beyond its fewest. The sum of all the extras is drawn first, and is
    then shared out from the last component back. The other mines lie in the `interior` cells.
    """
    totals = [first_index(part.totals) for part in parts]
    varying = [index for index, part in enumerate(parts) if part.totals.bit_count() > 1]
    ways_by_extra = [
        {total - totals[index]: ways for total, ways in parts[index].ways.items()} for index in varying
    ]
    running = [[1]]  # item `n` counts the placements in the first `n` varying components, by their extras
    for own_ways in ways_by_extra:
        budget.check()
        combined = [0] * (len(running[-1]) + max(own_ways))
        for extra, ways in own_ways.items():
            for total, others in enumerate(running[-1], extra):
                combined[total] += ways * others
        running.append(combined)
    frontier_ways = running.pop()
    interior_ways = _interior_weights(interior, mines - sum(totals), len(frontier_ways))
    to_share = rng.pick([ways * others for ways, others in zip(frontier_ways, interior_ways, strict=True)])
    for index, own_ways in zip(reversed(varying), reversed(ways_by_extra), strict=True):
        earlier = running.pop()
        extras = [extra for extra in own_ways if 0 <= to_share - extra < len(earlier)]
        weights = [own_ways[extra] * earlier[to_share - extra] for extra in extras]
        chosen = extras[rng.pick(weights)]
        totals[index] += chosen
        to_share -= chosen
    return totals


def _interior_weights(cells: int, mines: int, length: int) -> list[int]:
    """Return integers in proportion to `comb(cells, mines - k)` for each `k` below `length`.

    The true values may have 300,000 digits. Each is the last times `(mines - k) / (cells - mines + k + 1)`,
    so starting from the product of those divisors keeps them all whole.

    >>> _interior_weights(cells=4, mines=2, length=3)  # twice 6, 4 and 1
    [12, 8, 2]
    """
    first = max(mines - cells, 0)
    last = min(mines, length - 1)
    weights = [0] * length
    weights[first] = 1
    for taken in range(first, last):
        weights[first] *= cells - mines + taken + 1
    for taken in range(first, last):
        weights[taken + 1] = weights[taken] * (mines - taken) // (cells - mines + taken + 1)
    return weights
