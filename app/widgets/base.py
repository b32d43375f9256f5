"""What Sapper's own widgets share."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.geometry import Region
from textual.widget import Widget

from app.looks.look import Look

if TYPE_CHECKING:
    from app.application import SapperApp


class Drawn(Widget):
    """A widget that draws its own lines, in the current look."""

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

    def repaint(self, *regions: Region) -> None:
        """Unlike `refresh`, no regions means nothing to do."""
        if regions:
            self.refresh(*regions)

    def restyle(self) -> None:
        """The preferences have changed."""
        self.refresh()


class Pointable(Drawn):
    """Its page hands it mouse events directly, so they keep their order among the keys."""

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        """`x` and `y` count from this widget's corner, and lie outside it only during a drag."""

    def pointer_left(self) -> None:
        """The pointer has gone elsewhere, or the window has lost the focus."""

    @property
    def dragging(self) -> bool:
        return False
