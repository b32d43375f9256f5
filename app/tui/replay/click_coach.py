"""The part of the replay screen that steps through the extra clicks."""

from bisect import bisect_left
from collections.abc import Callable

from app.jobs import Job, Jobs, JobSlot
from app.store.plans import PlanCache
from app.tui.board.proof_stepper import key_tip
from app.tui.board.view import BoardView
from app.tui.replay.move_coach import NOT_READY
from app.tui.replay.playback import next_place
from app.tui.theme.look import Span
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel, Paragraph
from app.wording.clicks import NOT_COMPARABLE, about_extra_click, cell_of, click_lines, plain_click_lines
from app.wording.explanation import Explanation
from app.wording.figures import Zini, zini_of
from core.coach.clicks.extra import ExtraClick
from core.coach.clicks.review import ClickReview, review_clicks
from core.efficiency.fewest import ClickPlan
from core.errors import Watch
from core.records.record import Record
from core.records.timeline import Timeline

_MAX_AREA_SEARCHED_UNASKED = 600  # cells; the search of a larger board takes seconds


class ClickReviewLoader:
    """Finds the extra clicks, then ZiNi, then the plan, in the background. Calls `changed` after each.

    With `plain`, for a newcomer, it stops after the extra clicks.
    """

    def __init__(
        self, jobs: Jobs, record: Record, plans: PlanCache, changed: Callable[[], None], *, plain: bool
    ) -> None:
        self._plain = plain
        self.review: ClickReview | None = None
        self._zini: Zini | None = None
        self._jobs = jobs
        self._record = record
        self._plans = plans
        self._changed = changed
        self._job = JobSlot(jobs)
        self._plan_wanted = record.settings.grid.area <= _MAX_AREA_SEARCHED_UNASKED

    @property
    def lines(self) -> list[str]:
        """The summary's lines about clicks, as far as they are known."""
        if self.review is None:
            return ["Counting the clicks…"]
        if self._plain:
            return plain_click_lines(self.review)
        return click_lines(self.review, self._zini)

    def start(self) -> None:
        self._job.start(lambda job: review_clicks(self._record, self._yielding_watch(job)), self._on_reviewed)

    def stop(self) -> None:
        self._job.cancel()

    def request_plan(self) -> None:
        """Search for the plan even on a board that is too large for that to be done unasked."""
        if not self._plan_wanted:
            self._plan_wanted = True
            self._search()

    def _yielding_watch(self, job: Job) -> Watch:
        """Return a watch that lets a hint or a comment go ahead of this work."""

        def watch() -> None:
            self._jobs.run_pending()
            job.check()

        return watch

    def _on_reviewed(self, review: ClickReview) -> None:
        self.review = review
        self._changed()
        if self._plan_wanted:
            self._search()

    def _search(self) -> None:
        """Find ZiNi and then the plan, once the review has given a layout."""
        review = self.review
        if review is None or review.layout is None or self._plain:
            return
        layout = review.layout

        def on_zini_found(zini: Zini) -> None:
            self._zini = zini
            self._changed()
            self._job.start(lambda job: self._plans.find(layout, self._yielding_watch(job)), on_plan_found)

        def on_plan_found(plan: ClickPlan) -> None:
            self.review = review.with_plan(plan)
            self._changed()

        self._job.start(lambda job: zini_of(layout, self._yielding_watch(job)), on_zini_found)


class ClickCoach:
    """Steps through the extra clicks. One is explained only on request, so verdicts still show."""

    def __init__(
        self,
        context: Context,
        timeline: Timeline,
        board: BoardView,
        panel: Panel,
        plans: PlanCache,
        *,
        plain: bool,
        go_to: Callable[[int], None],
        changed: Callable[[], None],
    ) -> None:
        self._context = context
        self._timeline = timeline
        self._board = board
        self._panel = panel
        self._go_to = go_to
        self.loader = ClickReviewLoader(context.jobs, self._timeline.record, plans, changed, plain=plain)
        self.explanation: Explanation | None = None
        self._shown: ExtraClick | None = None

    @property
    def extras(self) -> tuple[ExtraClick, ...]:
        return self.loader.review.extra if self.loader.review else ()

    def conclusion(self) -> Paragraph:
        """Return a line on the clicks of a win, with the key that tells more."""
        review = self.loader.review
        if review is None or not review.won:
            return []
        line = [Span(self.loader.lines[0])]
        key_for = self._context.keymap.key_label
        if review.extra:
            line += key_tip(key_for("next_extra_click"), "shows where", "next_extra_click")
        return line

    def dismiss(self) -> None:
        """Hide the extra click that is shown."""
        self._shown = None
        self.explanation = None

    def stop(self) -> None:
        self.dismiss()
        self.loader.stop()

    def action_previous_extra_click(self) -> None:
        self._go_to_extra_click(backwards=True)

    def action_next_extra_click(self) -> None:
        self._go_to_extra_click(backwards=False)

    def _go_to_extra_click(self, *, backwards: bool) -> None:
        """Show the next or the previous extra click, or a notice that says why there is none."""
        review = self.loader.review
        timeline = self._timeline
        if review is None or review.layout is None:
            self._panel.notice(NOT_COMPARABLE if review else NOT_READY)
            return
        if not review.extra:
            self._panel.notice("You could not have saved a click without knowing the mines.", "good")
            return
        at_event = {extra.event: extra for extra in review.extra}
        if self._shown:
            current_event = self._shown.event
        else:  # the last move made lies behind, so going back may come to it
            last_made = timeline.changes[timeline.move_number - 1].event if timeline.move_number else -1
            current_event = last_made + 1 if backwards else last_made
        self._show(at_event[next_place(list(at_event), current_event, backwards=backwards)])

    def _show(self, extra: ExtraClick) -> None:
        self._go_to(bisect_left(self._timeline.changes, extra.event, key=lambda change: change.event))
        self._shown = extra
        self.explanation = about_extra_click(extra, self._timeline.snapshot)
        if cell := cell_of(extra.move):
            self._board.place_cursor(cell)
        self._board.scroll_to_explanation(self.explanation)
