"""Separates the glyph on each tile from its backdrop, its bevel and the lines between cells."""

import numpy as np

from app.screenshots.arrays import Floats, Mask
from app.screenshots.shapes import centre_glyphs, middle_and_spread, outlines
from app.screenshots.templates import likeness_to_glyphs
from app.screenshots.tiles import TILE

LEAST_CONTRAST = 10  # below this is noise

_MARGIN = 3  # no glyph comes nearer to the side
_CORE = slice(9, TILE - 9)  # every glyph has ink here
_CHANNEL_WEIGHTS = np.array([1, 0.6, 0.6], np.float32)  # JPEG smears colour, so brightness counts for more
_STROKE_PIXELS = 10  # even a thin 1 has this many at full strength

# Shares of a glyph's contrast. They are low, so that the hairlines of a small serif digit survive.
_NO_INK = 0.18
_JOINING_STRENGTH = 0.3
_FULL_INK = 0.58

_BADGE_CONTRAST = 40  # a badge, and the digit on it, stand out by at least this
_BADGE_INSIDE = 60  # pixels
_BADGE_DIGIT_HEIGHT = 2.5  # as a standard deviation: a gleam is smaller
_SURELY_A_DIGIT = 0.92  # a glyph with this likeness is no badge, unless the digit is a round one
_ROUND_DIGITS = (5, 7)  # the columns of 6 and 8, which a disc with a hole in it is like
_SOME_DIGIT = 0.83


def find_glyphs(offsets: Floats) -> tuple[Floats, Floats]:
    """Return the contrast of each tile's glyph, and how much of each pixel it covers.

    `offsets` are the tiles less their backdrops. A digit on a badge, or in an outline, is the glyph alone.
    """
    contrast, coverage = _figure(_without_lines(_strength(offsets)))
    strong = np.flatnonzero(contrast >= _BADGE_CONTRAST)
    outer = _digit_likeness(coverage[strong])
    may_be_badge = np.delete(outer, _ROUND_DIGITS, axis=1).max(axis=1) < _SURELY_A_DIGIT
    unclear = strong[may_be_badge]
    inner, is_distinct = _inner_figure(offsets[unclear], coverage[unclear] > 0.5)
    needed = np.clip(outer[may_be_badge].max(axis=1), _SOME_DIGIT, _SURELY_A_DIGIT)
    is_digit = is_distinct & (_digit_likeness(inner).max(axis=1) >= needed)
    coverage[unclear[is_digit]] = inner[is_digit]
    return contrast, coverage


def _strength(offsets: Floats) -> Floats:
    strength: Floats = np.sqrt(np.einsum("ncyx,c->nyx", offsets**2, _CHANNEL_WEIGHTS))
    return strength


def _figure(strength: Floats) -> tuple[Floats, Floats]:
    """Return the contrast and the coverage of whatever stands out in the middle of each tile."""
    core = strength[:, _CORE, _CORE].reshape(len(strength), (_CORE.stop - _CORE.start) ** 2)
    contrast = np.sort(core, axis=1)[:, -_STROKE_PIXELS:].mean(axis=1)
    visible = contrast >= LEAST_CONTRAST
    coverage = np.zeros_like(strength)
    coverage[visible] = _glyph_coverage(strength[visible] / contrast[visible, None, None])
    return contrast, coverage


def _inner_figure(offsets: Floats, badges: Mask) -> tuple[Floats, Mask]:
    """Return the coverage of what is drawn inside each badge, and whether that is large and strong."""
    inside = ~_grown(~_enclosed(badges))
    border = inside & _grown(~inside) & badges
    colours = mean_colour(offsets, border.astype(np.float32))
    contrast, coverage = _figure(_strength(offsets - colours[:, :, None, None]) * inside)
    _, height = middle_and_spread(coverage.sum(axis=2))
    is_large = (inside.sum(axis=(1, 2)) >= _BADGE_INSIDE) & (height >= _BADGE_DIGIT_HEIGHT)
    return coverage, is_large & (contrast >= _BADGE_CONTRAST)


def _enclosed(masks: Mask) -> Mask:
    """Return the pixels that have some of the mask at or beyond them in all four directions."""
    enclosed = np.ones_like(masks)
    for axis in (1, 2):
        enclosed &= np.logical_or.accumulate(masks, axis)
        enclosed &= np.flip(np.logical_or.accumulate(np.flip(masks, axis), axis), axis)
    return enclosed


def _digit_likeness(coverage: Floats) -> Floats:
    return likeness_to_glyphs(outlines(centre_glyphs(coverage))).digits


def mean_colour(pixels: Floats, weights: Floats) -> Floats:
    """Return the colour of each tile, as a weighted mean of its pixels."""
    colours: Floats = np.einsum("ncyx,nyx->nc", pixels, weights) / (weights.sum(axis=(1, 2))[:, None] + 1e-6)
    return colours


def _without_lines(strength: Floats) -> Floats:
    """Return the strength of the ink, less whatever runs right across the tile, as a bevel does."""
    rows = strength[:, :, _MARGIN:-_MARGIN].min(axis=2, keepdims=True)
    columns = strength[:, _MARGIN:-_MARGIN].min(axis=1, keepdims=True)
    remainder: Floats = np.maximum(strength - np.maximum(rows, columns), 0)
    return remainder


def _glyph_coverage(strength: Floats) -> Floats:
    """Return how much of each pixel the glyph covers. Ink that is not joined to the core is left out."""
    inked = np.zeros(strength.shape, bool)
    inner = np.s_[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    inked[inner] = strength[inner] > _JOINING_STRENGTH
    glyph = np.zeros_like(inked)
    glyph[:, _CORE, _CORE] = inked[:, _CORE, _CORE]
    for _ in range(_CORE.start):
        glyph = _grown(glyph) & inked
    coverage: Floats = np.clip((strength - _NO_INK) / (_FULL_INK - _NO_INK), 0, 1) * _grown(glyph)
    return coverage


def _grown(masks: Mask) -> Mask:
    """Return each mask, one pixel larger on every side."""
    taller = masks.copy()
    taller[:, 1:] |= masks[:, :-1]
    taller[:, :-1] |= masks[:, 1:]
    wider = taller.copy()
    wider[:, :, 1:] |= taller[:, :, :-1]
    wider[:, :, :-1] |= taller[:, :, 1:]
    return wider
