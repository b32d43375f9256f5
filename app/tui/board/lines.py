"""Drawing the board, one line of the screen at a time."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from textual.geometry import Offset
from textual.strip import Strip

from app.tui.board.route import Route, with_route
from app.tui.board.tiles import FOUND, HIDDEN, Focus, Light, Tile, Tiles
from app.tui.board.viewport import Viewport
from app.tui.theme.look import Look, Role
from app.wording.explanation import Explanation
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

_DASHED_ACROSS, _DASHED_DOWN = "╌", "╎"


class Overlay(NamedTuple):
    """What lies over the cells."""

    lights: Mapping[Cell, Light] = MappingProxyType({})
    odds: "Analysis | None" = None
    curtain: str = ""  # hides the board behind these words
    named: bool = False  # the words beside it name cells, even where it lights none
    dims: bool = False  # finished numbers fade
    counts_down: bool = False  # numbers are less their flags
    pencil: Mapping[Cell, PencilMark] | None = None  # None where no marks can be made
    goals: tuple[Cell, ...] = ()  # the cells that a hint says to reveal, where the cursor can jump
    open_edges: frozenset[Edge] = frozenset()  # they are drawn as dashed lines
    wordless_lights: bool = False  # no words name the lit cells
    route: Route | None = None  # the pointer's path, beside the direct one

    @property
    def has_named_lights(self) -> bool:
        return bool(self.lights) and not self.wordless_lights

    @property
    def names_cells(self) -> bool:
        """Whether it comes with words that name cells, so that the rows and columns need their names."""
        return bool(self.named or self.has_named_lights or self.odds)


def lights_of(explanation: Explanation | None) -> dict[Cell, Light]:
    if explanation is None:
        return {}
    groups: dict[Light, tuple[Cell, ...]] = {
        "area": explanation.area,
        "number": explanation.numbers,
        "mined": explanation.mined,
        "safe": explanation.safe,
        "guess": explanation.guess,
        "if_safe": explanation.if_safe,
        "if_mined": explanation.if_mined,
    }
    return {cell: light for light, cells in groups.items() for cell in cells}


class BoardLines(NamedTuple):
    look: Look
    tiles: Tiles
    view: Viewport
    snapshot: Snapshot
    overlay: Overlay
    focus: Mapping[Cell, Focus]
    cursor: Cell
    names: bool

    def line(self, y: int) -> list[Segment]:
        view, region = self.view, self.view.region
        columns = range(view.left, view.left + view.shown.columns)
        if y in region.line_range:
            if self.overlay.curtain and y == region.y + (region.height - 1) // 2:
                return self._curtain()
            row = (y - region.y) // view.cell.height
            cells = self._cells(y, columns)
            if self._has_names_inside(y):
                cells = self._with_names_inside(y, columns, cells)
            return [*self._row_name(y), *cells, *self._side_bar(row)]
        if self._has_column_names(y):
            return [self._text(" " * view.x), *self._column_names(y, columns)]
        if y == region.bottom and view.shown.columns < view.grid.columns:
            track = _scroll_bar(view.left, view.shown.columns, view.grid.columns, region.width, "◀─━▶")
            return [self._text(" " * view.x), *(self._text(*piece) for piece in track)]
        if y == region.bottom and self._shows_open("bottom"):
            return [self._text(" " * view.x), self._text(_DASHED_ACROSS * region.width, "warn")]
        return []

    def part(self, y: int, start: int, end: int) -> tuple[int, list[Segment]] | None:
        """Draw just a row's name, or a few cells or column names, so that a move of the cursor is cheap."""
        view, region = self.view, self.view.region
        on_a_row = y in region.line_range
        if self.overlay.curtain or not (on_a_row or self._has_column_names(y)):
            return None
        if on_a_row and self._has_names_inside(y):
            return None
        if on_a_row and end <= region.x:
            return 0, self._row_name(y)
        if start < region.x or end > region.right:
            return None
        first, last = ((x - region.x) // view.cell.width for x in (start, end - 1))
        columns = range(view.left + first, view.left + last + 1)
        segments = self._cells(y, columns) if on_a_row else self._column_names(y, columns)
        return region.x + first * view.cell.width, segments

    def _shows_open(self, edge: Edge) -> bool:
        """Say whether this edge is open, and the view reaches it."""
        if edge not in self.overlay.open_edges:
            return False
        view = self.view
        below, beside = view.grid.rows - view.shown.rows, view.grid.columns - view.shown.columns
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
        view = self.view
        if not (self.names and view.names_inside and self._row_and_part(y)[1]):
            return False
        return view.x < view.name_size.width or (view.y == 0 and y == view.region.bottom - 1)

    def _with_names_inside(self, y: int, columns: range, cells: list[Segment]) -> list[Segment]:
        """Rows are named under their first cell, and columns under their last."""
        view, (row, _) = self.view, self._row_and_part(y)
        if view.y == 0 and y == view.region.bottom - 1:
            cells = self._column_names(y, columns)
        if view.x >= view.name_size.width:
            return cells
        name = self._text(str(row + 1).ljust(view.cell.width), "key" if row == self.cursor.row else "muted")
        return [name, *Strip(cells).crop(view.cell.width)]

    def _row_and_part(self, y: int) -> tuple[int, int]:
        """Return the row of the board on this line, and which of that row's lines it is."""
        row, part = divmod(y - self.view.y, self.view.cell.height)
        return self.view.top + row, part

    def _cells(self, y: int, columns: range) -> list[Segment]:
        overlay, (row, part) = self.overlay, self._row_and_part(y)
        symbols = self.snapshot.rows[row][columns.start : columns.stop]
        if overlay.curtain:
            symbols = HIDDEN * len(symbols)
        elif self.snapshot.state == "won":
            symbols = symbols.replace(MINE, FOUND)
        frontier = frontier_row(self.snapshot, row) if overlay.odds else None
        aided = overlay.dims or overlay.counts_down or overlay.pencil
        segments: list[Segment] = []
        for column, symbol in enumerate(symbols, columns.start):
            cell = Cell(row, column)
            percent = _percent(overlay.odds, cell) if overlay.odds and symbol in UNOPENED + FLAG else None
            remote = frontier is not None and percent is not None and not frontier[column]
            focus, light = self.focus.get(cell), overlay.lights.get(cell)
            tile = Tile(symbol, (row + column) & 1, focus, light, percent, remote)
            segments += self.tiles[self._aided(tile, cell) if aided else tile][part]
        if overlay.route and not overlay.curtain:
            size = self.view.cell
            corner = Offset(columns.start * size.width, row * size.height + part)
            return with_route(segments, corner, overlay.route, size, self.look)
        return segments

    def _aided(self, tile: Tile, cell: Cell) -> Tile:
        """A cell that a hint or the odds speak of is left as it is, so that their words fit it."""
        overlay = self.overlay
        if tile.light or (tile.percent is not None and not tile.remote):
            return tile
        if tile.symbol in UNOPENED and overlay.pencil:
            return tile._replace(pencil=overlay.pencil.get(cell))
        if not tile.symbol.isdigit():
            return tile
        unflagged, covered = tally_neighbours(self.snapshot, cell)
        flags = int(tile.symbol) - unflagged if overlay.counts_down else 0
        too_many = overlay.counts_down and unflagged < 0
        return tile._replace(less=flags, faded=overlay.dims and not covered and not too_many)

    def _curtain(self) -> list[Segment]:
        words, region = f" {self.overlay.curtain} ", self.view.region
        start = max(region.x + (region.width - len(words)) // 2, 0)
        return [self._text(" " * start), self._text(words, "warn")]

    def _row_name(self, y: int) -> list[Segment]:
        name = self._bare_row_name(y)
        if name and self._shows_open("left"):
            return [name[0]._replace(text=name[0].text[:-1]), self._text(_DASHED_DOWN, "warn")]
        return name

    def _bare_row_name(self, y: int) -> list[Segment]:
        row, part = self._row_and_part(y)
        if (
            not self.names
            or self.view.x < self.view.name_size.width
            or part != (self.view.cell.height - 1) // 2
        ):
            return [self._text(" " * self.view.x)] if self.view.x else []
        return [self._text(f"{row + 1} ".rjust(self.view.x), "key" if row == self.cursor.row else "muted")]

    def _column_names(self, y: int, columns: range) -> list[Segment]:
        view, names, above = self.view, [], self.view.y - y
        for column in columns:
            name = column_name(column)
            if view.name_size.height > 1:
                name = name.rjust(above)[-above]
            indent = " " * ((view.cell.width - self.tiles.spaced - len(name)) // 2)
            role: Role = "key" if column == self.cursor.column else "muted"
            if above == 1 and self._shows_open("top"):
                after = view.cell.width - len(indent + name)
                before_name, after_name = (
                    self._text(_DASHED_ACROSS * n, "warn") for n in (len(indent), after)
                )
                names += [before_name, self._text(name, role), after_name]
            else:
                names.append(self._text((indent + name).ljust(view.cell.width), role))
        return names

    def _side_bar(self, row: int) -> list[Segment]:
        view = self.view
        if view.shown.rows == view.grid.rows:
            return [self._text(_DASHED_DOWN, "warn")] if self._shows_open("right") else []
        return [
            self._text(*_scroll_bar(view.top, view.shown.rows, view.grid.rows, view.shown.rows, "▲│┃▼")[row])
        ]

    def _text(self, text: str, role: Role = "text") -> Segment:
        return Segment(text, self.look.role_style(role, self.look.palette.page))


def _scroll_bar(first: int, shown: int, total: int, length: int, glyphs: str) -> list[tuple[str, Role]]:
    """A piece for each character. An arrow at an end says that the board goes on that way."""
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
