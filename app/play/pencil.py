"""Pencil marks: a player's scratch notes on covered cells. The record holds them, but no rule reads them."""

from collections.abc import Callable, Iterable, Mapping

from core.formats import sapper_pencil
from core.grid import Cell
from core.records.record import PencilMark

MAYBE_MINE: PencilMark = "m"
MAYBE_SAFE: PencilMark = "s"


class Pencil:
    """A game's pencil marks: the player's notes on covered cells, which no rule reads.

    A mark stays when its cell is opened or flagged, and is only hidden, so an undo brings it back.
    """

    def __init__(self, marks: Iterable[tuple[Cell, PencilMark]], save: Callable[[str], None]) -> None:
        """Start with these marks. `save` is called with each change, as a line of the record."""
        # Replaced at each change, so that a board can compare.
        self.marks: Mapping[Cell, PencilMark] = dict(marks)
        self._save = save

    def cycle(self, cell: Cell) -> None:
        """Change a cell's mark from none to maybe a mine, to maybe safe, and back to none."""
        self.toggle(cell, MAYBE_SAFE if cell in self.marks else MAYBE_MINE)

    def toggle(self, cell: Cell, mark: PencilMark) -> None:
        """Put this mark on the cell, or erase it if it is there already."""
        marks = dict(self.marks)
        if marks.pop(cell, None) != mark:
            marks[cell] = mark
        self.marks = marks
        self._save(sapper_pencil.line(cell, marks.get(cell)))

    def clear(self) -> None:
        if self.marks:
            self.marks = {}
            self._save(sapper_pencil.ERASE_LINE)
