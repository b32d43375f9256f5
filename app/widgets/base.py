"""What Sapper's own widgets share."""

from asyncio import get_running_loop
from typing import TYPE_CHECKING, Any, Self, cast

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from app.looks.glyphs import in_ascii
from app.looks.look import Look, Role

if TYPE_CHECKING:
    from app.application import SapperApp


class Themed(Widget):
    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False

    @property
    def sapper(self) -> "SapperApp":
        return cast("SapperApp", self.app)

    @property
    def look(self) -> Look:
        return self.sapper.look

    def restyle(self) -> None:
        """The preferences have changed."""
        self.refresh()


class Drawn(Themed):
    """It draws its own lines, with no border or padding, and nothing of its page lies over it.

    So a small change can go straight to the terminal. Textual would wait for its next frame,
    go through every widget near the change, and send each changed line from its left end.
    """

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawn: dict[int, Strip] = {}
        self._drawn_for = self.outer_size
        self._unpainted: dict[int, tuple[int, int]] = {}  # for each line, the span that has changed

    @property
    def ground(self) -> str:
        return self.look.palette.page

    def draw_line(self, y: int) -> list[Segment]:
        """It is cut or padded to the widget's width."""
        raise NotImplementedError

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
        if not self.is_attached:
            return
        if not self.sapper.shows_directly(self.screen):
            self.refresh()
            return
        left, top, width, height = self.region.intersection(self.screen.region)
        self.sapper.write(
            "".join(
                f"\x1b[{top + y + 1};{left + max(low, 0) + 1}H"
                + self.render_line(y).crop(max(low, 0), min(high, width)).render(self.app.console)
                for y, (low, high) in spans.items()
                if 0 <= y < height and low < width
            )
        )


class Pointable(Drawn):
    """Its page hands it mouse events directly, so they keep their order among the keys."""

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        """`x` and `y` count from this widget's corner, and lie outside it only during a drag."""

    def pointer_left(self) -> None:
        """The pointer has gone elsewhere, or the window has lost the focus."""

    @property
    def dragging(self) -> bool:
        return False
