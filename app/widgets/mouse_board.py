"""The board under the mouse: pressing, hovering and scrolling."""

from collections.abc import Callable

from textual import events

from app.widgets.board import Board
from core.buttons import Button, Buttons
from core.grid import Cell
from core.moves import Move
from core.snapshot import Snapshot

_WHEEL = {
    events.MouseScrollUp: (-3, 0),
    events.MouseScrollDown: (3, 0),
    events.MouseScrollLeft: (0, -3),
    events.MouseScrollRight: (0, 3),
}


class MouseBoard(Board):
    """`play` gets each move as it is made. Without it the board can only be pointed at and scrolled."""

    def __init__(
        self, snapshot: Snapshot, play: Callable[[Move], None] | None = None, *, named: bool = False
    ) -> None:
        super().__init__(snapshot, named=named)
        self.flag_mode = False
        self._play = play
        self._buttons = Buttons(left_chords=True)
        self._roles: dict[int, Button] = {}  # what each real button that is down stands for
        self._dragged_bar: str | None = None

    @property
    def dragging(self) -> bool:
        return bool(self._roles or self._dragged_bar)

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        if type(event) in _WHEEL:
            down, across = _WHEEL[type(event)][:: -1 if event.shift or self._only_wide(event) else 1]
            self.set_view(self.view.scrolled_to(self.view.top + down, self.view.left + across))
        if isinstance(event, events.MouseMove) and not event.button:
            self.release_all()  # nothing is down, so any release that is still owed was lost
        if self._drag_bar(event, x, y):
            return
        cell = self.view.cell_at(x, y)
        if cell:
            self.place_cursor(cell, "hover")
        move = self._move_for(event, cell) if self._play and not self.overlay.curtain else None
        if move and self._play:
            self._play(move)
        self.press_cells(self._buttons.pressed_cells(cell, self.snapshot))

    def pointer_left(self) -> None:
        self.release_all()

    def release_all(self) -> None:
        self._buttons.cancel()
        self._roles.clear()
        self._dragged_bar = None
        self.press_cells([])

    def _move_for(self, event: events.MouseEvent, cell: Cell | None) -> Move | None:
        if isinstance(event, events.MouseDown) and 1 <= event.button <= 3:
            if event.button in self._roles:
                self.release_all()
            if cell is None and not self._roles:
                return None
            self._buttons.left_chords = self.preferences.left_chords
            role = self._roles[event.button] = self._role_of(event, cell)
            return self._buttons.press(role, cell, self.snapshot)
        if isinstance(event, events.MouseUp) and event.button in self._roles:
            return self._buttons.release(self._roles.pop(event.button), cell, self.snapshot)
        return None

    def _role_of(self, event: events.MouseDown, cell: Cell | None) -> Button:
        button = Button(event.button)
        if button is Button.MIDDLE:
            return button
        other = self._roles.get(Button.LEFT.value + Button.RIGHT.value - button.value)
        if other is not None:
            return Button.RIGHT if other is Button.LEFT else Button.LEFT  # two buttons always chord
        # There is nothing to flag on an open cell, so there the left button keeps its chord.
        covered = cell is not None and not self.snapshot[cell].isdigit()
        swapped = covered and self.flag_mode != (event.ctrl and button is Button.LEFT)
        return Button.RIGHT if (button is Button.RIGHT) != swapped else Button.LEFT

    def _only_wide(self, event: events.MouseEvent) -> bool:
        upright = isinstance(event, events.MouseScrollUp | events.MouseScrollDown)
        return upright and self.view.shown.rows == self.view.grid.rows

    def _drag_bar(self, event: events.MouseEvent, x: int, y: int) -> bool:
        """Returns whether the event was a scroll bar's."""
        view, region = self.view, self.view.region
        if isinstance(event, events.MouseDown) and not self._roles:
            on_side = x == region.right and region.y <= y < region.bottom and view.shown.rows < view.grid.rows
            below = (
                y == region.bottom and region.x <= x < region.right and view.shown.columns < view.grid.columns
            )
            self._dragged_bar = "side" if on_side else "bottom" if below else None
        if self._dragged_bar is None:
            return False
        if isinstance(event, events.MouseUp):
            self._dragged_bar = None
        elif self._dragged_bar == "side":
            top = (y - region.y) * (view.grid.rows - view.shown.rows) // max(region.height - 1, 1)
            self.set_view(view.scrolled_to(top, view.left))
        else:
            left = (x - region.x) * (view.grid.columns - view.shown.columns) // max(region.width - 1, 1)
            self.set_view(view.scrolled_to(view.top, left))
        return True
