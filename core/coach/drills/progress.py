"""A player's progress in the drills. It is computed from a log of entries, and only the log is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from core.coach.drills.drill import Drill, Grade

STREAK = 5  # right answers in a row that pass a grade
REPEAT_DAYS = (1, 3, 7)  # until a missed drill comes back, and then after each right answer to it
PRACTICE_DRILLS = 15  # a day's practice ends after so many, or sooner if they take `PRACTICE_MS`
PRACTICE_MS = 300_000

_MAX_COUNTED_MS = 60_000  # of one answer, so that a break does not end the day's practice
_ANY_DAY = 0
_RECENT_ATTEMPTS = 10
_MAX_CARDS = 200


class Attempt(NamedTuple):
    """A log entry for one answer to a drill."""

    drill: Drill  # as it was before it was turned
    right: bool  # true only for a right answer that had no help
    ms: int
    timed: bool = False  # it was answered against the clock
    day: date | None = None  # on the player's clock. Sapper 1.1 and earlier kept none
    daily: bool = False  # it was part of the day's practice


class ExampleSeen(NamedTuple):
    """A log entry for a chapter's worked example."""

    chapter: Grade


class FoundDrills(NamedTuple):
    """A log entry for the drills that were found in one of the player's games."""

    game_id: str
    drills: tuple[Drill, ...]


class SprintScore(NamedTuple):
    """A log entry for a minute against the clock that was played to its end."""

    grade: Grade | None  # None where the patterns were mixed
    right: int


DrillLogEntry = Attempt | ExampleSeen | FoundDrills | SprintScore


class RepeatCard(NamedTuple):
    """When a drill is to be repeated.

    `step` indexes `REPEAT_DAYS`, and `due` is a day, as `date.toordinal` numbers it.
    """

    step: int
    due: int
    tried: bool = True

    def is_due(self, day: date) -> bool:
        """Return whether the drill is due by this day. One that a wrong clock put far ahead is due too."""
        return not 0 < self.due - day.toordinal() <= 2 * REPEAT_DAYS[-1]


class PracticeDay(NamedTuple):
    """How much of one day's practice has been done."""

    day: date | None = None
    answers: int = 0
    right: int = 0
    ms: int = 0

    @property
    def is_done(self) -> bool:
        return self.answers >= PRACTICE_DRILLS or self.ms >= PRACTICE_MS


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
    examples_seen: frozenset[Grade] = frozenset()
    last_chapter: Grade | None = None  # the one that the player last chose to work on
    last_day: date | None = None  # of any answer
    last_practice: PracticeDay = field(default_factory=PracticeDay)

    def has_begun(self, chapter: Grade) -> bool:
        """Return whether the player has seen a chapter's example, or passed its drills without it."""
        return chapter in self.examples_seen or self.grades[chapter].passed

    def practice_on(self, day: date) -> PracticeDay:
        """Return how much of this day's practice has been done."""
        return self.last_practice if self.last_practice.day == day else PracticeDay(day)

    def due_on(self, day: date) -> list[Drill]:
        """Return the drills to repeat by this day: those missed, and then the rest, the newest first."""
        due = [drill for drill in reversed(list(self.cards)) if self.cards[drill].is_due(day)]
        return sorted(due, key=lambda drill: self.cards[drill].step > 0)

    def reviews_on(self, day: date) -> int:
        """Return how many repeats the rest of this day's practice holds. Any others wait their turn."""
        practice = self.practice_on(day)
        if practice.is_done:
            return 0
        return min(len(self.due_on(day)), PRACTICE_DRILLS - practice.answers)

    def needs_practice(self, day: date) -> bool:
        """Return whether the day's practice comes first: it has reviews, is begun, or opens the day."""
        practice = self.practice_on(day)
        if practice.is_done or not self.answers:
            return False
        has_a_pattern = any(score.passed for grade, score in self.grades.items() if grade is not Grade.RULES)
        return bool(self.reviews_on(day) or (has_a_pattern and (practice.answers or self.last_day != day)))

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
            new_card = RepeatCard(step=1, due=_ANY_DAY, tried=False)
            found = {drill: new_card for drill in entry.drills if drill not in self.cards}
            return self._with_cards({**self.cards, **found})
        if isinstance(entry, SprintScore):
            best = max(entry.right, self.best_sprints.get(entry.grade, 0))
            return replace(self, best_sprints={**self.best_sprints, entry.grade: best})
        if isinstance(entry, ExampleSeen):
            seen = self.examples_seen | {entry.chapter}
            return replace(self, examples_seen=seen, last_chapter=entry.chapter)
        return self._scored(entry)._rescheduled(entry)._dated(entry)

    def _dated(self, attempt: Attempt) -> "DrillProgress":
        """Return the progress with the attempt's day noted, and what the player was working on."""
        if attempt.day is None:
            return self
        progress = replace(self, last_day=attempt.day)
        if attempt.daily:
            old = self.practice_on(attempt.day)
            ms = old.ms + min(attempt.ms, _MAX_COUNTED_MS)
            practice = PracticeDay(attempt.day, old.answers + 1, old.right + attempt.right, ms)
            return replace(progress, last_practice=practice)
        if attempt.timed or attempt.drill.is_own:
            return progress
        return replace(progress, last_chapter=attempt.drill.grade)

    def _scored(self, attempt: Attempt) -> "DrillProgress":
        """Return the progress with this attempt counted in its grade, which it may pass."""
        grade = attempt.drill.grade
        old = self.grades[grade]
        recent = (*old.recent, attempt)[-_RECENT_ATTEMPTS:]
        timed_ms = old.timed_ms
        if attempt.timed and attempt.right:
            timed_ms = (*timed_ms, attempt.ms)[-_RECENT_ATTEMPTS:]
        score = GradeScore(old.tries + 1, old.right + attempt.right, recent, old.passed, timed_ms)
        progress = replace(self, answers=self.answers + 1, grades={**self.grades, grade: score})
        if score.passed or progress.answers_towards_pass(grade) < STREAK:
            return progress
        return replace(progress, grades={**self.grades, grade: replace(score, passed=True)})

    def _rescheduled(self, attempt: Attempt) -> "DrillProgress":
        """Return the progress with the drill's card updated.

        A miss resets the card, and a right answer moves it to the next of `REPEAT_DAYS`, or retires it after
        the last. An answer before the card's day moves nothing. After an undated answer, it is due at once.
        """
        drill = attempt.drill
        card = self.cards.get(attempt.drill)
        if drill.grade is Grade.RULES or (attempt.right and card is None):
            return self
        if attempt.right and card and attempt.day and not card.is_due(attempt.day):
            return self
        cards = dict(self.cards)
        cards.pop(drill, None)
        step = card.step + 1 if card and attempt.right else 0
        if step < len(REPEAT_DAYS):
            due = attempt.day.toordinal() + REPEAT_DAYS[step] if attempt.day else _ANY_DAY
            cards[drill] = RepeatCard(step, due)
        return self._with_cards(cards)

    def _with_cards(self, cards: dict[Drill, RepeatCard]) -> "DrillProgress":
        """Return the progress with these cards, without the oldest if there are too many."""
        while len(cards) > _MAX_CARDS:
            del cards[next(iter(cards))]
        return replace(self, cards=cards)
