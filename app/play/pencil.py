"""Pencil marks: a player's scratch notes on covered cells. The record holds them, but no rule reads them."""

from collections.abc import Callable, Iterable, Mapping

from core.formats import sapper_pencil
from core.grid import Cell
from core.records.record import PencilMark

MAYBE_MINE: PencilMark = "m"
MAYBE_SAFE: PencilMark = "s"


class Pencil:
    """A mark shows only while its cell is covered and has no flag, so an undo brings it back."""

    def __init__(self, marks: Iterable[tuple[Cell, PencilMark]], save: Callable[[str], None]) -> None:
        """`save` is given each change, as a line of the record."""
        # Replaced at each change, so that a board can compare.
        self.marks: Mapping[Cell, PencilMark] = dict(marks)
        self._save = save

    def cycle(self, cell: Cell) -> None:
        """Go from no mark to maybe a mine, to maybe safe, and back to none."""
        self.toggle(cell, MAYBE_SAFE if cell in self.marks else MAYBE_MINE)

    def toggle(self, cell: Cell, mark: PencilMark) -> None:
        """Make this mark, or rub it out if it is there."""
        marks = dict(self.marks)
        if marks.pop(cell, None) != mark:
            marks[cell] = mark
        self.marks = marks
        self._save(sapper_pencil.line(cell, marks.get(cell)))

    def clear(self) -> None:
        if self.marks:
            self.marks = {}
            self._save(sapper_pencil.ERASE_LINE)
