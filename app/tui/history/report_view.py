"""The report as a text to scroll, in which one of the drills is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from app.tui.theme.look import Look, Role
from app.tui.widgets.canvas import Canvas, wheel_direction
from app.wording.report import Kind, Paragraph

_READING_WIDTH = 100
_WHEEL_LINES = 3
_ROLES: dict[Kind, Role] = {"heading": "strong", "text": "text", "aside": "muted", "drill": "key"}


class _Line(NamedTuple):
    text: str
    paragraph: Paragraph


class ReportView(Canvas):
    DEFAULT_CSS = "ReportView { height: 1fr; }"

    @dataclass
    class DrillClicked(Message):
        """The player has clicked a drill, which is now the chosen one."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._paragraphs: Sequence[Paragraph] = ()
        self._drills: list[Paragraph] = []
        self._wrapped: tuple[int, list[_Line]] | None = None  # with the width that they are for
        self._top = self._choice = 0

    @property
    def chosen(self) -> Paragraph | None:
        return self._drills[self._choice] if self._drills else None

    @property
    def page_size(self) -> int:
        return max(self.size.height - 1, 1)

    def show(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs, self._wrapped = paragraphs, None
        self._drills = [each for each in paragraphs if each.kind == "drill"]
        self._choice = clamp(self._choice, 0, max(len(self._drills) - 1, 0))
        self.roll(0)

    def to_start(self) -> None:
        self._top = self._choice = 0
        self.refresh()

    def to_end(self) -> None:
        self.roll(len(self._lines))

    def move(self, by: int) -> None:
        """Choose the next drill that way if it is in view. Otherwise scroll, so that no line is skipped."""
        choice = self._choice + by
        shown = [line.paragraph for line in self._lines[self._top : self._top + self.size.height]]
        if 0 <= choice < len(self._drills) and self._drills[choice] in shown:
            self._choice = choice
            self.refresh()
        else:
            self.roll(by)

    def roll(self, by: int) -> None:
        self._top = clamp(self._top + by, 0, max(len(self._lines) - self.size.height, 0))
        self.refresh()

    def on_resize(self) -> None:
        self.roll(0)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        line = self._line_at(y)
        drill = line.paragraph if line and line.paragraph.kind == "drill" else None
        if turn := wheel_direction(event):
            self.roll(_WHEEL_LINES * turn)
        elif self.is_click(event, drill) and drill:
            self._choice = self._drills.index(drill)
            self.refresh()
            await self.post_now(self.DrillClicked())

    def draw_line(self, y: int) -> list[Segment]:
        line = self._line_at(y)
        if line is None:
            return []
        words, margin = line.text.lstrip(), (self.size.width - self._width) // 2
        role = "lit" if line.paragraph is self.chosen else _ROLES[line.paragraph.kind]
        return [
            self.segment(" " * (margin + len(line.text) - len(words))),
            self.segment(words, role),
            self.segment(self._arrow(y).rjust(self.size.width - margin - len(line.text)), "key"),
        ]

    def _arrow(self, y: int) -> str:
        """An arrow at an end says that the text goes on that way."""
        if y == 0 and self._top:
            return "▲"
        return "▼" if y == self.size.height - 1 and self._line_at(y + 1) else ""

    def _line_at(self, y: int) -> _Line | None:
        return self._lines[self._top + y] if 0 <= self._top + y < len(self._lines) else None

    @property
    def _width(self) -> int:
        return min(self.size.width - 3, _READING_WIDTH)

    @property
    def _lines(self) -> list[_Line]:
        if self._wrapped is None or self._wrapped[0] != self._width:
            lines = [_Line(text, each) for each in self._paragraphs for text in each.wrapped(self._width)]
            self._wrapped = self._width, lines
        return self._wrapped[1]
