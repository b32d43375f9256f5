"""Evidence for a fit: a game is played again from each guess, with a rival cell in its place."""

from random import Random
from typing import NamedTuple

from core.budget import Budget, OutOfBudget
from core.solver.counting.components import TooHard
from core.solver.guessing.candidates import GuessCandidates
from core.solver.guessing.context import GuessContext
from core.solver.guessing.lookahead import Lookahead
from core.solver.guessing.unavoidable import fifty_fifty_bonuses
from core.solver.probability import mine_odds_of
from tests.tuning.games import Playthrough, stake

WEIGHTS = (
    "fifty_fifty_bonus",
    "corner",
    "interior",
    "lowest_risk",
    "second_risk",
    "stuck",
    "variance_growth",
    "next_risk",
    "deep_share",
)
_RIVALS = 6  # the head of the shortlist, from which one is drawn
_NUDGE = 0.001  # a score is linear in each weight, so any size would do


class Contest(NamedTuple):
    """A chosen cell against its rival. Each figure is the first less the second, in games won."""

    gain: float  # how it turned out
    expected: float  # what the look-ahead made of it
    slopes: list[float]  # how that would change with each of `WEIGHTS`


class Appraiser(Lookahead):
    """A look-ahead that counts each position once, and can then weigh it under any tuning."""

    def __init__(self, context):
        candidates, bonuses = GuessCandidates(context), fifty_fifty_bonuses(context).bonuses
        super().__init__(context, candidates, bonuses)
        self.shortlist = candidates.shortlist(bonuses)
        self._counted = {}

    def score(self, cell, tuning):
        self._tuning = tuning
        return self._deepen(self._score(cell, float("-inf"))).score

    def _branches(self, cell, survival, shown):
        key = cell, *shown.items()
        if key not in self._counted:
            self._counted[key] = list(super()._branches(cell, survival, shown))
        return self._counted[key]


def contests(settings, tuning):
    """Return a contest for each guess of this game that was chosen by looking ahead."""
    game, found = Playthrough(settings, tuning), []
    for number, (analysis, choice) in enumerate(game.guesses):
        if choice.why not in ("progress", "lowest risk") or not analysis.exact:
            continue
        try:
            drawn = _draw_rival(analysis, choice.cell, tuning, Random(f"{settings.seed} {number}"))
        except (OutOfBudget, TooHard):
            continue
        if drawn:
            rival, expected, slopes = drawn
            gain = game.result.score - Playthrough(settings, tuning, {number: rival}).result.score
            found.append(Contest(gain, expected, slopes))
    return found


def _draw_rival(analysis, cell, tuning, random):
    """Return a rival cell, the lead that is expected over it, and that lead's slopes; or None."""
    context = GuessContext(mine_odds_of(analysis), Budget(), tuning)
    if not context.is_small:
        return None
    appraiser, chosen = Appraiser(context), context.frame.index(cell)
    rivals = [other for other in appraiser.shortlist[:_RIVALS] if other != chosen]
    if not rivals:
        return None
    rival = random.choice(rivals)

    def lead(tuning):
        return stake(analysis) * (appraiser.score(chosen, tuning) - appraiser.score(rival, tuning))

    expected = lead(tuning)
    nudged = (tuning._replace(**{name: getattr(tuning, name) + _NUDGE}) for name in WEIGHTS)
    slopes = [(lead(each) - expected) / _NUDGE for each in nudged]
    if max(map(abs, slopes)) < 1e-6:  # a mirror image, which says nothing about the weights
        return None
    return context.frame.cell(rival), expected, slopes
