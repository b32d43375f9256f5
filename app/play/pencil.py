"""Pencil marks: a player's scratch notes on covered cells. No rule reads them, and no record holds them."""

from collections.abc import Mapping
from typing import Literal

from core.grid import Cell

PencilMark = Literal["m", "s"]
MAYBE_MINE: PencilMark = "m"
MAYBE_SAFE: PencilMark = "s"


class Pencil:
    """A mark shows only while its cell is covered and has no flag, so an undo brings it back."""

    def __init__(self) -> None:
        self.marks: Mapping[Cell, PencilMark] = {}  # replaced at each change, so that a board can compare

    def cycle(self, cell: Cell) -> None:
        """Go from no mark to maybe a mine, to maybe safe, and back to none."""
        self.toggle(cell, MAYBE_SAFE if cell in self.marks else MAYBE_MINE)

    def toggle(self, cell: Cell, mark: PencilMark) -> None:
        """Make this mark, or rub it out if it is there."""
        marks = dict(self.marks)
        if marks.pop(cell, None) != mark:
            marks[cell] = mark
        self.marks = marks

    def clear(self) -> None:
        self.marks = {}
