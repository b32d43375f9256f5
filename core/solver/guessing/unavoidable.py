"""Chances that no later number can settle: those that are there already, and those that may come."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from core.solver.counting.constraints import Constraint
from core.solver.counting.planes import indices
from core.solver.guessing.outlook import Outlook, Supposition

_MOST_MISSING = 2  # a 50/50 that needs more mines than this to wall it in is too unlikely to matter
_ROUNDING = 1e-7


class Swap(NamedTuple):
    """Two cells side by side, or a square of four, whose mines could change places if the `wall` is mined."""

    cells: tuple[int, ...]  # in order round the square
    wall: tuple[int, ...]  # the unknown cells whose numbers would tell the two ways apart


class Relief(NamedTuple):
    """What possible 50/50s add to each cell's safety, or else a cell to guess at once."""

    bonuses: dict[int, float]
    at_once: int | None = None


def sealed_regions(outlook: Outlook) -> Iterator[list[int]]:
    """Groups of components that touch no other unknown cell and hold a fixed number of mines."""
    seen: set[int | None] = set()
    for first in range(len(outlook.tallies)):
        if first in seen:
            continue
        outlook.budget.spend(5)
        region, sealed = [first], True
        for number in region:
            tally = outlook.tallies[number]
            cells = (other for box in tally.boxes for cell in box for other in outlook.around(cell))
            touched = set(map(outlook.owner.get, cells)) if len(tally.ways) == 1 else {None}
            if None in touched or touched & seen:
                sealed = False
                break
            region += sorted(other for other in touched if other is not None and other not in region)
        seen.update(region)
        if sealed:
            yield region


def coin_tosses(outlook: Outlook) -> Iterator[list[int]]:
    """Yield each chain of cells that is mined in one of two ways, which no other cell tells apart."""
    links: dict[int, list[int]] = {}
    for component in outlook.components:
        outlook.budget.spend(len(component))
        for cells, _ in component:
            if len(cells) == 2:
                links.setdefault(cells[0], []).append(cells[1])
                links.setdefault(cells[1], []).append(cells[0])
    for first in sorted(links):
        if first not in links:
            continue
        sides, chain = {first: 1}, [first]
        for cell in chain:
            for other in links.pop(cell):
                if other not in sides:
                    sides[other] = -sides[cell]
                    chain.append(other)
        outlook.budget.spend(5 * len(chain))
        if not sum(sides.values()) and not _told_apart(outlook, sides):
            yield chain


def _told_apart(outlook: Outlook, sides: dict[int, int]) -> bool:
    balance: Counter[int] = Counter()
    for cell, side in sides.items():
        for step in outlook.frame.steps:
            balance[cell + step] += side
    return any(
        difference and cell not in sides and (outlook.unknown[cell] == "1" or _is_open(outlook, cell))
        for cell, difference in balance.items()
    )


def _is_open(outlook: Outlook, cell: int) -> bool:
    return outlook.known.text[cell] >= ord("0")


def relief(outlook: Outlook) -> Relief:
    """Half the layouts that hold a 50/50 are lost anyway, so dying in one of them costs half as much.

    A cell that is only ever mined as part of a 50/50 is safe in every layout that needs no guess there,
    so it costs next to nothing to guess it now.
    """
    bonuses: dict[int, float] = {}
    for cells, wall in _swaps(outlook):
        constraints: list[Constraint] = [(cells[first : first + 2], 1) for first in range(len(cells) - 1)]
        outcome = Supposition(outlook, [*constraints, (wall, len(wall))] if wall else constraints).outcome()
        if not outcome:
            continue
        each_way = outcome.likelihood / 2
        for cell in sorted(cells):
            if each_way > outlook.chance(cell) * (1 - _ROUNDING):
                return Relief({}, cell)
        for cell, chance in outcome.chances.items():
            # A guess in the 50/50 itself removes it, just as a guess in its wall does.
            gain = each_way * ((1 if cell in cells else chance) - outlook.chance(cell))
            bonuses[cell] = bonuses.get(cell, 0.0) + gain
    return Relief(bonuses)


def _swaps(outlook: Outlook) -> Iterator[Swap]:
    known, down = outlook.known, outlook.frame.stride
    frontier = known.unknown ^ outlook.interior
    # Each shape, as steps from its first cell, comes with the cells that could tell its two ways apart.
    for shape, ends in (
        ((0, 1), (-down - 1, -1, down - 1, 2 - down, 2, down + 2)),
        ((0, down), (-down - 1, -down, 1 - down, 2 * down - 1, 2 * down, 2 * down + 1)),
        ((0, 1, down + 1, down), (-down - 1, 2 - down, 2 * down - 1, 2 * down + 2)),
    ):
        fits, near = known.unknown, 0
        for step in shape:
            fits &= known.unknown >> step
            near |= frontier >> step
        for step in ends:
            fits &= ~(known.opened >> step if step > 0 else known.opened << -step)
        for first in indices(fits & near):
            outlook.budget.spend(2)
            wall = tuple([first + step for step in ends if outlook.unknown[first + step] == "1"])
            if len(wall) <= _MOST_MISSING:
                yield Swap(tuple(first + step for step in shape), wall)
