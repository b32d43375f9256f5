"""A page with a board on it, and a cursor that the keys move."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult

from app.keys import CURSOR
from app.screens.page import Page
from app.widgets.bar import Bar
from app.widgets.mouse_board import MouseBoard
from core.frontier import next_frontier_cell
from core.grid import MAX_SIDE, Cell

if TYPE_CHECKING:
    from app.wording.hints import HintStep

_LEAP = 5


def _mover(down: int, across: int) -> Callable[["BoardScreen"], None]:
    def move(screen: "BoardScreen") -> None:
        row, column = screen.board.cursor
        screen.board.place_cursor(Cell(row + down, column + across))

    return move


class BoardScreen(Page):
    ACTIONS: ClassVar[Sequence[str]] = (*CURSOR, *Page.ACTIONS)

    def __init__(self, board: MouseBoard, top_bar: Bar | None = None) -> None:
        super().__init__()
        self.board = board
        self.top_bar = top_bar or Bar(id="status")

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield self.board
        yield self.panel
        yield self.key_bar

    def on_resize(self) -> None:
        self.board.limit_height()

    def show_where(self, step: "HintStep | None") -> None:
        """Scroll to the cells that it lights. The cursor comes along if it would be left behind."""
        if step and (cells := step.safe or step.guess or step.numbers or step.area):
            self.board.bring_into_view(cells[len(cells) // 2])

    action_up, action_down = _mover(-1, 0), _mover(1, 0)
    action_left, action_right = _mover(0, -1), _mover(0, 1)
    action_leap_up, action_leap_down = _mover(-_LEAP, 0), _mover(_LEAP, 0)
    action_leap_left, action_leap_right = _mover(0, -_LEAP), _mover(0, _LEAP)
    action_top_edge, action_bottom_edge = _mover(-MAX_SIDE, 0), _mover(MAX_SIDE, 0)
    action_left_edge, action_right_edge = _mover(0, -MAX_SIDE), _mover(0, MAX_SIDE)

    def action_next_frontier(self) -> None:
        self._jump_to_frontier(backwards=False)

    def action_previous_frontier(self) -> None:
        self._jump_to_frontier(backwards=True)

    def _jump_to_frontier(self, *, backwards: bool) -> None:
        board = self.board
        if not board.overlay.curtain:
            board.place_cursor(
                next_frontier_cell(board.snapshot, board.cursor, backwards=backwards) or board.cursor
            )
