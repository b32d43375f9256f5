"""Guesses that no later number can settle: sealed regions, 50/50s, and 50/50s that may yet form."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from core.bitboard import indices
from core.solver.counting.constraints import Constraint
from core.solver.guessing.context import GuessContext, Hypothesis

_MAX_WALL_CELLS = 2  # a 50/50 that needs more mines than this to wall it in is too unlikely to matter
_ROUNDING = 1e-7


class _PossibleFiftyFifty(NamedTuple):
    """A pair of cells, or a square of four, that is a 50/50 if all the cells of `wall` are mines."""

    cells: tuple[int, ...]  # in order round the square
    wall: tuple[int, ...]  # the unknown cells whose numbers would tell the two ways apart


class FiftyFiftyBonuses(NamedTuple):
    """What possible 50/50s add to each cell's safety, or else a cell to guess at once."""

    bonuses: dict[int, float]
    guess_now: int | None = None


def sealed_regions(context: GuessContext) -> Iterator[list[int]]:
    """Yield each group of components that touches no other unknown cell and holds a fixed number of mines."""
    visited: set[int | None] = set()
    for first in range(len(context.tallies)):
        if first in visited:
            continue
        context.budget.spend(5)
        region = [first]
        sealed = True
        for number in region:
            tally = context.tallies[number]
            if len(tally.ways) != 1:  # its number of mines is not fixed
                sealed = False
                break
            cells = (cell for box in tally.boxes for cell in box)
            neighbours = (other for cell in cells for other in context.unknown_neighbours(cell))
            touched = set(map(context.component_of.get, neighbours))  # None stands for an interior cell
            if None in touched or touched & visited:
                sealed = False
                break
            region += sorted(other for other in touched if other is not None and other not in region)
        visited.update(region)
        if sealed:
            yield region


def fifty_fifties(context: GuessContext) -> Iterator[list[int]]:
    """Yield each unavoidable 50/50: a chain of cells, mined in one of two ways that nothing tells apart."""
    partners: dict[int, list[int]] = {}
    for component in context.components:
        context.budget.spend(len(component))
        for cells, _ in component:
            if len(cells) == 2:
                partners.setdefault(cells[0], []).append(cells[1])
                partners.setdefault(cells[1], []).append(cells[0])
    for first in sorted(partners):
        if first not in partners:
            continue
        sides = {first: 1}  # either the cells marked 1 are the mines, or those marked -1
        chain = [first]
        for cell in chain:
            for other in partners.pop(cell):
                if other not in sides:
                    sides[other] = -sides[cell]
                    chain.append(other)
        context.budget.spend(5 * len(chain))
        if sum(sides.values()) == 0 and not _can_be_told_apart(context, sides):
            yield chain


def _can_be_told_apart(context: GuessContext, sides: dict[int, int]) -> bool:
    """Return whether a cell outside the chain, open or unknown, touches more of one side than the other."""
    balance: Counter[int] = Counter()
    for cell, side in sides.items():
        for step in context.frame.steps:
            balance[cell + step] += side
    return any(
        difference and cell not in sides and (context.unknown[cell] == "1" or _is_open(context, cell))
        for cell, difference in balance.items()
    )


def _is_open(context: GuessContext, cell: int) -> bool:
    return context.known.text[cell] >= ord("0")


def fifty_fifty_bonuses(context: GuessContext) -> FiftyFiftyBonuses:
    """Return each cell's bonus for the 50/50s that may form, or else a cell to guess at once.

    Half the layouts that hold a 50/50 are lost anyway, so dying in one of them costs half as much. A cell
    that is only ever mined as part of a 50/50 is safe in every layout that needs no guess there, so it costs
    next to nothing to guess it now.
    """
    bonuses: dict[int, float] = {}
    for cells, wall in _possible_fifty_fifties(context):
        constraints: list[Constraint] = [(cells[first : first + 2], 1) for first in range(len(cells) - 1)]
        if wall:
            constraints.append((wall, len(wall)))
        outcome = Hypothesis(context, constraints).outcome()
        if not outcome:
            continue
        each_way = outcome.likelihood / 2
        for cell in sorted(cells):
            if each_way > context.chance(cell) * (1 - _ROUNDING):
                return FiftyFiftyBonuses({}, cell)
        for cell, chance in outcome.chances.items():
            # A guess in the 50/50 itself removes it, just as a guess in its wall does.
            gain = each_way * ((1 if cell in cells else chance) - context.chance(cell))
            bonuses[cell] = bonuses.get(cell, 0.0) + gain
    return FiftyFiftyBonuses(bonuses)


def _possible_fifty_fifties(context: GuessContext) -> Iterator[_PossibleFiftyFifty]:
    """Yield each pair or square of unknown cells at the frontier that few more mines would make a 50/50.

    Shifting a mask right by a step lines each cell up with the one that far on. So `unknown & (unknown >> 1)`
    marks the first cell of every unknown pair in a row: 0b0110 gives 0b0010.
    """
    known = context.known
    down = context.frame.stride
    frontier = known.unknown ^ context.interior
    # Each shape, as steps from its first cell, comes with the cells that could tell its two ways apart.
    for shape, wall_steps in (
        ((0, 1), (-down - 1, -1, down - 1, 2 - down, 2, down + 2)),
        ((0, down), (-down - 1, -down, 1 - down, 2 * down - 1, 2 * down, 2 * down + 1)),
        ((0, 1, down + 1, down), (-down - 1, 2 - down, 2 * down - 1, 2 * down + 2)),
    ):
        fits = known.unknown
        at_frontier = 0
        for step in shape:
            fits &= known.unknown >> step
            at_frontier |= frontier >> step
        for step in wall_steps:
            fits &= ~(known.opened >> step if step > 0 else known.opened << -step)
        for first in indices(fits & at_frontier):
            context.budget.spend(2)
            wall = tuple([first + step for step in wall_steps if context.unknown[first + step] == "1"])
            if len(wall) <= _MAX_WALL_CELLS:
                yield _PossibleFiftyFifty(tuple(first + step for step in shape), wall)
