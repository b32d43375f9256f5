"""Moves a mesh onto the long lines of a picture, where fitting it to the mean cell is not enough."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from PIL import Image

from app.screenshots.arrays import Floats, Mask
from app.screenshots.mesh import CELL, Mesh, Ruler, resample
from app.screenshots.survey import straight_edges

_MIN_STEP = 8  # grey levels
_MIN_LENGTH = 0.75  # the share of a mesh's side along which a line must run
_OFFSETS = np.arange(-7, 8)  # samples from a mesh's line, up to nearly half a cell
_CLOSE = 2  # samples by which a line may be off without harm
_JITTER = 3  # samples by which the borders of even cells may seem to wander, as open and covered ones differ
_MIN_UNEVEN = 1.12  # the widest cell over the narrowest, beyond what rounding to pixels does
_MAX_UNEVEN = 1.4  # beyond this, a line was missed


def on_outline(grey: Image.Image, mesh: Mesh) -> Mesh:
    """Return the mesh slid onto an outline of its own size, if there are no lines between its cells.

    Such a mesh was fitted to the signs, which need not be in the middle of their cells.
    """
    upright, level = _long_lines(grey, mesh)
    across = _outline_offset(upright)
    down = _outline_offset(level)
    if across is None or down is None:
        return mesh
    return Mesh(_slid(mesh.x, across), _slid(mesh.y, down))


def uneven_lines(grey: Image.Image, mesh: Mesh) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Return the lines between the columns and between the rows, which follow cells of unequal sizes."""
    upright, level = _long_lines(grey, mesh)
    return _snapped(mesh.x, upright), _snapped(mesh.y, level)


def has_uneven_cells(grey: Image.Image, mesh: Mesh) -> bool:
    """Return whether the picture has a line for each of the mesh's, but not at equal distances."""
    return any(_unevenness(lines) > _MIN_UNEVEN for lines in uneven_lines(grey, mesh))


def _unevenness(lines: Sequence[float]) -> float:
    """Return the greatest distance between neighbouring lines over the least."""
    return float(np.diff(lines).max() / np.diff(lines).min())


def _long_lines(grey: Image.Image, mesh: Mesh) -> tuple[Mask, Mask]:
    """Return whether the picture has a long line at each of `_OFFSETS` from each line of the mesh."""
    samples = resample(grey, mesh.with_border())
    return _long_upright_lines(samples), _long_upright_lines(samples.T)


def _long_upright_lines(samples: Floats) -> Mask:
    is_long = (straight_edges(samples[CELL:-CELL]) > _MIN_STEP).mean(axis=0) >= _MIN_LENGTH
    return np.asarray(is_long[np.arange(CELL, len(is_long), CELL)[:, None] + _OFFSETS])


def _outline_offset(lines: Mask) -> float | None:
    """Return by how many samples both outer lines are off, or None if they disagree or are not alone."""
    pairs = list(product(_OFFSETS[lines[0]], _OFFSETS[lines[-1]]))
    if not pairs or lines[1:-1].any(axis=1).sum() > len(lines) / 2:
        return None
    first, last = min(pairs, key=lambda pair: (abs(pair[0] - pair[1]), abs(pair[0])))
    return float(first + last) / 2 if abs(first - last) <= _CLOSE else None


def _slid(ruler: Ruler, offset: float) -> Ruler:
    if abs(offset) <= _CLOSE:
        return ruler
    return ruler._replace(start=ruler.start + offset / CELL * ruler.pitch)


def _snapped(ruler: Ruler, lines: Mask) -> tuple[float, ...]:
    borders = [_OFFSETS[line] for line in lines[1:-1]]
    if len(borders) < 2 or not all(border.size for border in borders):
        return ruler.lines
    widths = [np.ptp(border) for border in borders]
    middles = [(border[0] + border[-1] + 1) / 2 for border in borders]
    # Borders of unequal widths are not all lines: some are strokes of digits, or the sides of round tiles.
    if np.ptp(widths) > _CLOSE or np.ptp(middles) <= _JITTER:
        return ruler.lines
    # The picture may end at an outer line, so an outer cell is made as wide as its neighbour.
    shifts = np.pad(middles, 1, "reflect", reflect_type="odd") / CELL
    snapped = tuple((ruler.lines + shifts * ruler.pitch).tolist())
    return snapped if _unevenness(snapped) <= _MAX_UNEVEN else ruler.lines
