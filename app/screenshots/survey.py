"""What the picture shows at each cell of a mesh: its borders, its ink and its colour."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from app.screenshots.mesh import CELL, Floats, Mask, Mesh, resample, steps_across

MIN_STEP = 2.5  # grey levels. A fainter edge may be a JPEG's noise
BORDER = 3  # samples on each side of a mesh line in which a cell's border may lie
SAME_COLOUR = 12  # levels, in each of red, green and blue
_PALETTE_STEP = 4
_PALETTE_SIZE = 24
_MIN_INK = 24  # grey levels between a glyph and its background
_QUIET = 10  # grey levels by which a plain background may vary
_STRAYS = 3
_COLOUR_CELL = 6  # samples along a cell, for colours


@dataclass(frozen=True)
class Survey:
    """Arrays with an entry for each cell of a mesh, or for each border between cells."""

    upright: Mask  # rows by columns + 1: whether a line runs along this border
    level: Mask  # rows + 1 by columns
    plain: Mask  # whether the cell has one colour all round its middle
    inked: Mask  # whether something is drawn in its middle
    colours: Floats  # of the background

    @cached_property
    def sides(self) -> np.ndarray:
        """How many of each cell's four borders have a line."""
        borders = [self.upright[:, :-1], self.upright[:, 1:], self.level[:-1], self.level[1:]]
        return np.asarray(np.count_nonzero(borders, axis=0))

    @cached_property
    def boxed(self) -> Mask:
        return self.sides >= 3

    @cached_property
    def glyphs(self) -> Mask:
        return self.plain & self.inked

    def palette(self, cells: Mask) -> Floats:
        """Return the commonest background colours of the chosen cells."""
        rounded = np.round(self.colours[cells] / _PALETTE_STEP) * _PALETTE_STEP
        colours, counts = np.unique(rounded, axis=0, return_counts=True)
        commonest: Floats = colours[np.argsort(-counts)[:_PALETTE_SIZE]]
        return commonest

    @cached_property
    def transposed(self) -> "Survey":
        """The same survey with rows for columns, so that one piece of code serves both."""
        return Survey(self.level.T, self.upright.T, self.plain.T, self.inked.T, self.colours.swapaxes(0, 1))


def take_survey(image: Image.Image, grey: Image.Image, mesh: Mesh) -> Survey:
    """Return what the picture shows at each cell of `mesh`."""
    samples = resample(grey, mesh.with_border())
    cells = as_cells(samples[CELL:-CELL, CELL:-CELL], CELL)
    middle = cells[:, :, 3:-3, 3:-3]
    ink = np.minimum(
        np.ptp(middle, axis=2).max(axis=2), np.ptp(middle, axis=3).max(axis=2)
    )  # a stripe is no glyph
    spread = np.minimum(_ring_spread(cells, 2), _ring_spread(cells, 3))
    colours = as_cells(resample(image, mesh, _COLOUR_CELL), _COLOUR_CELL)
    corners = colours[:, :, [1, 1, -2, -2], [1, -2, 1, -2]]
    return Survey(
        upright=_lines(samples),
        level=_lines(samples.T).T,
        plain=spread < np.maximum(_QUIET, ink / 5),
        inked=ink > _MIN_INK,
        colours=np.median(corners, axis=2),
    )


def as_cells(samples: Floats, cell: int) -> Floats:
    """Return the samples indexed by a cell's row and column, and then by the place within the cell."""
    return samples.reshape(len(samples) // cell, cell, -1, cell, *samples.shape[2:]).swapaxes(1, 2)


def _ring_spread(cells: Floats, inset: int) -> Floats:
    """Return how much each cell varies along a square inside its border, apart from a few stray samples."""
    inner = cells[:, :, inset:-inset, inset:-inset]
    sides = [inner[:, :, 0], inner[:, :, -1], inner[:, :, 1:-1, 0], inner[:, :, 1:-1, -1]]
    ring = np.sort(np.concatenate(sides, axis=-1), axis=-1)
    return ring[..., -1 - _STRAYS] - ring[..., _STRAYS]


def _lines(samples: Floats) -> Mask:
    """Return which upright borders have an edge all along them. The samples have a spare cell all round."""
    rows = samples[CELL:-CELL].reshape(-1, CELL, samples.shape[1])
    pieces = (rows[:, 2:-2:2] + rows[:, 3:-2:2]) / 2  # the ends are left out, as corners may be round
    steps = steps_across(pieces)
    straight = np.maximum(steps.min(axis=1), -steps.max(axis=1))
    borders = straight[:, CELL - BORDER : -BORDER].reshape(len(rows), -1, CELL)[:, :, : 2 * BORDER]
    lines: Mask = borders.max(axis=2) > MIN_STEP
    return lines
