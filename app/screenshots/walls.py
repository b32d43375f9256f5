"""Decides at which edges the picture shows that the board ends.

A false wall can make a mine look safe, while a false open edge only hides a deduction. So a margin is not
enough, as a toolbar or the page under a pasted crop is a margin too. The board must also have a standard
size, or a frame that turns a corner.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from app.screenshots.mesh import CELL, Floats, Mesh, resample, steps_across
from app.screenshots.survey import BORDER, MIN_STEP, SAME_COLOUR, take_survey
from core.edges import EDGES, Edge

_STANDARD_SIZES = ({8}, {9}, {16}, {16, 30}, {8, 10}, {14, 18}, {20, 24})  # either way up
_CORNERS: tuple[tuple[Edge, Edge], ...] = (
    ("top", "left"),
    ("top", "right"),
    ("bottom", "left"),
    ("bottom", "right"),
)
# Depths are in samples, outwards from the board's outer line.
_NEAR = slice(2, 4)  # past the last cell's own border, where the next cell would begin
_MIN_MARGIN = 3.5
_FRAME_DEPTHS = slice(3, CELL)
_MAX_LINED = 0.35  # the share of a margin's borders that may seem to have lines, from noise
_MIN_UNLINED = 0.1  # the share of cells without lines, from which a blank margin could be more of them
_MIN_FRAME_STEP = 8  # grey levels


@dataclass(frozen=True)
class _Margin:
    """What lies beyond one edge, for the depth of a cell."""

    colours: Floats  # by depth, and then along the edge
    depth: float  # how far the picture goes on

    @property
    def grey(self) -> Floats:
        grey: Floats = self.colours @ np.array([0.3, 0.59, 0.11])
        return grey

    @property
    def is_flush(self) -> bool:
        """Whether too little shows to tell what it is."""
        return self.depth < _MIN_MARGIN


def find_open_edges(image: Image.Image, grey: Image.Image, mesh: Mesh) -> frozenset[Edge]:
    """Return the edges beyond which the board under `mesh` may go on."""
    margins = _margins(image, mesh)
    unlined = _colours_of_unlined_cells(image, grey, mesh)
    ends = {edge for edge, margin in margins.items() if _is_clear(margin, unlined)}
    doubtful = [margin for edge, margin in margins.items() if edge not in ends]
    if any(margin.depth > CELL for margin in doubtful):
        # The picture did not cut the board there. It scrolls, or is partly hidden, or was found too small.
        return frozenset(EDGES)
    if {mesh.x.cells, mesh.y.cells} in _STANDARD_SIZES and all(margin.is_flush for margin in doubtful):
        return frozenset(EDGES) - ends
    framed = [corner for corner in _CORNERS if ends.issuperset(corner) and _is_framed(corner, margins)]
    return frozenset(EDGES).difference(*framed)


def _margins(image: Image.Image, mesh: Mesh) -> dict[Edge, _Margin]:
    samples = resample(image, mesh.with_border())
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
    return survey.palette(unlined & (unlined.mean() >= _MIN_UNLINED))


def _is_clear(margin: _Margin, unlined: Floats) -> bool:
    """Return whether a margin shows, and holds neither the lines of more cells nor cells that have none."""
    if margin.is_flush:
        return False
    steps = np.abs(steps_across(margin.grey[_NEAR].mean(axis=0)))
    borders = steps[CELL - BORDER : -BORDER].reshape(-1, CELL)[:, : 2 * BORDER]
    if not borders.size or (borders.max(axis=1) > MIN_STEP).mean() > _MAX_LINED:
        return False
    colours = margin.colours[_NEAR, CELL // 2 :: CELL].mean(axis=0)
    like_cells = (np.abs(colours[:, None] - unlined) < SAME_COLOUR).all(axis=2).any(axis=1)
    return bool(like_cells.mean() <= _MAX_LINED)


def _is_framed(corner: tuple[Edge, Edge], margins: dict[Edge, _Margin]) -> bool:
    """Return whether both edges have a frame, of the same colour where they meet."""
    level, upright = corner
    if not (_has_outer_line(margins[level]) and _has_outer_line(margins[upright])):
        return False
    first = margins[level].colours[_FRAME_DEPTHS, CELL if upright == "left" else -CELL]
    second = margins[upright].colours[_FRAME_DEPTHS, CELL if level == "top" else -CELL]
    return bool((np.abs(first - second) < SAME_COLOUR).all(axis=1).any())


def _has_outer_line(margin: _Margin) -> bool:
    """Return whether a second line runs along the edge, clear of the cells' own border."""
    steps = np.median(steps_across(margin.grey.T), axis=0)
    return bool(np.abs(steps[_FRAME_DEPTHS]).max() > _MIN_FRAME_STEP)
