"""Drawing the board, one line of the screen at a time."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from textual.geometry import Offset
from textual.strip import Strip

from app.tui.board.group_marks import marks_by_cell
from app.tui.board.route import Route, with_route
from app.tui.board.tiles import FOUND, HIDDEN, Focus, Highlight, Tile, TileCache
from app.tui.board.viewport import Viewport
from app.tui.theme.look import Look, Role
from app.wording.explanation import Explanation, Group
from app.wording.numbers import whole_percent
from core.edges import Edge
from core.grid import Cell, column_name
from core.records.record import PencilMark
from core.rules.frontier import frontier_row
from core.rules.number_aids import tally_neighbours
from core.snapshot import Snapshot
from core.symbols import FLAG, MINE, UNOPENED

if TYPE_CHECKING:
    from core.solver.probability import Analysis

_DASHED_ACROSS = "╌"
_DASHED_DOWN = "╎"


class Overlay(NamedTuple):
    """All that is drawn over a snapshot: highlights, odds, pencil marks and number aids."""

    highlights: Mapping[Cell, Highlight] = MappingProxyType({})
    odds: "Analysis | None" = None
    curtain: str = ""  # hides the board behind these words
    named: bool = False  # the text beside the board names cells, even if none is highlighted
    dims: bool = False  # finished numbers fade
    counts_down: bool = False  # each number shows how many mines it still lacks
    pencil: Mapping[Cell, PencilMark] | None = None  # None where no marks can be made
    goals: tuple[Cell, ...] = ()  # the cells that a hint says to reveal, where the cursor can jump
    open_edges: frozenset[Edge] = frozenset()  # they are drawn as dashed lines
    unnamed_highlights: bool = False  # no text names the highlighted cells
    route: Route | None = None  # the pointer's path, beside the direct one
    groups: tuple[Group, ...] = ()  # of a proof; their cells are among the highlights

    def explaining(self, explanation: Explanation | None) -> "Overlay":
        """Return this overlay with an explanation's highlights and groups, in place of its own."""
        groups = explanation.groups if explanation else ()
        return self._replace(highlights=highlights_of(explanation), groups=groups)

    @property
    def has_named_highlights(self) -> bool:
        return bool(self.highlights) and not self.unnamed_highlights

    @property
    def names_cells(self) -> bool:
        """Whether it comes with words that name cells, so that the rows and columns need their names."""
        return bool(self.named or self.has_named_highlights or self.odds)


def highlights_of(explanation: Explanation | None) -> dict[Cell, Highlight]:
    """Return the highlight of each cell that an explanation mentions."""
    if explanation is None:
        return {}
    by_highlight: dict[Highlight, tuple[Cell, ...]] = {
        "area": explanation.area,
        "number": explanation.numbers,
        "mined": explanation.mined,
        "safe": explanation.safe,
        "risked": explanation.risked,
        "guess": explanation.guess,
        "if_safe": explanation.if_safe,
        "if_mined": explanation.if_mined,
    }
    return {cell: highlight for highlight, cells in by_highlight.items() for cell in cells}


