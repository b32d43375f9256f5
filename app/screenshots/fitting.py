"""Moves a rough mesh onto the borders of the cells under it, and measures how well a mesh fits."""

import numpy as np
from PIL import Image

from app.screenshots.arrays import Floats
from app.screenshots.mesh import CELL, Mesh, Ruler, edge_strength, resample, steps_across
from app.screenshots.survey import BORDER, straight_edges

_MAX_STRETCH = 0.08  # how wrong a rough pitch may be
_MAX_DRIFT = 0.6  # cells, from one end of a mesh to the other
_TRIALS = 61
_SUBSAMPLES = 8  # shifts that are tried between one sample and the next
_BAND = 4  # rows of samples that are averaged, for speed and against noise
_BORDER_REACH = 3  # samples on each side of a border over which its bevels and gaps spread
_BORDER_OFFSETS = np.arange(-_BORDER_REACH, _BORDER_REACH + 1)
_BORDER_WEIGHTS = np.cos(_BORDER_OFFSETS / _BORDER_REACH)  # the middle of a border counts most
_CORNER_SAMPLES = 3  # of a cell's height, in which round corners and gaps may break a border's line
_FRACTIONS = (CELL // 3, CELL // 2)
_UPRIGHT_WEIGHT = 0.3  # of all upright edges, such as those of round tiles, against whole lines
_NEARLY = 4  # the higher this power, the closer a fraction must come to the whole to count
_MAX_SHIFTS = 6
_FAINT = 0.01  # a weaker line hardly moves a border
_LEANS = (3, 5, 8, 12, 16)  # samples, from the top of a mesh to its bottom
_CLEARLY = 1.1
_TINY = 1e-6


def fit(grey: Image.Image, mesh: Mesh) -> Mesh:
    """Return `mesh` with its pitch and its offset adjusted to the picture."""
    samples = resample(grey, mesh)
    mesh = Mesh(_with_best_pitch(mesh.x, samples), _with_best_pitch(mesh.y, samples.T))
    samples = resample(grey, mesh)
    upright = _mean_cell(edge_strength(steps_across(samples)))
    level = _mean_cell(edge_strength(steps_across(samples.T)))
    return Mesh(_on_borders(mesh.x, upright, level.T), _on_borders(mesh.y, level, upright.T))


def regularity(grey: Image.Image, mesh: Mesh) -> float:
    """Return from 0 to 1 how well the edges under `mesh` repeat with every cell, and no more often."""
    samples = resample(grey, mesh)
    return float(np.sqrt(_regularity_across(samples) * _regularity_across(samples.T)))


def is_tilted(grey: Image.Image, mesh: Mesh) -> bool:
    """Return whether the lines under `mesh` lean, as they do in a photo."""
    samples = resample(grey, mesh)
    return _leans(samples) or _leans(samples.T)


def _leans(samples: Floats) -> bool:
    """Return whether the upright edges line up clearly better when the rows are slid sideways."""
    bands = edge_strength(_steps_in_bands(samples))
    heights = np.linspace(-0.5, 0.5, len(bands))[:, None]

    def sharpness(lean: int) -> float:
        columns = (np.arange(bands.shape[1]) + np.round(lean * heights).astype(int)) % bands.shape[1]
        return float(np.take_along_axis(bands, columns, axis=1).mean(axis=0).var())

    return max(sharpness(sign * lean) for lean in _LEANS for sign in (-1, 1)) > _CLEARLY * sharpness(0)


def _steps_in_bands(samples: Floats) -> Floats:
    return steps_across(samples.reshape(-1, _BAND, samples.shape[1]).mean(axis=1))


def _regularity_across(samples: Floats) -> float:
    """Return the regularity of the lines between columns, or of the columns of ink if that is greater."""
    lines = edge_strength(straight_edges(samples)).mean(axis=0)
    upright = edge_strength(_steps_in_bands(samples)).mean(axis=0)
    ink = edge_strength(steps_across(samples.T)).mean(axis=1)
    return max(_periodicity(np.sqrt(lines + _UPRIGHT_WEIGHT * upright)), _periodicity(ink))


def _periodicity(profile: Floats) -> float:
    if len(profile) <= CELL:
        return 1
    # Each cell is centred by itself, or a busy part of the board would match itself at any shift.
    by_cells = profile.reshape(-1, CELL)
    centred = (by_cells - by_cells.mean(axis=1, keepdims=True)).ravel()[BORDER:-BORDER]
    # A mesh that is too fine fails at one cell, and one that is a little off fails further on.
    shifts = range(CELL, len(profile) // 2 + 1, CELL)[:_MAX_SHIFTS]
    by_shift = [_correlation(centred, shift) for shift in shifts]
    whole = min(by_shift[0], sum(by_shift) / len(by_shift))
    # One that is too coarse does nearly as well at a fraction of a cell.
    fraction = max(0, *(_correlation(centred, shift) for shift in _FRACTIONS))
    return whole * (1 - (fraction / whole) ** _NEARLY) if whole > fraction else 0


def _correlation(profile: Floats, shift: int) -> float:
    left = profile[:-shift]
    right = profile[shift:]
    return float(left @ right / (np.linalg.norm(left) * np.linalg.norm(right) + _TINY))


def _with_best_pitch(ruler: Ruler, samples: Floats) -> Ruler:
    """Return the ruler stretched about its middle, so that shifts by whole cells match the picture best."""
    reach = min(_MAX_STRETCH, _MAX_DRIFT / ruler.cells)
    stretches = 1 + np.linspace(-reach, reach, _TRIALS)
    shifts = np.outer(stretches, np.arange(1, ruler.cells)) * CELL * _SUBSAMPLES
    matches = _autocorrelation(_steps_in_bands(samples))
    agreement = np.interp(shifts, np.arange(len(matches)), matches).sum(axis=1)
    pitch = ruler.pitch * float(stretches[agreement.argmax()])
    return Ruler(ruler.start - (pitch - ruler.pitch) * ruler.cells / 2, pitch, ruler.cells)


def _autocorrelation(steps: Floats) -> Floats:
    """Return how well the edges match themselves at each shift, counted in subsamples."""
    strength = edge_strength(steps)
    # Rising and falling edges are kept apart, or one side of a gap would match the other.
    edges = np.concatenate([strength * (steps > 0), strength * (steps < 0)])
    padded = 2 * edges.shape[1]
    power = np.abs(np.fft.rfft(edges - edges.mean(axis=1, keepdims=True), padded)) ** 2
    return np.fft.irfft(power.sum(axis=0), padded * _SUBSAMPLES)


def _mean_cell(edges: Floats) -> Floats:
    mean_row = edges.reshape(-1, CELL, edges.shape[1]).mean(axis=0)
    return np.asarray(mean_row.reshape(CELL, -1, CELL).mean(axis=1))


def _on_borders(ruler: Ruler, upright: Floats, level: Floats) -> Ruler:
    """Return the ruler shifted to where edges run the mean cell's whole height, as no digit's do."""
    lines = np.sort(upright, axis=0)[_CORNER_SAMPLES]
    ink = level.mean(axis=0)  # where there are no lines, the border is as far as can be from the digits
    around = (np.arange(CELL)[:, None] + _BORDER_OFFSETS) % CELL
    turns = 2 * np.pi * np.arange(CELL) / CELL
    ink_nearby = np.cos(turns[:, None] - turns) @ ink / 4
    border = int(((lines - ink)[around] @ _BORDER_WEIGHTS - ink_nearby).argmax())
    weights = (lines - lines.min())[around[border]] + _FAINT
    shift = (border + 0.5 + float(np.average(_BORDER_OFFSETS, weights=weights))) / CELL
    return ruler._replace(start=ruler.start + (shift - round(shift)) * ruler.pitch)
