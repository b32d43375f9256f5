"""A column's name, written small on a tile's picture."""

from PIL import Image

from app.tui.theme.palettes import PALETTES
from app.tui.theme.stroke_font import text_mask

_HEIGHT = 0.22  # of the tile


def add_caption(image: Image.Image, caption: str, theme: str) -> Image.Image:
    """Return a copy of the picture with the caption on a label in its bottom left corner."""
    palette = PALETTES[theme]
    height = max(round(_HEIGHT * image.height), 7)
    text = text_mask(caption, round(height * 0.75), height, max(1, height // 7))
    top = image.height - height - 2
    captioned = image.copy()
    captioned.paste(palette.bar, (0, top - 2, text.width + 4, image.height))
    captioned.paste(palette.text, (2, top), text)
    return captioned
