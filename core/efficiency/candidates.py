"""The numbers that are worth a chord, and the parts of the board that can be solved apart.

A number is dropped only if any plan that chords it does as well without it, or with another in its stead.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass

from core.efficiency.board import Board
from core.masks import places_of
from core.solver.budget import Budget

STEPS_A_NUMBER = 100  # about the least that a search spends on each


@dataclass(slots=True, eq=False)
class Candidate:
    """A number that may be chorded. Every set holds places."""

    place: int
    mines: set[int]  # that it needs flagged
    lones: set[int]  # the lone numbers that it solves, which may include itself
    openings: set[int]
    neighbours: set[int]  # the candidates that it touches


def independent_parts(board: Board, budget: Budget) -> list[list[Candidate]]:
    """Return the candidates that are left, in groups whose choices do not bear on each other."""
    pool = _Pool(board, budget)
    pool.drop_needless()
    return list(pool.parts())


class _Pool:
    def __init__(self, board: Board, budget: Budget) -> None:
        self._board = board
        self._budget = budget
        self._left: dict[int, Candidate] = {}
        self._users: dict[int, set[int]] = defaultdict(set)  # the candidates beside each mine
        for place in places_of(1, board.is_number):
            budget.spend(10)
            mines, lones = set(board.around(place, board.is_mine)), set(board.around(place, board.is_lone))
            if board.is_lone[place]:
                lones.add(place)
            openings = set(board.openings_beside.get(place, ()))
            neighbours = set(board.around(place, board.is_number))
            self._left[place] = Candidate(place, mines, lones, openings, neighbours)
            for mine in mines:
                self._users[mine].add(place)

    def drop_needless(self) -> None:
        """Weigh each candidate, and again whenever one that it relied on has gone."""
        queue, queued = deque(self._left), set(self._left)
        while queue:
            self._budget.spend(25)
            candidate = self._left[queue.popleft()]
            queued.remove(candidate.place)
            own = {mine for mine in candidate.mines if len(self._users[mine]) == 1}
            if self._never_pays(candidate, own) or self._has_stand_in(candidate, own):
                affected = self._drop(candidate) - queued
                queue += sorted(affected)
                queued |= affected

    def parts(self) -> Iterator[list[Candidate]]:
        """Parts may share the largest opening: one shared point closes no loop, so their savings add up."""
        sharers: dict[int, list[int]] = defaultdict(list)
        for candidate in self._left.values():
            self._budget.spend(2)
            for thing in (*candidate.mines, *candidate.lones, *candidate.openings):
                sharers[thing].append(candidate.place)
        if openings := [thing for thing in sharers if self._board.is_zero[thing]]:
            del sharers[max(openings, key=lambda opening: (len(sharers[opening]), opening))]
        unplaced = dict(self._left)
        while unplaced:
            part = [unplaced.popitem()[1]]
            for candidate in part:
                self._budget.spend(3)
                linked = list(candidate.neighbours)
                for thing in (*candidate.mines, *candidate.lones, *candidate.openings):
                    linked += sharers.pop(thing, ())
                part += [unplaced.pop(place) for place in linked if place in unplaced]
            yield sorted(part, key=lambda candidate: candidate.place)

    def _drop(self, candidate: Candidate) -> set[int]:
        """Drop the candidate, and return those that may now be needless too."""
        del self._left[candidate.place]
        affected = set(candidate.neighbours)
        for place in candidate.neighbours:
            self._left[place].neighbours.remove(candidate.place)
        for mine in candidate.mines:
            users = self._users[mine]
            users.remove(candidate.place)
            if len(users) == 1:
                affected |= users
        return affected

    def _never_pays(self, candidate: Candidate, own_mines: set[int]) -> bool:
        """Leaving it out saves its chord, a reveal, and the flags that nothing else could use."""
        allowance = 2 + len(own_mines) - len(candidate.openings)
        if len(candidate.lones) > allowance:
            return False
        near = (self._left[place] for place in candidate.neighbours)
        stranded = [other for other in near if other.openings.isdisjoint(candidate.openings)]
        return not _can_cost_more(allowance, stranded, candidate.lones)

    def _has_stand_in(self, candidate: Candidate, own_mines: set[int]) -> bool:
        """Say whether a chord on some number nearby would always do as well in its stead."""
        rivals = candidate.neighbours.union(*(self._users[mine] for mine in candidate.mines))
        rivals.remove(candidate.place)
        for place in rivals:
            rival = self._left[place]
            allowance = len(own_mines) - len(rival.mines - candidate.mines)
            if allowance < 0:
                continue
            allowance -= len(candidate.openings - rival.openings)
            lones = candidate.lones - rival.lones
            if len(lones) > allowance:
                continue
            openings = candidate.openings | rival.openings
            near = (self._left[other] for other in candidate.neighbours - rival.neighbours if other != place)
            stranded = [other for other in near if other.openings.isdisjoint(openings)]
            if not _can_cost_more(allowance, stranded, lones):
                return True
        return False


def _can_cost_more(allowance: int, stranded: list[Candidate], lones: set[int]) -> bool:
    """Say whether losing a chord can cost more reveals than this, whichever of `stranded` are chorded.

    Each of those that is cut off from the rest needs a reveal, and so does each lone number that none solves.
    """
    if len(lones) > allowance:
        return True
    if len(lones) + len(stranded) <= allowance:
        return False
    for index, first in enumerate(stranded):
        apart = [
            other
            for other in stranded[index + 1 :]
            if other.place not in first.neighbours and other.openings.isdisjoint(first.openings)
        ]
        if _can_cost_more(allowance - 1, apart, lones - first.lones):
            return True
    return False
