"""From presses and releases to moves, as practised players expect them.

The board on screen and the readers of other programs' replays share this, so real replays test it.
"""

from enum import Enum

from core.grid import Cell
from core.moves import Chord, Flag, Miss, Move, Reveal
from core.snapshot import Snapshot
from core.symbols import UNOPENED


class Button(Enum):
    LEFT = 1
    MIDDLE = 2
    RIGHT = 3


_BOTH = {Button.LEFT, Button.RIGHT}


def reveal_or_chord(seen: Snapshot, cell: Cell) -> Reveal | Chord:
    """What a single key, or a typed cell, means there."""
    return Chord(cell) if seen[cell].isdigit() else Reveal(cell)


class Buttons:
    """A cell of None means that the pointer is off the board."""

    def __init__(self, *, left_chords: bool) -> None:
        self.left_chords = left_chords
        self._held: set[Button] = set()
        self._chorded = False  # the button still down after a chord does nothing on release
        self._idle_right: Move | None = None  # a right press that flagged nothing, and may yet chord

    def press(self, button: Button, cell: Cell | None, seen: Snapshot) -> Move | None:
        alone = not self._held - {button}
        self._held.add(button)
        self._idle_right = None
        if not alone:
            return None
        self._chorded = False
        if button is Button.RIGHT and cell is not None:
            if not seen[cell].isdigit():
                return Flag(cell)
            self._idle_right = Flag(cell)
        return None

    def release(self, button: Button, cell: Cell | None, seen: Snapshot) -> Move | None:
        if button not in self._held:
            return None
        chords = button is Button.MIDDLE or self._held >= _BOTH
        self._held.remove(button)
        if chords:
            self._chorded = True
            return Miss("chord") if cell is None else Chord(cell)
        if self._chorded or Button.MIDDLE in self._held:
            return None
        if button is Button.RIGHT:
            return self._idle_right
        if cell is None:
            return Miss("left")
        return Chord(cell) if self._left_chords_on(cell, seen) else Reveal(cell)

    def cancel(self) -> None:
        """Forget every press, as when a release was lost."""
        self._held.clear()

    def pressed_cells(self, cell: Cell | None, seen: Snapshot) -> list[Cell]:
        """The cells that should look pressed while the pointer is on `cell`."""
        if cell is None or seen.over:
            return []
        left = Button.LEFT in self._held and not self._chorded
        own = [cell] if seen[cell] in UNOPENED else []
        if Button.MIDDLE in self._held or self._held >= _BOTH or (left and self._left_chords_on(cell, seen)):
            return own + seen.unopened_around(cell)
        return own if left else []

    def _left_chords_on(self, cell: Cell, seen: Snapshot) -> bool:
        return self.left_chords and seen[cell].isdigit()