class BoardRenderer(NamedTuple):
    """Turns one state of the board into segments, by line of the widget."""

    look: Look
    tiles: TileCache
    view: Viewport
    snapshot: Snapshot
    overlay: Overlay
    focus: Mapping[Cell, Focus]
    cursor: Cell
    names: bool

    def line(self, y: int) -> list[Segment]:
        """Return the segments of line `y`: a row of cells with its name, the column names, or the bottom
        edge.
        """
        view = self.view
        region = self.view.region
        columns = range(view.left, view.left + view.shown.columns)
        if y in region.line_range:
            if self.overlay.curtain and y == region.y + (region.height - 1) // 2:
                return self._curtain()
            row = (y - region.y) // view.cell.height
            cells = self._column_names(y, columns) if self._has_names_inside(y) else self._cells(y, columns)
            return [*self._row_name(y), *self._after_row_names(cells), *self._right_edge(row)]
        if self._has_column_names(y):
            names = self._after_row_names(self._column_names(y, columns))
            return [self._text(" " * self._margin), *names]
        if y == region.bottom and view.shown.columns < view.grid.columns:
            track = _scroll_bar(view.left, view.shown.columns, view.grid.columns, region.width, "◀─━▶")
            return [self._text(" " * view.x), *(self._text(*piece) for piece in track)]
        if y == region.bottom and self._shows_open_edge("bottom"):
            return [self._text(" " * view.x), self._text(_DASHED_ACROSS * region.width, "warn")]
        return []

    def part(self, y: int, start: int, end: int) -> tuple[int, list[Segment]] | None:
        """Return the x and the segments of a piece that covers `start` to `end`, or None if it takes the
        line.

        A piece is a row's name, a few cells or a few column names, so a move of the cursor is cheap.
        """
        view = self.view
        region = self.view.region
        on_a_row = y in region.line_range
        if self.overlay.curtain or not (on_a_row or self._has_column_names(y)):
            return None
        if self._margin > view.x or (on_a_row and self._has_names_inside(y)):
            return None
        if on_a_row and end <= region.x:
            return 0, self._row_name(y)
        if start < region.x or end > region.right:
            return None
        first = (start - region.x) // view.cell.width
        last = (end - 1 - region.x) // view.cell.width
        columns = range(view.left + first, view.left + last + 1)
        segments = self._cells(y, columns) if on_a_row else self._column_names(y, columns)
        return region.x + first * view.cell.width, segments

    def _shows_open_edge(self, edge: Edge) -> bool:
        """Say whether this edge is open, and the view reaches it."""
        if edge not in self.overlay.open_edges:
            return False
        view = self.view
        below = view.grid.rows - view.shown.rows
        beside = view.grid.columns - view.shown.columns
        cells_beyond = {
            "top": view.top,
            "bottom": below - view.top,
            "left": view.left,
            "right": beside - view.left,
        }
        return not cells_beyond[edge]

    def _has_column_names(self, y: int) -> bool:
        return self.names and 0 < self.view.y - y <= self.view.name_size.height

    def _has_names_inside(self, y: int) -> bool:
        """Return whether line `y` carries the column names, which found no room above the board."""
        view = self.view
        return self.names and view.can_put_names_inside and view.y == 0 and y == view.region.bottom - 1

    @property
    def _margin(self) -> int:
        """The width to the left of the cells. Row names get their digits' width even if the board has it."""
        if not self.names:
            return self.view.x
        return max(self.view.x, self.view.name_size.width - 1)

    def _after_row_names(self, cells: list[Segment]) -> list[Segment]:
        """Return a line of cells, minus the first one's padding if the row names need that room."""
        lent = self._margin - self.view.x
        if not lent:
            return cells
        strip = Strip(cells)
        tile_width = self.view.cell.width - self.tiles.spaced
        return [*strip.crop(0, tile_width - lent), *strip.crop(tile_width)]

    def _row_and_line(self, y: int) -> tuple[int, int]:
        """Return the row of the board on this line, and which of that row's lines it is."""
        row, line = divmod(y - self.view.y, self.view.cell.height)
        return self.view.top + row, line

    def _cells(self, y: int, columns: range) -> list[Segment]:
        """Return the segments of these columns' cells on line `y`."""
        overlay = self.overlay
        (row, part) = self._row_and_line(y)
        symbols = self.snapshot.rows[row][columns.start : columns.stop]
        if overlay.curtain:
            symbols = HIDDEN * len(symbols)
        elif self.snapshot.state == "won":
            symbols = symbols.replace(MINE, FOUND)
        frontier = frontier_row(self.snapshot, row) if overlay.odds else None
        has_aids = overlay.dims or overlay.counts_down or overlay.pencil
        marks = marks_by_cell(overlay.groups)
        segments: list[Segment] = []
        for column, symbol in enumerate(symbols, columns.start):
            cell = Cell(row, column)
            percent = None
            if overlay.odds and symbol in UNOPENED + FLAG:
                percent = _percent(overlay.odds, cell)
            is_interior = frontier is not None and percent is not None and not frontier[column]
            focus = self.focus.get(cell)
            if focus == "hover" and marks and not self.look.has_shades:
                focus = None  # it is drawn in reverse, and would pass for a group's number
            highlight = overlay.highlights.get(cell)
            tile = Tile(symbol, (row + column) & 1, focus, highlight, percent, is_interior)
            if symbol == FLAG and self.snapshot.state == "won":
                tile = tile._replace(is_won=True)
            if highlight and cell in marks:
                tile = tile._replace(groups=marks[cell])
            if has_aids:
                tile = self._with_number_aids(tile, cell)
            segments += self.tiles[tile][part]
        if overlay.route and not overlay.curtain:
            size = self.view.cell
            corner = Offset(columns.start * size.width, row * size.height + part)
            return with_route(segments, corner, overlay.route, size, self.look)
        return segments

    def _with_number_aids(self, tile: Tile, cell: Cell) -> Tile:
        """Return the tile with its pencil mark, fading or countdown.

        A cell that a hint or the odds speak of is left as it is, so that their words fit it.
        """
        overlay = self.overlay
        if tile.highlight or (tile.percent is not None and not tile.is_interior):
            return tile
        if tile.symbol in UNOPENED and overlay.pencil:
            return tile._replace(pencil=overlay.pencil.get(cell))
        if not tile.symbol.isdigit():
            return tile
        unflagged, covered = tally_neighbours(self.snapshot, cell)
        flags = int(tile.symbol) - unflagged if overlay.counts_down else 0
        too_many = overlay.counts_down and unflagged < 0
        return tile._replace(flags_subtracted=flags, faded=overlay.dims and not covered and not too_many)

    def _curtain(self) -> list[Segment]:
        """Return the line with the words that are shown over a hidden board."""
        words = f" {self.overlay.curtain} "
        region = self.view.region
        start = max(region.x + (region.width - len(words)) // 2, 0)
        return [self._text(" " * start), self._text(words, "warn")]

    def _row_name(self, y: int) -> list[Segment]:
        """Return the left margin of line `y`: the row's name, and the dashes of an open edge."""
        name = self._row_name_text(y)
        if name and name[0].text.endswith(" ") and self._shows_open_edge("left"):
            return [name[0]._replace(text=name[0].text[:-1]), self._text(_DASHED_DOWN, "warn")]
        return name

    def _row_name_text(self, y: int) -> list[Segment]:
        row, part = self._row_and_line(y)
        margin = self._margin
        if not self.names or part != (self.view.cell.height - 1) // 2:
            return [self._text(" " * margin)] if margin else []
        name = f"{row + 1} " if margin >= self.view.name_size.width else str(row + 1)
        return [self._text(name.rjust(margin), "key" if row == self.cursor.row else "muted")]

    def _column_names(self, y: int, columns: range) -> list[Segment]:
        """Return one line of the columns' names. Names that are stacked have one letter on each line."""
        view = self.view
        names = []
        above = self.view.y - y
        for column in columns:
            name = column_name(column)
            if view.name_size.height > 1:
                name = name.rjust(above)[-above]
            indent = " " * ((view.cell.width - self.tiles.spaced - len(name)) // 2)
            role: Role = "key" if column == self.cursor.column else "muted"
            if above == 1 and self._shows_open_edge("top"):
                after = view.cell.width - len(indent + name)
                names.append(self._text(_DASHED_ACROSS * len(indent), "warn"))
                names.append(self._text(name, role))
                names.append(self._text(_DASHED_ACROSS * after, "warn"))
            else:
                names.append(self._text((indent + name).ljust(view.cell.width), role))
        return names

    def _right_edge(self, row: int) -> list[Segment]:
        """Return what follows a row's cells: a piece of the scroll bar, or the dashes of an open edge."""
        view = self.view
        if view.shown.rows == view.grid.rows:
            return [self._text(_DASHED_DOWN, "warn")] if self._shows_open_edge("right") else []
        pieces = _scroll_bar(view.top, view.shown.rows, view.grid.rows, view.shown.rows, "▲│┃▼")
        return [self._text(*pieces[row])]

    def _text(self, text: str, role: Role = "text") -> Segment:
        return Segment(text, self.look.role_style(role, self.look.palette.page))


def _scroll_bar(first: int, shown: int, total: int, length: int, glyphs: str) -> list[tuple[str, Role]]:
    """Return each character of a scroll bar with its role. An arrow says that the board goes on."""
    back, track, thumb, forward = tuple(glyphs)
    low = first * length // total
    high = max(low + 1, -(-(first + shown) * length // total))
    pieces: list[tuple[str, Role]] = [
        (thumb, "key") if low <= at < high else (track, "muted") for at in range(length)
    ]
    if first > 0:
        pieces[0] = (back, "key")
    if first + shown < total:
        pieces[-1] = (forward, "key")
    return pieces


def _percent(odds: "Analysis", cell: Cell) -> int | None:
    chance = odds.chance(cell)
    return None if chance is None else whole_percent(chance)
