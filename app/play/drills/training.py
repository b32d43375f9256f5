"""One sitting at the drills: the round on show, the score, and the way from grade to grade."""

from typing import NamedTuple

from app.play.clock import Clock
from app.play.drills.coach import Coach
from app.play.drills.round import Round
from app.play.drills.sprint import Sprint
from core.coach.drills.drill import Grade
from core.coach.drills.progress import Attempt, DrillProgress, SprintScore
from core.coach.drills.schedule import Course, current_grade
from core.moves import Chord, Flag, Reveal


class Promotion(NamedTuple):
    passed: Grade
    coming: Grade | None  # None where the player, and not the coach, chooses the grade


class Training:
    def __init__(self, coach: Coach, clock: Clock) -> None:
        self.coach = coach
        self.course: Course = "coach"
        self.round: Round | None = None
        self.promotion: Promotion | None = None  # earned by the round on show
        self.score: list[bool] = []
        self.sprint: Sprint | None = None
        self._clock = clock
        self._shown_or_answered_at = clock()
        self._paused_at: float | None = None

    @property
    def progress(self) -> DrillProgress:
        return self.coach.log.progress

    @property
    def answered(self) -> bool:
        return self.round is not None and self.round.over

    @property
    def seconds_waited(self) -> float:
        """The time since the round was shown, or since it was answered, without pauses."""
        return self._now() - self._shown_or_answered_at

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def racing_the_clock(self) -> bool:
        """Whether the minute's clock is running at this moment."""
        return self.sprint is not None and self.round is not None and not (self.round.over or self.paused)

    @property
    def left_ms(self) -> int:
        """What is left of the minute."""
        if self.sprint is None or self.sprint.over:
            return 0
        waited_ms = round(1000 * self.seconds_waited) if self.round and not self.round.over else 0
        return max(self.sprint.left_ms - waited_ms, 0)

    def pause(self) -> None:
        self._paused_at = self._now()

    def resume(self) -> None:
        if self._paused_at is not None:
            self._shown_or_answered_at += self._clock() - self._paused_at
            self._paused_at = None

    def choose(self, course: Course) -> None:
        self.course = course
        self.want_sprint(self.sprint is not None)

    def want_sprint(self, wanted: bool) -> None:
        """Get a minute ready, or go back to drills at leisure. A minute that is left sets no score."""
        grade = self.course if isinstance(self.course, Grade) and self.course is not Grade.RULES else None
        self.sprint = Sprint(grade) if wanted else None

    def end_sprint_if_due(self) -> bool:
        """Return whether the minute has just ended. The drill that it cuts short is not counted."""
        sprint = self.sprint
        if sprint is None or not sprint.running or self.left_ms:
            return False
        sprint.over = True
        self.coach.log.add(SprintScore(sprint.grade, sprint.right))
        self.begin(None)
        return True

    def begin(self, coming: Round | None) -> None:
        """Show a round, or None while one is made. The coach takes over where own games have run out."""
        self.round, self.promotion, self._shown_or_answered_at = coming, None, self._now()
        if coming and self.sprint and not self.sprint.attempts:
            self.sprint.before = self.progress
        if coming and self.course == "own" and not (coming.drill.is_own or self.sprint):
            self.course = "coach"

    def answer(self, current: Round, move: Reveal | Flag | Chord) -> bool:
        """Return whether the move was an answer, and count it if so."""
        if answered := current.take_answer(move):
            self._finish(current)
        return answered

    def ask_for_hint(self, current: Round) -> None:
        current.ask_for_hint()
        if current.over:
            self._finish(current)

    def teaches(self, current: Round) -> bool:
        """Naming the pattern helps while it is new. Later, spotting it is the very thing to practise."""
        is_new = not (current.drill.is_own or current.again or self._has_passed(current.drill.grade))
        return is_new and self.sprint is None

    def _now(self) -> float:
        return self._clock() if self._paused_at is None else self._paused_at

    def _has_passed(self, grade: Grade) -> bool:
        return self.progress.grades[grade].passed

    def _finish(self, current: Round) -> None:
        grade = current.drill.grade
        had_passed = self._has_passed(grade)
        ms = max(round(1000 * self.seconds_waited), 0)  # a key may have come before its drill was shown
        attempt = Attempt(current.drill, current.earned, ms, timed=self.sprint is not None)
        self.coach.log.add(attempt)
        if self.sprint:
            self.sprint.attempts.append(attempt)
        self.score.append(current.earned)
        self._shown_or_answered_at = self._now()
        if self._has_passed(grade) and not had_passed:
            coming = current_grade(self.progress, has_won=self.coach.has_won)
            self.promotion = Promotion(grade, coming if self.course == "coach" else None)
            if self.course is Grade.RULES:
                self.course = "coach"
