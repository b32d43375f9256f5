"""One sitting at the drills: the round on show, the score, and the way from grade to grade."""

from typing import NamedTuple

from app.play.clock import Clock
from app.play.drills.coach import Coach
from app.play.drills.round import Round
from core.coach.drills.drill import Grade
from core.coach.drills.progress import Attempt, Progress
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
        self._clock = clock
        self._shown_or_answered_at = clock()

    @property
    def progress(self) -> Progress:
        return self.coach.log.progress

    @property
    def answered(self) -> bool:
        return self.round is not None and self.round.over

    @property
    def seconds_waited(self) -> float:
        """The time since the round was shown, or since it was answered."""
        return self._clock() - self._shown_or_answered_at

    def choose(self, course: Course) -> None:
        self.course = course

    def begin(self, coming: Round | None) -> None:
        """Show a round, or None while one is made. The coach takes over where own games have run out."""
        self.round, self.promotion, self._shown_or_answered_at = coming, None, self._clock()
        if coming and self.course == "own" and not coming.drill.is_own:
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
        return not (current.drill.is_own or current.again or self._has_passed(current.drill.grade))

    def _has_passed(self, grade: Grade) -> bool:
        return self.progress.grades[grade].passed

    def _finish(self, current: Round) -> None:
        grade = current.drill.grade
        had_passed = self._has_passed(grade)
        self.coach.log.add(Attempt(current.drill, current.earned, round(1000 * self.seconds_waited)))
        self.score.append(current.earned)
        self._shown_or_answered_at = self._clock()
        if self._has_passed(grade) and not had_passed:
            coming = current_grade(self.progress, has_won=self.coach.has_won)
            self.promotion = Promotion(grade, coming if self.course == "coach" else None)
            if self.course is Grade.RULES:
                self.course = "coach"
