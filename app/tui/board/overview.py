"""The small map of a board that scrolls: which part is in view, and which parts are cleared."""

from math import ceil

from rich.segment import Segment

from app.tui.board.progress import OpenCellCounts
from app.tui.board.viewport import Viewport
from app.tui.theme.colours import blend
from app.tui.theme.look import Look
from core.grid import Cell, Grid
from core.snapshot import Snapshot

_WIDTH, _LINES = 12, 3
_MARKS, _IN_VIEW = ".:+#", "@"  # where there are no shades: from untouched to cleared
_LEVELS = len(_MARKS) - 1


class Overview:
    """It is asked after every input, so it does no work until the board or the view has changed."""

    def __init__(self, look: Look, snapshot: Snapshot) -> None:
        self._look = look
        self.progress = OpenCellCounts(snapshot, Grid(2 * _LINES if look.draws_shapes else _LINES, _WIDTH))
        self._cleared = [[0] * self.progress.parts.columns for _ in range(self.progress.parts.rows)]
        self._drawn_for: tuple[Snapshot, Viewport] | None = None
        self._levels: list[list[int | None]] = []
        self._lines: list[list[Segment]] = []

    def lines(self, snapshot: Snapshot, view: Viewport) -> list[list[Segment]]:
        if self._drawn_for is None or self._drawn_for[0] is not snapshot or self._drawn_for[1] != view:
            self._drawn_for = snapshot, view
            self.progress.follow(snapshot)
            if (levels := self._levels_for(view)) != self._levels:
                self._levels = levels
                self._lines = self._in_shades() if self._look.draws_shapes else self._in_marks()
        return self._lines

    def _levels_for(self, view: Viewport) -> list[list[int | None]]:
        """Return how far each part is cleared, with None for those in view."""
        progress = self.progress
        last_cell = Cell(view.top + view.shown.rows - 1, view.left + view.shown.columns - 1)
        first, last = progress.part_of(Cell(view.top, view.left)), progress.part_of(last_cell)
        for part in progress.take_changed_parts():
            self._cleared[part.row][part.column] = _level(progress.cleared_in(part))
        levels: list[list[int | None]] = list(map(list, self._cleared))
        for row in levels[first.row : last.row + 1]:
            row[first.column : last.column + 1] = [None] * (last.column + 1 - first.column)
        return levels

    def _in_marks(self) -> list[list[Segment]]:
        plain, lit = (self._look.role_style(role, self._look.palette.page) for role in ("muted", "lit"))
        return [
            [Segment(_IN_VIEW, lit) if level is None else Segment(_MARKS[level], plain) for level in row]
            for row in self._levels
        ]

    def _in_shades(self) -> list[list[Segment]]:
        look = self._look
        rows = [[self._shade(level) for level in row] for row in self._levels]
        if len(rows) % 2:
            rows.append([look.palette.page] * len(rows[0]))
        return [
            [Segment("▀", look.style(*pair, shape=True)) for pair in zip(upper, lower, strict=True)]
            for upper, lower in zip(rows[::2], rows[1::2], strict=True)
        ]

    def _shade(self, level: int | None) -> str:
        palette = self._look.palette
        return palette.cursor if level is None else blend(palette.covered[0], palette.good, level / _LEVELS)


def _level(cleared: float) -> int:
    """One open cell is enough to show. A part counts as cleared a little early, as its mines are a guess."""
    return _LEVELS if cleared > 0.9 else ceil(cleared * (_LEVELS - 1))
