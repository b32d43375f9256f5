"""A session of drills, at leisure or against the clock."""

from datetime import timedelta
from statistics import median

from app.play import calendar
from app.play.drills.picker import DrillPicker
from app.play.drills.round import DrillRound
from app.play.session import Clock
from app.wording.drills import NO_MORE_OF_YOUR_OWN, come_back, practice_done
from app.wording.examples import ExampleStep, worked_example
from core.coach.drills.drill import Grade
from core.coach.drills.progress import Attempt, DrillProgress, ExampleSeen, SprintScore
from core.coach.drills.schedule import Course
from core.moves import Click

LENGTH_MS = 60_000
PENALTY_MS = 5_000  # for a miss, so that guessing quickly does not pay


class Sprint:
    """The score of one minute of drills against the clock. A `grade` of None mixes the patterns.

    The clock runs only while a drill waits for its answer.
    """

    def __init__(self, grade: Grade | None) -> None:
        self.grade = grade
        self.before = DrillProgress()  # as it stood when the first drill was shown
        self.attempts: list[Attempt] = []
        self.started = False
        self.over = False

    @property
    def running(self) -> bool:
        return self.started and not self.over

    @property
    def right(self) -> int:
        """How many answers were right."""
        return sum(attempt.right for attempt in self.attempts)

    @property
    def left_ms(self) -> int:
        """The time that was left after the last answer."""
        misses = len(self.attempts) - self.right
        used_ms = sum(attempt.ms for attempt in self.attempts) + misses * PENALTY_MS
        return max(LENGTH_MS - used_ms, 0)

    @property
    def paces_ms(self) -> dict[Grade, float]:
        """The median time of the right answers, for each pattern that had any."""
        times = {
            grade: [each.ms for each in self.attempts if each.right and each.drill.grade is grade]
            for grade in Grade
        }
        return {grade: median(ms) for grade, ms in times.items() if ms}


class ExampleWalk:
    """A chapter's worked example, and the step of it that is on show."""

    def __init__(self, chapter: Grade) -> None:
        self.chapter = chapter
        self.steps = worked_example(chapter)
        self.index = 0

    @property
    def step(self) -> ExampleStep:
        return self.steps[self.index]

    @property
    def is_at_end(self) -> bool:
        return self.index == len(self.steps) - 1


