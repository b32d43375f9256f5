"""A player's progress with stretches, computed from the log of tries."""

from typing import NamedTuple

from core.coach.stretches.kind import StretchKind
from core.coach.stretches.run import StretchTry
from core.coach.stretches.stretch import Stretch

TRIES_TO_BEAT = 2  # in a row that meet the goal, so that one lucky try is not enough


class StretchScore(NamedTuple):
    """How a player has done at one stretch."""

    tries: int = 0
    streak: int = 0  # the latest tries in a row that met the goal
    beaten: bool = False  # once beaten, a stretch stays beaten


class StretchProgress:
    """The score of each stretch that has been tried."""

    def __init__(self) -> None:
        self._scores: dict[Stretch, StretchScore] = {}  # the last to be tried comes last

    def add(self, entry: StretchTry) -> None:
        """Count one more try."""
        old = self.score(entry.stretch)
        streak = old.streak + 1 if entry.met_goal else 0
        self._scores.pop(entry.stretch, None)
        self._scores[entry.stretch] = StretchScore(
            old.tries + 1, streak, old.beaten or streak >= TRIES_TO_BEAT
        )

    def score(self, stretch: Stretch) -> StretchScore:
        """Return the score of a stretch, which is empty if it has not been tried."""
        return self._scores.get(stretch, StretchScore())

    def of_kind(self, kind: StretchKind, *, beaten: bool) -> list[Stretch]:
        """Return the tried stretches of a kind that are beaten, or that are not, the longest unseen first."""
        scores = list(self._scores.items())  # a copy, since another thread may add a try
        return [stretch for stretch, score in scores if stretch.kind is kind and score.beaten == beaten]
