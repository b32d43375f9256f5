"""The mouse over a board: the moves that its buttons make, and scrolling by wheel or scroll bar."""

from typing import Literal

from textual import events

from app.tui.board.viewport import Viewport
from core.grid import Cell
from core.moves import Move
from core.rules.buttons import MouseButton, MouseButtons
from core.snapshot import Snapshot
from core.symbols import UNOPENED

_OPPOSITE = {MouseButton.LEFT: MouseButton.RIGHT, MouseButton.RIGHT: MouseButton.LEFT}

ScrollBar = Literal["side", "bottom"]

_WHEEL = {
    events.MouseScrollUp: (-3, 0),
    events.MouseScrollDown: (3, 0),
    events.MouseScrollLeft: (0, -3),
    events.MouseScrollRight: (0, 3),
}


class Pointer:
    """Turns mouse events into moves, allowing for flag mode. A cell of None is off the board."""

    def __init__(self) -> None:
        self.flag_mode = False
        self._buttons = MouseButtons(left_chords=True)
        self._roles: dict[MouseButton, MouseButton] = {}  # what each real button that is down stands for

    @property
    def held(self) -> bool:
        """Whether any button is down."""
        return bool(self._roles)

    def move_for(
        self, event: events.MouseEvent, cell: Cell | None, snapshot: Snapshot, *, left_chords: bool
    ) -> Move | None:
        """Return the move that a press or a release completes, if it does."""
        if not 1 <= event.button <= len(MouseButton):
            return None
        button = MouseButton(event.button)
        if isinstance(event, events.MouseUp) and button in self._roles:
            return self._buttons.release(self._roles.pop(button), cell, snapshot)
        if isinstance(event, events.MouseMove) and button is MouseButton.RIGHT and not self.held:
            # Its press was lost, and flags nothing now. But a left click while it is down must chord.
            self._roles[button] = button
            self._buttons.press(button, None, snapshot)
        if not isinstance(event, events.MouseDown):
            return None
        if button in self._roles:  # its release was lost
            self.release_all()
        if cell is None and not self.held:
            return None
        self._buttons.left_chords = left_chords
        covered = cell is not None and not snapshot[cell].isdigit()
        role = self._role_of(button, covered=covered, ctrl=event.ctrl)
        self._roles[button] = role
        return self._buttons.press(role, cell, snapshot)

    def is_pencil_press(self, event: events.MouseEvent, symbol: str) -> bool:
        """Say whether this is a press of the middle button alone on a covered cell, where no chord can be."""
        is_middle_press = isinstance(event, events.MouseDown) and event.button == MouseButton.MIDDLE.value
        return is_middle_press and not self.held and symbol in UNOPENED

    def pressed_cells(self, cell: Cell | None, snapshot: Snapshot) -> list[Cell]:
        """Return the cells that look pushed in while the pointer is on `cell`."""
        return self._buttons.pressed_cells(cell, snapshot)

    def release_all(self) -> None:
        self._buttons.cancel()
        self._roles.clear()

    def action_flag_mode(self) -> None:
        self.flag_mode = not self.flag_mode

    def _role_of(self, button: MouseButton, *, covered: bool, ctrl: bool) -> MouseButton:
        """Return the button that a real button acts as, on a covered or an open cell."""
        if button is MouseButton.MIDDLE:
            return button
        if other_role := self._roles.get(_OPPOSITE[button]):
            return _OPPOSITE[other_role]  # two buttons always chord
        # Flag mode and Ctrl+left each swap the buttons. An open cell takes no flag, so there neither does.
        swapped = covered and self.flag_mode != (ctrl and button is MouseButton.LEFT)
        return _OPPOSITE[button] if swapped else button


def scrolled_by_wheel(view: Viewport, event: events.MouseEvent) -> Viewport:
    """Return the view after a turn of the wheel. It goes across with Shift, and where every row shows."""
    if type(event) not in _WHEEL:
        return view
    down, across = _WHEEL[type(event)]
    if event.shift or (down and view.shown.rows == view.grid.rows):
        return view.scrolled_to(view.top + across, view.left + down)
    return view.scrolled_to(view.top + down, view.left + across)


def scroll_bar_at(view: Viewport, x: int, y: int) -> ScrollBar | None:
    """Return the scroll bar at this point of the widget, or None if there is none."""
    region = view.region
    if view.shown.rows < view.grid.rows and x == region.right and y in region.line_range:
        return "side"
    if view.shown.columns < view.grid.columns and y == region.bottom and x in region.column_range:
        return "bottom"
    return None


def scrolled_by_drag(view: Viewport, bar: ScrollBar, x: int, y: int) -> Viewport:
    """Return the view with this bar's thumb under the pointer."""
    region = view.region
    if bar == "side":
        top = (y - region.y) * (view.grid.rows - view.shown.rows) // max(region.height - 1, 1)
        return view.scrolled_to(top, view.left)
    left = (x - region.x) * (view.grid.columns - view.shown.columns) // max(region.width - 1, 1)
    return view.scrolled_to(view.top, left)
