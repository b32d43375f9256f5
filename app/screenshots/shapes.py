"""Describes the shape of a glyph in a way that changes little with its font, size, weight and place."""

import numpy as np

from app.screenshots.arrays import Floats

SHAPE = 20  # pixels on a side of a centred glyph
_REACH = 2.2  # standard deviations of the ink, from the middle of a centred glyph to its edge
_NARROWEST = 0.5  # a glyph is stretched as if it were at least this wide for its height, so a 1 stays a bar
_DIRECTIONS = 8
_ZONES = 5  # on a side


def centre_glyphs(ink: Floats) -> Floats:
    """Return each square of ink moved and stretched so that its glyph fills `SHAPE` x `SHAPE` pixels."""
    middle_y, spread_y = middle_and_spread(ink.sum(axis=2))
    middle_x, spread_x = middle_and_spread(ink.sum(axis=1))
    spread_x = np.maximum(spread_x, _NARROWEST * spread_y)
    down = _sampling_weights(middle_y, _REACH * spread_y, ink.shape[1], SHAPE)
    across = _sampling_weights(middle_x, _REACH * spread_x, ink.shape[2], SHAPE)
    return down @ ink @ across.transpose(0, 2, 1)


def middle_and_spread(profiles: Floats) -> tuple[Floats, Floats]:
    """Return the mean and the standard deviation of the position of the ink in each profile."""
    positions = np.arange(profiles.shape[1], dtype=np.float32)
    shares = profiles / (profiles.sum(axis=1, keepdims=True) + 1e-6)
    middle = shares @ positions
    return middle, np.sqrt(np.maximum(shares @ positions**2 - middle**2, 1))


def _sampling_weights(middle: Floats, reach: Floats, pixels: int, samples: int) -> Floats:
    """Return matrices that take evenly spaced, slightly blurred samples within `reach` of each `middle`."""
    places = middle[:, None] + reach[:, None] * np.linspace(-1, 1, samples, dtype=np.float32)
    blur = np.maximum(1.2 * reach / samples, 0.5)[:, None, None]
    distances = np.abs(places[:, :, None] - np.arange(pixels, dtype=np.float32)) / blur
    weights: Floats = np.exp(-0.5 * np.minimum(distances, 6) ** 2) / (2.5 * blur)
    return weights


def outlines(glyphs: Floats) -> Floats:
    """Return a unit vector for each centred glyph: how much of its outline faces each way, zone by zone.

    This is a histogram of oriented gradients. The dot product of two is their likeness, up to 1.
    """
    padded = np.pad(glyphs, ((0, 0), (1, 1), (1, 1)))
    down = padded[:, 2:, 1:-1] - padded[:, :-2, 1:-1]
    across = padded[:, 1:-1, 2:] - padded[:, 1:-1, :-2]
    turn = np.arctan2(down, across)[:, None] * np.float32(_DIRECTIONS / (2 * np.pi))
    apart = np.abs(turn - np.arange(-_DIRECTIONS // 2, _DIRECTIONS // 2, dtype=np.float32)[:, None, None])
    facing = np.maximum(1 - np.minimum(apart, _DIRECTIONS - apart), 0) * np.hypot(down, across)[:, None]
    middles = np.linspace(0.15 * SHAPE, 0.85 * SHAPE, _ZONES) - 0.5
    zones = np.exp(-0.5 * ((middles[:, None] - np.arange(SHAPE)) / (0.09 * SHAPE)) ** 2).astype(np.float32)
    histograms = np.sqrt(zones @ facing @ zones.T).reshape(len(glyphs), _DIRECTIONS * _ZONES**2)
    return unit_vectors(histograms - histograms.mean(axis=1, keepdims=True))


def unit_vectors(vectors: Floats) -> Floats:
    """Return each row scaled to length 1. A row of zeros stays as it is."""
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-6))
    return scaled
