"""How a tile looks in pixels. Pillow is slow to import, so this is first imported after the first frame."""

from PIL import Image, ImageDraw, ImageFont

from app.tui.board.tiles import FOUND, HIDDEN, Tile
from app.tui.theme.colours import blend, ensure_contrast
from app.tui.theme.palettes import PALETTES
from core.symbols import COVERED, FLAG, HIT, MINE

_SUPERSAMPLING = 3


def draw_tile(tile: Tile, theme: str, width: int, height: int) -> Image.Image:
    """Return an opaque RGB picture of exactly this size, with any gap between tiles as part of it.

    The result depends on the arguments alone. The caller caches it, and calls from a thread of its own.
    """
    palette = PALETTES[theme]
    is_open = tile.symbol.isdigit() or tile.symbol == HIDDEN or tile.focus == "pressed"
    background = (palette.opened if is_open else palette.covered)[tile.alternate]
    if tile.symbol == FLAG:
        background = palette.flagged
    elif tile.symbol in (MINE, HIT, FOUND):
        background = palette.mine
    if tile.highlight:
        background = blend(background, palette.accent, 0.5)
    if tile.focus in ("hover", "cursor", "pointer"):
        background = blend(background, palette.cursor, 0.4)

    label = "" if tile.symbol in (COVERED, "0") else tile.symbol
    ink = palette.text
    if tile.percent is not None:
        label = str(tile.percent)
    elif label.isdigit():
        ink = palette.digits[int(label) - 1]

    right = width * _SUPERSAMPLING
    bottom = height * _SUPERSAMPLING
    gap = _SUPERSAMPLING
    image = Image.new("RGB", (right, bottom), palette.page)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, right - gap - 1, bottom - gap - 1), 2 * gap, fill=background)
    font = ImageFont.load_default(0.7 * min(right, bottom))
    middle = ((right - gap) / 2, (bottom - gap) / 2)
    draw.text(middle, label, fill=ensure_contrast(ink, background), font=font, anchor="mm")
    return image.reduce(_SUPERSAMPLING)
