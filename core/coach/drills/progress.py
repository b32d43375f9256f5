"""A player's progress in the drills. It is computed from a log of entries, and only the log is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from core.coach.drills.drill import Drill, Grade

STREAK = 5  # right answers in a row that pass a grade
# How many other drills come before a missed one is repeated, and then after each right answer to it.
REPEAT_GAPS = (2, 8, 25)

_RECENT_ATTEMPTS = 10
_MAX_CARDS = 200


class Attempt(NamedTuple):
    """A log entry for one answer to a drill."""

    drill: Drill  # as it was before it was turned
    right: bool  # true only for a right answer that had no help
    ms: int
    timed: bool = False  # it was answered against the clock


class FoundDrills(NamedTuple):
    """A log entry for the drills that were found in one of the player's games."""

    game_id: str
    drills: tuple[Drill, ...]


class SprintScore(NamedTuple):
    """A log entry for a minute against the clock that was played to its end."""

    grade: Grade | None  # None where the patterns were mixed
    right: int


DrillLogEntry = Attempt | FoundDrills | SprintScore


class RepeatCard(NamedTuple):
    """When a drill is to be repeated.

    `step` indexes `REPEAT_GAPS`, and `due` is a count of the player's answers.
    """

    step: int
    due: int
    tried: bool = True


@dataclass(frozen=True)
class GradeScore:
    """How a player has done on the drills of one grade."""

    tries: int = 0
    right: int = 0
    recent: tuple[Attempt, ...] = ()
    passed: bool = False  # once passed, a grade stays passed
    timed_ms: tuple[int, ...] = ()  # of the recent right answers against the clock

    @property
    def streak(self) -> int:
        """The number of right answers in a row, up to now."""
        return len(list(takewhile(lambda attempt: attempt.right, reversed(self.recent))))

    @property
    def recent_misses(self) -> int:
        return sum(not attempt.right for attempt in self.recent)

    @property
    def usual_ms(self) -> float | None:
        """The median time of the recent right answers, if there are any."""
        times = [attempt.ms for attempt in self.recent if attempt.right]
        return median(times) if times else None

    @property
    def pace_ms(self) -> float | None:
        """The median time of the recent right answers against the clock, if there are any."""
        return median(self.timed_ms) if self.timed_ms else None


@dataclass(frozen=True)
class DrillProgress:
    """A player's score in each grade, and the drills to repeat. Immutable: `after` adds a log entry."""

    answers: int = 0
    grades: Mapping[Grade, GradeScore] = field(default_factory=lambda: dict.fromkeys(Grade, GradeScore()))
    cards: Mapping[Drill, RepeatCard] = field(default_factory=dict)  # the newest last
    best_sprints: Mapping[Grade | None, int] = field(default_factory=dict)

    def answers_towards_pass(self, grade: Grade) -> int:
        """Return how many of the `STREAK` right answers that pass this grade the player has given."""
        score = self.grades[grade]
        if score.passed:
            return STREAK
        if grade is Grade.RULES:  # a slip in a lesson is corrected on the spot, and breaks no streak
            return min(score.right, STREAK)
        return min(score.streak, STREAK)

    def after(self, entry: DrillLogEntry) -> "DrillProgress":
        """Return the progress with one more log entry applied."""
        if isinstance(entry, FoundDrills):
            new_card = RepeatCard(step=1, due=self.answers, tried=False)
            found = {drill: new_card for drill in entry.drills if drill not in self.cards}
            return self._with_cards({**self.cards, **found})
        if isinstance(entry, SprintScore):
            best = max(entry.right, self.best_sprints.get(entry.grade, 0))
            return replace(self, best_sprints={**self.best_sprints, entry.grade: best})
        return self._scored(entry)._rescheduled(entry)

    def _scored(self, attempt: Attempt) -> "DrillProgress":
        """Return the progress with this attempt counted in its grade, which it may pass."""
        grade = attempt.drill.grade
        old = self.grades[grade]
        recent = (*old.recent, attempt)[-_RECENT_ATTEMPTS:]
        timed_ms = old.timed_ms
        if attempt.timed and attempt.right:
            timed_ms = (*timed_ms, attempt.ms)[-_RECENT_ATTEMPTS:]
        score = GradeScore(old.tries + 1, old.right + attempt.right, recent, old.passed, timed_ms)
        progress = DrillProgress(
            self.answers + 1, {**self.grades, grade: score}, self.cards, self.best_sprints
        )
        if score.passed or progress.answers_towards_pass(grade) < STREAK:
            return progress
        return replace(progress, grades={**self.grades, grade: replace(score, passed=True)})

    def _rescheduled(self, attempt: Attempt) -> "DrillProgress":
        """Return the progress with the drill's card updated.

        A miss resets the card, and a right answer moves it to the next of `REPEAT_GAPS`, or retires it after
        the last.
        """
        drill = attempt.drill
        card = self.cards.get(attempt.drill)
        if drill.grade is Grade.RULES or (attempt.right and card is None):
            return self
        cards = dict(self.cards)
        cards.pop(drill, None)
        step = card.step + 1 if card and attempt.right else 0
        if step < len(REPEAT_GAPS):
            cards[drill] = RepeatCard(step, self.answers + REPEAT_GAPS[step])
        return self._with_cards(cards)

    def _with_cards(self, cards: dict[Drill, RepeatCard]) -> "DrillProgress":
        """Return the progress with these cards, without the oldest if there are too many."""
        while len(cards) > _MAX_CARDS:
            del cards[next(iter(cards))]
        return replace(self, cards=cards)
