"""Turns presses and releases of the mouse's buttons into moves, as practised players expect them.

The board on screen and the readers of other programs' replays share this, so real replays test it.
"""

from enum import Enum

from core.grid import Cell
from core.moves import Chord, Flag, Miss, Move, Reveal
from core.snapshot import Snapshot
from core.symbols import UNOPENED


class MouseButton(Enum):
    """A button of the mouse."""

    LEFT = 1
    MIDDLE = 2
    RIGHT = 3


_BOTH = {MouseButton.LEFT, MouseButton.RIGHT}


def reveal_or_chord(snapshot: Snapshot, cell: Cell) -> Reveal | Chord:
    """Return the move that one key, or a typed cell, means: a chord on a number, and otherwise a reveal."""
    return Chord(cell) if snapshot[cell].isdigit() else Reveal(cell)


class MouseButtons:
    """The state machine of the mouse's buttons. A cell of None means that the pointer is off the board."""

    def __init__(self, *, left_chords: bool) -> None:
        self.left_chords = left_chords
        self._held: set[MouseButton] = set()
        self._chorded = False  # the button still down after a chord does nothing on release
        self._pending_right_click: Move | None = None  # a right press on a number, which may yet chord

    def press(self, button: MouseButton, cell: Cell | None, snapshot: Snapshot) -> Move | None:
        """Return the move that this press makes, if any. Only the right button, alone, acts on a press."""
        alone = not self._held - {button}
        self._held.add(button)
        self._pending_right_click = None
        if not alone:
            return None
        self._chorded = False
        if button is MouseButton.RIGHT and cell is not None:
            if not snapshot[cell].isdigit():
                return Flag(cell)
            self._pending_right_click = Flag(cell)
        return None

    def release(self, button: MouseButton, cell: Cell | None, snapshot: Snapshot) -> Move | None:
        """Return the move that this release makes, if any. The middle button, or both others, chord."""
        if button not in self._held:
            return None
        chords = button is MouseButton.MIDDLE or self._held >= _BOTH
        self._held.remove(button)
        if chords:
            self._chorded = True
            return Miss("chord") if cell is None else Chord(cell)
        if self._chorded or MouseButton.MIDDLE in self._held:
            return None
        if button is MouseButton.RIGHT:
            return self._pending_right_click
        if cell is None:
            return Miss("left")
        return Chord(cell) if self._left_chords_on(cell, snapshot) else Reveal(cell)

    def cancel(self) -> None:
        """Forget every press, as when a release was lost."""
        self._held.clear()

    def pressed_cells(self, cell: Cell | None, snapshot: Snapshot) -> list[Cell]:
        """Return the cells that should look pressed while the pointer is on `cell`."""
        if cell is None or snapshot.over:
            return []
        left = MouseButton.LEFT in self._held and not self._chorded
        own = [cell] if snapshot[cell] in UNOPENED else []
        chord_held = MouseButton.MIDDLE in self._held or self._held >= _BOTH
        if chord_held or (left and self._left_chords_on(cell, snapshot)):
            return own + snapshot.unopened_around(cell)
        return own if left else []

    def _left_chords_on(self, cell: Cell, snapshot: Snapshot) -> bool:
        return self.left_chords and snapshot[cell].isdigit()
