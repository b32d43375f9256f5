"""What the picture shows at each cell of a mesh: its borders, its ink and its colour."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from app.screenshots.arrays import Floats, Mask
from app.screenshots.mesh import CELL, Mesh, resample, steps_across

MIN_STEP = 2.5  # grey levels. A fainter edge may be a JPEG's noise
BORDER = 3  # samples on each side of a mesh line in which a cell's border may lie
SAME_COLOUR = 12  # levels, in each of red, green and blue
SAME_PATTERN = 0.85  # the correlation from which two cells show the same thing
_MIN_INK = 24  # grey levels between a glyph and its background
_INSET = 2  # samples between a mesh line and the face of a cell
_QUIET = 10  # grey levels by which a plain background may vary
_HALO = 0.2  # of a glyph's contrast, by which blur and noise may disturb the background near it
_STRAYS = 3  # samples of a plain background that a glyph or the mouse pointer may touch
_COLOUR_CELL = 6  # samples along a cell, for colours
_PALETTE_STEP = 4  # levels
_PALETTE_SIZE = 24
_MAX_COMPARED = 1000  # glyphs among which each looks for its twin


@dataclass(frozen=True)
class Survey:
    """Arrays with an entry for each cell of a mesh, or for each border between cells."""

    upright: Mask  # rows by columns + 1: whether a line runs along this border
    level: Mask  # rows + 1 by columns
    plain: Mask  # whether the cell has one colour all round its middle
    inked: Mask  # whether something is drawn in its middle
    twinned: Mask  # whether another cell has the same drawn in it
    colours: Floats  # of the background
    patterns: Floats  # vectors whose product is the correlation of two cells

    @cached_property
    def sides(self) -> np.ndarray:
        """How many of each cell's four borders have a line."""
        borders = [self.upright[:, :-1], self.upright[:, 1:], self.level[:-1], self.level[1:]]
        return np.asarray(np.count_nonzero(borders, axis=0))

    @cached_property
    def boxed(self) -> Mask:
        """Whether each cell has lines along three or four of its borders."""
        return np.asarray(self.sides >= 3)

    @cached_property
    def glyphs(self) -> Mask:
        """Whether each cell has a sign on a plain background. Icons and text seldom have a twin."""
        return self.plain & self.inked & self.twinned

    @cached_property
    def sure(self) -> Mask:
        """Whether each cell looks like a board's, whatever is around it."""
        return np.asarray((self.sides == 4) | (self.boxed & (self.plain | self.twinned)) | self.glyphs)

    @cached_property
    def transposed(self) -> "Survey":
        """The same survey with rows for columns, so that one piece of code serves both."""
        return Survey(
            upright=self.level.T,
            level=self.upright.T,
            plain=self.plain.T,
            inked=self.inked.T,
            twinned=self.twinned.T,
            colours=self.colours.swapaxes(0, 1),
            patterns=self.patterns.swapaxes(0, 1),
        )


def take_survey(image: Image.Image, grey: Image.Image, mesh: Mesh) -> Survey:
    """Return what the picture shows at each cell of `mesh`."""
    samples = resample(grey, mesh.with_border())
    cells = _as_cells(samples[CELL:-CELL, CELL:-CELL], CELL)
    faces = cells[:, :, _INSET:-_INSET, _INSET:-_INSET]
    ink = _ink(faces)
    spread = np.min([_ring_spread(cells, inset) for inset in range(1, BORDER + 1)], axis=0)
    plain = spread < np.maximum(_QUIET, ink * _HALO)
    inked = ink > _MIN_INK
    patterns = _patterns(faces)
    return Survey(
        upright=_lines(samples),
        level=_lines(samples.T).T,
        plain=plain,
        inked=inked,
        twinned=_with_twins(~plain | inked, patterns),
        colours=_background_colours(image, mesh),
        patterns=patterns,
    )


