"""A column's name, written small on a tile's picture."""

from PIL import Image, ImageDraw, ImageFont

from app.tui.theme.palettes import PALETTES

_HEIGHT = 0.3  # of the tile


def add_caption(image: Image.Image, caption: str, theme: str) -> Image.Image:
    """Return a copy of the picture with the caption on a label in its bottom left corner."""
    palette = PALETTES[theme]
    captioned = image.copy()
    draw = ImageDraw.Draw(captioned)
    font = ImageFont.load_default(max(_HEIGHT * image.height, 8))
    start = (1, image.height - 2)
    _, top, right, _ = draw.textbbox(start, caption, font, anchor="ls")
    draw.rectangle((0, top - 2, right, image.height), fill=palette.bar)
    draw.text(start, caption, palette.text, font, anchor="ls")
    return captioned
