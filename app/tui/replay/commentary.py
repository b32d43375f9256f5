"""The review of a replay, and the comment on the move in view. Both come from the job thread."""

from collections.abc import Callable

from app.jobs import Job, Jobs, JobSlot
from app.wording.explanation import Explanation
from app.wording.game import ResultFigures, figures
from app.wording.review import comment
from core.coach.judgement import Judgement
from core.coach.review import Review, review
from core.coach.timing.causes import Timing
from core.coach.timing.pace import Pace
from core.coach.timing.spent import time_spent
from core.metrics import measure
from core.records.timeline import Timeline


class Commentary:
    """It calls `reviewed` once, and `commented` for each comment."""

    def __init__(
        self, jobs: Jobs, timeline: Timeline, reviewed: Callable[[], None], commented: Callable[[], None]
    ) -> None:
        self.review: Review | None = None
        self.figures: ResultFigures | None = None
        self.timing: Timing | None = None
        self.pace: Pace | None = None
        self.judgements: dict[int, Judgement] = {}  # by the place in the timeline before each move
        self.comment: Explanation | None = None
        self._timeline, self._reviewed, self._commented = timeline, reviewed, commented
        self._pacing, self._reviewing, self._commenting = JobSlot(jobs), JobSlot(jobs), JobSlot(jobs)

    @property
    def progress(self) -> float:
        return self._reviewing.progress

    def start(self) -> None:
        record = self._timeline.record

        def work(job: Job) -> tuple[Review, ResultFigures | None, Timing]:
            end = record.play()
            shown = figures(measure(end.layout, end.snapshot)) if end.layout else None
            done = review(record, watch=job.watch)
            return done, shown, time_spent(record, done.moves, job.budget())

        self._pacing.start(lambda job: Pace(record, job.budget()), self._take_pace)
        self._reviewing.start(work, self._take_review)

    def stop(self) -> None:
        self._pacing.cancel()
        self._reviewing.cancel()
        self.drop_comment()

    def drop_comment(self) -> None:
        self._commenting.cancel()
        self.comment = None

    def comment_on_coming_move(self, most: int) -> None:
        """A proof that needs more than `most` characters is left to its steps."""
        before = self._timeline.snapshot
        if judgement := self.judgements.get(self._timeline.move_number):
            self._commenting.start(
                lambda job: comment(judgement, before, budget=job.budget(), most=most), self._take_comment
            )

    def _take_pace(self, pace: Pace) -> None:
        self.pace = pace

    def _take_review(self, result: tuple[Review, ResultFigures | None, Timing]) -> None:
        self.review, self.figures, self.timing = result
        places = {change.event: place for place, change in enumerate(self._timeline.changes)}
        self.judgements = {places[judgement.event]: judgement for judgement in self.review.moves}
        self._reviewed()

    def _take_comment(self, explanation: Explanation) -> None:
        self.comment = explanation
        self._commented()
