"""The part of the replay screen that steps through the extra clicks, and opens the plan with the fewest."""

from bisect import bisect_left

from app.jobs import Latest
from app.store.plans import Plans
from app.tui.board.view import BoardView
from app.tui.replay.click_count import ClickCount
from app.tui.replay.commentary import place_beside
from app.tui.replay.plan import PlanScreen, timeline_of
from app.tui.replay.stepping import Stepping
from app.tui.replay.summary import SummaryDialog
from app.tui.theme.look import Span
from app.tui.widgets.page import Page
from app.tui.widgets.panel import Paragraph
from app.wording.clicks import NOT_COMPARABLE, about_extra_click, cell_of, clicks_headline
from app.wording.explanation import Explanation
from core.coach.clicks.extra import ExtraClick
from core.efficiency.fewest import Plan
from core.layout import Layout
from core.records.timeline import Timeline


class ClickCoach:
    """It explains an extra click only when asked to, so stepping through a game still shows the verdicts."""

    def __init__(self, page: Page, board: BoardView, stepping: Stepping, plans: Plans | None) -> None:
        self._page, self._board, self._stepping = page, board, stepping
        self._timeline = stepping.timeline
        self.count = ClickCount(page.context.jobs, self._timeline.record, plans, self._counted)
        self.explanation: Explanation | None = None
        self.awaits_plan = False  # the player has asked to watch it
        self._shown: ExtraClick | None = None
        self._loading = Latest(page.context.jobs)

    @property
    def extras(self) -> tuple[ExtraClick, ...]:
        return self.count.review.extra if self.count.review else ()

    def conclusion(self) -> Paragraph:
        """Return a line on the clicks of a win, with the keys that tell more."""
        review = self.count.review
        if review is None or not review.won:
            return []
        line = [Span(clicks_headline(review))]
        for action, does in ("next_extra_click", "shows\xa0where"), ("fewest", "plays\xa0the\xa0fewest"):
            if review.extra or action == "fewest":
                line += [Span(f"  {self._page.keymap.first(action)}\xa0", "key"), Span(does, "muted")]
        return line

    def put_away(self) -> None:
        """The player has moved on, from the click that was shown or from waiting for the plan."""
        self._shown = self.explanation = None
        self.awaits_plan = False
        self._loading.cancel()

    def stop(self) -> None:
        self.put_away()
        self.count.stop()

    def action_previous_extra_click(self) -> None:
        self._go_to_extra_click(backwards=True)

    def action_next_extra_click(self) -> None:
        self._go_to_extra_click(backwards=False)

    def action_fewest(self) -> None:
        self._stepping.go_to(self._timeline.place)
        self.awaits_plan = True
        self._open_plan_if_found()
        self.count.want_plan()

    def _go_to_extra_click(self, *, backwards: bool) -> None:
        review, timeline = self.count.review, self._timeline
        if review is None or review.layout is None:
            self._page.panel.notice(NOT_COMPARABLE if review else "The review is not ready yet.")
            return
        at_event = {extra.event: extra for extra in review.extra}
        last_made = timeline.changes[timeline.place - 1].event if timeline.place else -1
        here = self._shown.event if self._shown else last_made + backwards
        event = place_beside(list(at_event), here, backwards=backwards)
        if event is None:
            self._page.panel.notice("No click could have been saved with what was in view.", "good")
        else:
            self._show(at_event[event])

    def _show(self, extra: ExtraClick) -> None:
        self._stepping.go_to(bisect_left(self._timeline.changes, extra.event, key=lambda each: each.event))
        self._shown, self.explanation = extra, about_extra_click(extra, self._timeline.snapshot)
        if cell := cell_of(extra.move):
            self._board.place_cursor(cell)
        self._board.show_where(self.explanation)

    def _counted(self) -> None:
        if isinstance(dialog := self._page.app.screen, SummaryDialog):
            dialog.show_clicks(self.count.lines)
        self._open_plan_if_found()
        self._page.redraw()

    def _open_plan_if_found(self) -> None:
        review = self.count.review
        if not (self.awaits_plan and review):
            return
        if review.layout is None:
            self.awaits_plan = False
            self._page.panel.notice(NOT_COMPARABLE)
        elif review.plan:
            self._open_plan(review.plan, review.layout)

    def _open_plan(self, plan: Plan, layout: Layout) -> None:
        page = self._page

        def show(timeline: Timeline) -> None:
            self.awaits_plan = False
            page.redraw()
            if page.app.screen is page:
                page.app.push_screen(PlanScreen(page.context, plan, timeline))

        self._loading.start(lambda _: timeline_of(plan, layout), show)
