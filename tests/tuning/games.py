"""Games under a given tuning, each with a score that leaves out most of its luck."""

from functools import lru_cache
from time import process_time
from typing import NamedTuple

from core.budget import Budget
from core.coach.autoplay import play
from core.dealing.generate import generate
from core.solver.guess import Choice, tuned_move
from core.solver.probability import mine_odds_of

_REMEMBERED = 20_000  # positions. The first few of a game recur, and a quarter of all the time goes on them


class Result(NamedTuple):
    won: bool
    score: float  # its mean is the win rate too, but it varies far less
    seconds: float  # of CPU, as if no choice were remembered


class _Seen:
    """An analysis that is equal to any other of the same position."""

    def __init__(self, analysis):
        self.analysis, self._key = analysis, (analysis.position.rows, analysis.position.mines)

    def __hash__(self):
        return hash(self._key)

    def __eq__(self, other):
        return self._key == other._key


@lru_cache(maxsize=_REMEMBERED)
def _timed_choice(seen, tuning):
    began = process_time()
    choice = tuned_move(seen.analysis, tuning, Budget())
    seen.analysis = None  # only the key need be kept
    return choice, process_time() - began


def stake(analysis):
    """Return roughly how often an Expert game is won, once a guess at this stage has been survived."""
    return 0.74 - 0.26 * mine_odds_of(analysis).known.mines_left / analysis.position.mines


class Playthrough:
    """One game. `forced` maps the numbers of guesses, from 0, to cells that replace the solver's choice."""

    def __init__(self, settings, tuning, forced=None):
        self.guesses = []  # each after the first reveal, as its analysis and its choice
        self._tuning, self._forced = tuning, forced or {}
        self._seconds_saved = 0.0
        began = process_time()
        played = play(settings, self._choose)
        seconds = process_time() - began + self._seconds_saved
        self.result = Result(
            played.won, played.won - self._luck(generate(settings, played.guesses[0])), seconds
        )

    def _choose(self, analysis):
        if cell := self._forced.get(len(self.guesses)):
            choice = Choice(cell, analysis.chance(cell), "progress")
        else:
            began = process_time()
            choice, seconds = _timed_choice(_Seen(analysis), self._tuning)
            self._seconds_saved += seconds - (process_time() - began)
        self.guesses.append((analysis, choice))
        return choice

    def _luck(self, layout):
        """Each risk is exact, so this is zero on average, however wrong the stakes are."""
        return sum(
            stake(analysis) * (choice.risk - layout.is_mine(choice.cell))
            for analysis, choice in self.guesses
            if analysis.exact
        )


def result_of(settings, tuning):
    return Playthrough(settings, tuning).result
