"""Proofs that need the number of mines left."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from core.masks import places_of
from core.solver.budget import Budget, OutOfBudget
from core.solver.proofs.clues import Clue, View
from core.solver.proofs.patterns import Deduction, cells_of, safe_and_mined
from core.solver.proofs.proof import Pattern

MAX_SETTLED = 2000  # a count can settle a million cells, and a proof names only about this many
_MAX_CLUES_TO_COUNT = 60  # a player counts only when little is left
_MINE_COUNT_STEPS = 30_000


def by_total(view: View, wanted: frozenset[int], mined: bool, budget: Budget) -> Deduction | None:
    """Return a deduction that settles a `wanted` cell from the mine count and the fewest numbers, or None.

    The numbers share no cell. If they need all the mines that are left, every other cell is safe. If the
    mines that they leave over fill the other cells, those are all mines.
    """
    budget.spend(len(view.unknown) // 20)
    few_clues = view.live.count("1") <= _MAX_CLUES_TO_COUNT
    clues = [view.clue(index) for index in places_of("1", view.live)] if few_clues else []
    unknown = view.unknown.count("1")
    best: list[Clue] | None = None
    with suppress(OutOfBudget):
        stop = budget.left - _MINE_COUNT_STEPS
        for group in _disjoint_groups(sorted(clues, key=lambda clue: -len(clue.cells)), []):
            inside = cells_of(group)
            mines_outside = view.mines_left - sum(clue.need for clue in group)
            mines_to_settle = unknown - len(inside) if mined else 0
            settles = mines_outside == mines_to_settle and not wanted <= inside
            if settles and (best is None or len(group) < len(best)):
                best = group
            if best == [] or budget.left < stop:
                break
            budget.spend(5 + len(clues) // 4)
    if best is None:
        return None
    rest = wanted.union(islice(places_of("1", view.unknown), MAX_SETTLED)) - cells_of(best)
    return Deduction(Pattern.MINE_COUNT, "total", tuple(sorted(best)), *safe_and_mined(rest, mined))


def by_all_cases(view: View, settled: frozenset[int], mined: bool, budget: Budget) -> Deduction:
    """Return a deduction that cites every number: the last resort, where only a full count settles the cells."""
    budget.spend(5 * view.live.count("1"))
    clues = tuple(map(view.clue, places_of("1", view.live)))
    return Deduction(Pattern.MINE_COUNT, "all cases", clues, *safe_and_mined(settled, mined))


def _disjoint_groups(clues: list[Clue], group: list[Clue]) -> Iterator[list[Clue]]:
    """Yield every way to add to `group` numbers that share no cell."""
    yield group
    for index, clue in enumerate(clues):
        later = [other for other in clues[index + 1 :] if clue.cells.isdisjoint(other.cells)]
        yield from _disjoint_groups(later, [*group, clue])
