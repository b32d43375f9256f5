"""The ghost's board, and its place beside the player's."""

from typing import Literal

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.widget import Widget

from app.tui.board.fitting import Fitting
from app.tui.board.lines import Overlay
from app.tui.board.view import BoardView
from app.tui.board.viewport import Viewport
from app.tui.widgets.page import Context
from app.tui.widgets.panel import reserved_lines
from app.wording.race import ghost_name
from core.coach.race.ghost import Ghost

Place = Literal["beside", "below"]

_GUTTER = 2  # columns of each half
_CAPTION = 2  # lines, as a board is centred
_ROOM_TO_CENTRE = 6  # spare lines, into which the panel can grow


class GhostBoard(BoardView):
    """It takes no clicks, its cursor is the ghost's, and the ghost's name stands under it."""

    def __init__(self, context: Context, ghost: Ghost) -> None:
        super().__init__(ghost.board_at(None)[0], context)
        self.ghost = ghost

    def show_moment(self, time_ms: int | None, *, hidden: bool) -> None:
        snapshot, cell = self.ghost.board_at(time_ms)
        self.show(snapshot, Overlay(curtain="Paused" if hidden else ""))
        self.place_cursor(cell)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        pass

    def draw_line(self, y: int) -> list[Segment]:
        region = self.view.region
        if y != region.bottom or not self.view.whole:
            return super().draw_line(y)
        name = ghost_name(self.ghost)
        return [self.segment(" " * (region.x + (region.width - cell_len(name)) // 2) + name, "muted")]


def place_for(fitting: Fitting) -> Place | None:
    """Return where a second board can go so that both are whole, if anywhere."""
    if _side_by_side(fitting).whole:
        return "beside"
    width, height = _room(fitting)
    return "below" if fitting.within(Size(width, height // 2 - 1)).whole else None


def arrange(page: Widget, fitting: Fitting, place: Place | None) -> None:
    """Side by side the boards are a row of a grid, which in a tall window is no higher than they need."""
    page.set_class(place == "beside", "two-boards")
    if place == "beside":
        needed = _side_by_side(fitting).region.height + 2 * _CAPTION
        can_centre = _room(fitting).height - needed >= _ROOM_TO_CENTRE
        page.styles.grid_rows = f"{needed} auto" if can_centre else "1fr auto"


def _side_by_side(fitting: Fitting) -> Viewport:
    width, height = _room(fitting)
    return fitting.within(Size(width // 2 - _GUTTER, height))


def _room(fitting: Fitting) -> Size:
    return fitting.room_above(max(reserved_lines(fitting.window.height), 1))
