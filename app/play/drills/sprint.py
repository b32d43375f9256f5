"""A minute of drills against the clock."""

from statistics import median

from core.coach.drills.drill import Grade
from core.coach.drills.progress import Attempt, DrillProgress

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
