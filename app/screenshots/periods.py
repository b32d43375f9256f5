"""Finds the places where a picture repeats itself both across and down, as a board does."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from app.screenshots.arrays import Floats
from app.screenshots.mesh import Mesh, Ruler, edge_strength, steps_across

MIN_PITCH = 9
MAX_ASPECT = 1.7  # of a cell's longer side to its shorter. Monospaced text has 2
_WINDOWS = (96, 192, 384, 768, 1536)  # the sides of the squares that are searched, in pixels
_MOST_CELLS = 12  # along a window. Smaller cells are left to a smaller window
_FEWEST_CELLS = 2.6
_BAND = 4  # rows of pixels that are averaged, which quietens noise and keeps upright lines
_MIN_SCORE = 0.12
_OBLONG_PENALTY = 0.8  # cells are taken as square unless an oblong repeats clearly better
_FLAT = 1e-4  # a profile with less variance than this is noise


class Seed(NamedTuple):
    """A patch that repeats. Its pitch is rough, and its lines are not yet on the cells' borders."""

    score: float
    mesh: Mesh


def find_seeds(grey: Image.Image) -> list[Seed]:
    """Return the patches of a greyscale picture that repeat, with the clearest first."""
    upright = _edge_bands(np.asarray(grey.reduce((1, _BAND))))
    level = _edge_bands(np.asarray(grey.reduce((_BAND, 1))).T)
    seeds = []
    for window in _WINDOWS:
        seeds += _seeds_in_windows(upright, level, window)
        if window >= max(grey.size):
            break
    return sorted(seeds, reverse=True)


def _edge_bands(bands: np.ndarray) -> Floats:
    """Return the strength of the edges that cross each band, summed over that band and all before it."""
    strength = edge_strength(steps_across(bands.astype(np.float32, order="C")))
    return np.pad(np.cumsum(strength, axis=0), [(1, 0), (0, 0)])


def _seeds_in_windows(upright: Floats, level: Floats, window: int) -> list[Seed]:
    width = min(window, upright.shape[1])
    height = min(window, level.shape[1])
    lefts = _window_starts(upright.shape[1], width)
    tops = _window_starts(level.shape[1], height)
    step = max(1, window // _WINDOWS[1])  # large cells need no fine detail
    shortest = max(MIN_PITCH, min(width, height) // _MOST_CELLS) // step
    pitches = np.arange(shortest, int(max(width, height) / _FEWEST_CELLS / step) + 1)
    if min(width, height) < 2 * MIN_PITCH * step or not len(pitches):
        return []
    across = _repetition(_profiles(upright, tops, height, lefts, width, step), pitches)
    down = _repetition(_profiles(level, lefts, width, tops, height, step), pitches).swapaxes(0, 1)
    seeds = []
    promising = np.minimum(across.max(axis=2), down.max(axis=2)) > _MIN_SCORE
    pair_weights = _pair_weights(pitches)
    for row, column in np.argwhere(promising):
        scores = np.sqrt(np.outer(across[row, column], down[row, column])) * pair_weights
        best_x, best_y = divmod(int(scores.argmax()), len(pitches))
        if scores[best_x, best_y] > _MIN_SCORE:
            x = _ruler(lefts[column], width, pitches[best_x] * step)
            y = _ruler(tops[row], height, pitches[best_y] * step)
            seeds.append(Seed(float(scores[best_x, best_y]), Mesh(x, y)))
    return seeds


def _pair_weights(pitches: np.ndarray) -> np.ndarray:
    """Return how welcome each pair of pitches is as a cell's width and height."""
    longer = np.maximum.outer(pitches, pitches)
    shorter = np.minimum.outer(pitches, pitches)
    return np.select([longer - shorter <= 1, longer <= MAX_ASPECT * shorter], [1, _OBLONG_PENALTY], 0)


def _ruler(start: int, length: int, pitch: int) -> Ruler:
    return Ruler(float(start), float(pitch), max(2, int(length // pitch)))


def _window_starts(length: int, window: int) -> np.ndarray:
    """Return where windows begin that overlap by at least half, and cover `length`."""
    count = -(-2 * (length - window) // window) + 1
    return np.linspace(0, length - window, count).astype(int)


def _profiles(
    bands: Floats, tops: np.ndarray, height: int, lefts: np.ndarray, width: int, step: int
) -> Floats:
    """Return the mean strength of the edges in each column of each window, `step` columns at a time."""
    strips = (bands[(tops + height) // _BAND] - bands[tops // _BAND]) / np.float32(height / _BAND)
    columns = strips.shape[1] // step
    strips = strips[:, : columns * step].reshape(len(tops), columns, step).max(axis=2)
    return sliding_window_view(strips, width // step, axis=1)[:, lefts // step]


def _repetition(profiles: Floats, pitches: np.ndarray) -> Floats:
    """Return how well each profile repeats at each pitch, less how well it does at a fraction of it."""
    length = profiles.shape[-1]
    padded = length + int(pitches[-1]) + 1
    spectrum = np.fft.rfft(profiles - profiles.mean(axis=-1, keepdims=True), padded)
    correlation = np.fft.irfft(np.abs(spectrum) ** 2, padded)
    correlation /= correlation[..., :1] + _FLAT * length
    scores = np.zeros((*profiles.shape[:-1], len(pitches)), np.float32)
    for index, pitch in enumerate(pitches[pitches * 2 <= length]):
        fractions = correlation[..., round(0.3 * pitch) : round(0.7 * pitch) + 1].max(axis=-1)
        scores[..., index] = correlation[..., pitch] - np.maximum(fractions, 0)
    return np.maximum(scores, 0)
