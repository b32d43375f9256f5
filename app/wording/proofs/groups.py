"""Gives the groups of a proof's steps their colours, and chooses where their counts are written."""

from collections import Counter
from collections.abc import Sequence

from app.wording.explanation import GROUP_COLOURS, Explanation, Group
from core.grid import Cell


def with_colours(steps: Sequence[Explanation]) -> list[Explanation]:
    """Return the steps with their groups coloured. A number keeps its colour from one step to the next."""
    coloured = []
    previous: dict[Cell, int] = {}
    for step in steps:
        colours = _choose_colours([group.number for group in step.groups], previous)
        groups = tuple(group._replace(colour=colours[group.number]) for group in step.groups)
        coloured.append(with_counts(step._replace(groups=groups)))
        previous = colours
    return coloured


def with_counts(step: Explanation) -> Explanation:
    """Return the step with each group's count on an unsettled cell, which is its own if it has one."""
    settled = {*step.safe, *step.mined, *step.if_safe, *step.if_mined}
    crowding = Counter(cell for group in step.groups for cell in group.cells)
    groups: list[Group] = []
    for group in step.groups:
        free = [cell for cell in group.cells if cell not in settled]
        place = min(free, key=lambda cell: (crowding[cell], _distance(cell, group.number)), default=None)
        if place:
            crowding[place] += 1  # so that the next count goes elsewhere
        groups.append(group._replace(count_at=place))
    return step._replace(groups=tuple(groups))


def _choose_colours(numbers: Sequence[Cell], previous: dict[Cell, int]) -> dict[Cell, int]:
    """Return a colour for each number. A new number avoids the colours of the step before, if it can."""
    if len(numbers) > GROUP_COLOURS:
        return {number: index for index, number in enumerate(numbers)}
    colours = {
        number: previous[number] for number in numbers if previous.get(number, GROUP_COLOURS) < GROUP_COLOURS
    }
    free = [colour for colour in range(GROUP_COLOURS) if colour not in colours.values()]
    free.sort(key=lambda colour: colour in previous.values())
    new_numbers = [number for number in numbers if number not in colours]
    return colours | dict(zip(new_numbers, free, strict=False))


def _distance(cell: Cell, other: Cell) -> int:
    return abs(cell.row - other.row) + abs(cell.column - other.column)
