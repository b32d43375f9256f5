"""Tiles as pictures, which lie over the same tiles in text."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip

from app.tui.board.face_renderer import Lines
from app.tui.board.renderer import BoardRenderer
from app.tui.board.route import Route
from app.tui.board.route_parts import RoutePart, route_parts
from app.tui.board.tiles import Tile, TileCache
from app.tui.terminal.pictures import picture_over, style_under
from core.grid import Cell, column_name
from core.symbols import COVERED, FLAG

if TYPE_CHECKING:
    from PIL.Image import Image

_AFTER_COVERED = "012" + FLAG + "345"


class TilePicture(NamedTuple):
    """The picture of a tile in a cell of `size` characters."""

    tile: Tile
    theme: str
    size: Size
    caption: str = ""  # a column's name that found no room above the board
    route: RoutePart | None = None  # while a route is shown, even on a tile that it misses

    def draw(self, width: int, height: int) -> "Image":
        from app.tui.board.tile_art import draw_tile

        image = draw_tile(self.tile, self.theme, width, height)
        if self.route is not None:
            from app.tui.board.route_art import add_route

            image = add_route(image, self.route, self.theme)
        if not self.caption:
            return image
        from app.tui.board.caption_art import add_caption

        return add_caption(image, self.caption, self.theme)

    def likely_next(self) -> Iterator["TilePicture"]:
        """Yield what the mouse and the cursor make of this tile and, if it is covered, what a click does."""
        if self.caption or self.route is not None:
            return
        tiles = [self.tile]
        if self.tile == Tile(COVERED, self.tile.alternate):
            yield self._replace(tile=self.tile._replace(focus="pressed"))
            tiles += [self.tile._replace(symbol=symbol) for symbol in _AFTER_COVERED]
        for focus in (None, "hover", "cursor"):
            for tile in tiles:
                yield self._replace(tile=tile._replace(focus=focus))


class PicturedTileCache(TileCache):
    """A cache of text tiles whose styles each name the picture to lay over them."""

    def __missing__(self, tile: Tile) -> Lines:
        picture = TilePicture(tile, self.look.name, self.size)
        lines = [
            list(Segment.apply_style(line, post_style=style_under(picture, index)))
            for index, line in enumerate(super().__missing__(tile))
        ]
        self[tile] = lines
        return lines


class PicturedRenderer(BoardRenderer):
    """A renderer whose pictures carry a route, and make way for names that lack room beside the board."""

    overhang = 0  # the characters by which the names push the last column's gap off the screen

    def _cells(self, y: int, columns: range) -> list[Segment]:
        cells = super()._cells(y, columns)
        if self.overlay.route:
            cells = self._under_route(y, columns, cells, self.overlay.route)
        return self._under_pictures(y, columns, cells, cells)

    def _under_route(self, y: int, columns: range, text: list[Segment], route: Route) -> list[Segment]:
        """Return the text of a route, under pictures that each show their part of it."""
        row, line = self._row_and_line(y)
        plain = BoardRenderer(*self)._replace(overlay=self.overlay._replace(route=None))._cells(y, columns)
        parts = route_parts(route)
        pictured: list[Segment] = []
        for column, cell, piece in zip(columns, self._by_cell(plain), self._by_cell(text), strict=True):
            picture = _picture_of(cell)._replace(route=parts.get(Cell(row, column), RoutePart()))
            pictured += Segment.apply_style(piece, post_style=style_under(picture, line))
        return pictured

    def _by_cell(self, segments: list[Segment]) -> Sequence[Strip]:
        strip = Strip(segments)
        width = self.view.cell.width
        return strip.divide(range(width, strip.cell_length + 1, width))

    def _column_names(self, y: int, columns: range) -> list[Segment]:
        names = super()._column_names(y, columns)
        if not self._has_names_inside(y):
            return names
        return self._under_pictures(y, columns, super()._cells(y, columns), names)

    def _under_pictures(
        self, y: int, columns: range, cells: list[Segment], text: list[Segment]
    ) -> list[Segment]:
        """Return the text under the pictures of `cells`, with the captions and widths that they need."""
        view = self.view
        row, line = self._row_and_line(y)
        is_last_row = row == view.top + view.shown.rows - 1
        has_captions = is_last_row and self._has_names_inside(view.region.bottom - 1)
        lent_to_names = self._margin - view.x
        if not (has_captions or lent_to_names or self.overhang):
            return text
        parts = zip(columns, self._by_cell(cells), self._by_cell(text), strict=True)
        segments: list[Segment] = []
        for column, cell, part in parts:
            size = view.cell
            if column == view.left:
                size -= Size(lent_to_names, 0)
            if column == view.grid.columns - 1:
                size -= Size(self.overhang, 0)
            if has_captions or size != view.cell:
                caption = column_name(column) if has_captions else ""
                picture = _picture_of(cell)._replace(caption=caption, size=size)
                segments += Segment.apply_style(part, post_style=style_under(picture, line))
            else:
                segments += part
        return segments


def _picture_of(cell: Strip) -> TilePicture:
    style = next(iter(cell)).style
    over = picture_over(style) if style else None
    assert over and isinstance(over.picture, TilePicture), "every tile names its picture"
    return over.picture
