"""The keys and clicks that change a draft."""

from collections.abc import Callable
from dataclasses import replace

from textual.geometry import clamp

from app.play.position_draft import DraftHistory, PositionDraft
from app.tui.board.view import BoardView
from core.edges import Edge
from core.grid import Cell
from core.rules.buttons import MouseButton
from core.symbols import COVERED, DIGITS, FLAG, MINE

_CLICK_CYCLE = COVERED + DIGITS


class DraftEditor:
    """Edits a draft. Typing fills the cursor's cell and moves on, so a board is copied as it is read."""

    def __init__(self, first: PositionDraft, board: BoardView, changed: Callable[[], None]) -> None:
        self.history = DraftHistory(first)
        self.brush = ""  # what a left click paints; with none, it counts the cell up
        self._board = board
        self._changed = changed
        self._wrapped_to: Cell | None = None

    @property
    def draft(self) -> PositionDraft:
        return self.history.current

    def change(self, draft: PositionDraft) -> None:
        """Make this the current draft, as a step that can be undone."""
        if self.history.change(draft):
            self._changed()

    def click(self, cell: Cell, button: MouseButton, *, is_drag: bool) -> None:
        """Edit a cell: the left button paints or counts up, the right flags, and the middle covers."""
        if button is MouseButton.MIDDLE:
            self._put(cell, COVERED)
        elif button is MouseButton.LEFT and self.brush:
            self._put(cell, self.brush)
        elif button is MouseButton.LEFT and not is_drag:
            self._cycle_cell(cell)
        elif not is_drag:
            self._put(cell, COVERED if self.draft.as_shown[cell] == FLAG else FLAG)

    def action_brush(self, symbol: str) -> None:
        self.brush = "" if symbol == self.brush else symbol

    def action_type(self, symbol: str) -> None:
        if self._board.show_cursor():
            self._put(self._board.cursor, symbol)
            self._move_in_reading_order(1)

    def action_number(self) -> None:
        """Count the cursor's cell up. This is for the menu, where no digit has been typed."""
        self._cycle_cell(self._board.cursor)

    def action_cover(self) -> None:
        self.action_type(COVERED)

    def action_flag(self) -> None:
        self.action_type(FLAG)

    def action_known_mine(self) -> None:
        self.action_type(MINE)

    def erase_previous_cell(self) -> None:
        self._move_in_reading_order(-1)
        self._put(self._board.cursor, COVERED)

    def action_next_line(self) -> None:
        """Move to the start of the next row, unless typing has just wrapped the cursor to it."""
        cursor = self._board.cursor
        if cursor != self._wrapped_to:
            self._board.place_cursor(Cell(cursor.row + 1, 0))
        self._wrapped_to = None

    def action_trust_flags(self) -> None:
        self.change(self.draft.with_flags_swapped())

    def action_blank(self) -> None:
        self.change(self.draft.cleared())
        self._board.place_cursor(Cell(0, 0))

    def action_undo(self) -> None:
        if self.history.undo():
            self._changed()

    def action_redo(self) -> None:
        if self.history.redo():
            self._changed()

    def action_top_wall(self) -> None:
        self._toggle_edge("top")

    def action_bottom_wall(self) -> None:
        self._toggle_edge("bottom")

    def action_left_wall(self) -> None:
        self._toggle_edge("left")

    def action_right_wall(self) -> None:
        self._toggle_edge("right")

    def _toggle_edge(self, edge: Edge) -> None:
        self.change(replace(self.draft, open_edges=self.draft.open_edges ^ {edge}, is_shape_chosen=True))

    def _put(self, cell: Cell, symbol: str) -> None:
        self.change(self.draft.with_cell(cell, symbol))

    def _cycle_cell(self, cell: Cell) -> None:
        """Change a cell to the next of covered, 0, 1 and so on to 8."""
        index = _CLICK_CYCLE.find(self.draft.as_shown[cell]) + 1
        self._put(cell, _CLICK_CYCLE[index % len(_CLICK_CYCLE)])

    def _move_in_reading_order(self, by: int) -> None:
        """Move the cursor by so many cells, wrapping at the ends of rows."""
        grid = self.draft.grid
        row, column = self._board.cursor
        index = clamp(row * grid.columns + column + by, 0, grid.area - 1)
        cell = Cell(*divmod(index, grid.columns))
        self._board.place_cursor(cell)
        self._wrapped_to = cell if cell.row > row else None
