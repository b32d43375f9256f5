"""The base classes of the widgets on a page."""

from asyncio import get_running_loop
from collections.abc import Iterable
from typing import Any, Self

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from app.store.config.preferences import Preferences
from app.tui.compat.input_order import deliver_now
from app.tui.compat.painting import PaintedApp
from app.tui.theme.glyphs import to_ascii
from app.tui.theme.look import Look, Role

_LEFT_BUTTON = 1


class Canvas(Widget, inherit_css=False):
    """A widget that draws its own lines, with no border or padding, and gets mouse events from its page.

    A subclass implements `draw_line`, whose results are cached until the next refresh or resize.
    """

    ALLOW_SELECT = False

    def __init__(self, look: Look, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.look = look
        self.auto_links = False
        self._pressed_target: object = None
        self._line_cache: dict[int, Strip] = {}
        self._cached_for_size = self.outer_size

    @property
    def background_colour(self) -> str:
        """The colour behind this widget's text."""
        return self.look.palette.page

    @property
    def dragging(self) -> bool:
        """Whether this widget keeps getting mouse events while the pointer is outside it."""
        return False

    def draw_line(self, y: int) -> list[Segment]:
        """Return one line, which is then cut or padded to the widget's width."""
        raise NotImplementedError

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        """Handle a mouse event. `x` and `y` count from this widget's top left corner."""

    def pointer_left(self) -> None:
        """Forget any press, because the pointer has left the widget or the window has lost the focus."""
        self._pressed_target = None

    def is_click(self, event: events.MouseEvent, target: object) -> bool:
        """Return whether this event releases the left button on the target that it was pressed on.

        Call this for every mouse event, with whatever is under the pointer, as it also records the presses.
        """
        pressed_target = self._pressed_target
        if isinstance(event, events.MouseDown):
            self._pressed_target = target if event.button == _LEFT_BUTTON else None
        elif isinstance(event, events.MouseUp):
            self._pressed_target = None
            return bool(target) and target == pressed_target
        return False

    def window_resized(self) -> None:
        """React to a new size of the whole window, whether or not this widget's size has changed."""

    async def post_now(self, message: Message) -> None:
        """Have the screen handle a message at once, ahead of any input that is waiting."""
        await deliver_now(self.screen, message)

    def restyle(self, look: Look, preferences: Preferences) -> None:
        """Redraw with a new look or new preferences."""
        self.look = look
        self.refresh()

    def segment(self, text: str, role: Role = "text") -> Segment:
        """Return the text in the style that its role has on this widget's background."""
        return Segment(text, self.look.role_style(role, self.background_colour))

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._line_cache = {}
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if self._cached_for_size != self.outer_size:
            self._line_cache = {}
            self._cached_for_size = self.outer_size
        if y not in self._line_cache:
            strip = Strip(self._to_ascii_if_needed(self.draw_line(y)))
            padding_style = self.segment("").style
            self._line_cache[y] = strip.adjust_cell_length(self.outer_size.width, padding_style)
        return self._line_cache[y]

    def _to_ascii_if_needed(self, segments: Iterable[Segment]) -> Iterable[Segment]:
        return to_ascii(segments) if self.look.glyphs.ascii else segments


class DirectCanvas(Canvas):
    """A canvas whose small changes go straight to the painter: the board, and the bars and panel around it.

    `refresh` would wait for Textual's next frame, and go through every widget near the change.
    No other widget of the page may cover a direct canvas.
    """

    def __init__(self, look: Look, *, id: str | None = None) -> None:
        super().__init__(look, id=id)
        self._dirty_spans: set[tuple[int, int, int]] = set()  # y, first x, and the x after the last

    def draw_part(self, y: int, start: int, end: int) -> tuple[int, list[Segment]] | None:
        """Return an x and segments that cover `start` to `end` of a line, or None to draw the whole line."""
        return None

    def repaint(self, *regions: Region) -> None:
        """Paint these regions as soon as the current input has been handled."""
        if regions and not self._dirty_spans:
            get_running_loop().call_soon(self._paint_dirty_spans)
        for region in regions:
            for y in region.line_range:
                self._line_cache.pop(y, None)
                self._dirty_spans.add((y, region.x, region.right))

    def repaint_scrolled(self, region: Region, by: Offset) -> None:
        """Repaint the whole widget, and tell the painter that the contents of `region` have only moved."""
        if isinstance(self.app, PaintedApp):
            self.app.painter.note_scroll(region.translate(self.region.offset), by)
        self.repaint(self.outer_size.region)

    def _paint_dirty_spans(self) -> None:
        spans = self._dirty_spans
        self._dirty_spans = set()
        if not self.is_attached:
            return
        app = self.app
        if not (isinstance(app, PaintedApp) and app.can_paint_directly(self.screen)):
            self.refresh()
        elif not app.is_headless:
            left, top, _, height = self.region
            for y, start, end in spans:
                if 0 <= y < height:
                    x, segments = self.draw_part(y, start, end) or (0, self.render_line(y))
                    app.painter.draw(left + x, top + y, self._to_ascii_if_needed(segments))
            app.schedule_frame()


def wheel_direction(event: events.MouseEvent) -> int:
    """Return 1 for a turn of the wheel down, -1 for a turn up, and 0 for any other event."""
    if isinstance(event, events.MouseScrollDown):
        return 1
    if isinstance(event, events.MouseScrollUp):
        return -1
    return 0
