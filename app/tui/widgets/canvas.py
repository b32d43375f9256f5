"""The base of every widget on a page."""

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


class Canvas(Widget, inherit_css=False):
    """A widget that draws its own lines, with no border or padding, and gets mouse events from its page."""

    ALLOW_SELECT = False

    def __init__(self, look: Look, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.look = look
        self.auto_links = False
        self._pressed_on: object = None
        self._drawn: dict[int, Strip] = {}
        self._drawn_for = self.outer_size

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
        self._pressed_on = None

    def is_click(self, event: events.MouseEvent, target: object) -> bool:
        """Whether this event releases the left button on the target that it went down on.

        `point` calls this for each event, with whatever is under the pointer.
        """
        pressed_on = self._pressed_on
        if isinstance(event, events.MouseDown):
            self._pressed_on = target if event.button == 1 else None
        elif isinstance(event, events.MouseUp):
            self._pressed_on = None
            return bool(target) and target == pressed_on
        return False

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

    def refresh(self, *regions: Region, **options: Any) -> Self:
        self._drawn = {}
        return super().refresh(*regions, **options)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if self._drawn_for != self.outer_size:
            self._drawn, self._drawn_for = {}, self.outer_size
        if y not in self._drawn:
            segments = self._in_glyphs(self.draw_line(y))
            self._drawn[y] = Strip(segments).adjust_cell_length(self.outer_size.width, self.written("").style)
        return self._drawn[y]

    def _in_glyphs(self, segments: Iterable[Segment]) -> Iterable[Segment]:
        return to_ascii(segments) if self.look.glyphs.ascii else segments


class DirectCanvas(Canvas):
    """A canvas whose small changes go straight to the painter: the board, and the bars and panel around it.

    `refresh` would wait for Textual's next frame, and go through every widget near the change.
    No other widget of the page may cover a direct canvas.
    """

    def __init__(self, look: Look, *, id: str | None = None) -> None:
        super().__init__(look, id=id)
        self._unpainted: set[tuple[int, int, int]] = set()  # a line, and where a change starts and ends in it

    def draw_part(self, y: int, start: int, end: int) -> tuple[int, list[Segment]] | None:
        """Return an x and segments that cover this much of a line, if that is quicker than the whole."""
        return None

    def repaint(self, *regions: Region) -> None:
        """Paint only these regions, as soon as the input in hand is dealt with, unlike `refresh`."""
        if regions and not self._unpainted:
            get_running_loop().call_soon(self._paint)
        for region in regions:
            for y in region.line_range:
                self._drawn.pop(y, None)
                self._unpainted.add((y, *region.column_span))

    def repaint_scrolled(self, region: Region, by: Offset) -> None:
        """Repaint it all, given that most of what this region showed has only moved."""
        if isinstance(self.app, PaintedApp):
            self.app.painter.note_scroll(region.translate(self.region.offset), by)
        self.repaint(self.outer_size.region)

    def _paint(self) -> None:
        spans, self._unpainted = self._unpainted, set()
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
                    app.painter.draw(left + x, top + y, self._in_glyphs(segments))
            app.schedule_frame()


def wheel_turn(event: events.MouseEvent) -> int:
    """Return 1 for a turn of the wheel down, -1 for a turn up, and 0 for any other event."""
    if isinstance(event, events.MouseScrollDown):
        return 1
    return -1 if isinstance(event, events.MouseScrollUp) else 0
