"""Moves a rough mesh onto the borders of the cells under it."""

import numpy as np
from PIL import Image

from app.screenshots.mesh import CELL, Floats, Mesh, Ruler, edge_strength, resample, steps_across

_HARMONICS = np.arange(1, 6)
_MAX_STRETCH = 0.08  # how wrong a rough pitch may be
_MAX_DRIFT = 0.5  # cells, from one end of a mesh to the other
_TRIALS = 41
_BORDER_REACH = 3  # samples on each side of a border over which its bevels and gaps spread


def fit(grey: Image.Image, mesh: Mesh) -> Mesh:
    """Return `mesh` with its pitch and its offset adjusted to the picture."""
    upright, level = _edges(grey, mesh)
    mesh = Mesh(_with_best_pitch(mesh.x, upright.mean(axis=0)), _with_best_pitch(mesh.y, level.mean(axis=1)))
    upright, level = (_mean_cell(edges) for edges in _edges(grey, mesh))
    return Mesh(_on_borders(mesh.x, upright, level), _on_borders(mesh.y, level.T, upright.T))


def regularity(grey: Image.Image, mesh: Mesh) -> float:
    """Return from 0 to 1 how well the edges under `mesh` repeat with every cell, and no more often."""
    upright, level = _edges(grey, mesh)
    return _regularity(upright.mean(axis=0)) * _regularity(level.mean(axis=1))


def _regularity(profile: Floats) -> float:
    centred = profile - profile.mean()

    def correlation(lag: int) -> float:
        return float(
            centred[lag:]
            @ centred[:-lag]
            / (np.linalg.norm(centred[lag:]) * np.linalg.norm(centred[:-lag]) + 1e-6)
        )

    return max(0, correlation(CELL) - max(0, *(correlation(lag) for lag in (5, 8))))


def _edges(grey: Image.Image, mesh: Mesh) -> tuple[Floats, Floats]:
    """Return the strength of the upright edges and of the level edges under `mesh`."""
    samples = resample(grey, mesh)
    return edge_strength(steps_across(samples)), edge_strength(steps_across(samples.T)).T


def _with_best_pitch(ruler: Ruler, profile: Floats) -> Ruler:
    """Return the ruler stretched about its middle, so that the edges of all its cells coincide best."""
    reach = min(_MAX_STRETCH, _MAX_DRIFT / ruler.cells)
    stretches = 1 + np.linspace(-reach, reach, _TRIALS)
    length = 64 * len(profile)  # padding makes the spectrum fine enough to look the trials up in
    power = np.abs(np.fft.rfft(profile - profile.mean(), length)) ** 2
    frequencies = np.outer(length / CELL / stretches, _HARMONICS)
    agreement = np.interp(frequencies, np.arange(len(power)), power) @ _HARMONICS
    pitch = ruler.pitch * float(stretches[agreement.argmax()])
    return Ruler(ruler.start - (pitch - ruler.pitch) * ruler.cells / 2, pitch, ruler.cells)


def _mean_cell(edges: Floats) -> Floats:
    mean: Floats = edges.reshape(-1, CELL, edges.shape[1]).mean(axis=0).reshape(CELL, -1, CELL).mean(axis=1)
    return mean


def _on_borders(ruler: Ruler, upright: Floats, level: Floats) -> Ruler:
    """Return the ruler shifted to where edges run the mean cell's whole height, as no digit's do."""
    lines = np.sort(upright, axis=0)[CELL // 5]
    ink = level.mean(axis=0)
    offsets = np.arange(-_BORDER_REACH, _BORDER_REACH + 1)
    around = (np.arange(CELL)[:, None] + offsets) % CELL
    border = int(((lines - ink)[around] @ np.hanning(len(offsets) + 4)[2:-2]).argmax())
    weights = (lines - lines.min())[around[border]] + 1e-6
    shift = (border + 0.5 + float(np.average(offsets, weights=weights))) / CELL
    return ruler._replace(start=ruler.start + (shift - round(shift)) * ruler.pitch)
