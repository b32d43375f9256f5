"""Ranking guesses by what each number that they might show would lead to.

A guess is worth its safety, less the trouble to be expected after it. The weights are in `tuning`.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

from core.solver.counting.constraints import Constraint
from core.solver.guessing.candidates import Candidates
from core.solver.guessing.outlook import Outlook, SupposedOutcome, Supposition
from core.solver.guessing.tuning import Tuning

_WORTH_A_SECOND_LOOK = 0.02  # the likelihood of a number
_NEGLIGIBLE_ONE_IN = 500  # numbers that are together less likely than this are not looked at
_CERTAIN = 1 - 1e-12

_Shown = dict[int, int]  # supposed reveals: each cell, and the mines among its unknown neighbours


class _Prospect(NamedTuple):
    """The position after a guess has shown one number."""

    likelihood: float
    shown: _Shown
    safe_cells: int
    no_zero: float  # the chance that none of them shows a zero
    lowest_risk: float
    second_risk: float
    doubt: float  # the growth in the chances' total variance
    next_cell: int | None
    next_risk: float

    def trouble(self, tuning: Tuning) -> float:
        if_stuck = tuning.stuck + tuning.lowest_risk * self.lowest_risk + tuning.doubt * self.doubt
        # Each safe cell about halves the chance that the next move has to be a guess.
        return 0.5**self.safe_cells * if_stuck + self.no_zero * tuning.second_risk * self.second_risk


class _Appraisal(NamedTuple):
    worth: float
    cell: int
    prospects: list[_Prospect]

    @property
    def rank(self) -> tuple[float, int]:
        """The best is the least. Rounding makes equal guesses tie, and ties go in reading order."""
        return -round(self.worth, 9), self.cell


class Lookahead:
    """Appraises each guess by the numbers that it may show, and follows the best few a move further."""

    def __init__(self, outlook: Outlook, candidates: Candidates, bonuses: dict[int, float]) -> None:
        self._outlook, self._bonuses, self._tuning = outlook, bonuses, outlook.tuning
        self._dead, self._appeal = candidates.dead, candidates.appeal_of
        self._by_risk = sorted(candidates.frontier, key=outlook.chance)
        self._by_appeal = [
            sorted(cells, key=lambda cell: self._preference(cell, outlook.chance(cell)))
            for cells in (candidates.frontier, candidates.interior)
        ]

    def improving(self, cells: Sequence[int]) -> Iterator[int]:
        """Yield the best of `cells` so far, each time that more is known."""
        most, margin = self._tuning.finalists, self._tuning.margin
        finalists: list[_Appraisal] = []
        for cell in cells:
            appraisal = self._appraise(cell, finalists[0].worth - margin if finalists else float("-inf"))
            ranked = sorted([*finalists, appraisal], key=lambda each: each.rank)
            finalists = [each for each in ranked[:most] if each.worth >= ranked[0].worth - margin]
            yield finalists[0].cell
        if len(finalists) > 1:
            yield min(map(self._look_further, finalists), key=lambda each: each.rank).cell

    def _appraise(self, cell: int, to_beat: float) -> _Appraisal:
        """Work out what a guess is worth, but stop as soon as the worth falls below `to_beat`."""
        outlook, tuning = self._outlook, self._tuning
        safety = 1 - outlook.chance(cell)
        worth = safety * (1 if cell in outlook.chances else 1 - tuning.interior)
        worth += tuning.relief * self._bonuses.get(cell, 0.0) + tuning.corner * outlook.frame.is_corner(cell)
        if worth < to_beat:
            return _Appraisal(worth, cell, [])
        prospects = []
        for prospect in self._prospects(cell, safety, {}):
            prospects.append(prospect)
            worth -= prospect.likelihood * prospect.trouble(tuning)
            if worth < to_beat:
                break
        return _Appraisal(worth, cell, prospects)

    def _look_further(self, appraisal: _Appraisal) -> _Appraisal:
        worth, tuning = appraisal.worth, self._tuning
        for prospect in appraisal.prospects:
            likelihood, cell, risk = prospect.likelihood, prospect.next_cell, prospect.next_risk
            if cell is None or prospect.safe_cells >= tuning.plenty or likelihood < _WORTH_A_SECOND_LOOK:
                continue
            later = self._prospects(cell, likelihood * (1 - risk), prospect.shown)
            later_trouble = sum(each.likelihood * each.trouble(tuning) for each in later)
            cost_at_first_sight = likelihood * prospect.trouble(tuning)
            cost_a_move_later = likelihood * tuning.next_risk * risk + later_trouble
            worth -= tuning.deep_share * (cost_a_move_later - cost_at_first_sight)
        return appraisal._replace(worth=worth)

    def _prospects(self, cell: int, survival: float, shown: _Shown) -> Iterator[_Prospect]:
        """Yield a prospect for each number that `cell` may show. Their likelihoods add up to `survival`."""
        around = self._outlook.around
        facts: list[Constraint] = []
        for revealed, mines in {cell: 0, **shown}.items():
            facts += [(around(revealed), mines), ((revealed,), 0)]  # its number, and that it is safe
        supposition = Supposition(self._outlook, facts)
        unseen = survival
        for mines in range(len(around(cell)) + 1):
            if outcome := supposition.outcome(mines):
                yield self._prospect(outcome, {cell: mines, **shown})
                unseen -= outcome.likelihood
                if unseen < survival / _NEGLIGIBLE_ONE_IN:
                    return

    def _prospect(self, outcome: SupposedOutcome, shown: _Shown) -> _Prospect:
        outlook, chances, inside = self._outlook, outcome.chances, outcome.interior_chance
        outlook.budget.spend(10 + len(chances))
        was = outlook.interior_chance
        doubt = outcome.room * (inside * (1 - inside) - was * (1 - was))
        zero_chances, risks = {}, {}  # of the cells that would be safe, and of those that would not
        for cell, chance in chances.items():
            was = outlook.chance(cell)
            doubt += chance * (1 - chance) - was * (1 - was)
            if cell not in self._dead and cell not in shown:
                if not chance:
                    zero_chances[cell] = self._zero_chance(cell, outcome)
                elif chance < _CERTAIN:
                    risks[cell] = chance
        for cells in (self._by_risk, *self._by_appeal):
            for cell in islice((cell for cell in cells if cell not in chances), 2):
                if (risk := outlook.chances.get(cell, inside)) < _CERTAIN:
                    risks[cell] = risk
        # A cell that is sure to be a zero has no neighbour left to tell about.
        safe = {cell: zero_chance for cell, zero_chance in zero_chances.items() if zero_chance < 1}
        no_zero = prod(1 - zero_chance for zero_chance in safe.values())
        padded_risks = [*sorted(risks.values()), 0.0, 0.0]  # a guess that is not there costs nothing
        lowest, second = padded_risks[:2]
        if safe:
            best, risk = max(safe, key=lambda cell: (safe[cell], -cell)), 0.0
        elif risks:
            best = min(risks, key=lambda cell: self._preference(cell, risks[cell]))
            risk = risks[best]
        else:
            best, risk = None, 0.0
        return _Prospect(outcome.likelihood, shown, len(safe), no_zero, lowest, second, doubt, best, risk)

    def _zero_chance(self, cell: int, outcome: SupposedOutcome) -> float:
        """Roughly, the chance that the cell touches no mine but those that are proven."""
        clear, before = 1.0, self._outlook.chances
        for other in self._outlook.around(cell):
            risk = outcome.chances.get(other)
            if risk is None:
                risk = before.get(other, outcome.interior_chance)
            if risk < _CERTAIN:
                clear *= 1 - risk
        return round(clear, 12)

    def _preference(self, cell: int, risk: float) -> tuple[float, int]:
        return -round((1 - risk) * self._appeal(cell), 9), cell
