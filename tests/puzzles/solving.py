"""Plays a draft of a puzzle as a person would, always by the easiest step, to find out how hard it is.

Sets of cells are bit masks. The search calls this a million times, so it peeks at the mines to find steps
quickly: two groups of numbers prove something exactly when the first group's safe cells all touch the second,
and the second group's mines all touch the first.
Then the first's other cells are mines, and the second's are safe.
"""

from functools import cache
from typing import NamedTuple

ONE_NUMBER, ONE_ONE, ONE_TWO, ONE_TWO_ONE, ONE_TWO_TWO_ONE, TWO_NUMBERS, CHAIN, MINE_COUNT = range(8)
_MAX_CELLS_TO_COUNT = 30


class Draft(NamedTuple):
    rows: int
    columns: int
    mines: int
    given: int  # the cells that are open at the start


class Step(NamedTuple):
    chapter: int
    numbers: int  # how many it takes
    settled: int
    is_needed: bool = True  # a count is not, if some chain would do, however long


class Solution(NamedTuple):
    steps: list  # those that take more than one number
    idle_runs: list  # how many cells single numbers open before each step, and after the last
    waves: int  # how often single numbers open something
    left: int  # the safe cells that were not reached


@cache
def neighbours(rows, columns):
    """Return the mask of each cell's neighbours."""
    return [
        sum(
            1 << (y * columns + x)
            for y in range(max(row - 1, 0), min(row + 2, rows))
            for x in range(max(column - 1, 0), min(column + 2, columns))
            if (y, x) != (row, column)
        )
        for row in range(rows)
        for column in range(columns)
    ]


def indices(mask):
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def flooded(draft):
    """Return the draft with every cell open that touches an open 0."""
    around = neighbours(draft.rows, draft.columns)
    given = draft.given & ~draft.mines
    pending = indices(given)
    while pending:
        cells = around[pending.pop()]
        if not cells & draft.mines:
            pending += indices(cells & ~given)
            given |= cells
    return draft._replace(given=given)


def solve(draft, chapter, longest_chain):
    """Return how far the ideas up to this chapter get, with chains of at most so many numbers."""
    around = neighbours(draft.rows, draft.columns)
    mines = draft.mines
    unknown = (1 << len(around)) - 1 & ~draft.given
    numbers = indices(draft.given)
    steps = []
    idle_runs = [0]
    waves = 0
    while unknown & ~mines:
        clues = {}
        settled = 0
        for number in numbers:
            cells = around[number] & unknown
            if cells:
                mined = cells & mines
                if mined and mined != cells:
                    clues[number] = (cells, mined, cells ^ mined)
                else:
                    settled |= cells
        if settled:
            idle_runs[-1] += (settled & ~mines).bit_count()
            waves += bool(settled & ~mines)
        else:
            step = _easiest_step(clues, draft, unknown, chapter, longest_chain)
            if step is None:
                break
            steps.append(step)
            idle_runs.append(0)
            settled = step.settled
        unknown ^= settled
        numbers = [*clues, *indices(settled & ~mines)]
    return Solution(steps, idle_runs, waves, unknown & ~mines)


def _easiest_step(clues, draft, unknown, chapter, longest_chain):
    if chapter == ONE_NUMBER:
        return None
    around = neighbours(draft.rows, draft.columns)
    live = sum(1 << number for number in clues)
    pairs = list(_pair_steps(clues, live, around, draft.columns))
    if pairs:
        step = min(pairs, key=lambda step: (step.chapter, not step.settled & ~draft.mines))
        # A pair that shows only mines leads on through other numbers, and a hint would call that a chain.
        is_direct = step.settled & ~draft.mines or chapter >= CHAIN
        return step if step.chapter <= chapter and is_direct else None
    if chapter < CHAIN:
        return None
    distinct = list(dict.fromkeys(clues.values()))
    search = _GroupSearch(clues, live, around)
    for size in range(3, longest_chain + 1):
        for cells, _, safe in distinct:
            settled = search.close(cells, safe, 0, 0, size - 1)
            if settled:
                return Step(CHAIN, size, settled)
    if chapter < MINE_COUNT or unknown.bit_count() > _MAX_CELLS_TO_COUNT:
        return None
    for size in range(longest_chain + 1):
        settled = search.close(0, 0, unknown, unknown & draft.mines, size)
        settled = settled or search.close(unknown, unknown & ~draft.mines, 0, 0, size)
        if settled:
            return Step(MINE_COUNT, size, settled, _numbers_prove_nothing(distinct))
    return None


