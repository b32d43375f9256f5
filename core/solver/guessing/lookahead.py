"""Ranking guesses by what each number that they might show would lead to.

A guess is worth its safety, less the trouble to be expected after it. The weights were fitted by least
squares, to how often rival guesses in the same position went on to win Expert games.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod
from typing import NamedTuple

from core.solver.counting.constraints import Constraint
from core.solver.guessing.candidates import Candidates
from core.solver.guessing.outlook import Outlook, SupposedOutcome, Supposition

_RELIEF = 0.78  # what a cell's bonus for possible 50/50s counts for
_CORNER = 0.008  # what a corner gains
_INTERIOR = 0.011  # the cost of starting a new frontier
_LOWEST_RISK = 0.62  # trouble from the lowest risk that is left after the guess
_SECOND_RISK = 0.34  # trouble from the next lowest
_STUCK = 0.06  # trouble from having to guess again at all
_DOUBT = 0.05  # trouble from growth in the chances' total variance
_NEXT_RISK = 0.8  # trouble from the risk of the move after
_DEEP_SHARE = 0.8  # how far a look at the move after overrules the first impression

_FINALISTS = 4
_MARGIN = 0.016  # a guess that is this far behind after one move gets no second look
_WORTH_A_SECOND_LOOK = 0.02  # the likelihood of a number
_PLENTY = 3  # safe cells, after which the next move hardly matters
_NEGLIGIBLE_ONE_IN = 500  # numbers that are together less likely than this are not looked at
_CERTAIN = 1 - 1e-12

_Shown = dict[int, int]  # supposed reveals: each cell, and the mines among its unknown neighbours


class _Prospect(NamedTuple):
    """The position after a guess has shown one number."""

    likelihood: float
    shown: _Shown
    trouble: float
    safe_cells: int
    next_cell: int | None
    next_risk: float


class _Appraisal(NamedTuple):
    worth: float
    cell: int
    prospects: list[_Prospect]

    @property
    def rank(self) -> tuple[float, int]:
        """The best is the least. Rounding makes equal guesses tie, and ties go in reading order."""
        return -round(self.worth, 9), self.cell


class Lookahead:
    def __init__(self, outlook: Outlook, candidates: Candidates, bonuses: dict[int, float]) -> None:
        self._outlook, self._bonuses = outlook, bonuses
        self._dead, self._appeal = candidates.dead, candidates.appeal_of
        self._by_risk = sorted(candidates.frontier, key=outlook.chance)
        self._by_appeal = [
            sorted(cells, key=lambda cell: self._preference(cell, outlook.chance(cell)))
            for cells in (candidates.frontier, candidates.interior)
        ]

    def improving(self, cells: Sequence[int]) -> Iterator[int]:
        """Yield the best of `cells` so far, each time that more is known."""
        finalists: list[_Appraisal] = []
        for cell in cells:
            appraisal = self._appraise(cell, finalists[0].worth - _MARGIN if finalists else float("-inf"))
            ranked = sorted([*finalists, appraisal], key=lambda each: each.rank)
            finalists = [each for each in ranked[:_FINALISTS] if each.worth >= ranked[0].worth - _MARGIN]
            yield finalists[0].cell
        if len(finalists) > 1:
            yield min(map(self._look_further, finalists), key=lambda each: each.rank).cell

    def _appraise(self, cell: int, to_beat: float) -> _Appraisal:
        """Work out what a guess is worth, but stop as soon as the worth falls below `to_beat`."""
        outlook = self._outlook
        safety = 1 - outlook.chance(cell)
        worth = safety * (1 if cell in outlook.chances else 1 - _INTERIOR)
        worth += _RELIEF * self._bonuses.get(cell, 0.0) + _CORNER * outlook.frame.is_corner(cell)
        if worth < to_beat:
            return _Appraisal(worth, cell, [])
        prospects = []
        for prospect in self._prospects(cell, safety, {}):
            prospects.append(prospect)
            worth -= prospect.likelihood * prospect.trouble
            if worth < to_beat:
                break
        return _Appraisal(worth, cell, prospects)

    def _look_further(self, appraisal: _Appraisal) -> _Appraisal:
        worth = appraisal.worth
        for likelihood, shown, trouble, safe_cells, cell, risk in appraisal.prospects:
            if cell is not None and safe_cells < _PLENTY and likelihood >= _WORTH_A_SECOND_LOOK:
                later = self._prospects(cell, likelihood * (1 - risk), shown)
                later_trouble = sum(each.likelihood * each.trouble for each in later)
                cost_at_first_sight = likelihood * trouble
                cost_a_move_later = likelihood * _NEXT_RISK * risk + later_trouble
                worth -= _DEEP_SHARE * (cost_a_move_later - cost_at_first_sight)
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
        doubt = outcome.room * (inside * (1 - inside) - was * (1 - was))  # the growth in total variance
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
        # Each safe cell about halves the chance that the next move has to be a guess.
        trouble = 0.5 ** len(safe) * (_STUCK + _LOWEST_RISK * lowest + _DOUBT * doubt)
        trouble += no_zero * _SECOND_RISK * second
        if safe:
            likeliest_zero = max(safe, key=lambda cell: (safe[cell], -cell))
            return _Prospect(outcome.likelihood, shown, trouble, len(safe), likeliest_zero, 0.0)
        best = min(risks, key=lambda cell: self._preference(cell, risks[cell]), default=None)
        return _Prospect(outcome.likelihood, shown, trouble, 0, best, 0.0 if best is None else risks[best])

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