class TrainingSession:
    """One sitting at the drills: the current round, any example before it, the score and the clock."""

    def __init__(
        self, picker: DrillPicker, clock: Clock, course: Course, *, timed: bool, with_example: bool
    ) -> None:
        """A chapter's example comes before its first drill ever and, `with_example`, at once."""
        self.picker = picker
        self.course = course
        self.round: DrillRound | None = None
        self.example: ExampleWalk | None = None  # it hides the round until it ends
        self.passed: Grade | None = None  # by the round on show
        self.has_run_out = False  # the course has no more drills today
        self.score: list[bool] = []  # for each round so far, whether it was right without a hint
        self.sprint: Sprint | None = None
        self._clock = clock
        self._waiting_since = clock()
        self._paused_at: float | None = None
        self.set_timed(timed)
        if with_example and isinstance(course, Grade):
            self.example = ExampleWalk(course)

    @property
    def progress(self) -> DrillProgress:
        return self.picker.log.progress

    @property
    def answered(self) -> bool:
        return self.round is not None and self.round.over

    @property
    def has_finished_chapter(self) -> bool:
        """Whether the answer on show ends the sitting, as it has passed the chosen chapter or the rules."""
        return self.sprint is None and self.passed is not None and self.passed in (self.course, Grade.RULES)

    @property
    def seconds_waited(self) -> float:
        """The time since the round was shown, or since it was answered, without pauses."""
        return self._now() - self._waiting_since

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def is_sprint_clock_running(self) -> bool:
        """Whether a sprint's clock is running at this moment."""
        return self.sprint is not None and self.round is not None and not (self.round.over or self.paused)

    @property
    def left_ms(self) -> int:
        """The time left in the sprint, or 0 if there is none."""
        if self.sprint is None or self.sprint.over:
            return 0
        left_ms = self.sprint.left_ms
        if self.round and not self.round.over:
            left_ms -= round(1000 * self.seconds_waited)
        return max(left_ms, 0)

    def pause(self) -> None:
        self._paused_at = self._now()

    def resume(self) -> None:
        if self._paused_at is not None:
            self._waiting_since += self._clock() - self._paused_at
            self._paused_at = None

    def set_timed(self, wanted: bool) -> None:
        """Set up a new sprint, or go back to untimed drills. An abandoned sprint sets no score."""
        grade = self.course if isinstance(self.course, Grade) and self.course is not Grade.RULES else None
        self.sprint = Sprint(grade) if wanted else None
        self.example = None

    def end_sprint_if_due(self) -> bool:
        """End a sprint whose time is up, and return whether it did. The drill cut short is not counted."""
        sprint = self.sprint
        if sprint is None or not sprint.running or self.left_ms:
            return False
        sprint.over = True
        self.picker.log.add(SprintScore(sprint.grade, sprint.right))
        self.begin(None)
        return True

    def begin(self, coming: DrillRound | None) -> None:
        """Show a round, or None while one is made. A chapter's example comes before its first drill."""
        self.round = coming
        self.passed = None
        self.has_run_out = False
        self._waiting_since = self._now()
        if coming and self.sprint and not self.sprint.attempts:
            self.sprint.before = self.progress
        if coming and not (self.sprint or self.example):
            grade = coming.drill.grade
            is_taught = self.course is grade or not (coming.drill.is_own or coming.is_repeat)
            if is_taught and not self.progress.has_begun(grade):
                self.example = ExampleWalk(grade)

    def step_example(self, by: int) -> None:
        """Go forward or back in the example. Going past its last step ends it."""
        if self.example and self.example.is_at_end and by > 0:
            self.end_example()
        elif self.example:
            self.example.index = max(self.example.index + by, 0)

    def end_example(self) -> None:
        """Note that the example has been seen, and start the clock of the drill that follows it."""
        if self.example:
            self.picker.log.add(ExampleSeen(self.example.chapter))
            self.example = None
            self._waiting_since = self._now()

    def answer(self, current: DrillRound, move: Click) -> bool:
        """Return whether the move was an answer, and score it if so."""
        answered = current.submit_answer(move)
        if answered:
            self._score_round(current)
        return answered

    def ask_for_hint(self, current: DrillRound) -> None:
        current.ask_for_hint()
        if current.over:
            self._score_round(current)

    def closing_words(self) -> list[str]:
        """Return what is said when today's practice, or the player's own mistakes, have run out."""
        if self.course == "own":
            return [NO_MORE_OF_YOUR_OWN]
        today = calendar.today()
        reviews = self.progress.reviews_on(today + timedelta(days=1))
        return [practice_done(self.progress.practice_on(today)), come_back(reviews)]

    def names_the_pattern(self, current: DrillRound) -> bool:
        """Return whether to name the round's pattern. That helps only until spotting it is the exercise."""
        is_new = not (current.drill.is_own or current.is_repeat or self._has_passed(current.drill.grade))
        return is_new and self.sprint is None

    def _now(self) -> float:
        return self._clock() if self._paused_at is None else self._paused_at

    def _has_passed(self, grade: Grade) -> bool:
        return self.progress.grades[grade].passed

    def _score_round(self, current: DrillRound) -> None:
        """Log the round's result, and note whether it passes the grade."""
        grade = current.drill.grade
        had_passed = self._has_passed(grade)
        ms = max(round(1000 * self.seconds_waited), 0)  # a key may have come before its drill was shown
        timed = self.sprint is not None
        daily = self.course == "coach" and not timed and grade is not Grade.RULES
        attempt = Attempt(current.drill, current.is_right_unaided, ms, timed, calendar.today(), daily)
        self.picker.log.add(attempt)
        if self.sprint:
            self.sprint.attempts.append(attempt)
        self.score.append(current.is_right_unaided)
        self._waiting_since = self._now()
        if self._has_passed(grade) and not had_passed:
            self.passed = grade