def _numbers_prove_nothing(clues):
    """Return whether each cell beside a number can be the opposite of what it is."""
    mines = cells = 0
    for clue_cells, mined, _ in clues:
        cells |= clue_cells
        mines |= mined
    needs = [(clue_cells, mined.bit_count()) for clue_cells, mined, _ in clues]
    while cells:
        cell = cells & -cells
        other_mines = _placement(needs, cell & ~mines, cell & mines)
        if other_mines is None:
            return False
        cells &= ~(other_mines ^ mines)
    return True


def _placement(needs, mined, safe):
    """Return mines that meet every need and agree with these cells, or None."""
    choice = 0
    for cells, need in needs:
        free = cells & ~(mined | safe)
        missing = need - (cells & mined).bit_count()
        if not 0 <= missing <= free.bit_count():
            return None
        if free and (not choice or missing in (0, free.bit_count())):
            choice = free & -free
    if not choice:
        return mined
    return _placement(needs, mined | choice, safe) or _placement(needs, mined, safe | choice)


def _pair_steps(clues, live, around, columns):
    for heavy, (cells, mined, safe) in clues.items():
        # The other number must touch all of this one's safe cells, so try the first and the last.
        candidates = around[safe.bit_length() - 1] & around[(safe & -safe).bit_length() - 1] & live
        candidates ^= 1 << heavy
        if not candidates:
            continue
        lights = [light for light in indices(candidates) if not clues[light][1] & ~cells]
        if len(lights) > 1:
            lights.sort(key=list(clues).index)
        for light in lights:
            other_cells, other_mined, _ = clues[light]
            if safe & ~other_cells or cells == other_cells:
                continue
            side_by_side = abs(heavy - light) in (1, columns)
            if not side_by_side or other_mined.bit_count() > 1 or mined.bit_count() > 2:
                yield Step(TWO_NUMBERS, 2, cells ^ other_cells)
            elif mined.bit_count() == 1:
                yield Step(ONE_ONE, 2, cells ^ other_cells)
            else:
                yield _shape_step(clues, light, heavy) or Step(ONE_TWO, 2, cells ^ other_cells)


def _shape_step(clues, one, two):
    """Return the 1-2-1 or 1-2-2-1 that begins with this 1-2, or None."""
    line = [clues[one], clues[two]]
    while len(line) < 4 and line[-1][1].bit_count() == 2:
        following = clues.get(one + len(line) * (two - one))
        if following is None:
            return None
        line.append(following)
    first, second, inner, last = (line[index][0] for index in (0, 1, -2, -1))
    mined = second & ~first | inner & ~last
    is_shape = line[-1][1].bit_count() == 1 and mined == line[0][1] | line[-1][1] and mined.bit_count() == 2
    if not is_shape or (inner & ~last).bit_count() != 1:
        return None
    return Step(ONE_TWO_ONE if len(line) == 3 else ONE_TWO_TWO_ONE, len(line), first | last)


class _GroupSearch:
    """Grows two groups of numbers until they prove something. Within a group, no numbers share a cell."""

    def __init__(self, clues, live, around):
        self._clues = clues
        self._live = live
        self._around = around
        self._touching = {}

    def close(self, heavy, heavy_safe, light, light_mined, spare):
        """Return the cells that are settled with at most `spare` more numbers, or 0."""
        loose_safe = heavy_safe & ~light
        loose = loose_safe or light_mined & ~heavy
        if not loose:
            return heavy ^ light
        if not spare:
            return 0
        cell = loose & -loose
        if cell not in self._touching:
            numbers = indices(self._around[cell.bit_length() - 1] & self._live)
            self._touching[cell] = [self._clues[number] for number in numbers]
        for cells, mined, safe in self._touching[cell]:
            settled = 0
            if loose_safe and not cells & light and cells != heavy:
                settled = self.close(heavy, heavy_safe, light | cells, light_mined | mined, spare - 1)
            elif not loose_safe and not cells & heavy and cells != light:
                settled = self.close(heavy | cells, heavy_safe | safe, light, light_mined, spare - 1)
            if settled:
                return settled
        return 0
