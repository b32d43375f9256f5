"""How a board fits its window, and what it gives up for the lines of words under it."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Size

from app.tui.board.renderer import Overlay
from app.tui.board.viewport import Viewport, fit
from app.tui.widgets.panel import reserved_lines
from core.grid import Grid

_BARS = 2  # the lines of the status bar and the key bar
_EXPERT = Grid(16, 30)
_ROOM_FOR_EDGES = Size(4, 2)
_MIN_ROWS_KEPT = 12


class BoardFit(NamedTuple):
    """Works out how a board would be drawn in a window, with more or fewer lines of text under it."""

    grid: Grid
    window: Size
    cell_sizes: Sequence[Size]  # largest first
    overlay: Overlay
    always_named: bool
    lines_borrowed: int  # of those that are kept free for words
    frame: Grid | None = (
        None  # if given, the board stands in the corner of one this size, with a game's cells
    )

    @property
    def needs_to_borrow_line(self) -> bool:
        """Whether one of the lines that are kept free for words would save the board from scrolling."""
        kept = reserved_lines(self.window.height)
        return kept > 1 and not self.viewport_above(kept).whole and self.viewport_above(kept - 1).whole

    @property
    def usual_lines(self) -> int:
        """How many lines lie under the board in play."""
        return reserved_lines(self.window.height) - self.lines_borrowed

    def room_above(self, lines_taken: int) -> Size:
        """Return the size that is left for the board with so many lines of text under it."""
        return self.window - Size(0, _BARS + lines_taken)

    def viewport_above(self, lines_taken: int) -> Viewport:
        """Return how the board would be drawn with so many lines under it."""
        return self.viewport_in(self.room_above(lines_taken))

    def viewport_in(self, room: Size) -> Viewport:
        """Return how the board is drawn in this much room.

        Rows and columns are named if the board scrolls, or if text names its highlighted cells. For other
        text that names cells, they are named only if the whole board still fits.
        """
        sizes = self.cell_sizes
        if self.frame:
            in_a_game = fit(_EXPERT, self.room_above(self.usual_lines), sizes).cell
            sizes = sizes[sizes.index(in_a_game) :] if in_a_game in sizes else sizes
            framed = fit(self.frame, room, sizes, names=True)
            if framed.whole:
                return framed._replace(grid=self.grid, shown=self.grid)
        if self.overlay.open_edges:  # their dashed lines need room round the board, where it can be had
            inner = room - _ROOM_FOR_EDGES
            sizes = [size for size in sizes if fit(self.grid, inner, [size]).whole] or sizes
        unnamed = fit(self.grid, room, sizes)
        named = fit(self.grid, room, sizes, names=True)
        if self.always_named or self.overlay.has_named_highlights or not unnamed.whole:
            return named
        if self.overlay.names_cells and named.whole:
            return named
        return unnamed

    def has_same_layout_with(self, lines_taken: int, other_lines_taken: int) -> bool:
        """Say whether the cells keep their size, and the board stays whole or not, with either under it."""
        one = self.viewport_above(lines_taken)
        other = self.viewport_above(other_lines_taken)
        return (one.cell, one.whole) == (other.cell, other.whole)

    def has_room_for_lines(self, lines_taken: int) -> bool:
        """Say whether the board looks as in play with so many lines under it, and keeps its columns' names.

        A board that scrolls may give up the rows that it has to spare.
        """
        usual_lines = self.usual_lines
        if lines_taken <= usual_lines:
            return True
        view = self.viewport_above(lines_taken)
        usual = self.viewport_above(usual_lines)
        keeps_its_names = _has_room_for_names(view) or not _has_room_for_names(usual)
        keeps_its_rows = view.shown.rows >= min(usual.shown.rows, _MIN_ROWS_KEPT)
        return keeps_its_names and keeps_its_rows and self.has_same_layout_with(lines_taken, usual_lines)


def _has_room_for_names(view: Viewport) -> bool:
    return view.y >= view.name_size.height
