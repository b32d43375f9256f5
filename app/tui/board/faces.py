"""The shape of a tile: a sign on its ground, as the lines of a cell of some size."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from app.tui.theme.font import FONTS, Bitmap, centre_bitmap, to_quadrants
from app.tui.theme.look import Look

Lines = list[list[Segment]]


class Face(NamedTuple):
    label: str
    ground: str
    side: str  # the colour of the half line under the label of a low tile
    style: Style


class Faces:
    def __init__(self, look: Look, size: Size) -> None:
        self._look, self._size = look, size
        # Half a line and one column are gaps of about the same width.
        self.spaced = size.height > 1 and look.draws_shapes
        self._width = size.width - self.spaced
        self._font = FONTS.get(size, {}) if self.spaced else {}
        # Figures that reach the edge of their tile would seem cut off by a gap of a very different colour.
        self._gap = look.palette.seam if size.height == 3 else look.palette.page

    def lines(self, face: Face) -> Lines:
        if not self.spaced:
            return self._written(face, self._size.height)
        if face.label in self._font:
            lines = self._drawn(face, self._font[face.label])
        else:
            lines = [*self._written(face, self._size.height - 1), [self._bottom_edge(face)]]
        return [[*line, Segment(" ", self._look.role_style("text", self._gap))] for line in lines]

    def _written(self, face: Face, height: int) -> Lines:
        spare = self._width - cell_len(face.label)
        label = Segment(" " * (spare // 2) + face.label + " " * (spare - spare // 2), face.style)
        blank = Segment(" " * self._width, face.style + Style(underline=False))
        return [[label if line == (self._size.height - 1) // 2 else blank] for line in range(height)]

    def _bottom_edge(self, face: Face) -> Segment:
        colour = face.side if self._size.height == 2 else face.ground
        return Segment("▀" * self._width, self._look.style(colour, self._gap, shape=True))

    def _drawn(self, face: Face, figure: Bitmap) -> Lines:
        *rows, last_row = centre_bitmap(figure, 2 * self._width, 2 * self._size.height - 1)
        style = face.style + Style(bold=False)  # some terminals smear bold blocks
        lines = [[Segment(to_quadrants(*rows[y : y + 2]), style)] for y in range(0, len(rows), 2)]
        return [*lines, list(Segment.simplify(self._over_the_gap(face, last_row)))]

    def _over_the_gap(self, face: Face, dots: str) -> list[Segment]:
        """A character has two colours, so one with any ink in it shows only ink and gap."""
        edge = self._bottom_edge(face)._replace(text="▀")
        assert edge.style, "an edge has colours"
        inked = Style(color=face.style.color, bgcolor=edge.style.bgcolor, bold=False)
        return [edge if each == " " else Segment(each, inked) for each in to_quadrants(dots, "." * len(dots))]
