"""The ghost's board, and its place beside the player's."""

from typing import Literal

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.widget import Widget

from app.tui.board.board_fit import BoardFit
from app.tui.board.renderer import Overlay
from app.tui.board.view import BoardView
from app.tui.board.viewport import Viewport
from app.tui.widgets.page import Context
from app.tui.widgets.panel import reserved_lines
from app.wording.race import ghost_name
from core.coach.race.ghost import Ghost

GhostPlacement = Literal["beside", "below"]

_GUTTER = 2  # columns of each half
_CAPTION = 2  # lines, as a board is centred
_ROOM_TO_CENTRE = 6  # spare lines, into which the panel can grow


class GhostBoard(BoardView):
    """Shows the ghost's game, with its cursor and its name. It takes no clicks."""

    def __init__(self, context: Context, ghost: Ghost) -> None:
        super().__init__(ghost.board_at(None)[0], context)
        self.ghost = ghost

    def show_moment(self, time_ms: int | None, *, hidden: bool) -> None:
        """Show the ghost's board at this time of the race, or before its start for None."""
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


def ghost_placement(fit: BoardFit) -> GhostPlacement | None:
    """Return where a second board can go so that both are whole, if anywhere."""
    if _side_by_side(fit).whole:
        return "beside"
    width, height = _room(fit)
    if fit.viewport_in(Size(width, height // 2 - 1)).whole:
        return "below"
    return None


def arrange_boards(page: Widget, fit: BoardFit, place: GhostPlacement | None) -> None:
    """Lay out the page for the boards. Side by side, they get no more height than they need."""
    page.set_class(place == "beside", "two-boards")
    if place == "beside":
        needed = _side_by_side(fit).region.height + 2 * _CAPTION
        can_centre = _room(fit).height - needed >= _ROOM_TO_CENTRE
        page.styles.grid_rows = f"{needed} auto" if can_centre else "1fr auto"


def _side_by_side(fit: BoardFit) -> Viewport:
    width, height = _room(fit)
    return fit.viewport_in(Size(width // 2 - _GUTTER, height))


def _room(fit: BoardFit) -> Size:
    return fit.room_above(max(reserved_lines(fit.window.height), 1))
