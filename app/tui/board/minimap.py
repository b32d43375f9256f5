"""The small map of a board that scrolls: which part is in view, and which parts are cleared."""

from math import ceil

from rich.segment import Segment

from app.tui.board.progress import OpenCellCounts
from app.tui.board.viewport import Viewport
from app.tui.theme.colours import blend
from app.tui.theme.look import Look
from core.grid import Cell, Grid
from core.snapshot import Snapshot

_WIDTH = 12
_LINES = 3
_MARKS = ".:+#"  # where there are no shades: from untouched to cleared
_IN_VIEW = "@"
_VIEW_TINT = 0.65  # enough of the scroll bars' colour to stand out from covered cells, which may be blue too
_LEVELS = len(_MARKS) - 1


class Minimap:
    """Draws the map. It is asked after every input, so it does nothing until the board or view changes."""

    def __init__(self, look: Look, snapshot: Snapshot) -> None:
        self._look = look
        self.progress = OpenCellCounts(snapshot, Grid(2 * _LINES if look.draws_shapes else _LINES, _WIDTH))
        self._cleared = [[0] * self.progress.parts.columns for _ in range(self.progress.parts.rows)]
        self._drawn_for: tuple[Snapshot, Viewport] | None = None
        self._levels: list[list[int | None]] = []
        self._lines: list[list[Segment]] = []

    def lines(self, snapshot: Snapshot, view: Viewport) -> list[list[Segment]]:
        """Return the segments of each line of the map."""
        if self._drawn_for is None or self._drawn_for[0] is not snapshot or self._drawn_for[1] != view:
            self._drawn_for = snapshot, view
            self.progress.follow(snapshot)
            levels = self._levels_for(view)
            if levels != self._levels:
                self._levels = levels
                self._lines = self._draw_in_colour() if self._look.draws_shapes else self._draw_in_ascii()
        return self._lines

    def _levels_for(self, view: Viewport) -> list[list[int | None]]:
        """Return how far each part is cleared, with None for those in view."""
        progress = self.progress
        last_cell = Cell(view.top + view.shown.rows - 1, view.left + view.shown.columns - 1)
        first = progress.part_of(Cell(view.top, view.left))
        last = progress.part_of(last_cell)
        for part in progress.pop_changed_parts():
            self._cleared[part.row][part.column] = _level(progress.cleared_in(part))
        levels: list[list[int | None]] = list(map(list, self._cleared))
        for row in levels[first.row : last.row + 1]:
            row[first.column : last.column + 1] = [None] * (last.column + 1 - first.column)
        return levels

    def _draw_in_ascii(self) -> list[list[Segment]]:
        plain = self._look.role_style("muted", self._look.palette.page)
        lit = self._look.role_style("lit", self._look.palette.page)
        return [
            [Segment(_IN_VIEW, lit) if level is None else Segment(_MARKS[level], plain) for level in row]
            for row in self._levels
        ]

    def _draw_in_colour(self) -> list[list[Segment]]:
        """Return the map in half blocks, so that each line shows two rows of parts."""
        look = self._look
        rows = [[self._shade(level) for level in row] for row in self._levels]
        if len(rows) % 2:
            rows.append([look.palette.page] * len(rows[0]))
        return [
            [Segment("▀", look.style(*pair, shape=True)) for pair in zip(upper, lower, strict=True)]
            for upper, lower in zip(rows[::2], rows[1::2], strict=True)
        ]

    def _shade(self, level: int | None) -> str:
        """Return a part's colour. The board's own are used, so that the map does not draw the eye."""
        palette = self._look.palette
        if level is None:
            return blend(palette.opened[0], palette.accent, _VIEW_TINT)
        return blend(palette.covered[0], palette.opened[0], level / _LEVELS)


def _level(cleared: float) -> int:
    """Return a cleared share as a level from 0 to `_LEVELS`.

    One open cell is enough to show. A part counts as cleared a little early, as its mines are a guess.
    """
    return _LEVELS if cleared > 0.9 else ceil(cleared * (_LEVELS - 1))
