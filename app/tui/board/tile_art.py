"""How a tile looks in pixels. Pillow is slow to import, so this is first imported after the first frame.

A picture takes its label and its colours from the text tile that it covers, so the two always agree.
"""

from functools import cache, lru_cache

from PIL import Image, ImageDraw
from textual.geometry import Region, Size

from app.tui.board.group_marks import GroupMark
from app.tui.board.tiles import FADING, Tile, TileCache
from app.tui.theme import signs
from app.tui.theme.colours import black_or_white_on, blend, contrast, ensure_contrast
from app.tui.theme.look import Look
from app.tui.theme.stencil import Stencil
from app.tui.theme.stroke_font import SQUARE_CHARACTERS, text_mask
from core.edges import EDGES
from core.symbols import COVERED, HIT, UNOPENED, WRONG_FLAG

_TEXT_CELL = Size(4, 2)  # its tiles have gaps, so they need no chessboard, and their risks are two digits
_SMALLEST_SIDE = 10  # pixels; a smaller picture is a shrunken one
_SMALL_BELOW = 28  # pixels, where a digit takes more of its tile
_PERCENT_SIGN_FROM = 40  # pixels across
_GROUP_TINT = 0.6
_MIN_CLOTH_CONTRAST = 1.5


def draw_tile(tile: Tile, theme: str, width: int, height: int) -> Image.Image:
    """Return an opaque RGB picture of exactly this size, with any gap between tiles as part of it.

    The result depends on the arguments alone. The caller caches it, and calls from a thread of its own.
    """
    size = Size(max(width, _SMALLEST_SIDE), max(height, _SMALLEST_SIDE))
    picture = _Picture(tile, _text_tiles(theme), size).draw()
    return picture.resize((width, height), Image.Resampling.BOX)


@cache
def _text_tiles(theme: str) -> TileCache:
    """Return a theme's text tiles, but with no colour behind a flag, as a drawn flag stands out by itself."""
    look = Look(theme, "unicode", "truecolor")
    covered = look.palette.bevelled or look.palette.covered[0]
    look.palette = look.palette._replace(covered=(covered, covered), flagged=covered)
    return TileCache(look, _TEXT_CELL)


@lru_cache(maxsize=16)
def _rounded(size: Size, radius: int, weight: int = 0) -> Image.Image:
    """Return the mask of a box with round corners, or with a `weight` of its outline."""
    stencil = Stencil(*size)
    stencil.box(0, 0, *size, radius)
    mask = stencil.mask()
    if weight:
        inside = size - Size(2 * weight, 2 * weight)
        mask.paste(0, (weight, weight), _rounded(inside, max(radius - weight, 0)))
    return mask


