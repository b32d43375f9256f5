"""The history's Report tab: what costs the player most, and the drills that help."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from app.jobs import Job
from app.play.past_reviews import review_batch
from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.report_loader import ReportLoader
from app.tui.history.tab import Tab
from app.tui.theme.look import Look, Role, Span
from app.tui.widgets.bar import BarItem, key_item, labelled_key
from app.tui.widgets.canvas import Canvas, wheel_direction
from app.wording.findings import SuggestedDrill, drill_name
from app.wording.report import Kind, ReportParagraph, progress_paragraphs, report_paragraphs
from app.wording.time_left import TimeLeft

_MAX_TEXT_WIDTH = 100
_WHEEL_LINES = 3
_ROLES: dict[Kind, Role] = {"heading": "strong", "text": "text", "aside": "muted", "drill": "key"}


class _Line(NamedTuple):
    text: str
    paragraph: ReportParagraph  # the one that it is a line of


class ReportView(Canvas):
    """The report as a text to scroll, in which one of the drills is selected.

    Textual's `VerticalScroll` cannot scroll before its next layout, which keys typed during a load need.
    """

    DEFAULT_CSS = "ReportView { height: 1fr; }"

    @dataclass
    class DrillClicked(Message):
        """A drill was clicked, and is now the selected one."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._paragraphs: Sequence[ReportParagraph] = ()
        self._drills: list[ReportParagraph] = []
        self._wrapped_lines: list[_Line] = []
        self._wrapped_for_width: int | None = None
        self._top_line = 0
        self._drill_index = 0

    @property
    def selected(self) -> ReportParagraph | None:
        """The paragraph of the selected drill, or None if the report offers no drill."""
        return self._drills[self._drill_index] if self._drills else None

    @property
    def page_size(self) -> int:
        """How many lines Page Down scrolls, which leaves one of the old lines in view."""
        return max(self.size.height - 1, 1)

    def show(self, paragraphs: Sequence[ReportParagraph]) -> None:
        """Replace the text, keeping the scroll position and the selection as far as they still exist."""
        self._paragraphs = paragraphs
        self._wrapped_for_width = None
        self._drills = [paragraph for paragraph in paragraphs if paragraph.kind == "drill"]
        self._drill_index = clamp(self._drill_index, 0, max(len(self._drills) - 1, 0))
        self._scroll_to_line(self._top_line)

    def go_to_start(self) -> None:
        """Scroll to the top, and select the first drill."""
        self._top_line = 0
        self._drill_index = 0
        self.refresh()

    def go_to_end(self) -> None:
        self._scroll_to_line(len(self._lines))

    def select_or_scroll(self, step: int) -> None:
        """Select the next (1) or previous (-1) drill if it is in view, or else scroll a line that way."""
        index = self._drill_index + step
        visible_lines = self._lines[self._top_line : self._top_line + self.size.height]
        visible_paragraphs = [line.paragraph for line in visible_lines]
        if 0 <= index < len(self._drills) and self._drills[index] in visible_paragraphs:
            self._drill_index = index
            self.refresh()
        else:
            self.scroll_lines(step)

    def scroll_lines(self, lines: int) -> None:
        """Scroll down, or up if `lines` is negative."""
        self._scroll_to_line(self._top_line + lines)

    def on_resize(self) -> None:
        self._scroll_to_line(self._top_line)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        direction = wheel_direction(event)
        if direction:
            self.scroll_lines(direction * _WHEEL_LINES)
            return
        line = self._line_at(y)
        drill = line.paragraph if line and line.paragraph.kind == "drill" else None
        if self.is_click(event, drill) and drill:
            self._drill_index = self._drills.index(drill)
            self.refresh()
            await self.post_now(self.DrillClicked())

    def draw_line(self, y: int) -> list[Segment]:
        line = self._line_at(y)
        if line is None:
            return []
        margin = (self.size.width - self._text_width) // 2
        words = line.text.lstrip()  # so that the indent is not highlighted
        indent = len(line.text) - len(words)
        role = "lit" if line.paragraph is self.selected else _ROLES[line.paragraph.kind]
        room_after = self.size.width - margin - len(line.text)
        return [
            self.segment(" " * (margin + indent)),
            self.segment(words, role),
            self.segment(self._scroll_arrow(y).rjust(room_after), "key"),
        ]

    def _scroll_to_line(self, top_line: int) -> None:
        """Put a line at the top, or get as near to that as the text's ends allow."""
        self._top_line = clamp(top_line, 0, max(len(self._lines) - self.size.height, 0))
        self.refresh()

    def _scroll_arrow(self, y: int) -> str:
        """Return an arrow for the top or bottom line if the text goes on that way, or else nothing."""
        if y == 0 and self._top_line > 0:
            return "▲"
        if y == self.size.height - 1 and self._line_at(y + 1):
            return "▼"
        return ""

    def _line_at(self, y: int) -> _Line | None:
        index = self._top_line + y
        return self._lines[index] if 0 <= index < len(self._lines) else None

    @property
    def _text_width(self) -> int:
        return min(self.size.width - 3, _MAX_TEXT_WIDTH)

    @property
    def _lines(self) -> list[_Line]:
        """The whole report, wrapped to the present width."""
        width = self._text_width
        if self._wrapped_for_width != width:
            self._wrapped_for_width = width
            self._wrapped_lines = [
                _Line(text, paragraph) for paragraph in self._paragraphs for text in paragraph.wrapped(width)
            ]
        return self._wrapped_lines


