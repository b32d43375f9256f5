"""The plan with the fewest clicks, played on its board."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult

from app.tui.board.renderer import Overlay
from app.tui.replay.bars import status_items, stepping_keys
from app.tui.replay.playback_page import PlaybackPage
from app.tui.theme.look import Span
from app.tui.widgets.bar import key_items
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Paragraph
from app.wording.clicks import plan_headline
from core.efficiency.fewest import ClickPlan
from core.game import settings_for
from core.layout import Layout
from core.records.record import Event, Record
from core.records.timeline import Timeline

_CLICK_MS = 400
_MAX_CLICKS = 10_000  # over an hour to watch; the whole plan of the largest board would take a gigabyte


def timeline_of(plan: ClickPlan, layout: Layout) -> Timeline:
    """Return the plan's first `_MAX_CLICKS` moves as a timeline, at an even pace."""
    events = tuple(Event(index * _CLICK_MS, move) for index, move in enumerate(plan.moves[:_MAX_CLICKS]))
    return Timeline(Record(settings=settings_for(layout), layout=layout, events=events))


class PlanScreen(PlaybackPage):
    """Plays a plan. Its moves get no verdicts: they know the mines, so most would be called guesses."""

    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {"close": "Back to the review"}

    def __init__(self, context: Context, plan: ClickPlan, timeline: Timeline) -> None:
        super().__init__(context, timeline)
        self._plan = plan

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.key_bar)

    def on_mount(self) -> None:
        self.action_watch()

    def redraw(self) -> None:
        self.board.show(self.timeline.snapshot, Overlay(named=True))
        title = "Fewest clicks" if self._plan.exact else "Best plan found"
        self.status_bar.show(*status_items(self.playback, self.context.look.glyphs, title))
        self.panel.show_map(self.board.minimap_lines)
        self.panel.show(*self._paragraphs())
        keys = stepping_keys(self.keymap, playing=self.playback.playing)
        self.key_bar.show(middle=[*keys, *key_items(self.keymap, "close", "help")])

    def _paragraphs(self) -> list[Paragraph]:
        snapshot = self.timeline.snapshot
        coming = self.timeline.next_change
        if coming is None and not snapshot.over:
            detail = [Span(f"Only the first {_MAX_CLICKS:,} are shown. sapper fewest lists them all.")]
        elif coming and not self.playback.playing:
            detail = self.next_move_in_words()
        else:
            detail = [Span("The plan knows where the mines are.", "muted")]
        if self.panel.in_low_window:
            return []
        return [[Span(plan_headline(self._plan))], detail]
