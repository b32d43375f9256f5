"""The mouse's buttons over a board: what each stands for, and the moves that come of them."""

from textual import events

from core.grid import Cell
from core.moves import Move
from core.rules.buttons import MouseButton, MouseButtons
from core.snapshot import Snapshot
from core.symbols import UNOPENED

_OPPOSITE = {MouseButton.LEFT: MouseButton.RIGHT, MouseButton.RIGHT: MouseButton.LEFT}


class Pointer:
    """A cell of None means that the pointer is off the board."""

    def __init__(self) -> None:
        self.flag_mode = False
        self._buttons = MouseButtons(left_chords=True)
        self._roles: dict[MouseButton, MouseButton] = {}  # what each real button that is down stands for

    @property
    def held(self) -> bool:
        return bool(self._roles)

    def move_for(
        self, event: events.MouseEvent, cell: Cell | None, seen: Snapshot, *, left_chords: bool
    ) -> Move | None:
        """Return the move that a press or a release completes, if it does."""
        if not 1 <= event.button <= len(MouseButton):
            return None
        button = MouseButton(event.button)
        if isinstance(event, events.MouseUp) and button in self._roles:
            return self._buttons.release(self._roles.pop(button), cell, seen)
        if isinstance(event, events.MouseMove) and button is MouseButton.RIGHT and not self.held:
            # Its press was lost, and flags nothing now. But a left click while it is down must chord.
            self._roles[button] = button
            self._buttons.press(button, None, seen)
        if not isinstance(event, events.MouseDown):
            return None
        if button in self._roles:  # its release was lost
            self.release_all()
        if cell is None and not self.held:
            return None
        self._buttons.left_chords = left_chords
        covered = cell is not None and not seen[cell].isdigit()
        role = self._roles[button] = self._role_of(button, covered=covered, ctrl=event.ctrl)
        return self._buttons.press(role, cell, seen)

    def pencils(self, event: events.MouseEvent, symbol: str) -> bool:
        """Say whether this is a press of the middle button alone on a covered cell, where no chord can be."""
        is_middle_press = isinstance(event, events.MouseDown) and event.button == MouseButton.MIDDLE.value
        return is_middle_press and not self.held and symbol in UNOPENED

    def pressed_cells(self, cell: Cell | None, seen: Snapshot) -> list[Cell]:
        return self._buttons.pressed_cells(cell, seen)

    def release_all(self) -> None:
        self._buttons.cancel()
        self._roles.clear()

    def action_flag_mode(self) -> None:
        self.flag_mode = not self.flag_mode

    def _role_of(self, button: MouseButton, *, covered: bool, ctrl: bool) -> MouseButton:
        if button is MouseButton.MIDDLE:
            return button
        if other_role := self._roles.get(_OPPOSITE[button]):
            return _OPPOSITE[other_role]  # two buttons always chord
        # Flag mode and Ctrl+left each swap the buttons. An open cell takes no flag, so there neither does.
        swapped = covered and self.flag_mode != (ctrl and button is MouseButton.LEFT)
        return _OPPOSITE[button] if swapped else button
