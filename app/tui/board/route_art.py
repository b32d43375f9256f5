"""A route's part, drawn in pixels over the picture of a tile."""

from collections.abc import Sequence

from PIL import Image

from app.tui.board.route import DIMMING, DIRECT, INEFFECTIVE_CLICK, PATH
from app.tui.board.route_parts import RoutePart, Stroke
from app.tui.theme.colours import black_or_white_on, ensure_contrast
from app.tui.theme.palettes import PALETTES
from app.tui.theme.stencil import Stencil
from app.tui.theme.stroke_font import text_mask


def add_route(picture: Image.Image, part: RoutePart, theme: str) -> Image.Image:
    """Return a dimmed copy of the picture, with the part over it in the colours of the route's legend."""
    palette = PALETTES[theme]
    image = Image.blend(picture, Image.new("RGB", picture.size, palette.page), DIMMING)
    side = min(image.size)
    for strokes, span, weight in ((part.path, PATH, 0.13), (part.direct, DIRECT, 0.17)):
        if strokes:
            colour = ensure_contrast(getattr(palette, span.role), palette.page)
            image.paste(colour, mask=_mask(strokes, image.size, max(2, side * weight)))
    if part.sign:
        is_ineffective = part.sign == INEFFECTIVE_CLICK.text
        colour = palette.bad if is_ineffective else palette.accent
        image.paste(colour, mask=_mask([(0, 0)], image.size, side * 0.92))
        height = max(5, round(side * (0.4 if is_ineffective else 0.52)))
        width = height if is_ineffective else round(height * 0.85)
        sign = text_mask(part.sign, width, height, max(1, round(side / 11)))
        image.paste(
            black_or_white_on(colour), ((image.width - width) // 2, (image.height - height) // 2), sign
        )
    return image


def _mask(strokes: Sequence[Stroke], size: tuple[int, int], weight: float) -> Image.Image:
    width, height = size
    stencil = Stencil(width, height)
    for stroke in strokes:
        stencil.line([((place.real + 0.5) * width, (place.imag + 0.5) * height) for place in stroke], weight)
    return stencil.mask()
