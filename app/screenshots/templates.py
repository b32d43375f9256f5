"""The shapes that digits, flags and question marks commonly have, drawn with a pen in several weights."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from app.screenshots.arrays import Floats
from app.screenshots.shapes import centre_glyphs, outlines
from core.symbols import FLAG, NONZERO_DIGITS, QUESTION_MARK

_GLYPHS = NONZERO_DIGITS + FLAG + QUESTION_MARK
READABLE = 0.88  # a likeness that a digit in most fonts reaches, and a blob or a texture does not

# A drawing is strokes parted by "/". A stroke is points, and a point is two digits: x and y, from 0 to 8.
# A stroke that starts with "~" is rounded, and one that starts with "*" is filled.
_DRAWINGS = {
    "1": ["40 48", "12 50 58", "21 50 58", "03 50 58", "11 40 48/08 88", "12 40 48/08 88", "10 40 48/18 78",
          "21 40 48/28 68", "*03 40 43/40 48/08 88"],
    "2": ["~02 10 70 83 35 08/08 88", "~01 30 80 83 08/08 88", "~02 10 80 84 04 08/08 88",
          "00 80 84 04 08 88", "~02 10 70 83 08/08 88 86", "~00 80 84 44/~44 04 08/08 88"],
    "3": ["~01 20 80 83 34/~34 84 88 28 07", "~02 10 70 83 34/~34 85 78 18 06", "00 80 88 08/24 84",
          "00 80 33/~33 83 88 28 07", "~00 80 84 34/~34 84 88 08",
          "~11 30 70 73 34/~34 83 88 28 07/11 12/06 07"],
    "4": ["68 60 06 86", "68 60 50 05 06 86", "20 04 84/60 68", "00 04 84/80 88", "30 05 85/63 68",
          "68 60 05 85/48 88", "58 50 06 86"],
    "5": ["70 10 04/~04 23 83 88 28 07", "80 00 04 84 88 08", "80 00 03/~03 83 88 08",
          "80 20 14/~14 33 84 78 18 06", "80 00 04/~04 84 88 08"],
    "6": ["~71 60 00 08 88 83 23 05", "80 00 08 88 84 04", "~60 11 08 88 83 23 05", "~70 00 08 88 84 04",
          "~50 05 08 88 83 23 14"],
    "7": ["00 80 28", "00 80 38", "02 00 80 38", "00 80 82 45 48", "00 80 88", "~80 44 38/00 80"],
    "8": ["~44 13 10 70 73 44/~44 04 08 88 84 44", "00 80 88 08 00/04 84",
          "~44 04 00 80 84 44/~44 04 08 88 84 44", "~40 10 03 85 88 48/~40 70 83 05 08 48"],
    FLAG: ["*10 82 14/10 18", "*10 83 15/10 18", "*20 82 24/20 28/08 58", "*50 02 54/50 58/*18 46 66 88",
           "*40 02 44/40 48/*08 07 46 87 88", "*00 80 85 05/00 08", "*00 40 51 81 86 46 35 05/00 08",
           "*70 02 74/70 78", "*60 02 64/60 68/38 88", "*40 82 44/40 48/*08 46 88", "*00 80 62 84 04/00 08",
           "*00 82 24/00 38", "*50 02 54/50 58/*08 56 88", "*80 04 88", "*00 84 08"],
    QUESTION_MARK: ["~02 10 80 83 44 45/48 48", "~11 30 80 82 34 35/38 38"],
}  # fmt: skip


class _Pen(NamedTuple):
    width: int
    slant: float = 0  # how far it leans for each step down
    nib: int = 0  # how much wider than high it is, which gives the thick and thin strokes of a serif font


_PENS = (_Pen(4), _Pen(8), _Pen(12), _Pen(3, nib=6), _Pen(5, slant=1.2, nib=3))
_FLAG_PENS = (_Pen(3), _Pen(6))
_FONT_WEIGHTS = (0, 1, 3)  # pixels added round the digits of Pillow's own font
_CANVAS = 64
_UNIT_X = 3.5
_UNIT_Y = 5.5

_Point = tuple[float, float]


class Likeness(NamedTuple):
    """How like each glyph some outlines are, up to 1. Each field has a row for each outline."""

    digits: Floats  # a column for each of 1 to 8
    flag: Floats
    question_mark: Floats

    @property
    def best_digit(self) -> Floats:
        best: Floats = self.digits.max(axis=1)
        return best

    @property
    def best_other(self) -> Floats:
        return np.maximum(self.flag, self.question_mark)


def likeness_to_glyphs(shapes: Floats) -> Likeness:
    """Return how like the nearest drawing of each glyph these outlines are."""
    *digits, flag, question_mark = ((shapes @ templates.T).max(axis=1) for templates in _templates())
    return Likeness(np.stack(digits, axis=1), flag, question_mark)


@cache
def _templates() -> list[Floats]:
    """Return the outlines of the drawings of each glyph."""
    stacks = ([np.asarray(picture.reduce(2)) for picture in _pictures(glyph)] for glyph in _GLYPHS)
    return [outlines(centre_glyphs(np.array(stack, np.float32) / 255)) for stack in stacks]


def _pictures(glyph: str) -> Iterator[Image.Image]:
    for drawing in _DRAWINGS[glyph]:
        for pen in _FLAG_PENS if glyph == FLAG else _PENS:
            picture = Image.new("L", (_CANVAS, _CANVAS))
            for stroke in drawing.split("/"):
                _draw_stroke(ImageDraw.Draw(picture), stroke, pen)
            yield picture
    if glyph != FLAG:
        font = ImageFont.load_default(_CANVAS - 8)
        for weight in _FONT_WEIGHTS:
            picture = Image.new("L", (_CANVAS, _CANVAS))
            ImageDraw.Draw(picture).text((_CANVAS // 4, 0), glyph, 255, font, stroke_width=weight)
            yield picture


def _draw_stroke(canvas: ImageDraw.ImageDraw, stroke: str, pen: _Pen) -> None:
    steps = [(int(point[0]) - 4, int(point[1]) - 4) for point in stroke.lstrip("~*").split()]
    points = [(_CANVAS / 2 + x * _UNIT_X - y * pen.slant, _CANVAS / 2 + y * _UNIT_Y) for x, y in steps]
    if stroke.startswith("*"):
        canvas.polygon(points, 255)
        return
    if stroke.startswith("~"):
        points = _cut_corners(_cut_corners(points))
    radius = (pen.width - 1) / 2
    for shift in range(0, pen.nib + 1, 3):
        shifted = [(x + shift, y) for x, y in points]
        canvas.line(shifted, 255, pen.width)
        for x, y in shifted:
            canvas.ellipse((x - radius, y - radius, x + radius, y + radius), 255)


def _cut_corners(points: list[_Point]) -> list[_Point]:
    """Return a rounder line with the same ends, by one step of Chaikin's algorithm."""
    rounder = [points[0]]
    for (x, y), (next_x, next_y) in pairwise(points):
        rounder += [(x + share * (next_x - x), y + share * (next_y - y)) for share in (0.25, 0.75)]
    return [*rounder, points[-1]]
