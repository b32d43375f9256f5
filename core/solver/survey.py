"""One pass of the whole method over a position: settle, split, count, weigh, and estimate what is left."""

from contextlib import suppress
from math import exp
from operator import mul

from core.solver.budget import Budget, OutOfBudget
from core.solver.constraints import Constraint, Knowledge, split
from core.solver.counting import Contradiction, Sweep, Tally, TooHard, narrow_order
from core.solver.estimate import Estimate, estimate
from core.solver.weighing import Weights, fair_log_odds, per_placement, possible_counts, tilted, weigh

_WINDOW = 12  # constraints of a hard component that are counted together


def unproven(chance: float) -> float:
    """Rounding must never pass for a proof."""
    return min(max(chance, 1e-300), 1 - 2**-53)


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
            weights = self._weigh()
        except (OutOfBudget, TooHard):
            weights = self._estimate()
        self._spread(weights)

    def chance(self, index: int) -> float:
        """For an unknown cell."""
        if index in self.chances:
            return self.chances[index]
        if self.estimate:
            return self.estimate.chances[self.estimate.levels[index]]
        return self.interior_chance

    def _count(self) -> None:
        known, budget = self.known, self._budget
        while True:
            known.settle(budget)
            whole = known.live_numbers.bit_count() * 15 <= budget.left
            self.components, self.tallies = [], []
            self._numbers = known.constraints(budget)
            hard = []
            for component in sorted(split(self._numbers, budget), key=len):
                try:
                    component = narrow_order(component)
                    self.tallies.append(self._tally(component))
                    self.components.append(component)
                except TooHard:
                    hard.append(component)
            if whole and not hard:
                return
            # What a few constraints prove, all of them prove, and that may cut a hard component into easy ones.
            for component in hard:
                for start in range(0, len(component), _WINDOW // 2):
                    with suppress(TooHard):
                        self._prove(self._tally(component[start : start + _WINDOW]), -1)
            if not (whole and (self._safe or self._mined)):
                raise TooHard
            self._learn()

    def _tally(self, constraints: list[Constraint]) -> Tally:
        try:
            return Sweep(constraints).tally(self._budget)
        except Contradiction as failure:
            index = self._numbers[failure.constraint]
            raise self.known.bad_number(index, "cannot hold along with the numbers near it") from None

    def _weigh(self) -> Weights:
        known, tallies = self.known, self.tallies
        interior, mines = known.interior, known.mines_left
        room = interior.bit_count()
        fewest = sum(tally.fewest for tally in tallies)
        most = fewest + sum(len(tally.ways) - 1 for tally in tallies)

        def fits(low: int, high: int) -> bool:
            """Whether the components can hold some total in this range."""
            if low <= fewest <= high or low <= most <= high:
                return True
            return bool(tallies) and low <= high and possible_counts(tallies, low, high, self._budget)[0] > 0

        if not fits(mines - room, mines):
            raise known.bad_count(fewest, most + room)
        for tally, counts in zip(
            tallies, possible_counts(tallies, mines - room, mines, self._budget), strict=True
        ):
            self._prove(tally, counts)
        if room and not fits(mines - room, mines - 1):
            known.learn(interior, 0)
        elif room and not fits(mines - room + 1, mines):
            known.learn(0, interior)
        weights = weigh(tallies, room, mines, self._budget)
        self._learn()
        return weights

    def _estimate(self) -> Weights:
        """Without the mine count the components are independent, so those that were counted stay good."""
        known, tallies = self.known, self.tallies
        for tally in tallies:
            self._prove(tally, -1)
        self._learn()
        if known.mines_left in (0, known.unknown.bit_count()):
            known.learn(*((0, known.unknown) if known.mines_left else (known.unknown, 0)))
        known.settle(Budget(0))
        log_odds = fair_log_odds([], known.unknown.bit_count(), known.mines_left, self._budget)
        self.estimate = estimate(known, log_odds, self._budget)
        placements = [per_placement(tally, tilted(tally.ways, log_odds)) for tally in tallies]
        return Weights(placements, 1 / (1 + exp(-log_odds)))

    def _prove(self, tally: Tally, counts: int) -> None:
        """Note the boxes that are empty, or full, for every number of mines that has its bit in `counts`."""
        self._budget.check()
        possible = [counts >> extra & 1 for extra in range(len(tally.ways))]
        placements = sum(map(mul, tally.ways, possible))
        for box, mines in zip(tally.boxes, tally.mines, strict=True):
            total = sum(map(mul, mines, possible))
            if not total:
                self._safe += box
            elif total == placements * len(box):
                self._mined += box

    def _learn(self) -> None:
        if self._safe or self._mined:
            self.known.learn(self.known.frame.mask(self._safe), self.known.frame.mask(self._mined))
            self._safe, self._mined = [], []

    def _spread(self, weights: Weights) -> None:
        self.interior_chance = unproven(weights.interior)
        chances = self.chances
        for tally, placement in zip(self.tallies, weights.placements, strict=True):
            self._budget.check()
            for box, mines in zip(tally.boxes, tally.mines, strict=True):
                chance = unproven(sum(map(mul, mines, placement)) / len(box))
                for cell in box:
                    chances[cell] = chance
