"""Cells, their names and their neighbours."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.errors import IllegalMove, Malformed, quoted
from core.geometry import NEIGHBOUR_OFFSETS

MAX_SIDE = 1000

_ROW_FIRST = re.compile(r"([0-9]{1,9})[ ,]*([A-Z]{1,3})")
_COLUMN_FIRST = re.compile(r"([A-Z]{1,3})[ ,]*([0-9]{1,9})")
_TWO_NUMBERS = re.compile(r"([0-9]{1,9})[ ,]+([0-9]{1,9})")


class Cell(NamedTuple):
    """A row and a column, counted from 0. The name that `str` gives counts from 1.

    >>> str(Cell(15, 29)), Cell.parse("c1")
    ('16AD', Cell(row=0, column=2))
    """

    row: int
    column: int

    def __str__(self) -> str:
        if self.column < 0:  # as from a typed `1 0`. No letter names it, and a message must still show it
            return f"{self.row + 1} {self.column + 1}"
        return f"{self.row + 1}{column_name(self.column)}"

    @classmethod
    def parse(cls, name: str) -> "Cell":
        """Return the cell named `1C`, `1c`, `C1`, `1 3` or `1,3`. Other text raises `Malformed`."""
        start = " ".join(name.split())[:100]  # normalising a long run of accents is quadratic
        text = unicodedata.normalize("NFKC", start).upper()
        if match := _ROW_FIRST.fullmatch(text):
            return cls(int(match[1]) - 1, _column_index(match[2]))
        if match := _COLUMN_FIRST.fullmatch(text):
            return cls(int(match[2]) - 1, _column_index(match[1]))
        if match := _TWO_NUMBERS.fullmatch(text):
            return cls(int(match[1]) - 1, int(match[2]) - 1)
        raise Malformed(f"{quoted(name.strip())} is not a cell: give a row and a column, like 1C or 1 3")


class Grid(NamedTuple):
    """The size of a board, in rows and columns."""

    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows} x {self.columns}"

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def middle(self) -> Cell:
        return Cell(self.rows // 2, self.columns // 2)

    @property
    def extent(self) -> str:
        """The range of cells as text for messages, such as "1A to 9I"."""
        return f"1A to {Cell(self.rows - 1, self.columns - 1)}"

    def contains(self, cell: Cell) -> bool:
        """Return whether the cell is on the board."""
        return 0 <= cell.row < self.rows and 0 <= cell.column < self.columns

    def check(self, cell: Cell) -> Cell:
        """Return the cell, or raise `IllegalMove` if it is off the board."""
        if not (0 <= cell.row < self.rows and 0 <= cell.column < self.columns):  # inlined for speed
            raise IllegalMove(f"{cell} is off the board, which runs from {self.extent}")
        return cell

    def around(self, cell: Cell) -> list[Cell]:
        """Return the neighbours of a cell that are on the board, in reading order."""
        height, width = self
        row, column = cell
        return [
            Cell(row + row_step, column + column_step)
            for row_step, column_step in NEIGHBOUR_OFFSETS
            if 0 <= row + row_step < height and 0 <= column + column_step < width
        ]

    def with_neighbours(self, cells: Iterable[Cell]) -> set[Cell]:
        """Return these cells together with all their neighbours."""
        return {other for cell in cells for other in (cell, *self.around(cell))}


def rows_with(rows: Iterable[str], symbols: Mapping[Cell, str]) -> tuple[str, ...]:
    """Return the rows with these symbols in these cells. Every other row is the very same object.

    >>> rows_with(["##", "##"], {Cell(1, 0): "F"})
    ('##', 'F#')
    """
    changed = list(rows)
    for (row, column), symbol in symbols.items():
        changed[row] = changed[row][:column] + symbol + changed[row][column + 1 :]
    return tuple(changed)


def column_name(column: int) -> str:
    """Return the letters for a column counted from 0: A to Z, then AA, AB and so on, as in a spreadsheet."""
    name = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        name = chr(ord("A") + letter) + name
        column -= 1
    return name


def _column_index(letters: str) -> int:
    """Return the column, counted from 0, that these letters name."""
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