def _with_twins(chosen: Mask, patterns: Floats) -> Mask:
    """Return those of the chosen cells that show the same as another of them.

    The other must be in another row and column, as the pieces of a frame or a counter are in line.
    """
    own = patterns[chosen]
    stride = len(own) // _MAX_COMPARED + 1
    alike = own @ own[::stride].T > SAME_PATTERN
    for places in np.nonzero(chosen):
        alike &= places[:, None] != places[::stride]
    twins = np.zeros_like(chosen)
    twins[chosen] = alike.any(axis=1)
    return twins


def are_alike(colours: Floats, others: Floats, tolerance: int = SAME_COLOUR) -> Mask:
    """Return which of the colours are the same as the others in their places."""
    return np.asarray((np.abs(colours - others) < tolerance).all(axis=-1))


def are_among(colours: Floats, known: Floats) -> Mask:
    """Return which of the colours are the same as one of the commonest in the list `known`."""
    palette, counts = np.unique(np.round(known / _PALETTE_STEP) * _PALETTE_STEP, axis=0, return_counts=True)
    commonest = palette[np.argsort(-counts)[:_PALETTE_SIZE]]
    return np.asarray(are_alike(colours[..., None, :], commonest).any(axis=-1))


def _as_cells(samples: Floats, cell: int) -> Floats:
    """Return the samples indexed by a cell's row and column, and then by the place within the cell."""
    return samples.reshape(len(samples) // cell, cell, -1, cell, *samples.shape[2:]).swapaxes(1, 2)


def _ink(cells: Floats) -> Floats:
    """Return the contrast of what is drawn in each cell. Stripes and even shading have none."""
    rest = cells - cells.mean(axis=2, keepdims=True)
    rest -= rest.mean(axis=3, keepdims=True)
    return np.asarray(np.ptp(rest.reshape(*rest.shape[:2], -1), axis=2))


def _ring_spread(cells: Floats, inset: int) -> Floats:
    """Return how much each cell varies along a square inside its border, apart from a few stray samples."""
    inner = cells[:, :, inset:-inset, inset:-inset]
    sides = [inner[:, :, 0], inner[:, :, -1], inner[:, :, 1:-1, 0], inner[:, :, 1:-1, -1]]
    ring = np.sort(np.concatenate(sides, axis=-1), axis=-1)
    return ring[..., -1 - _STRAYS] - ring[..., _STRAYS]


def _patterns(cells: Floats) -> Floats:
    """Return a vector of length 1 for each cell, or a shorter one if the cell is nearly blank."""
    coarse = (cells[:, :, ::2, ::2] + cells[:, :, 1::2, 1::2]).reshape(*cells.shape[:2], -1) / 2
    coarse -= coarse.mean(axis=-1, keepdims=True)
    return np.asarray(coarse / np.maximum(np.linalg.norm(coarse, axis=-1, keepdims=True), 2 * _QUIET))


def _background_colours(image: Image.Image, mesh: Mesh) -> Floats:
    cells = _as_cells(resample(image, mesh, _COLOUR_CELL), _COLOUR_CELL)
    near_corners = cells[:, :, [1, 1, -2, -2], [1, -2, 1, -2]]
    return np.asarray(np.median(near_corners, axis=2))


def _lines(samples: Floats) -> Mask:
    """Return which upright borders have an edge all along them. The samples have a spare cell all round."""
    return at_borders(straight_edges(samples[CELL:-CELL])) > MIN_STEP


def straight_edges(samples: Floats) -> Floats:
    """Return, for each row of cells and column of samples, the contrast of an edge that runs all down it."""
    rows = samples.reshape(-1, CELL, samples.shape[1])
    pieces = (rows[:, 2:-2:2] + rows[:, 3:-2:2]) / 2  # the ends are left out, as corners may be round
    steps = steps_across(pieces)
    return np.asarray(np.maximum(steps.min(axis=1), -steps.max(axis=1)).clip(min=0))


def at_borders(strengths: Floats) -> Floats:
    """Return the greatest value near each border between two cells, along the last axis."""
    shifted = strengths[..., CELL - BORDER : -BORDER]
    return np.asarray(shifted.reshape(*shifted.shape[:-1], -1, CELL)[..., : 2 * BORDER].max(axis=-1))
