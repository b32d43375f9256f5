"""The font of tiles in pixels. A character is the path of a round pen, so it suits any size and weight."""

from functools import lru_cache

from PIL import Image

from app.tui.theme.stencil import Stencil, parse_path

# Each path runs from 0 to 10, across and down.
_GRID = 10
_PATHS = {
    "0": "5,0 ~10,0 10,3.6 10,6.4 ~10,10 5,10 ~0,10 0,6.4 0,3.6 ~0,0 5,0",
    "1": "0.8,2 5,0 5,10 | 0.5,10 9.5,10",
    "2": "0.2,1.7 ~1.2,0 5,0 ~9.7,0 9.7,2.8 ~9.7,4.4 6.6,6 0,10 10,10",
    "3": "0.4,1.1 ~1.8,0 5,0 ~9.5,0 9.5,2.5 ~9.5,5 4,5 ~10,5 10,7.4 ~10,10 5,10 ~1.5,10 0,8.8",
    "4": "7.5,10 7.5,0 6.8,0 0,6.8 0,7.5 10,7.5",
    "5": "9.2,0 1,0 0.5,4.4 ~2.5,3.9 5,3.9 ~10,3.9 10,6.9 ~10,10 5,10 ~1.6,10 0,8.9",
    "6": "8.6,0.4 ~7.4,0 5.8,0 ~0,0 0,5 0,6.6 ~0,10 5,10 ~10,10 10,7 ~10,4.1 5.4,4.1 ~1.6,4.1 0,5.8",
    "7": "0,0 10,0 10,0.5 3.6,10",
    "8": "5,5 ~0.5,5 0.5,2.5 ~0.5,0 5,0 ~9.5,0 9.5,2.5 ~9.5,5 5,5"
    " ~0,5 0,7.5 ~0,10 5,10 ~10,10 10,7.5 ~10,5 5,5",
    "9": "1.4,9.6 ~2.6,10 4.2,10 ~10,10 10,5 10,3.4 ~10,0 5,0 ~0,0 0,3 ~0,5.9 4.6,5.9 ~8.4,5.9 10,4.2",
    "-": "1,5 9,5",
    "=": "1,3 9,3 | 1,7 9,7",
    "!": "5,0 5,5.8 | 5,10",
    "?": "0.3,1.6 ~1.3,0 5,0 ~9.7,0 9.7,2.4 ~9.7,3.8 7.4,4.5 ~5,5.2 5,6.2 | 5,10",
    "%": "9,0 1,10 | 1.6,0 ~3.2,0 3.2,1.9 ~3.2,3.8 1.6,3.8 ~0,3.8 0,1.9 ~0,0 1.6,0"
    " | 8.4,10 ~6.8,10 6.8,8.1 ~6.8,6.2 8.4,6.2 ~10,6.2 10,8.1 ~10,10 8.4,10",
    "✓": "0,5.6 3.5,9 10,1",
    "✗": "0,0 10,10 | 10,0 0,10",
    "m": "0,9 0,2 | 0,4 ~1,2 2.8,2 ~5,2 5,4.5 5,9 | 5,4.5 ~5.6,2 7.6,2 ~10,2 10,4.5 10,9",
    "s": "9,2.6 ~7.5,2 5,2 ~0.5,2 0.5,3.8 ~0.5,5.1 5,5.5 ~9.5,5.9 9.5,7.2 ~9.5,9 5,9 ~2,9 0.5,8.3",
    "A": "0,10 5,0 10,10 | 1.6,7.2 8.4,7.2",
    "B": "0,5 5,5 ~9,5 9,2.5 ~9,0 5,0 0,0 0,10 5.5,10 ~10,10 10,7.5 ~10,5 5,5",
    "C": "10,1.2 ~8.4,0 6,0 ~0,0 0,5 ~0,10 6,10 ~8.4,10 10,8.8",
    "D": "0,0 4,0 ~10,0 10,5 ~10,10 4,10 0,10 0,0",
    "E": "10,0 0,0 0,10 10,10 | 0,5 8,5",
    "F": "10,0 0,0 0,10 | 0,5 8,5",
    "G": "9.5,1 ~8,0 6,0 ~0,0 0,5 ~0,10 6,10 ~8.4,10 10,9 10,5 6,5",
    "H": "0,0 0,10 | 10,0 10,10 | 0,5 10,5",
    "I": "1,0 9,0 | 5,0 5,10 | 1,10 9,10",
    "J": "4,0 9,0 9,7 ~9,10 4.5,10 ~1,10 0,8.4",
    "K": "0,0 0,10 | 9.5,0 0,6 | 3.5,4 10,10",
    "L": "0,0 0,10 10,10",
    "M": "0,10 0,0 5,6 10,0 10,10",
    "N": "0,10 0,0 10,10 10,0",
    "O": "5,0 ~10,0 10,5 ~10,10 5,10 ~0,10 0,5 ~0,0 5,0",
    "P": "0,10 0,0 5,0 ~10,0 10,3 ~10,6 5,6 0,6",
    "Q": "5,0 ~10,0 10,5 ~10,10 5,10 ~0,10 0,5 ~0,0 5,0 | 6,7 10,10",
    "R": "0,10 0,0 5,0 ~10,0 10,2.8 ~10,5.6 5,5.6 0,5.6 | 5,5.6 10,10",
    "S": "9.4,1 ~8,0 5,0 ~0.3,0 0.3,2.6 ~0.3,4.4 5,5 ~10,5.6 10,7.4 ~10,10 5,10 ~1.6,10 0,8.8",
    "T": "0,0 10,0 | 5,0 5,10",
    "U": "0,0 0,6.4 ~0,10 5,10 ~10,10 10,6.4 10,0",
    "V": "0,0 5,10 10,0",
    "W": "0,0 2,10 5,4 8,10 10,0",
    "X": "0,0 10,10 | 10,0 0,10",
    "Y": "0,0 5,5.5 10,0 | 5,5.5 5,10",
    "Z": "0,0 10,0 0,10 10,10",
}
SQUARE_CHARACTERS = "✓✗%m"  # the others are narrower than they are high


@lru_cache(maxsize=256)
def character_mask(character: str, width: int, height: int, weight: int) -> Image.Image:
    """Return a character that fills this size. Its outer strokes lie on whole pixels, so they are sharp."""
    stencil = Stencil(width, height)
    for stroke in parse_path(_PATHS[character]):
        points = [(_place(x, width, weight), _place(y, height, weight)) for x, y in stroke]
        stencil.line(points, weight)
        if len(points) == 1:  # a dot looks lighter than a line of its width
            stencil.disc(points[0], weight * 0.58)
    return stencil.mask()


def _place(position: float, length: int, weight: int) -> float:
    """Return the pixel for a position on the grid. The quarters, where stems and bars lie, are rounded."""
    offset = position / _GRID * (length - weight)
    if position in (3, 5, 7, 7.5):
        offset = round(offset)
    return weight / 2 + offset


def text_mask(text: str, width: int, height: int, weight: int) -> Image.Image:
    """Return the characters side by side, each of this size."""
    gap = max(1, round(weight * 0.6))
    mask = Image.new("L", (len(text) * (width + gap) - gap, height))
    for index, character in enumerate(text):
        mask.paste(character_mask(character, width, height, weight), (index * (width + gap), 0))
    return mask
