"""Decides at which edges the picture shows that the board ends.

A false wall can make a mine look safe, while a false open edge only hides a deduction. So a margin is not
enough, as a toolbar or the page under a pasted crop is a margin too. The board must also have a standard
size, or a frame that turns a corner.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from app.screenshots.arrays import Floats
from app.screenshots.mesh import CELL, Mesh, resample, steps_across
from app.screenshots.sizing import has_large_standard_size, has_standard_size
from app.screenshots.survey import MIN_STEP, are_alike, are_among, at_borders, take_survey
from core.edges import EDGES, Edge

_Corner = tuple[Edge, Edge]
_CORNERS: tuple[_Corner, ...] = (("top", "left"), ("top", "right"), ("bottom", "left"), ("bottom", "right"))

# Depths are in samples, outwards from the board's outer line.
_MIN_MARGIN = 3.2  # a fifth of a cell
_NEAR = slice(2, 4)  # past the last cell's own border, where the next cell would begin
_FRAME_FACE = range(2, 7)  # some of this is past a frame's inner bevel
_THIN_FRAME = 3
_THICK_FRAME = 6

_MAX_LINED = 0.5  # the share of a margin's borders that may seem to have lines, from noise or text
_MAX_SUSPECT = 0.35  # the share of a margin that may have the colour of cells
_MIN_UNLINED = 0.1  # the share of cells without lines, from which a blank margin could be more of them
_NOISE_FACTOR = 2.5  # a line has this many times the contrast of the noise between lines,
_MAX_NOISE = 10  # or this many grey levels
_FAINTEST = 0.1  # the quantile of the board's own lines that stands for the faintest
_ECHO = 0.45  # of their contrast may show beyond the board, in a JPEG of small cells
_MIN_FRAME_STEP = 8  # grey levels
_LUMA = np.array([0.3, 0.59, 0.11])
_UNBROKEN = 0.9  # of a band round a corner has one colour, as the corner itself may be round
_BARE = 0.97  # the share of a margin that has one colour on a bare page
_BLURRED = 24  # levels by which blur may change the colour of a narrow gap


@dataclass(frozen=True)
class _Margin:
    """What lies beyond one edge, for the depth of a cell."""

    colours: Floats  # by depth, and then along the edge
    depth: float  # how far the picture goes on

    @cached_property
    def grey(self) -> Floats:
        return np.asarray(self.colours @ _LUMA)

    @property
    def is_flush(self) -> bool:
        """Whether too little shows to tell what it is."""
        return self.depth < _MIN_MARGIN

    @property
    def is_frame(self) -> bool:
        """Whether the margin has a frame's outline. With a page beyond it, a thin one may be cut cells."""
        return self.has_outline(_THICK_FRAME if self.depth > CELL else _THIN_FRAME)

    def has_cell_lines(self, echo: float) -> bool:
        """Return whether the lines between the cells run on into the margin, stronger than `echo`."""
        steps = _steps_along(self.grey[_NEAR])
        between_lines = steps.reshape(-1, CELL)[:, CELL // 4 : -CELL // 4].max(axis=1)
        limit = np.clip(_NOISE_FACTOR * np.median(between_lines), MIN_STEP, _MAX_NOISE)
        return bool((at_borders(steps) > max(limit, echo)).mean() > _MAX_LINED)

    def has_outline(self, depth: int) -> bool:
        """Return whether a line runs along the edge, at `depth` or further out."""
        steps = np.median(steps_across(self.grey.T), axis=0)
        return bool(np.abs(steps[depth:]).max() > _MIN_FRAME_STEP)

    def has_colour_among(self, colours: Floats) -> bool:
        """Return whether much of the margin has one of the colours, next to the cells."""
        own = self.colours[_NEAR, CELL // 2 :: CELL].mean(axis=0)
        return bool(are_among(own, colours).mean() > _MAX_SUSPECT)


def find_open_edges(image: Image.Image, grey: Image.Image, mesh: Mesh) -> frozenset[Edge]:
    """Return the edges beyond which the board under `mesh` may go on."""
    every_edge = frozenset(EDGES)
    if mesh.shorter_side < 2:
        return every_edge
    samples = resample(image, mesh.with_border())
    margins = _margins(samples, image, mesh)
    unlined = _colours_of_unlined_cells(image, grey, mesh)
    # Only a large standard size makes it safe to put faint lines down to noise.
    is_large_standard = has_large_standard_size(mesh)
    echo = _ECHO * _faintest_line(samples) if is_large_standard else 0
    unclear = frozenset(edge for edge, margin in margins.items() if _may_be_cells(margin, unlined, echo))
    if any(margins[edge].depth > CELL for edge in unclear):
        # The picture did not cut the board there. It scrolls, or is partly hidden, or was found too small.
        return every_edge
    if is_large_standard and all(margins[edge].is_flush for edge in unclear):
        return unclear
    if not unclear and _is_surrounded(mesh, samples, margins):
        return frozenset()
    clear = [corner for corner in _CORNERS if unclear.isdisjoint(corner)]
    framed = [corner for corner in clear if _is_framed(corner, samples, margins)]
    return every_edge.difference(*framed)


def _margins(samples: Floats, image: Image.Image, mesh: Mesh) -> dict[Edge, _Margin]:
    by_rows = samples[:, CELL:-CELL]
    by_columns = samples[CELL:-CELL].swapaxes(0, 1)
    per_row = CELL / mesh.y.pitch
    per_column = CELL / mesh.x.pitch
    return {
        "top": _Margin(by_rows[:CELL][::-1], mesh.y.start * per_row),
        "bottom": _Margin(by_rows[-CELL:], (image.height - mesh.y.end) * per_row),
        "left": _Margin(by_columns[:CELL][::-1], mesh.x.start * per_column),
        "right": _Margin(by_columns[-CELL:], (image.width - mesh.x.end) * per_column),
    }


def _colours_of_unlined_cells(image: Image.Image, grey: Image.Image, mesh: Mesh) -> Floats:
    survey = take_survey(image, grey, mesh)
    unlined = ~survey.boxed
    return np.asarray(survey.colours[unlined & (unlined.mean() >= _MIN_UNLINED)])


def _steps_along(strips: Floats) -> Floats:
    """Return the contrast at each place along a strip of a few rows of samples, or along several strips."""
    return np.asarray(np.abs(steps_across(strips.mean(axis=-2))))


def _faintest_line(samples: Floats) -> float:
    board = samples[CELL:-CELL, CELL:-CELL] @ _LUMA
    strips = board.reshape(-1, CELL, board.shape[1])[:, _NEAR]
    return float(np.quantile(at_borders(_steps_along(strips)), _FAINTEST))


def _may_be_cells(margin: _Margin, unlined: Floats, echo: float) -> bool:
    return margin.is_flush or margin.has_cell_lines(echo) or margin.has_colour_among(unlined)


def _is_surrounded(mesh: Mesh, samples: Floats, margins: dict[Edge, _Margin]) -> bool:
    """Return whether one frame goes all round the board. Around a standard size, it needs no outline."""
    if not all(_turns(corner, samples) for corner in _CORNERS):
        return False
    if has_standard_size(mesh):
        return not any(_is_bare_page(margin, samples) for margin in margins.values())
    return all(margin.has_outline(_THIN_FRAME) for margin in margins.values())


def _is_bare_page(margin: _Margin, samples: Floats) -> bool:
    """Return whether a deep margin has only one colour, which is not that between the board's tiles."""
    beyond = margin.colours[1:]  # even a thin frame reaches here
    page = np.median(beyond, axis=(0, 1))
    is_bare = margin.depth > CELL and are_alike(beyond, page).mean() > _BARE
    return bool(is_bare and not _shows_between_tiles(page, samples[CELL:-CELL, CELL:-CELL]))


def _shows_between_tiles(colour: Floats, board: Floats) -> bool:
    """Return whether there are gaps of this colour between the rows of tiles."""
    # A gap lies on both sides of the line, while a bevel is light on one side and dark on the other.
    gap = np.median(board[CELL - 1 : -1 : CELL] + board[CELL::CELL], axis=(0, 1)) / 2
    face = np.median(board[CELL // 4 :: CELL], axis=(0, 1))
    return bool(are_alike(gap, colour, _BLURRED) and np.abs(gap - colour).max() < np.abs(gap - face).max())


def _is_framed(corner: _Corner, samples: Floats, margins: dict[Edge, _Margin]) -> bool:
    return _turns(corner, samples) and all(margins[edge].is_frame for edge in corner)


def _turns(corner: _Corner, samples: Floats) -> bool:
    """Return whether a band of one colour runs unbroken from one margin round the corner into the other."""
    level, upright = corner
    from_corner = samples[:: 1 if level == "top" else -1, :: 1 if upright == "left" else -1]
    stop = CELL + CELL // 2  # half way along the corner cell
    for depth in _FRAME_FACE:
        line = CELL - 1 - depth
        band = np.concatenate([from_corner[line, line:stop], from_corner[line:stop, line]])
        if are_alike(band, np.median(band, axis=0)).mean() >= _UNBROKEN:
            return True
    return False
