"""The plan with the fewest clicks, played on its board."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult

from app.tui.board.lines import Overlay
from app.tui.board.view import BoardView
from app.tui.replay.bars import status_items, stepping_keys
from app.tui.replay.playback import FRAME_SECONDS, Playback
from app.tui.replay.stepping import Stepping
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar
from app.tui.widgets.key_items import key_items
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph
from app.wording.clicks import plan_headline
from app.wording.game import move_name
from core.efficiency.fewest import Plan
from core.game import settings_for
from core.layout import Layout
from core.records.record import Event, Record
from core.records.timeline import Timeline

_CLICK_MS = 400
_MOST_CLICKS = 10_000  # over an hour to watch; the whole plan of the largest board would take a gigabyte


def timeline_of(plan: Plan, layout: Layout) -> Timeline:
    events = tuple(Event(index * _CLICK_MS, move) for index, move in enumerate(plan.moves[:_MOST_CLICKS]))
    return Timeline(Record(settings=settings_for(layout), layout=layout, events=events))


class PlanScreen(Page):
    """Its moves get no verdicts: they know the mines, so most would be called guesses."""

    ACTIONS: ClassVar[Sequence[str]] = (*Page.ACTIONS, "watch", *Stepping.ACTIONS)
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {"close": "Back to the review"}

    def __init__(self, context: Context, plan: Plan, timeline: Timeline) -> None:
        super().__init__(context)
        self._plan, self.timeline, self.playback = plan, timeline, Playback(timeline)
        self.status_bar = Bar(context.look, id="status")
        self.board = BoardView(timeline.snapshot, context)
        self.stepping = Stepping(self.playback, self._arrive)
        self.parts = (self.stepping,)

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.key_bar)

    def on_mount(self) -> None:
        self._frames = self.set_interval(FRAME_SECONDS, self._next_frame)
        self.action_watch()

    def on_screen_suspend(self) -> None:
        if not self.is_active:
            self.playback.stop()

    def action_watch(self) -> None:
        self.playback.play_or_stop()
        self._frames.resume()
        self._arrive()

    def redraw(self) -> None:
        self.board.show(self.timeline.snapshot, Overlay(named=True))
        title = "Fewest clicks" if self._plan.exact else "Best plan found"
        self.status_bar.show(*status_items(self.playback, self.context.look.glyphs, title))
        self.panel.show_map(self.board.small_map)
        self.panel.show(*self._paragraphs())
        keys = stepping_keys(self.keymap, playing=self.playback.playing)
        self.key_bar.show(middle=[*keys, *key_items(self.keymap, "close", "help")])

    def _next_frame(self) -> None:
        if self.playback.playing:
            self.playback.advance()
        else:
            self._frames.pause()
        self._arrive()

    def _arrive(self) -> None:
        if (cell := self.stepping.cursor) and cell != self.board.cursor:
            self.board.place_cursor(cell)
        self.redraw()

    def _paragraphs(self) -> list[Paragraph]:
        seen, coming = self.timeline.snapshot, self.timeline.coming
        if coming is None and not seen.over:
            detail = [Span(f"Only the first {_MOST_CLICKS:,} are shown. sapper fewest lists them all.")]
        elif coming and not self.playback.playing:
            detail = [Span("Next: ", "muted"), Span(f"{move_name(coming.move, seen)}.")]
        else:
            detail = [Span("The plan knows where the mines are.", "muted")]
        return [] if self.low else [[Span(plan_headline(self._plan))], detail]
