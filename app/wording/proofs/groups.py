"""Gives the groups of a proof's steps their colours, and chooses where their counts are written."""

from collections import Counter
from collections.abc import Sequence

from app.wording.explanation import GROUP_COLOURS, Explanation, Group
from core.grid import Cell

MOST_STEPS_AT_ONCE = 2  # a proof this short may be shown whole, so its numbers all differ in colour
_LARGEST_COUNT = 9  # a cell has room for one digit


def with_colours(steps: Sequence[Explanation]) -> list[Explanation]:
    """Return the steps with their groups coloured. A number keeps its colour from one step to the next."""
    last_seen = {group.number: index for index, step in enumerate(steps) for group in step.groups}
    coloured = []
    previous: dict[Cell, int] = {}
    for index, step in enumerate(steps):
        if len(steps) > MOST_STEPS_AT_ONCE:  # the first colours are the clearest, so they are freed early
            previous = {number: colour for number, colour in previous.items() if last_seen[number] >= index}
        colours = _choose_colours([group.number for group in step.groups if not group.pooled_in], previous)
        groups = tuple(
            group._replace(colour=colours[group.pooled_in or group.number]) for group in step.groups
        )
        coloured.append(with_counts(step._replace(groups=groups)))
        previous = colours
    return coloured


def with_counts(step: Explanation) -> Explanation:
    """Return the step with each group's count on an unsettled cell, which is its own if it has one."""
    settled = {*step.safe, *step.mined, *step.if_safe, *step.if_mined}
    crowding = Counter(cell for group in step.groups for cell in group.cells)
    # In narrow cells, "=2" and then a 3 would read as "=23".
    before_a_number = {Cell(group.number.row, group.number.column - 1) for group in step.groups}
    groups: list[Group] = []
    for group in step.groups:
        free = [cell for cell in group.cells if cell not in settled]
        free.sort(key=lambda cell: (crowding[cell], cell in before_a_number, _distance(cell, group.number)))
        place = free[0] if free and group.mines <= _LARGEST_COUNT else None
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
