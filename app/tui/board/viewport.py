"""Which cells are in view, and where. Drawing and hit-testing both ask here, so they cannot disagree."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from core.grid import Cell, Grid, column_name

_SMALL, _MEDIUM = [Size(2, 1)], [Size(4, 2), Size(3, 1)]
_FOR_FIGURES = [Size(8, 4), Size(6, 3)]
_FOR_ONE_CHARACTER = [Size(7, 3), Size(5, 3)]  # odd sides have a middle to put it in

_CRAMPED = 6  # lines, in which a board cannot spare two for its column names and one for a scroll bar
_LOOKAHEAD = 2  # cells kept in view beyond the cursor


class Viewport(NamedTuple):
    grid: Grid
    cell: Size
    shown: Grid
    x: int  # where the first cell in view is drawn
    y: int
    top: int = 0
    left: int = 0

    @property
    def region(self) -> Region:
        return Region(
            self.x, self.y, self.shown.columns * self.cell.width, self.shown.rows * self.cell.height
        )

    @property
    def name_size(self) -> Size:
        return _name_size(self.grid, self.cell)

    @property
    def names_inside(self) -> bool:
        """Whether names that find no room beside the board can go under the labels of its outer cells."""
        return _has_spare_line(self.cell)

    @property
    def whole(self) -> bool:
        return self.shown == self.grid

    def cell_at(self, x: int, y: int) -> Cell | None:
        if not self.region.contains(x, y):
            return None
        return Cell(self.top + (y - self.y) // self.cell.height, self.left + (x - self.x) // self.cell.width)

    def place_at(self, x: int, y: int) -> tuple[float, float] | None:
        """Return how many cells across and down the board the middle of this character lies."""
        if not self.region.contains(x, y):
            return None
        width, height = self.cell
        return self.left + (x - self.x + 0.5) / width, self.top + (y - self.y + 0.5) / height

    def region_of(self, cell: Cell) -> Region:
        width, height = self.cell
        return Region(
            self.x + (cell.column - self.left) * width, self.y + (cell.row - self.top) * height, width, height
        )

    def shows(self, cell: Cell) -> bool:
        return self.shown.contains(Cell(cell.row - self.top, cell.column - self.left))

    def scrolled_to(self, top: int, left: int) -> "Viewport":
        return self._replace(
            top=clamp(top, 0, self.grid.rows - self.shown.rows),
            left=clamp(left, 0, self.grid.columns - self.shown.columns),
        )

    def centred_on(self, cell: Cell) -> "Viewport":
        return self.scrolled_to(cell.row - self.shown.rows // 2, cell.column - self.shown.columns // 2)

    def framing(self, cells: Sequence[Cell]) -> "Viewport":
        """Return the view with the first of these cells in it, and each of the others that still fits."""
        top, left = bottom, right = cells[0]
        for row, column in cells:
            height, width = max(bottom, row) - min(top, row), max(right, column) - min(left, column)
            if height < self.shown.rows and width < self.shown.columns:
                top, bottom = min(top, row), max(bottom, row)
                left, right = min(left, column), max(right, column)
        if self.shows(Cell(top, left)) and self.shows(Cell(bottom, right)):
            return self
        return self.scrolled_to(
            (top + bottom + 1 - self.shown.rows) // 2, (left + right + 1 - self.shown.columns) // 2
        )

    def following(self, cell: Cell) -> "Viewport":
        """Return the view scrolled just far enough to show the cell and some way past it."""
        return self.scrolled_to(
            _follow(self.top, self.shown.rows, cell.row), _follow(self.left, self.shown.columns, cell.column)
        )


def cell_sizes(largest: str, *, figures: bool) -> list[Size]:
    """Return the sizes to try for the preference `cell_size`, largest first."""
    large = _FOR_FIGURES if figures else _FOR_ONE_CHARACTER
    return {"small": _SMALL, "medium": _MEDIUM + _SMALL, "large": large + _MEDIUM + _SMALL}[largest]


def fit(grid: Grid, room: Size, sizes: Sequence[Size], *, names: bool = False) -> Viewport:
    """The largest cells at which the whole board fits, or else the smallest, with scroll bars.

    Showing the names never changes the size of the cells of a whole board.
    """
    cell = next((each for each in sizes if _fits(grid, each, room)), sizes[-1])
    cramped = room.height <= _CRAMPED and grid.rows > room.height
    if cramped:  # wide enough for each column's name to take one line
        cell = Size(max(cell.width, len(column_name(grid.columns - 1)) + 1), 1)
    name_width, name_height = _name_size(grid, cell) if names else (0, 0)
    if _has_spare_line(cell):
        name_width = name_width if name_width + cell.width * grid.columns <= room.width else 0
        name_height = name_height if name_height + cell.height * grid.rows <= room.height else 0
    width, height = room.width - name_width, room.height - name_height
    tall = grid.rows > height
    bottom_bar = grid.columns * cell.width > width - tall and not cramped
    tall = grid.rows > height - bottom_bar
    width, height = width - tall, height - bottom_bar
    shown = Grid(clamp(height // cell.height, 1, grid.rows), clamp(width // cell.width, 1, grid.columns))
    spare_x, spare_y = max(width - shown.columns * cell.width, 0), max(height - shown.rows * cell.height, 0)
    # Centred as if there were no names, so that showing them moves nothing where there is room.
    x = max(name_width, (spare_x + name_width + 1) // 2)
    y = max(name_height, (spare_y + name_height + 1) // 2)
    return Viewport(grid, cell, shown, x, y)


def _fits(grid: Grid, cell: Size, room: Size) -> bool:
    name_width, name_height = (0, 0) if _has_spare_line(cell) else _name_size(grid, cell)
    if cell.height == 1:
        name_height = 0  # narrower cells would not make room for it
    return (
        cell.width * grid.columns + name_width <= room.width
        and cell.height * grid.rows + name_height <= room.height
    )


def _has_spare_line(cell: Size) -> bool:
    return cell.height == 2


@lru_cache
def _name_size(grid: Grid, cell: Size) -> Size:
    """Letters that would run into those of the next column are stacked instead."""
    letters = len(column_name(grid.columns - 1))
    return Size(len(str(grid.rows)) + 1, letters if letters >= cell.width else 1)


def _follow(first: int, count: int, wanted: int) -> int:
    """Return the first row or column to show. Even steps leave covered cells in the shades that they had."""
    margin = min(_LOOKAHEAD, (count - 1) // 2)
    step = min(max(first, wanted + margin + 1 - count), wanted - margin) - first
    if step % 2 and count > 2 * margin + 1:
        step += 1 if step > 0 else -1
    return first + step
