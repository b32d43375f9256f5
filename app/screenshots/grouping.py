"""Sorts cells into groups that look alike. A spare group costs little, but a mixed one is a misreading."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.screenshots.appearance import Appearance, Mask, has_glyph
from app.screenshots.shapes import Floats, unit_vectors
from core.grid import Grid

Indices = NDArray[np.intp]
_Distances = Callable[[Appearance, Appearance], Floats]

# Two glyphs are alike if they differ by less than each of these.
_OUTLINE_TOLERANCE = 0.05
_INK_TOLERANCE = 28
_GLYPH_BACKDROP_TOLERANCE = 45
_HEIGHT_TOLERANCE = 1.0

# Plain cells that touch are both blank or both covered, so they may differ by more than those far apart.
_TOUCHING_TOLERANCE = 2.5
_PLAIN_COLOUR_TOLERANCE = 6
_PLAIN_RIM_TOLERANCE = 5

MAX_GROUPS = 40  # of each kind. Cells that are left over join the nearest group, as strays


@dataclass(frozen=True)
class Groups:
    """The groups of a board's cells, numbered from the largest."""

    of_cell: Indices  # in rows and columns
    sizes: Indices
    has_glyph: Mask
    looks: Appearance
    strays: Mask  # the cells that are unlike their group, in rows and columns


def group_cells(cells: Appearance, grid: Grid) -> Groups:
    """Return the groups of cells that look alike."""
    marked = has_glyph(cells)
    group = np.zeros(grid.area, np.intp)
    strays = np.zeros(grid.area, bool)
    if marked.any():
        glyphs = cells.select(marked)
        group[marked], strays[marked] = _cluster(glyphs, np.ones(marked.sum()), glyph_distances)
    if not marked.all():
        patch = np.unique(_patches(cells, ~marked, grid)[~marked], return_inverse=True)[1]
        patches = cells.select(~marked).averaged(patch)
        group_of_patch, stray_patches = _cluster(patches, np.bincount(patch), plain_distances)
        group[~marked] = group_of_patch[patch] + (group.max() + 1 if marked.any() else 0)
        strays[~marked] = stray_patches[patch]
    rank = np.argsort(np.argsort(-np.bincount(group), kind="stable"))
    group = rank[group]
    is_glyph = np.bincount(group, marked) > 0
    return Groups(
        group.reshape(grid), np.bincount(group), is_glyph, cells.averaged(group), strays.reshape(grid)
    )


def glyph_distances(some: Appearance, others: Appearance) -> Floats:
    """Return how unlike each glyph of `some` is to each of `others`. Up to 1 is alike."""
    differences = [
        (1 - unit_vectors(some.outline) @ unit_vectors(others.outline).T) / _OUTLINE_TOLERANCE,
        ink_distances(some, others) / _INK_TOLERANCE,
        np.abs(some.backdrop[:, None] - others.backdrop).max(axis=2) / _GLYPH_BACKDROP_TOLERANCE,
        np.abs(some.height[:, None] - others.height) / _HEIGHT_TOLERANCE,
    ]
    distances: Floats = np.max(differences, axis=0)
    return distances


def ink_distances(some: Appearance, others: Appearance) -> Floats:
    """Return how far the colour of each glyph of `some` is from that of each of `others`."""
    distances: Floats = np.abs(some.ink[:, None] - others.ink).max(axis=2)
    return distances


def plain_distances(some: Appearance, others: Appearance) -> Floats:
    """Return how unlike each plain cell of `some` is to each of `others`. Up to 1 is alike."""
    return _plain_distance(some.backdrop[:, None] - others.backdrop, some.rim[:, None] - others.rim)


def _plain_distance(colour_change: Floats, rim_change: Floats) -> Floats:
    colour = np.abs(colour_change).max(axis=-1) / _PLAIN_COLOUR_TOLERANCE
    distance: Floats = np.maximum(colour, np.abs(rim_change).mean(axis=-1) / _PLAIN_RIM_TOLERANCE)
    return distance


def _cluster(items: Appearance, weights: NDArray[np.number], distances: _Distances) -> tuple[Indices, Mask]:
    """Return the cluster of each item, and which items are far from the middle of theirs."""
    middles: list[Appearance] = []
    left = np.argsort(-weights, kind="stable")
    while len(left) and len(middles) < MAX_GROUPS:
        candidates = items.select(left)
        near = distances(candidates, items.select(left[:1]))[:, 0] <= 1
        near[0] = True
        middles.append(candidates.select(near).averaged(np.zeros(near.sum(), np.intp)))
        near |= distances(candidates, middles[-1])[:, 0] <= 1
        left = left[~near]
    table = distances(items, Appearance.joined(middles))
    return np.unique(table.argmin(axis=1), return_inverse=True)[1], table.min(axis=1) > 1


def _patches(cells: Appearance, plain: Mask, grid: Grid) -> Indices:
    """Return a number for each cell, which plain cells share if they touch and look much the same.

    A patch follows a gradient or a chequer, and its mean colour is free of most noise.
    """
    index = np.arange(grid.area).reshape(grid)
    first = np.concatenate([index[:, :-1], index[:-1], index[:-1, :-1], index[:-1, 1:]], axis=None)
    second = np.concatenate([index[:, 1:], index[1:], index[1:, 1:], index[1:, :-1]], axis=None)
    distance = _plain_distance(
        cells.backdrop[first] - cells.backdrop[second], cells.rim[first] - cells.rim[second]
    )
    joined = plain[first] & plain[second] & (distance <= _TOUCHING_TOLERANCE)
    return _components(grid.area, first[joined], second[joined])


def _components(count: int, first: Indices, second: Indices) -> Indices:
    """Return the lowest node that each node is connected to, given the two ends of each link."""
    lowest = np.arange(count)
    while (lowest[first] != lowest[second]).any():
        ends = lowest[first], lowest[second]
        np.minimum.at(lowest, np.maximum(*ends), np.minimum(*ends))
        while (lowest[lowest] != lowest).any():
            lowest = lowest[lowest]
    return lowest
