"""The keys that move a board's cursor."""

from collections.abc import Callable

from app.tui.board.view import BoardView
from core.grid import MAX_SIDE, Cell
from core.rules.frontier import interior_cell, next_frontier_cell

_LEAP = 5


def _move_by(down: int, across: int) -> Callable[["CursorKeys"], None]:
    """Return an action method that moves the cursor by so many cells, stopping at the edge."""

    def move(keys: "CursorKeys") -> None:
        row, column = keys.board.cursor
        keys.board.place_cursor(Cell(row + down, column + across))

    return move


class CursorKeys:
    """The actions that move a board's cursor, for a page to list among its parts."""

    def __init__(self, board: BoardView) -> None:
        self.board = board

    action_up = _move_by(-1, 0)
    action_down = _move_by(1, 0)
    action_left = _move_by(0, -1)
    action_right = _move_by(0, 1)
    action_leap_up = _move_by(-_LEAP, 0)
    action_leap_down = _move_by(_LEAP, 0)
    action_leap_left = _move_by(0, -_LEAP)
    action_leap_right = _move_by(0, _LEAP)
    action_top_edge = _move_by(-MAX_SIDE, 0)
    action_bottom_edge = _move_by(MAX_SIDE, 0)
    action_left_edge = _move_by(0, -MAX_SIDE)
    action_right_edge = _move_by(0, MAX_SIDE)

    def action_next_frontier(self) -> None:
        self._jump_to_frontier(backwards=False)

    def action_previous_frontier(self) -> None:
        self._jump_to_frontier(backwards=True)

    def _jump_to_frontier(self, *, backwards: bool) -> None:
        """Jump to the next cell that a hint names or, with no hint, to the next one beside a number."""
        board = self.board
        if goals := board.overlay.goals:
            index = 0
            if board.cursor in goals:
                step = -1 if backwards else 1
                index = goals.index(board.cursor) + step
            board.place_cursor(goals[index % len(goals)])
        elif not board.overlay.curtain:  # the jump would tell where the numbers of a hidden board are
            cell = next_frontier_cell(board.snapshot, board.cursor, backwards=backwards)
            if cell is None and board.snapshot.state == "playing":  # flags may wall off all that is left
                cell = interior_cell(board.snapshot)
            board.place_cursor(cell or board.cursor)
