"""The keys that move a board's cursor."""

from collections.abc import Callable

from app.tui.board.view import BoardView
from core.grid import MAX_SIDE, Cell
from core.rules.frontier import interior_cell, next_frontier_cell

_LEAP = 5


def _move_by(down: int, across: int) -> Callable[["CursorKeys"], None]:
    def move(keys: "CursorKeys") -> None:
        row, column = keys.board.cursor
        keys.board.place_cursor(Cell(row + down, column + across))

    return move


class CursorKeys:
    """A part of a page, with an action for each key."""

    def __init__(self, board: BoardView) -> None:
        self.board = board

    action_up, action_down = _move_by(-1, 0), _move_by(1, 0)
    action_left, action_right = _move_by(0, -1), _move_by(0, 1)
    action_leap_up, action_leap_down = _move_by(-_LEAP, 0), _move_by(_LEAP, 0)
    action_leap_left, action_leap_right = _move_by(0, -_LEAP), _move_by(0, _LEAP)
    action_top_edge, action_bottom_edge = _move_by(-MAX_SIDE, 0), _move_by(MAX_SIDE, 0)
    action_left_edge, action_right_edge = _move_by(0, -MAX_SIDE), _move_by(0, MAX_SIDE)

    def action_next_frontier(self) -> None:
        self._jump_to_frontier(backwards=False)

    def action_previous_frontier(self) -> None:
        self._jump_to_frontier(backwards=True)

    def _jump_to_frontier(self, *, backwards: bool) -> None:
        board = self.board
        if goals := board.overlay.goals:
            place = goals.index(board.cursor) + (-1 if backwards else 1) if board.cursor in goals else 0
            board.place_cursor(goals[place % len(goals)])
        elif not board.overlay.curtain:  # the jump would tell where the numbers of a hidden board are
            cell = next_frontier_cell(board.snapshot, board.cursor, backwards=backwards)
            if cell is None and board.snapshot.state == "playing":  # flags may wall off all that is left
                cell = interior_cell(board.snapshot)
            board.place_cursor(cell or board.cursor)
