"""Which cells are in view, and where. Drawing and hit-testing both ask here, so they cannot disagree."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size, clamp

from core.grid import Cell, Grid, column_name

_SMALL = [Size(2, 1)]
_MEDIUM = [Size(4, 2), Size(3, 1)]
_FOR_FIGURES = [Size(8, 4), Size(6, 3)]
_FOR_ONE_CHARACTER = [Size(7, 3), Size(5, 3)]  # odd sides have a middle to put it in

_CRAMPED_HEIGHT = 6  # lines, in which a board cannot spare two for its column names and one for a scroll bar
_LOOKAHEAD = 2  # cells kept in view beyond the cursor


class Viewport(NamedTuple):
    """The `shown` rows and columns of a grid from `top` and `left`, in cells of `cell` characters."""

    grid: Grid
    cell: Size
    shown: Grid
    x: int  # where the first cell in view is drawn
    y: int
    top: int = 0
    left: int = 0

    @property
    def region(self) -> Region:
        """The characters of the widget that the cells in view take up."""
        return Region(
            self.x, self.y, self.shown.columns * self.cell.width, self.shown.rows * self.cell.height
        )

    @property
    def name_size(self) -> Size:
        """The width that row names need, and the height that column names need."""
        return _name_size(self.grid, self.cell)

    @property
    def can_put_names_inside(self) -> bool:
        """Whether column names that find no room above the board can go under its last row's labels."""
        return _has_spare_line(self.cell)

    @property
    def whole(self) -> bool:
        """Whether the whole board is in view."""
        return self.shown == self.grid

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at this character of the widget, or None if it is off the board."""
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
        """Return the characters of the widget that a cell takes up, or would if it were in view."""
        width, height = self.cell
        return Region(
            self.x + (cell.column - self.left) * width, self.y + (cell.row - self.top) * height, width, height
        )

    def shows(self, cell: Cell) -> bool:
        return self.shown.contains(Cell(cell.row - self.top, cell.column - self.left))

    def scrolled_to(self, top: int, left: int) -> "Viewport":
        """Return the view from this row and column, or as near as the board's edges allow."""
        return self._replace(
            top=clamp(top, 0, self.grid.rows - self.shown.rows),
            left=clamp(left, 0, self.grid.columns - self.shown.columns),
        )

    def centred_on(self, cell: Cell) -> "Viewport":
        return self.scrolled_to(cell.row - self.shown.rows // 2, cell.column - self.shown.columns // 2)

    def framing(self, cells: Sequence[Cell]) -> "Viewport":
        """Return the view with the first of these cells in it, and each of the others that still fits."""
        top, left = cells[0]
        bottom, right = cells[0]
        for row, column in cells:
            height = max(bottom, row) - min(top, row)
            width = max(right, column) - min(left, column)
            if height < self.shown.rows and width < self.shown.columns:
                top = min(top, row)
                bottom = max(bottom, row)
                left = min(left, column)
                right = max(right, column)
        if self.shows(Cell(top, left)) and self.shows(Cell(bottom, right)):
            return self
        return self.scrolled_to(
            (top + bottom + 1 - self.shown.rows) // 2, (left + right + 1 - self.shown.columns) // 2
        )

    def following(self, cell: Cell) -> "Viewport":
        """Return the view scrolled just far enough to show the cell and some way past it."""
        return self.scrolled_to(
            _first_index_to_show(self.top, self.shown.rows, cell.row),
            _first_index_to_show(self.left, self.shown.columns, cell.column),
        )


def cell_sizes(largest: str, *, figures: bool) -> list[Size]:
    """Return the sizes to try for the preference `cell_size`, largest first."""
    large = _FOR_FIGURES if figures else _FOR_ONE_CHARACTER
    return {"small": _SMALL, "medium": _MEDIUM + _SMALL, "large": large + _MEDIUM + _SMALL}[largest]


def fit(grid: Grid, room: Size, sizes: Sequence[Size], *, names: bool = False) -> Viewport:
    """Return a view with the largest cells at which the whole board fits, or else the smallest, scrolling.

    Showing the names never changes the size of the cells of a whole board.
    """
    cell = next((each for each in sizes if _fits(grid, each, room)), sizes[-1])
    cramped = room.height <= _CRAMPED_HEIGHT and grid.rows > room.height
    if cramped:  # wide enough for each column's name to take one line
        cell = Size(max(cell.width, len(column_name(grid.columns - 1)) + 1), 1)
    name_width, name_height = _name_size(grid, cell) if names else (0, 0)
    if _has_spare_line(cell):
        # Row names may use the room of the last column's gap, which is then off the screen.
        room_for_names = room.width + 1 - cell.width * grid.columns
        if 0 < room_for_names <= name_width:
            name_width = room_for_names
            room += Size(1, 0)
        name_height = name_height if name_height + cell.height * grid.rows <= room.height else 0
    width = room.width - name_width
    height = room.height - name_height
    # Each scroll bar takes a character from the other direction, which may call for the other bar.
    has_side_bar = grid.rows > height
    has_bottom_bar = grid.columns * cell.width > width - has_side_bar and not cramped
    has_side_bar = grid.rows > height - has_bottom_bar
    width = width - has_side_bar
    height = height - has_bottom_bar
    shown = Grid(clamp(height // cell.height, 1, grid.rows), clamp(width // cell.width, 1, grid.columns))
    spare_x = max(width - shown.columns * cell.width, 0)
    spare_y = max(height - shown.rows * cell.height, 0)
    # Centred as if there were no names, so that showing them moves nothing where there is room.
    x = max(name_width, (spare_x + name_width + 1) // 2)
    y = max(name_height, (spare_y + name_height + 1) // 2)
    return Viewport(grid, cell, shown, x, y)


def _fits(grid: Grid, cell: Size, room: Size) -> bool:
    """Return whether the whole board fits at this size of cell, with the names that must stand beside it."""
    name_width, name_height = (0, 0) if _has_spare_line(cell) else _name_size(grid, cell)
    if cell.height == 1:
        name_height = 0  # narrower cells would not make room for it
    return (
        cell.width * grid.columns + name_width <= room.width
        and cell.height * grid.rows + name_height <= room.height
    )


def _has_spare_line(cell: Size) -> bool:
    """Return whether such a cell has a line under its label, where a name can go."""
    return cell.height == 2


@lru_cache
def _name_size(grid: Grid, cell: Size) -> Size:
    """Return the room that names need. Letters that would run into the next column are stacked."""
    letters = len(column_name(grid.columns - 1))
    return Size(len(str(grid.rows)) + 1, letters if letters >= cell.width else 1)


def _first_index_to_show(first: int, count: int, wanted: int) -> int:
    """Return the first row or column to show. Even steps leave covered cells in the shades that they had."""
    margin = min(_LOOKAHEAD, (count - 1) // 2)
    step = min(max(first, wanted + margin + 1 - count), wanted - margin) - first
    if step % 2 and count > 2 * margin + 1:
        step += 1 if step > 0 else -1
    return first + step
