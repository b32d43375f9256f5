"""A replay's clicks against the fewest, as the job thread finds them."""

from collections.abc import Callable

from app.jobs import Job, Jobs, JobSlot
from app.store.plans import Plans
from app.wording.clicks import click_lines
from app.wording.figures import Zini, zini_of
from core.coach.clicks.review import ClickReview, review_clicks
from core.efficiency.fewest import ClickPlan
from core.errors import Watch
from core.records.record import Record

_LARGEST_SEARCHED_UNASKED = 600  # cells; the search of a larger board takes seconds


class ClickCount:
    """The causes come first, then ZiNi, and then the plan. It calls `changed` after each."""

    def __init__(self, jobs: Jobs, record: Record, plans: Plans, changed: Callable[[], None]) -> None:
        self.review: ClickReview | None = None
        self._zini: Zini | None = None
        self._jobs, self._record, self._plans, self._changed = jobs, record, plans, changed
        self._counting = JobSlot(jobs)
        self._plan_wanted = record.settings.grid.area <= _LARGEST_SEARCHED_UNASKED

    @property
    def lines(self) -> list[str]:
        return click_lines(self.review, self._zini) if self.review else ["Counting the clicks…"]

    def start(self) -> None:
        self._counting.start(lambda job: review_clicks(self._record, self._patient(job)), self._take_review)

    def stop(self) -> None:
        self._counting.cancel()

    def want_plan(self) -> None:
        if not self._plan_wanted:
            self._plan_wanted = True
            self._search()

    def _patient(self, job: Job) -> Watch:
        """Return a watch that lets a hint or a comment go ahead of this work."""

        def watch() -> None:
            self._jobs.run_pending()
            job.check()

        return watch

    def _take_review(self, review: ClickReview) -> None:
        self.review = review
        self._changed()
        if self._plan_wanted:
            self._search()

    def _search(self) -> None:
        review = self.review
        if review is None or (layout := review.layout) is None:
            return

        def take_zini(zini: Zini) -> None:
            self._zini = zini
            self._changed()
            self._counting.start(lambda job: self._plans.find(layout, self._patient(job)), take_plan)

        def take_plan(plan: ClickPlan) -> None:
            self.review = review.with_plan(plan)
            self._changed()

        self._counting.start(lambda job: zini_of(layout, self._patient(job)), take_zini)
