"""One pass of the whole method over a position: settle, split, count, weigh, and estimate what is left."""

from collections.abc import Iterable

from core.solver.budget import Budget, OutOfBudget
from core.solver.counting.components import Sweep, Tally, TooHard, Unsatisfiable, narrow_order
from core.solver.counting.constraints import Constraint, Knowledge, affordable_numbers, split
from core.solver.counting.estimate import Estimate, estimate, log_odds_of
from core.solver.counting.planes import first_index
from core.solver.counting.weighing import per_placement, possible_counts, tilted, total_range, weigh

CELLS_A_MINE = 5  # Expert's density, which the chances assume where the total is unknown
_USUAL_LOG_ODDS = log_odds_of(1, CELLS_A_MINE)
_WINDOW = 12  # constraints of a hard component that are counted together
_ANY_COUNT = -1  # every bit is set


def unproven(chance: float) -> float:
    """Rounding must never pass for a proof."""
    return chance if 0 < chance < 1 else min(max(chance, 1e-300), 1 - 2**-53)


class Survey:
    """Adds what it proves to `known`, and finds the chance in each cell that stays unknown."""

    def __init__(self, known: Knowledge, budget: Budget) -> None:
        self.known = known
        self.components: list[list[Constraint]] = []
        self.tallies: list[Tally] = []
        self.chances: dict[int, float] = {}
        self.interior_chance = 0.0
        self.estimate: Estimate | None = None
        self._budget = budget
        self._safe: list[int] = []
        self._mined: list[int] = []
        self._numbers: dict[Constraint, int] = {}
        try:
            self._count()
            if known.has_total:
                self._weigh()
            else:
                self._weigh_with_no_total()
        except (OutOfBudget, TooHard):
            self._estimate()

    def chance(self, index: int) -> float:
        """Return the chance of a mine in a cell that is still unknown."""
        if index in self.chances:
            return unproven(self.chances[index])
        if self.estimate:
            return self.estimate.chances[self.estimate.levels[index]]
        return self.interior_chance

    def safest(self) -> int:
        """The first of the unknown cells with the lowest chance."""
        known, inside = self.known, self.known.frame.inside
        others = self.estimate.safest() if self.estimate else first_index(known.interior & inside)
        unknown = known.frame.digits(known.unknown & inside)
        cells = [cell for cell in (*self.chances, others) if cell >= 0 and unknown[cell] == "1"]
        return min(cells or [unknown.find("1")], key=lambda cell: (round(self.chance(cell), 12), cell))

    def _count(self) -> None:
        known, budget = self.known, self._budget
        while True:
            known.settle(budget)
            whole = known.live_numbers.bit_count() <= affordable_numbers(budget)
            self._numbers = known.constraints(budget)
            components = sorted(split(self._numbers, budget), key=len)
            self.components, self.tallies, hard = [], [], []
            for component in map(narrow_order, components):
                try:
                    self.tallies.append(self._tally(component))
                    self.components.append(component)
                except TooHard:
                    hard.append(component)
            if whole and not hard:
                return
            # What a few constraints prove, all of them prove, and that may cut a hard component up.
            for component in hard:
                for start in range(0, len(component), _WINDOW // 2):
                    self._prove(self._tally(component[start : start + _WINDOW]), _ANY_COUNT)
            if not (whole and (self._safe or self._mined)) or len(self._numbers) > affordable_numbers(budget):
                raise TooHard
            self._learn()

    def _tally(self, constraints: list[Constraint]) -> Tally:
        try:
            return Sweep(constraints).tally(self._budget)
        except Unsatisfiable as failure:
            index = self._numbers[failure.constraint]
            raise self.known.bad_number(index, "cannot hold along with the numbers near it") from None

    def _weigh(self) -> None:
        known, tallies = self.known, self.tallies
        interior, mines = known.interior, known.mines_left
        room = interior.bit_count()
        fewest, most = total_range(tallies)
        if mines - room < fewest and most < mines:  # the interior can take up whatever the components leave
            for tally in tallies:
                self._prove(tally, _ANY_COUNT)
        else:
            self._apply_count(interior, fewest, most)
        weights = weigh(tallies, room, mines, self._budget)
        self._learn()
        self.interior_chance = unproven(weights.interior)
        self._spread(weights.placements)

    def _weigh_with_no_total(self) -> None:
        for tally in self.tallies:
            self._prove(tally, _ANY_COUNT)
        self._learn()
        self.interior_chance = 1 / CELLS_A_MINE
        self._spread(per_placement(tally, tilted(tally.ways, _USUAL_LOG_ODDS)) for tally in self.tallies)

    def _apply_count(self, interior: int, fewest: int, most: int) -> None:
        """The components hold from `fewest` to `most` mines, but the mine count may rule some totals out."""
        known, tallies, budget = self.known, self.tallies, self._budget
        room, mines = interior.bit_count(), known.mines_left

        def fits(low: int, high: int) -> bool:
            if low <= fewest <= high or low <= most <= high:
                return True
            return bool(tallies) and possible_counts(tallies, low, high, budget)[0] > 0

        if not fits(mines - room, mines):
            raise known.bad_count(fewest, most + room)
        counts = possible_counts(tallies, mines - room, mines, budget)
        for tally, possible in zip(tallies, counts, strict=True):
            self._prove(tally, possible)
        if room and not fits(mines - room, mines - 1):
            known.learn(interior, 0)
        elif room and not fits(mines - room + 1, mines):
            known.learn(0, interior)

    def _estimate(self) -> None:
        """Without the mine count the components are independent, so those that were counted stay good."""
        known, tallies = self.known, self.tallies
        for tally in tallies:
            self._prove(tally, _ANY_COUNT)
        self._learn()
        if known.has_total and known.mines_left == 0:
            known.learn(safe=known.unknown, mined=0)
        elif known.has_total and known.mines_left == known.unknown.bit_count():
            known.learn(safe=0, mined=known.unknown)
        known.settle(Budget(0))
        left = known.mines_left if known.has_total else known.unknown.bit_count() / CELLS_A_MINE
        log_odds = log_odds_of(left, known.unknown.bit_count())
        self._spread(per_placement(tally, tilted(tally.ways, log_odds)) for tally in tallies)
        unknown = known.frame.digits(known.unknown)
        counted = [cell for cell in self.chances if unknown[cell] == "1"]
        mines = left - sum(map(self.chances.__getitem__, counted))
        self.estimate = estimate(known, known.unknown ^ known.frame.mask(counted), mines, self._budget)

    def _prove(self, tally: Tally, possible: int) -> None:
        self._budget.check()
        safe, mined = tally.proven(possible)
        self._safe += safe
        self._mined += mined

    def _learn(self) -> None:
        if self._safe or self._mined:
            self.known.learn(self.known.frame.mask(self._safe), self.known.frame.mask(self._mined))
            self._safe, self._mined = [], []

    def _spread(self, placements: Iterable[list[float]]) -> None:
        for tally, placement in zip(self.tallies, placements, strict=True):
            self._budget.check()
            self.chances.update(tally.chances(placement))