class _Data(NamedTuple):
    paragraphs: list[ReportParagraph]
    is_complete: bool  # no game is waiting for its review


class ReportTab(Tab[None, _Data]):
    """The report, or its findings so far while the games that it needs are reviewed, newest first."""

    NAME = "Report"

    def __init__(self, look: Look, history: History) -> None:
        self._history = history
        self._view = ReportView(look)
        self.widgets = (self._view,)
        self._is_complete = False
        self._time_left = TimeLeft()

    @property
    def query(self) -> None:
        return None

    @property
    def selected_drill(self) -> SuggestedDrill | None:
        return self._view.selected.drill if self._view.selected else None

    def load(self, game_filter: GameFilter, query: None) -> _Data:
        loader = ReportLoader(self._history, game_filter)
        report = loader.report()
        waiting = len(loader.pending())
        if waiting:
            progress = progress_paragraphs(report, waiting, len(loader.to_review), self._time_left)
            return _Data(list(progress), is_complete=False)
        text = report_paragraphs(report, loader.too_large, filtered=game_filter.is_narrowed)
        return _Data(list(text), is_complete=True)

    def review_more_games(self, game_filter: GameFilter, query: None, job: Job) -> bool:
        if self._is_complete:
            return False
        games = ReportLoader(self._history, game_filter).to_review
        return review_batch(self._history.reviews, games, job.check, with_figures=True)

    def show(self, data: _Data) -> None:
        self._is_complete = data.is_complete
        self._view.show(data.paragraphs)

    def reset_selection(self) -> None:
        self._view.go_to_start()

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        read_on = labelled_key("↑↓", "Scroll", "rows_down", 3)
        drill = self.selected_drill
        if drill is None:
            return [read_on]
        # The name is an item of its own, so that a narrow bar can leave it out.
        name = BarItem((Span(f"{drill_name(drill)} "),), "drills", rank=2)
        return [key_item(keymap, "drills", "Drill"), name, read_on]

    def action_next_row(self) -> None:
        self._view.select_or_scroll(1)

    def action_previous_row(self) -> None:
        self._view.select_or_scroll(-1)

    def action_rows_down(self) -> None:
        self._view.scroll_lines(self._view.page_size)

    def action_rows_up(self) -> None:
        self._view.scroll_lines(-self._view.page_size)

    def action_first_row(self) -> None:
        self._view.go_to_start()

    def action_last_row(self) -> None:
        self._view.go_to_end()
