"""Ranking guesses by what each number that they might show would lead to.

A guess scores its safety, minus a penalty for the positions that may follow. The weights are in `tuning`.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

from core.solver.counting.constraints import Constraint
from core.solver.guessing.candidates import GuessCandidates
from core.solver.guessing.context import GuessContext, Hypothesis, HypothesisOutcome
from core.solver.guessing.tuning import Tuning

_MIN_LIKELIHOOD_TO_DEEPEN = 0.02  # a less likely number is not followed a move further
_NEGLIGIBLE_ONE_IN = 500  # numbers that are together less likely than this are not looked at
_CERTAIN = 1 - 1e-12

_Shown = dict[int, int]  # supposed reveals: each cell, and the mines among its unknown neighbours


class _Branch(NamedTuple):
    """The position after a guess has shown one number."""

    likelihood: float
    shown: _Shown
    safe_cells: int
    no_zero_chance: float  # the chance that none of them shows a zero
    lowest_risk: float
    second_risk: float
    variance_growth: float  # the growth in the chances' total variance
    next_cell: int | None
    next_risk: float

    def penalty(self, tuning: Tuning) -> float:
        """Return how bad this position is, mostly from the risk of the guesses that it would force."""
        if_stuck = (
            tuning.stuck
            + tuning.lowest_risk * self.lowest_risk
            + tuning.variance_growth * self.variance_growth
        )
        # Each safe cell about halves the chance that the next move has to be a guess.
        return 0.5**self.safe_cells * if_stuck + self.no_zero_chance * tuning.second_risk * self.second_risk


class _ScoredGuess(NamedTuple):
    """A guess, its score, and the branches that were looked at to score it."""

    score: float
    cell: int
    branches: list[_Branch]

    @property
    def sort_key(self) -> tuple[float, int]:
        """A key that sorts the best first. Rounding makes equal guesses tie, and ties go in reading order."""
        return -round(self.score, 9), self.cell


class Lookahead:
    """Scores each guess by the numbers that it may show, and follows the best few a move further."""

    def __init__(self, context: GuessContext, candidates: GuessCandidates, bonuses: dict[int, float]) -> None:
        self._context = context
        self._bonuses = bonuses
        self._tuning = context.tuning
        self._dead = candidates.dead
        self._zero_factor = candidates.zero_factor
        self._by_risk = sorted(candidates.frontier, key=context.chance)
        self._by_preference = [
            sorted(cells, key=lambda cell: self._preference(cell, context.chance(cell)))
            for cells in (candidates.frontier, candidates.interior)
        ]

    def improving(self, cells: Sequence[int]) -> Iterator[int]:
        """Yield the best of `cells` so far: after each is scored, and after the finalists are deepened."""
        max_finalists = self._tuning.finalists
        margin = self._tuning.margin
        finalists: list[_ScoredGuess] = []
        for cell in cells:
            to_beat = finalists[0].score - margin if finalists else float("-inf")
            scored = self._score(cell, to_beat)
            ranked = sorted([*finalists, scored], key=lambda each: each.sort_key)
            finalists = [each for each in ranked[:max_finalists] if each.score >= ranked[0].score - margin]
            yield finalists[0].cell
        if len(finalists) > 1:
            yield min(map(self._deepen, finalists), key=lambda each: each.sort_key).cell

    def _score(self, cell: int, to_beat: float) -> _ScoredGuess:
        """Return the guess with its score. Scoring stops early once the score falls below `to_beat`."""
        context = self._context
        tuning = self._tuning
        safety = 1 - context.chance(cell)
        score = safety * (1 if cell in context.chances else 1 - tuning.interior)
        score += tuning.fifty_fifty_bonus * self._bonuses.get(
            cell, 0.0
        ) + tuning.corner * context.frame.is_corner(cell)
        if score < to_beat:
            return _ScoredGuess(score, cell, [])
        branches = []
        for branch in self._branches(cell, safety, {}):
            branches.append(branch)
            score -= branch.likelihood * branch.penalty(tuning)
            if score < to_beat:
                break
        return _ScoredGuess(score, cell, branches)

    def _deepen(self, scored: _ScoredGuess) -> _ScoredGuess:
        """Return the guess with its score corrected by the best next move in each likely branch."""
        score = scored.score
        tuning = self._tuning
        for branch in scored.branches:
            likelihood = branch.likelihood
            cell = branch.next_cell
            risk = branch.next_risk
            if (
                cell is None
                or branch.safe_cells >= tuning.enough_safe_cells
                or likelihood < _MIN_LIKELIHOOD_TO_DEEPEN
            ):
                continue
            later = self._branches(cell, likelihood * (1 - risk), branch.shown)
            later_penalty = sum(each.likelihood * each.penalty(tuning) for each in later)
            cost_at_first_sight = likelihood * branch.penalty(tuning)
            cost_a_move_later = likelihood * tuning.next_risk * risk + later_penalty
            score -= tuning.deep_share * (cost_a_move_later - cost_at_first_sight)
        return scored._replace(score=score)

    def _branches(self, cell: int, survival: float, shown: _Shown) -> Iterator[_Branch]:
        """Yield a branch for each number that `cell` may show.

        Their likelihoods add up to about `survival`.
        """
        around = self._context.unknown_neighbours
        facts: list[Constraint] = []
        for revealed, mines in {cell: 0, **shown}.items():
            facts += [(around(revealed), mines), ((revealed,), 0)]  # its number, and that it is safe
        hypothesis = Hypothesis(self._context, facts)
        remaining = survival
        for mines in range(len(around(cell)) + 1):
            if outcome := hypothesis.outcome(mines):
                yield self._branch(outcome, {cell: mines, **shown})
                remaining -= outcome.likelihood
                if remaining < survival / _NEGLIGIBLE_ONE_IN:
                    return

    def _branch(self, outcome: HypothesisOutcome, shown: _Shown) -> _Branch:
        """Return the safe cells, the lowest risks and the best next move that follow from one outcome."""
        context = self._context
        chances = outcome.chances
        interior_chance = outcome.interior_chance
        context.budget.spend(10 + len(chances))
        before = context.interior_chance
        variance_growth = outcome.interior_size * (
            interior_chance * (1 - interior_chance) - before * (1 - before)
        )
        zero_chances = {}  # of the cells that would be safe
        risks = {}  # of those that would not
        for cell, chance in chances.items():
            before = context.chance(cell)
            variance_growth += chance * (1 - chance) - before * (1 - before)
            if cell not in self._dead and cell not in shown:
                if not chance:
                    zero_chances[cell] = self._zero_chance(cell, outcome)
                elif chance < _CERTAIN:
                    risks[cell] = chance
        # The outcome leaves other cells' risks as they were, so only the best two of each list can matter.
        for cells in (self._by_risk, *self._by_preference):
            for cell in islice((cell for cell in cells if cell not in chances), 2):
                risk = context.chances.get(cell, interior_chance)
                if risk < _CERTAIN:
                    risks[cell] = risk
        # A cell that is sure to be a zero has no neighbour left to tell about.
        safe = {cell: zero_chance for cell, zero_chance in zero_chances.items() if zero_chance < 1}
        no_zero_chance = prod(1 - zero_chance for zero_chance in safe.values())
        padded_risks = [*sorted(risks.values()), 0.0, 0.0]  # a guess that is not there costs nothing
        lowest, second = padded_risks[:2]
        if safe:
            best = max(safe, key=lambda cell: (safe[cell], -cell))
            risk = 0.0
        elif risks:
            best = min(risks, key=lambda cell: self._preference(cell, risks[cell]))
            risk = risks[best]
        else:
            best = None
            risk = 0.0
        return _Branch(
            outcome.likelihood, shown, len(safe), no_zero_chance, lowest, second, variance_growth, best, risk
        )

    def _zero_chance(self, cell: int, outcome: HypothesisOutcome) -> float:
        """Return roughly the chance that the cell touches no mine but those that are proven."""
        clear = 1.0
        before = self._context.chances
        for other in self._context.unknown_neighbours(cell):
            risk = outcome.chances.get(other)
            if risk is None:
                risk = before.get(other, outcome.interior_chance)
            if risk < _CERTAIN:
                clear *= 1 - risk
        return round(clear, 12)

    def _preference(self, cell: int, risk: float) -> tuple[float, int]:
        """Return a key that sorts the best next guess first: the safest, favouring a likely zero."""
        return -round((1 - risk) * self._zero_factor(cell), 9), cell
