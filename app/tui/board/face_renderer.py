"""Draws a label and its colours as the characters of a cell, at any size."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from app.tui.board.group_marks import (
    GroupMark,
    striped_edge,
    stripes,
)
from app.tui.theme.colours import blend
from app.tui.theme.font import FONTS, Bitmap, centre_bitmap, to_quadrants
from app.tui.theme.look import Look

_GRID_DOT = 0.3  # how far a dot of the grid is blended from the open ground towards the text

Lines = list[list[Segment]]


class TileFace(NamedTuple):
    """What a tile shows, whatever its size."""

    label: str
    background: str
    side: str  # the colour of the half line at the tile's foot
    style: Style
    is_raised: bool = False


class FaceRenderer:
    """Draws a face as the lines of a cell of one size. `spaced` cells have a gap below and to the right."""

    def __init__(self, look: Look, size: Size) -> None:
        self._look = look
        self._size = size
        # Half a line and one column are gaps of about the same width.
        self.spaced = size.height > 1 and look.draws_shapes
        self._width = size.width - self.spaced
        self._font = FONTS.get(size, {}) if self.spaced else {}
        # Open cells and gaps are one surface, so a digit has no box to sit too high in.
        self._gap = look.palette.opened[0]

    def lines(self, face: TileFace) -> Lines:
        """Return the segments of each line of the cell."""
        if not self.spaced:
            return self._text_lines(face, self._size.height)
        if face.label in self._font:
            lines = self._block_figure_lines(face, self._font[face.label])
        else:
            lines = [*self._text_lines(face, self._size.height - 1), [self._bottom_edge(face)]]
        if face.is_raised and self._look.palette.bevelled:
            return self._bevelled(lines, face)
        *upper, last = lines
        return [*([*line, self._gap_segment] for line in upper), [*last, self._corner(face)]]

    def striped_lines(self, marks: tuple[GroupMark, ...]) -> Lines:
        """Return the lines of a covered cell that has a stripe for each of its groups."""
        label_line = (self._size.height - 1) // 2
        lines = [
            stripes(marks, self._width, self._look, with_counts=line == label_line)
            for line in range(self._size.height - self.spaced)
        ]
        if not self.spaced:
            return lines
        lines.append(striped_edge(marks, self._width, self._gap, self._look))
        return [[*line, self._gap_segment] for line in lines]

    def with_group_edge(self, face: TileFace, marks: tuple[GroupMark, ...]) -> Lines:
        """Return a tile's lines with its groups' colours along its foot, or else along its right side."""
        lines = self.lines(face)
        if self.spaced:
            return self._with_bar(lines, face.label, striped_edge(marks, self._width, self._gap, self._look))
        if self._size.height > 1:
            return [*lines[:-1], stripes(marks, self._width, self._look, with_counts=False)]
        label = Strip(lines[0]).crop(0, self._width - 1)
        if label.cell_length < cell_len(Strip(lines[0]).text.rstrip()):  # an emoji takes the whole cell
            return lines
        return [[*label, *stripes(marks, 1, self._look, with_counts=False)]]

    def with_cursor_bar(self, lines: Lines, label: str) -> Lines:
        """Return a tile's lines with the cursor as a bar along its foot, so that its colours still show."""
        cursor = self._look.palette.cursor
        if self.spaced:
            bar = Segment("▀" * self._width, self._look.style(cursor, self._gap, shape=True))
            return self._with_bar(lines, label, [bar])
        bar_colour = Style(color=self._look.style(cursor, cursor, shape=True).color, bold=False)
        foot = [
            Segment("▄", Style.combine([style or Style(), bar_colour]))
            if character == " "
            else Segment(character, Style.combine([style or Style(), Style(underline=True)]))
            for text, style, _ in lines[-1]
            for character in text
        ]
        return [*lines[:-1], foot]

    def _with_bar(self, lines: Lines, label: str, bar: list[Segment]) -> Lines:
        """Return a spaced tile's lines with a bar along its foot, which passes behind a large figure."""
        if label in self._font:
            dots = self._centred(self._font[label])[-1]
            figure = Strip(lines[-1])
            behind = Strip(bar)
            bar = []
            for x, character in enumerate(to_quadrants(dots, dots)):
                source = behind if character == " " else figure
                bar += source.crop(x, x + 1)
        return [*lines[:-1], [*bar, self._gap_segment]]

    def _centred(self, figure: Bitmap) -> list[str]:
        """Return the rows of dots of a whole tile that shows this figure."""
        return centre_bitmap(figure, 2 * self._width, 2 * self._size.height - 1)

    @property
    def _gap_segment(self) -> Segment:
        return Segment(" ", self._look.role_style("text", self._gap))

    def _corner(self, face: TileFace) -> Segment:
        """Return the cell's last character, which in open ground is a dot of the grid."""
        if face.background != self._gap:
            return self._gap_segment
        colour = blend(self._gap, self._look.palette.text, _GRID_DOT)
        return Segment("·", self._look.style(colour, self._gap, shape=True))

    def _bevelled(self, lines: Lines, face: TileFace) -> Lines:
        """Return a tile's lines as a button. Its gap holds its own shadow, and the next one's lit side."""
        light = blend(face.background, "#ffffff", 0.9)
        shadow = blend(face.background, "#000000", 0.36)
        top, *middle, foot = lines
        top = _with_blanks_as(Segment("▔", self._look.style(light, face.background, shape=True)), top)
        if foot == [self._bottom_edge(face)]:  # no figure reaches into it
            foot = [Segment("▂" * self._width, self._look.style(shadow, face.background, shape=True))]
        side = Segment("▌", self._look.style(shadow, "#ffffff", shape=True))
        return [[*line, side] for line in (top, *middle, foot)]

    def _text_lines(self, face: TileFace, height: int) -> Lines:
        """Return `height` lines with the label as plain text in the middle of the cell."""
        padding = self._width - cell_len(face.label)
        label = Segment(" " * (padding // 2) + face.label + " " * (padding - padding // 2), face.style)
        blank = Segment(" " * self._width, face.style + Style(underline=False))
        label_line = (self._size.height - 1) // 2
        return [[label if line == label_line else blank] for line in range(height)]

    def _bottom_edge(self, face: TileFace) -> Segment:
        """Return the cell's last line, whose upper half is the tile and whose lower half is the gap."""
        if face.background == self._gap:
            return Segment(" " * self._width, face.style)
        return Segment("▀" * self._width, self._look.style(face.side, self._gap, shape=True))

    def _block_figure_lines(self, face: TileFace, figure: Bitmap) -> Lines:
        """Return the cell's lines with a large figure drawn in quadrant blocks."""
        *rows, last_row = self._centred(figure)
        style = face.style + Style(bold=False)  # some terminals smear bold blocks
        lines = [[Segment(to_quadrants(*rows[y : y + 2]), style)] for y in range(0, len(rows), 2)]
        return [*lines, list(Segment.simplify(self._last_figure_line(face, last_row)))]

    def _last_figure_line(self, face: TileFace, dots: str) -> list[Segment]:
        """Return a large figure's last line, which it shares with the gap.

        A character has only two colours, so one that has any of the figure in it shows none of the tile's
        background.
        """
        if "#" in dots:
            face = face._replace(side=face.background)
        edge = self._bottom_edge(face)
        edge = edge._replace(text=edge.text[0])
        assert edge.style, "an edge has colours"
        figure_style = Style(color=face.style.color, bgcolor=edge.style.bgcolor, bold=False)
        return [
            edge if character == " " else Segment(character, figure_style)
            for character in to_quadrants(dots, "." * len(dots))
        ]


def _with_blanks_as(new: Segment, line: list[Segment]) -> list[Segment]:
    """Return the line with a new segment in place of each blank."""
    characters = [Segment(character, style) for text, style, _ in line for character in text]
    return list(Segment.simplify(new if each.text == " " else each for each in characters))
