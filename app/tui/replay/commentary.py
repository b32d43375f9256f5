"""The review of a replay, and the comment on the move in view. Both come from the job thread."""

from collections.abc import Callable

from app.jobs import Job, Jobs, Latest
from app.wording.explanation import Explanation
from app.wording.game import Figures, figures
from app.wording.review import comment
from core.coach.judgement import Judgement
from core.coach.review import Review, review
from core.metrics import measure
from core.records.timeline import Timeline


class Commentary:
    """A part of the replay screen. It calls `reviewed` once, and `commented` for each comment."""

    def __init__(
        self, jobs: Jobs, timeline: Timeline, reviewed: Callable[[], None], commented: Callable[[], None]
    ) -> None:
        self.review: Review | None = None
        self.figures: Figures | None = None
        self.judgements: dict[int, Judgement] = {}  # by the place in the timeline before each move
        self.comment: Explanation | None = None
        self._timeline, self._reviewed, self._commented = timeline, reviewed, commented
        self._reviewing, self._commenting = Latest(jobs), Latest(jobs)

    @property
    def progress(self) -> float:
        return self._reviewing.progress

    def start(self) -> None:
        record = self._timeline.record

        def work(job: Job) -> tuple[Review, Figures | None]:
            end = record.play()
            shown = figures(measure(end.layout, end.snapshot)) if end.layout else None
            return review(record, watch=job.watch), shown

        self._reviewing.start(work, self._take_review)

    def stop(self) -> None:
        self._reviewing.cancel()
        self.drop_comment()

    def drop_comment(self) -> None:
        self._commenting.cancel()
        self.comment = None

    def comment_on_coming_move(self) -> None:
        before = self._timeline.snapshot
        if judgement := self.judgements.get(self._timeline.place):
            self._commenting.start(
                lambda job: comment(judgement, before, budget=job.budget()), self._take_comment
            )

    def mistake_beside(self, place: int, *, backwards: bool) -> int | None:
        """Return the place of the next mistake, going round at the end, or None if there is none."""
        mistakes = [at for at, judgement in self.judgements.items() if judgement.is_mistake]
        if not mistakes:
            return None
        if backwards:
            return max((at for at in mistakes if at < place), default=mistakes[-1])
        return min((at for at in mistakes if at > place), default=mistakes[0])

    def _take_review(self, result: tuple[Review, Figures | None]) -> None:
        self.review, self.figures = result
        places = {change.event: place for place, change in enumerate(self._timeline.changes)}
        self.judgements = {places[judgement.event]: judgement for judgement in self.review.moves}
        self._reviewed()

    def _take_comment(self, explanation: Explanation) -> None:
        self.comment = explanation
        self._commented()