class _Picture:
    """One tile while it is drawn: first its body, and then what stands on it."""

    def __init__(self, tile: Tile, text_tiles: TileCache, size: Size) -> None:
        if tile.focus == "pressed":
            tile = tile._replace(groups=())
        self._tile = tile
        self._look = text_tiles.look
        self._palette = self._look.palette
        self._size = size
        self._unit = max(1, round(min(size) / 22))  # the width of a gap or of a thin line
        self._image = Image.new("RGB", size, self._palette.page)
        self._face = size.region  # the flat part, where the label is centred
        self._label = text_tiles.label(tile).strip()
        self._ink, self._background = text_tiles.colours(tile)
        self._stripes = self._group_stripes()
        if self._stripes:
            self._background = self._stripes[0]
            self._ink = black_or_white_on(self._background)
        elif tile.symbol == WRONG_FLAG and not (tile.highlight or tile.focus):
            self._background = self._palette.covered[0]
            self._ink = self._palette.warn if self._palette.dark else self._palette.text

    def draw(self) -> Image.Image:
        if self._palette.bevelled:
            self._draw_bevelled_body()
        else:
            self._draw_rounded_body()
        self._draw_group_outlines()
        if self._has_ring:
            self._draw_ring()
        self._draw_label()
        return self._image

    @property
    def _has_ring(self) -> bool:
        """Whether the focus needs more than the colour that it gives the tile."""
        tile = self._tile
        if tile.groups or tile.symbol == HIT:
            return tile.focus is not None
        return tile.focus == "cursor" and not self._tile.is_raised

    def _group_stripes(self) -> list[str]:
        """Return the colours of the groups that fill the tile. A cell that a proof settles keeps its own."""
        tile = self._tile
        shades = [self._shade_of(mark) for mark in tile.groups]
        if tile.highlight == "number":
            return shades[:1]
        if tile.highlight == "area" and tile.symbol in UNOPENED:
            return [blend(self._palette.covered[0], shade, _GROUP_TINT) for shade in shades]
        return []

    def _shade_of(self, mark: GroupMark) -> str:
        return self._look.group_colour(mark.colour).shade

    def _draw_rounded_body(self) -> None:
        """Draw a key with a darker side under it, or a flat tile."""
        unit = self._unit
        margin = unit // 2
        body = Region(margin, margin, self._size.width - unit, self._size.height - unit)
        radius = self._radius
        self._face = body
        if self._tile.groups:  # no specks of the page between round corners and square borders
            self._image.paste(blend(self._background, self._palette.page, 0.45), self._size.region.corners)
        if self._tile.is_raised:
            depth = max(1, round(min(self._size) / 15))
            side = blend(self._background, "#000000", 0.32 if self._palette.dark else 0.2)
            self._image.paste(side, body.corners, _rounded(body.size, radius))
            self._face = body.grow((0, 0, -depth, 0))
        self._image.paste(self._fill(self._face.size), self._face.corners, _rounded(self._face.size, radius))

    @property
    def _radius(self) -> int:
        return 0 if self._palette.bevelled else round(min(self._size) * 0.13)

    def _draw_bevelled_body(self) -> None:
        """Draw a button that is lit from the top left, or a flat tile with lines of the grid."""
        width, height = self._size
        draw = ImageDraw.Draw(self._image)
        shadow = blend(self._background, "#000000", 0.36)
        if self._tile.is_raised:
            bevel = max(1, round(min(self._size) / 10))
            self._face = self._face.shrink((bevel, bevel, bevel, bevel))
            draw.rectangle((0, 0, width, height), shadow)
            lit = [
                (0, 0),
                (width - 2, 0),
                (width - 2 - bevel, bevel),
                (bevel, height - 2 - bevel),
                (0, height - 2),
            ]
            draw.polygon(lit, blend(self._background, "#ffffff", 0.9))
        else:
            line = max(1, round(min(self._size) / 28))
            self._face = self._face.shrink((line, 0, 0, line))
            draw.rectangle((0, 0, width, height), blend(self._palette.opened[0], "#000000", 0.36))
        self._image.paste(self._fill(self._face.size), self._face.corners)

    def _fill(self, size: Size) -> Image.Image:
        """Return the face's colour, or an upright stripe for each of its groups."""
        fill = Image.new("RGB", size, self._background)
        for index, colour in enumerate(self._stripes):
            fill.paste(colour, (size.width * index // len(self._stripes), 0, *size))
        return fill

    def _draw_group_outlines(self) -> None:
        """Draw each group's border on the sides where the group ends. Borders that meet lie side by side."""
        width, height = self._size
        weight = max(1, round(min(self._size) / 13))
        for edge in EDGES:
            ending = [mark for mark in self._tile.groups if edge in mark.borders]
            for index, mark in enumerate(ending):
                near = index * weight
                far = near + weight
                boxes = {
                    "top": (0, near, width, far),
                    "bottom": (0, height - far, width, height - near),
                    "left": (near, 0, far, height),
                    "right": (width - far, 0, width - near, height),
                }
                self._image.paste(self._shade_of(mark), boxes[edge])

    def _draw_ring(self) -> None:
        palette = self._palette
        colour = palette.cursor if palette.dark else blend(palette.cursor, "#000000", 0.45)
        weight = self._unit
        if self._tile.focus == "cursor":
            weight = max(1, round(min(self._size) / 13))
        face = self._face
        if self._tile.groups:  # inside their borders
            face = self._size.region.shrink((weight, weight, weight, weight))
        self._image.paste(colour, face.corners, _rounded(face.size, self._radius, weight))

    def _draw_label(self) -> None:
        tile = self._tile
        glyphs = self._look.glyphs
        counts = [mark for mark in tile.groups if mark.mines is not None]
        if counts and self._stripes:
            self._draw_count(counts)
        elif self._label == glyphs.flag:
            self._draw_flag()
        elif self._label == glyphs.wrong_flag:
            self._draw_wrong_flag()
        elif self._label == glyphs.mine:
            self._draw_mine()
        elif self._label == glyphs.hit:
            self._stamp(signs.skull(self._sign_side(0.8)), self._ink)
        elif tile.focus == "pointer" and tile.symbol in (COVERED, "0") and self._label == "↖":
            self._stamp(signs.arrow(self._sign_side(0.72)), self._ink)
        elif len(self._label) == 1:
            self._draw_character(self._label)
        elif tile.symbol in UNOPENED and self._label:
            self._draw_risk()
        elif self._label:
            self._stamp(self._pair_mask(self._label, self._face.size), self._text_colour)

    @property
    def _text_colour(self) -> str:
        if self._tile.faded:
            return blend(self._ink, self._background, FADING)
        return ensure_contrast(self._ink, self._background)

    def _sign_side(self, share: float) -> int:
        """Return the side of a sign, as a share of the cell, with even room to its left and right."""
        side = min(round(min(self._size) * share), *self._face.size)
        return side - (self._face.width - side) % 2

    def _stamp(self, mask: Image.Image, colour: str, area: Region | None = None) -> None:
        """Paint through a mask, in the middle of an area or else of the face."""
        area = area or self._face
        x = area.x + (area.width - mask.width) // 2
        y = area.y + (area.height - mask.height) // 2
        self._image.paste(colour, (x, y), mask)

    def _draw_character(self, character: str) -> None:
        face = self._face
        is_heavy = bool(self._palette.bevelled) and character.isdigit()
        side = min(self._size.height, self._size.width * 1.15)
        share = 0.64 if is_heavy or side < _SMALL_BELOW else 0.57
        height = max(8, round(side * share))
        if character in SQUARE_CHARACTERS:
            height = max(7, round(side * 0.5))
        height += (face.height - height) % 2
        weight = max(2, round(height * (0.23 if is_heavy else 0.175)))
        if character in "ms%":  # a heavy pen would fill them in
            weight = max(1, round(height * 0.13))
        width = round(height * (0.88 if is_heavy else 0.7))
        if character in SQUARE_CHARACTERS:
            width = height
        # A stem in the middle is centred only if the room on its two sides is equal.
        width += ((weight if character in "1!" else face.width) - width) % 2
        self._stamp(text_mask(character, width, height, weight), self._text_colour)

    def _pair_mask(self, text: str, room: Size) -> Image.Image:
        """Return two characters as large as fits the room."""
        width = max(4, min(round(room.width * 0.34), round(room.height * 0.42)))
        height = min(max(7, round(width * 1.6)), room.height)
        weight = max(1, round(width / 4.4))
        return text_mask(text, width, height, weight)

    def _draw_risk(self) -> None:
        face = self._face
        if face.width < _PERCENT_SIGN_FROM:
            self._stamp(self._pair_mask(self._label, face.size), self._text_colour)
            return
        digits = self._pair_mask(self._label, Size(round(face.width * 0.68), face.height))
        side = round(digits.height * 0.56)
        sign = text_mask("%", side, side, max(1, round(side / 8)))
        mask = Image.new("L", (digits.width + self._unit + side, digits.height))
        mask.paste(digits)
        mask.paste(sign, (mask.width - side, mask.height - side))
        self._stamp(mask, self._text_colour)

    def _draw_count(self, marks: list[GroupMark]) -> None:
        """Draw how many mines each group holds, on a plate of its colour."""
        inset = 2 * self._unit if min(self._size) > 16 else 0
        area = self._face.shrink((inset, inset, inset, inset))
        for index, mark in enumerate(marks):
            text = f"={mark.mines}" if len(marks) == 1 else str(mark.mines)
            width = area.width // len(marks)
            mask = self._pair_mask(text, area.size)
            height = min(mask.height + 4 * self._unit, area.height)
            plate = Region(area.x + index * width, area.y + (area.height - height) // 2, width, height)
            shade = self._shade_of(mark)
            self._stamp(_rounded(plate.size, self._radius), shade, plate)
            self._stamp(mask, black_or_white_on(shade), plate)

    def _draw_flag(self, fading: float = 0) -> None:
        palette = self._palette
        shape = signs.pennant if palette.bevelled else signs.waving_flag
        pole, cloth = shape(self._sign_side(0.66))
        colour = palette.cloth
        if contrast(colour, self._background) < _MIN_CLOTH_CONTRAST:
            colour = blend(colour, black_or_white_on(self._background), 0.4)
        pole_colour = ensure_contrast(palette.text, self._background)
        self._stamp(cloth, blend(colour, self._background, fading))
        self._stamp(pole, blend(pole_colour, self._background, fading))

    def _draw_wrong_flag(self) -> None:
        self._draw_flag(fading=0.45)
        side = self._sign_side(0.62)
        self._stamp(text_mask("✗", side, side, max(2, round(side / 7))), self._text_colour)

    def _draw_mine(self) -> None:
        mask = signs.sun(self._sign_side(0.74), spiked=bool(self._palette.bevelled))
        self._stamp(mask, self._text_colour)
