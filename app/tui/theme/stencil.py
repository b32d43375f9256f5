"""Smooth shapes for Pillow, which draws only hard edges."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw

Point = tuple[float, float]

_STEPS_IN_A_CURVE = 8
# An edge has only four shades between its two colours, which keeps a PNG and a Sixel palette small.
_SHADES = [51 * round(level / 51) for level in range(256)]


def parse_path(path: str) -> list[list[Point]]:
    """Return the points of each stroke. `|` parts the strokes, and `~` marks a corner that a curve cuts.

    >>> parse_path("0,0 4,0 | 2,1")
    [[(0.0, 0.0), (4.0, 0.0)], [(2.0, 1.0)]]
    """
    strokes = []
    for stroke in path.split("|"):
        points: list[Point] = []
        corner = None
        for word in stroke.split():
            x, y = map(float, word.lstrip("~").split(","))
            if word.startswith("~"):
                corner = (x, y)
            elif corner:
                points += _curve(points[-1], corner, (x, y))
                corner = None
            else:
                points.append((x, y))
        strokes.append(points)
    return strokes


def _curve(start: Point, corner: Point, end: Point) -> list[Point]:
    """Return the points of a quadratic Bézier curve, without its start."""
    points = []
    for step in range(1, _STEPS_IN_A_CURVE + 1):
        t = step / _STEPS_IN_A_CURVE
        x, y = (
            (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
            for a, b, c in zip(start, corner, end, strict=True)
        )
        points.append((x, y))
    return points


class Stencil:
    """A mask that is drawn large and then reduced. Positions are in pixels, from the top left corner."""

    def __init__(self, width: int, height: int) -> None:
        self._scale = 8 if max(width, height) < 32 else 4
        self._image = Image.new("L", (width * self._scale, height * self._scale))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, points: Sequence[Point], *, erase: bool = False) -> None:
        scaled = [(round(x * self._scale - 0.5), round(y * self._scale - 0.5)) for x, y in points]
        self._draw.polygon(scaled, 0 if erase else 255)

    def box(self, left: float, top: float, right: float, bottom: float, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._bounds(left, top, right, bottom), round(radius * self._scale), 255)

    def disc(self, centre: Point, radius: float, *, erase: bool = False) -> None:
        x, y = centre
        self._draw.ellipse(self._bounds(x - radius, y - radius, x + radius, y + radius), 0 if erase else 255)

    def line(self, points: Sequence[Point], weight: float, *, erase: bool = False) -> None:
        """Draw a line through the points, with round ends and corners."""
        for point in points:
            self.disc(point, weight / 2, erase=erase)
        reach = (weight - 1 / self._scale) / 2  # Pillow fills a polygon's outline too
        for (x0, y0), (x1, y1) in pairwise(points):
            length = dist((x0, y0), (x1, y1)) or 1
            dx = (y1 - y0) / length * reach
            dy = (x0 - x1) / length * reach
            corners = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
            self.polygon(corners, erase=erase)

    def mask(self) -> Image.Image:
        """Return what was drawn, at its true size."""
        return self._image.reduce(self._scale).point(_SHADES)

    def _bounds(self, *sides: float) -> tuple[int, int, int, int]:
        left, top, right, bottom = (round(side * self._scale) for side in sides)
        return left, top, max(right - 1, left), max(bottom - 1, top)
