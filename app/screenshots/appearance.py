"""Measures how each cell looks: its backdrop, and the glyph on it if there is one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.screenshots.arrays import Floats, Indices, Mask
from app.screenshots.ink import LEAST_CONTRAST, find_glyphs, mean_colour
from app.screenshots.shapes import centre_glyphs, middle_and_spread, outlines
from app.screenshots.templates import READABLE, likeness_to_glyphs
from app.screenshots.tiles import TILE

_BATCH = 500  # cells measured at once, which limits the memory that a large board takes
_RIM = 6  # pixels at each side of a tile that hold its bevel and the lines between cells
_SAME_BRIGHTNESS = 15
_CLEARLY_MORE = 1.5

_LEAST_CONTRAST_OF_NO_DIGIT = 24  # below this is a gleam
_USUAL_CONTRAST = 120
# The less a mark is like any glyph, the more of the digits' contrast it needs to count as one.
_LIKENESSES = (0.7, 0.8, 0.9)
_NEEDED_SHARES = (0.4, 0.22, 0.05)


@dataclass(frozen=True)
class Appearance:
    """Measurements with a row for each cell, or for each group of cells. Colours are Y, Cb and Cr."""

    backdrop: Floats  # the colour round the glyph
    rim: Floats  # how much brighter than the backdrop each side is, at several depths
    contrast: Floats  # between the glyph and the backdrop
    ink: Floats  # the glyph's colour
    two_tone: Floats  # how far the colours of the glyph's upper and lower halves are apart
    middle: Floats  # of the glyph's ink, as y and x
    height: Floats  # the standard deviation of the glyph's ink, from top to bottom
    outline: Floats

    @classmethod
    def joined(cls, parts: Sequence["Appearance"]) -> "Appearance":
        """Return the rows of all the parts, in order."""
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def select(self, rows: Indices | Mask) -> "Appearance":
        """Return the measurements of these rows."""
        return Appearance(*(values[rows] for values in vars(self).values()))

    def mean(self) -> "Appearance":
        """Return the mean of all the rows, as one row."""
        return Appearance(*(values.mean(axis=0, keepdims=True) for values in vars(self).values()))

    def averaged(self, groups: Indices) -> "Appearance":
        """Return the mean of each group, given the group of each row. Groups are numbered from 0."""
        order = np.argsort(groups, kind="stable")
        sizes = np.bincount(groups)
        starts = np.cumsum(sizes) - sizes
        sums = (np.add.reduceat(values[order], starts) for values in vars(self).values())
        return Appearance(*((total.T / sizes.astype(np.float32)).T for total in sums))


def measure(tiles: NDArray[np.uint8]) -> Appearance:
    """Return the appearance of each tile."""
    batches = [_measure_batch(tiles[start : start + _BATCH]) for start in range(0, len(tiles), _BATCH)]
    return Appearance.joined(batches)


def has_glyph(cells: Appearance) -> Mask:
    """Return which cells have something drawn on them. Games dim some numbers, so a digit may be faint."""
    likeness = likeness_to_glyphs(cells.outline)
    is_digit = likeness.digits[:, :7].max(axis=1) >= READABLE  # the faint frame of a tile is much like an 8
    digits = cells.contrast[is_digit]
    usual = min(np.median(digits), _USUAL_CONTRAST) if len(digits) else _USUAL_CONTRAST
    best = np.maximum(likeness.best_digit, likeness.best_other)
    needed = usual * np.interp(best, _LIKENESSES, _NEEDED_SHARES)
    least = np.where(is_digit, LEAST_CONTRAST, _LEAST_CONTRAST_OF_NO_DIGIT)
    marked: Mask = cells.contrast >= np.maximum(needed, least)
    return marked


def _measure_batch(tiles: NDArray[np.uint8]) -> Appearance:
    backdrop = _backdrop(tiles)
    offsets = tiles - backdrop[:, :, None, None]
    contrast, coverage = find_glyphs(offsets)
    visible = contrast >= LEAST_CONTRAST
    coverage = coverage[visible]
    glyphs = _measure_glyphs(offsets[visible], coverage)
    ink, two_tone, middle, height, outline = (_spread_out(values, visible) for values in glyphs)
    return Appearance(
        backdrop, _rim(offsets[:, 0]), contrast, backdrop + ink, two_tone, middle, height, outline
    )


def _measure_glyphs(offsets: Floats, coverage: Floats) -> tuple[Floats, ...]:
    """Return the last five fields of `Appearance`, with the ink's colour as an offset from the backdrop."""
    y, height = middle_and_spread(coverage.sum(axis=2))
    x, _ = middle_and_spread(coverage.sum(axis=1))
    solid = coverage**3
    is_upper = (np.arange(TILE) < y[:, None])[:, :, None]
    upper = mean_colour(offsets, solid * is_upper)
    lower = mean_colour(offsets, solid * ~is_upper)
    two_tone = np.abs(upper - lower).max(axis=1)
    middle = np.stack([y, x], axis=1)
    return mean_colour(offsets, solid), two_tone, middle, height, outlines(centre_glyphs(coverage))


