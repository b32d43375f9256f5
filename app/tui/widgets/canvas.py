"""The base of every widget on a page."""

from asyncio import get_running_loop
from collections.abc import Iterator
from typing import Any, Self

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from app.store.config.preferences import Preferences
from app.tui.compat.input_order import deliver_now
from app.tui.compat.painting import paint_directly
from app.tui.theme.glyphs import in_ascii
from app.tui.theme.look import Look, Role


class Canvas(Widget):
    """A widget that draws its own lines, with no border or padding, and that nothing of its page covers.

    So a small change can go straight to the terminal. Textual would wait for its next frame,
    go through every widget near the change, and send each changed line from its left end.
    """

    ALLOW_SELECT = False

    def __init__(self, look: Look, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.look = look
        self.auto_links = False
        self._drawn: dict[int, Strip] = {}
        self._drawn_for = self.outer_size
        self._unpainted: dict[int, tuple[int, int]] = {}  # for each line, the span that has changed

    @property
    def ground(self) -> str:
        return self.look.palette.page

    @property
    def dragging(self) -> bool:
        """Whether this widget keeps the pointer's events while the pointer is outside it."""
        return False

    def draw_line(self, y: int) -> list[Segment]:
        """Return one line, which is then cut or padded to the widget's width."""
        raise NotImplementedError

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        """Take a mouse event. `x` and `y` count from this widget's corner."""

    def pointer_left(self) -> None:
        """The pointer has gone elsewhere, or the window has lost the focus."""

    def window_resized(self) -> None:
        """The whole window has changed its size, whether or not this widget has."""

    async def announce(self, message: Message) -> None:
        """Tell the screen what has happened, before any later input reaches it."""
        await deliver_now(self.screen, message)

    def restyle(self, look: Look, preferences: Preferences) -> None:
        """The preferences have changed, and with them perhaps the look."""
        self.look = look
        self.refresh()

    def written(self, text: str, role: Role = "text") -> Segment:
        return Segment(text, self.look.role_style(role, self.ground))

    def repaint(self, *regions: Region) -> None:
        """Unlike `refresh`, it paints as soon as the input in hand is dealt with, and only these regions."""
        was_clean = not self._unpainted
        for region in regions:
            for y in region.line_range:
                self._drawn.pop(y, None)
                low, high = self._unpainted.get(y, region.column_span)
                self._unpainted[y] = min(low, region.x), max(high, region.right)
        if was_clean and self._unpainted:
            get_running_loop().call_soon(self._paint)

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._drawn = {}
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if self._drawn_for != self.outer_size:
            self._drawn, self._drawn_for = {}, self.outer_size
        if y not in self._drawn:
            segments = self.draw_line(y) if self.look.glyphs.blocks else in_ascii(self.draw_line(y))
            self._drawn[y] = Strip(segments).adjust_cell_length(self.outer_size.width, self.written("").style)
        return self._drawn[y]

    def _paint(self) -> None:
        spans, self._unpainted = self._unpainted, {}
        if self.is_attached and not paint_directly(self, self._pieces(spans)):
            self.refresh()

    def _pieces(self, spans: dict[int, tuple[int, int]]) -> Iterator[tuple[Offset, Strip]]:
        left, top, width, height = self.region.intersection(self.screen.region)
        for y, (low, high) in spans.items():
            if 0 <= y < height and low < width:
                start = max(low, 0)
                yield Offset(left + start, top + y), self.render_line(y).crop(start, min(high, width))
