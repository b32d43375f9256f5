"""How the mines that are left can be shared between the components and the cells beside no number.

A set of totals is an integer with a bit for each total.
"""

from collections.abc import Sequence

from core.fairness.chance import Chance
from core.fairness.component import Component
from core.solver.budget import Budget
from core.solver.counting.planes import first_index, indices


def leeway(parts: Sequence[Component]) -> int:
    """Return the most mines that these can hold between them, less the fewest."""
    return sum(part.totals.bit_length() - 1 - first_index(part.totals) for part in parts)


def _running_totals(parts: Sequence[Component]) -> list[int]:
    """Return a list whose item `n` is the set of totals that the first `n` of these can hold together."""
    found = [1]
    for part in parts:
        totals = 0
        for mines in indices(part.totals):
            totals |= found[-1] << mines
        found.append(totals)
    return found


def possible_totals(parts: Sequence[Component], free: int, mines: int) -> tuple[list[int], list[int]]:
    """Return the set of totals that each component can hold, and a list of those that `free` cells can."""
    earlier = _running_totals(parts)
    together = [total for total in indices(earlier.pop()) if 0 <= mines - total <= free]
    wanted = sum(1 << total for total in together)
    possible = []
    for part in reversed(parts):
        before, own, still_wanted = earlier.pop(), 0, 0
        for total in indices(part.totals):
            if rest := wanted >> total & before:
                own |= 1 << total
                still_wanted |= rest
        possible.append(own)
        wanted = still_wanted
    return possible[::-1], [mines - total for total in together]


def holds_one_total(
    inside: Sequence[Component], free_inside: int, outside: Sequence[Component], free_outside: int, mines: int
) -> bool:
    """Say whether all that is inside holds the same number of mines, however the rest lie."""
    spans = sorted((total, total + free_inside) for total in indices(_running_totals(inside)[-1]))
    found: set[int] = set()
    for elsewhere in indices(_running_totals(outside)[-1]):
        for low, high in spans:
            low, high = max(low, mines - elsewhere - free_outside), min(high, mines - elsewhere)
            if low <= high:
                found |= {low, high}
        if len(found) > 1:
            return False
    return True


def draw_totals(
    parts: Sequence[Component], free: int, mines: int, chance: Chance, budget: Budget
) -> list[int]:
    """Draw a total for each component, each outcome as often as there are layouts with it."""
    totals = [first_index(part.totals) for part in parts]
    varying = [place for place, part in enumerate(parts) if part.totals.bit_count() > 1]
    own = [{total - totals[place]: ways for total, ways in parts[place].ways.items()} for place in varying]
    earlier = [[1]]  # the placements in the first so many, by their mines beyond the fewest
    for extras in own:
        budget.check()
        joined = [0] * (len(earlier[-1]) + max(extras))
        for extra, ways in extras.items():
            for total, others in enumerate(earlier[-1], extra):
                joined[total] += ways * others
        earlier.append(joined)
    together = earlier.pop()
    in_free = _ways_in_free_cells(free, mines - sum(totals), len(together))
    left = chance.pick([ways * others for ways, others in zip(together, in_free, strict=True)])
    for place, extras in zip(reversed(varying), reversed(own), strict=True):
        before = earlier.pop()
        fitting = [extra for extra in extras if 0 <= left - extra < len(before)]
        extra = fitting[chance.pick([extras[extra] * before[left - extra] for extra in fitting])]
        totals[place] += extra
        left -= extra
    return totals


def _ways_in_free_cells(free: int, mines: int, length: int) -> list[int]:
    """Return whole numbers in proportion to `comb(free, mines - k)`, which itself may have 300,000 digits.

    Each is the one before times `(mines - k) / (free - mines + k + 1)`, and the first holds every divisor.
    """
    first, last = max(mines - free, 0), min(mines, length - 1)
    weights = [0] * length
    weights[first] = 1
    for taken in range(first, last):
        weights[first] *= free - mines + taken + 1
    for taken in range(first, last):
        weights[taken + 1] = weights[taken] * (mines - taken) // (free - mines + taken + 1)
    return weights