def _spread_out(values: Floats, places: Mask) -> Floats:
    """Return the values at the places that are set, and zeros at the others."""
    spread = np.zeros((len(places), *values.shape[1:]), np.float32)
    spread[places] = values
    return spread


def _backdrop(tiles: NDArray[np.uint8]) -> Floats:
    """Return the median colour of a ring that lies inside the bevel, and mostly outside the glyph.

    Where a shadow lies on half of the ring, the lighter half counts, if more of the tile has its colour.
    """
    face = np.zeros((TILE, TILE), bool)
    face[_RIM - 2 : 2 - _RIM, _RIM - 2 : 2 - _RIM] = True
    ring = face.copy()
    ring[_RIM + 1 : -_RIM - 1, _RIM + 1 : -_RIM - 1] = False
    pixels = np.ascontiguousarray(tiles[:, :, ring])
    levels = np.sort(pixels, axis=2, kind="stable")
    colours = levels[:, :, levels.shape[2] // 2].astype(np.float32)
    lighter = levels[:, 0, 3 * levels.shape[2] // 4].astype(np.float32)
    brightness = tiles[:, 0, face]
    like_lighter = _near(brightness, lighter).sum(axis=1)
    like_median = _near(brightness, colours[:, 0]).sum(axis=1)
    shaded = like_lighter > _CLEARLY_MORE * like_median
    lit = _near(pixels[shaded, 0], lighter[shaded])[:, None]
    colours[shaded] = (pixels[shaded] * lit).sum(axis=2) / lit.sum(axis=2)
    return colours


def _near(brightness: NDArray[np.uint8], levels: Floats) -> Mask:
    """Return which pixels in each row are about as bright as that row's level."""
    near: Mask = np.abs(brightness - levels[:, None]) < _SAME_BRIGHTNESS
    return near


def _rim(brightness: Floats) -> Floats:
    """Return the mean brightness along each side, in bands two pixels deep."""
    rows = brightness[:, :, _RIM:-_RIM].mean(axis=2)
    columns = brightness[:, _RIM:-_RIM].mean(axis=1)
    lines = np.hstack([rows[:, :_RIM], rows[:, -_RIM:], columns[:, :_RIM], columns[:, -_RIM:]])
    bands: Floats = (lines[:, ::2] + lines[:, 1::2]) / 2
    return bands


def backdrop_distances(some: Appearance, others: Appearance) -> Floats:
    """Return how far each backdrop and rim of `some` is from each of `others`, in levels of brightness."""
    colours = np.abs(some.backdrop[:, None] - others.backdrop).max(axis=2)
    rims = np.abs(some.rim[:, None] - others.rim).mean(axis=2)
    distances: Floats = colours + rims
    return distances
