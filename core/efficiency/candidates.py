"""The candidates, which are the numbers worth a chord, and the parts of the board that can be solved apart.

A number is dropped only if any plan that chords it does as well without it, or with another instead.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from core.budget import Budget
from core.efficiency.board import FlatBoard
from core.masks import find_all

MIN_STEPS_PER_NUMBER = 100  # about the least that a search spends on each


@dataclass(slots=True, eq=False)
class Candidate:
    """A number that may be chorded. Cells and openings are given by their index in the `FlatBoard`."""

    index: int
    mines: set[int]  # the mines that its chord needs flagged
    lones: set[int]  # the lone numbers that it solves, which may include itself
    openings: set[int]  # the openings that it borders
    neighbours: set[int]  # the candidates that it touches


def independent_parts(board: FlatBoard, budget: Budget) -> list[list[Candidate]]:
    """Return the candidates that are worth a chord, in groups whose choices do not affect each other."""
    pool = _CandidatePool(board, budget)
    pool.drop_needless()
    return list(pool.parts())


class _CandidatePool:
    """Starts with every number as a candidate, and prunes those that no shortest plan needs."""

    def __init__(self, board: FlatBoard, budget: Budget) -> None:
        self._board = board
        self._budget = budget
        self._remaining: dict[int, Candidate] = {}
        self._candidates_by_mine: dict[int, set[int]] = defaultdict(set)
        for index in find_all(1, board.is_number):
            budget.spend(10)
            mines = set(board.neighbours(index, board.is_mine))
            lones = set(board.neighbours(index, board.is_lone))
            if board.is_lone[index]:
                lones.add(index)
            openings = set(board.openings_beside.get(index, ()))
            neighbours = set(board.neighbours(index, board.is_number))
            self._remaining[index] = Candidate(index, mines, lones, openings, neighbours)
            for mine in mines:
                self._candidates_by_mine[mine].add(index)

    def drop_needless(self) -> None:
        """Drop each needless candidate. One that stays is checked again when a candidate near it goes."""
        queue = deque(self._remaining)
        queued = set(self._remaining)
        while queue:
            self._budget.spend(25)
            candidate = self._remaining[queue.popleft()]
            queued.remove(candidate.index)
            own_mines = {mine for mine in candidate.mines if len(self._candidates_by_mine[mine]) == 1}
            if self._never_pays(candidate, own_mines) or self._has_substitute(candidate, own_mines):
                affected = self._drop(candidate) - queued
                queue += sorted(affected)
                queued |= affected

    def parts(self) -> Iterator[list[Candidate]]:
        """Yield the groups of candidates that are linked by touching, or by a mine, lone number or opening.

        The largest opening is no link: one shared point closes no loop, so the groups' savings still add up.
        """
        candidates_by_cell: dict[int, list[int]] = defaultdict(list)
        for candidate in self._remaining.values():
            self._budget.spend(2)
            for shared in (*candidate.mines, *candidate.lones, *candidate.openings):
                candidates_by_cell[shared].append(candidate.index)
        openings = [shared for shared in candidates_by_cell if self._board.is_zero[shared]]
        if openings:
            largest = max(openings, key=lambda opening: (len(candidates_by_cell[opening]), opening))
            del candidates_by_cell[largest]
        ungrouped = dict(self._remaining)
        while ungrouped:
            part = [ungrouped.popitem()[1]]
            for candidate in part:  # a breadth-first search: the list grows as it is read
                self._budget.spend(3)
                linked = list(candidate.neighbours)
                for shared in (*candidate.mines, *candidate.lones, *candidate.openings):
                    linked += candidates_by_cell.pop(shared, ())
                part += [ungrouped.pop(index) for index in linked if index in ungrouped]
            yield sorted(part, key=lambda candidate: candidate.index)

    def _drop(self, candidate: Candidate) -> set[int]:
        """Drop the candidate, and return those that may now be needless too."""
        del self._remaining[candidate.index]
        affected = set(candidate.neighbours)
        for index in candidate.neighbours:
            self._remaining[index].neighbours.remove(candidate.index)
        for mine in candidate.mines:
            users = self._candidates_by_mine[mine]
            users.remove(candidate.index)
            if len(users) == 1:
                affected |= users
        return affected

    def _never_pays(self, candidate: Candidate, own_mines: set[int]) -> bool:
        """Return whether every plan does as well without this chord.

        Leaving it out saves the chord, a reveal, and the flags on `own_mines`, which no other chord can use.
        """
        allowance = 2 + len(own_mines) - len(candidate.openings)
        if len(candidate.lones) > allowance:
            return False
        near = (self._remaining[index] for index in candidate.neighbours)
        stranded = [other for other in near if other.openings.isdisjoint(candidate.openings)]
        return not _can_cost_more(allowance, stranded, candidate.lones)

    def _has_substitute(self, candidate: Candidate, own_mines: set[int]) -> bool:
        """Return whether a chord on some number nearby would always do as well instead."""
        substitutes = candidate.neighbours.union(
            *(self._candidates_by_mine[mine] for mine in candidate.mines)
        )
        substitutes.remove(candidate.index)
        for index in substitutes:
            substitute = self._remaining[index]
            allowance = len(own_mines) - len(substitute.mines - candidate.mines)
            if allowance < 0:
                continue
            allowance -= len(candidate.openings - substitute.openings)
            lones = candidate.lones - substitute.lones
            if len(lones) > allowance:
                continue
            openings = candidate.openings | substitute.openings
            near = (
                self._remaining[other]
                for other in candidate.neighbours - substitute.neighbours
                if other != index
            )
            stranded = [other for other in near if other.openings.isdisjoint(openings)]
            if not _can_cost_more(allowance, stranded, lones):
                return True
        return False


def _can_cost_more(allowance: int, stranded: list[Candidate], lones: set[int]) -> bool:
    """Return whether leaving out a chord can cost more than `allowance` reveals.

    `stranded` are the candidates and `lones` the lone numbers that the chord would have opened. Every choice
    of chords among `stranded` is tried. Each chord that is cut off from the others needs a reveal, and so
    does each lone number that no chord solves.
    """
    if len(lones) > allowance:
        return True
    if len(lones) + len(stranded) <= allowance:
        return False
    for rank, first in enumerate(stranded):
        apart = [
            other
            for other in stranded[rank + 1 :]
            if other.index not in first.neighbours and other.openings.isdisjoint(first.openings)
        ]
        if _can_cost_more(allowance - 1, apart, lones - first.lones):
            return True
    return False
