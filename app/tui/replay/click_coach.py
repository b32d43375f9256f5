"""The part of the replay screen that steps through the extra clicks, and opens the plan with the fewest."""

from bisect import bisect_left
from collections.abc import Callable

from app.jobs import JobSlot
from app.store.plans import Plans
from app.tui.board.proof_walk import key_tip
from app.tui.board.view import BoardView
from app.tui.replay.click_count import ClickCount
from app.tui.replay.move_coach import NOT_READY
from app.tui.replay.plan import timeline_of
from app.tui.replay.playback import place_beside
from app.tui.theme.look import Span
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel, Paragraph
from app.wording.clicks import NOT_COMPARABLE, about_extra_click, cell_of, clicks_headline
from app.wording.explanation import Explanation
from core.coach.clicks.extra import ExtraClick
from core.efficiency.fewest import ClickPlan
from core.layout import Layout
from core.records.timeline import Timeline


class ClickCoach:
    """It explains an extra click only when asked to, so stepping through a game still shows the verdicts."""

    def __init__(
        self,
        context: Context,
        timeline: Timeline,
        board: BoardView,
        panel: Panel,
        plans: Plans,
        *,
        go_to: Callable[[int], None],
        play_plan: Callable[[ClickPlan, Timeline], None],
        changed: Callable[[], None],
    ) -> None:
        self._context = context
        self._timeline = timeline
        self._board = board
        self._panel = panel
        self._go_to = go_to
        self._play_plan = play_plan
        self._changed = changed
        self.count = ClickCount(context.jobs, self._timeline.record, plans, self._counted)
        self.explanation: Explanation | None = None
        self.awaits_plan = False  # the player has asked to watch it
        self._shown: ExtraClick | None = None
        self._loading = JobSlot(context.jobs)

    @property
    def extras(self) -> tuple[ExtraClick, ...]:
        return self.count.review.extra if self.count.review else ()

    def conclusion(self) -> Paragraph:
        """Return a line on the clicks of a win, with the keys that tell more."""
        review = self.count.review
        if review is None or not review.won:
            return []
        line, key = [Span(clicks_headline(review))], self._context.keymap.first
        if review.extra:
            line += key_tip(key("next_extra_click"), "shows where", "next_extra_click")
        return line + key_tip(key("fewest"), "plays the fewest", "fewest")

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
        self._go_to(self._timeline.move_number)
        self.awaits_plan = True
        self._open_plan_if_found()
        self.count.want_plan()

    def _go_to_extra_click(self, *, backwards: bool) -> None:
        review, timeline = self.count.review, self._timeline
        if review is None or review.layout is None:
            self._panel.notice(NOT_COMPARABLE if review else NOT_READY)
            return
        if not review.extra:
            self._panel.notice("No click could have been saved with what was in view.", "good")
            return
        at_event = {extra.event: extra for extra in review.extra}
        if self._shown:
            here = self._shown.event
        else:  # the last move made lies behind, so going back may come to it
            last_made = timeline.changes[timeline.move_number - 1].event if timeline.move_number else -1
            here = last_made + 1 if backwards else last_made
        self._show(at_event[place_beside(list(at_event), here, backwards=backwards)])

    def _show(self, extra: ExtraClick) -> None:
        self._go_to(bisect_left(self._timeline.changes, extra.event, key=lambda each: each.event))
        self._shown, self.explanation = extra, about_extra_click(extra, self._timeline.snapshot)
        if cell := cell_of(extra.move):
            self._board.place_cursor(cell)
        self._board.show_where(self.explanation)

    def _counted(self) -> None:
        self._open_plan_if_found()
        self._changed()

    def _open_plan_if_found(self) -> None:
        review = self.count.review
        if not (self.awaits_plan and review):
            return
        if review.layout is None:
            self.awaits_plan = False
            self._panel.notice(NOT_COMPARABLE)
        elif review.plan:
            self._open_plan(review.plan, review.layout)

    def _open_plan(self, plan: ClickPlan, layout: Layout) -> None:
        def show(timeline: Timeline) -> None:
            self.awaits_plan = False
            self._play_plan(plan, timeline)

        self._loading.start(lambda _: timeline_of(plan, layout), show)
