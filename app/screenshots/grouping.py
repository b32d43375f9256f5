"""Sorts cells into groups that look alike. A spare group costs little, but a mixed one is a misreading."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from app.screenshots.appearance import Appearance, has_glyph
from app.screenshots.arrays import Floats, Indices, Mask
from app.screenshots.shapes import unit_vectors
from core.grid import Grid

_Distances = Callable[[Appearance, Appearance], Floats]

# Two glyphs are alike if they differ by less than each of these.
_OUTLINE_TOLERANCE = 0.05
_INK_TOLERANCE = 28
_GLYPH_BACKDROP_TOLERANCE = 45
_HEIGHT_TOLERANCE = 1.0
# In a clean picture, smaller differences than those are real.
_REACH_IN_SPREADS = 4
_SAME_OUTLINE = 0.005
_TIGHTEST_REACH = 0.5

# Plain cells that touch are both blank or both covered, so they may differ by more than those far apart.
_TOUCHING_TOLERANCE = 1.5
_MINGLED_TOLERANCE = 5
_PLAIN_COLOUR_TOLERANCE = 6
_PLAIN_RIM_TOLERANCE = 5
_PLAIN_CONTRAST_TOLERANCE = 7

_STRAY = 1.5  # times the reach of its cluster
_MAX_DRIFT = 4  # pixels of a tile. A glyph further from its usual place shows that the lattice is askew
FEW = 3  # a smaller group may be the work of a pointer or a button
_MAX_GROUPS = 40  # of each kind. Cells that are left over join the nearest group, as strays


@dataclass(frozen=True)
class Groups:
    """The groups of a board's cells, numbered from the largest."""

    of_cell: Indices  # in rows and columns
    sizes: Indices
    has_glyph: Mask
    looks: Appearance
    strays: Mask  # the cells that are unlike their group, in rows and columns
    variants: Mask  # those that differ little, but by much more than the rest of their group


def group_cells(cells: Appearance, grid: Grid) -> Groups:
    """Return the groups of cells that look alike."""
    marked = has_glyph(cells)
    group = np.zeros(grid.area, np.intp)
    strays = np.zeros(grid.area, bool)
    if marked.any():
        glyphs = cells.select(marked)
        weights = np.ones(marked.sum())
        group[marked], strays[marked] = _cluster(glyphs, weights, glyph_distances, _TIGHTEST_REACH)
    if not marked.all():
        plain_groups, strays[~marked] = _group_plain_cells(cells, ~marked, grid)
        group[~marked] = plain_groups + (group.max() + 1 if marked.any() else 0)
    rank = np.argsort(np.argsort(-np.bincount(group), kind="stable"))
    group = rank[group]
    looks = cells.averaged(group)
    strays |= marked & (np.abs(cells.middle - looks.middle[group]).max(axis=1) > _MAX_DRIFT)
    with_glyph = np.bincount(group, marked) > 0
    variants = _variants(cells, looks, group) & marked
    shaped = (values.reshape(grid) for values in (strays, variants))
    return Groups(group.reshape(grid), np.bincount(group), with_glyph, looks, *shaped)


def _variants(cells: Appearance, looks: Appearance, group: Indices) -> Mask:
    """Return which cells have an outline that is far from their group's, for a group so uniform."""
    unlikeness = 1 - (cells.outline * unit_vectors(looks.outline)[group]).sum(axis=1)
    usual = np.array([np.median(unlikeness[group == number]) for number in range(len(looks.outline))])
    variants: Mask = unlikeness > np.maximum(_REACH_IN_SPREADS * usual[group], _SAME_OUTLINE)
    return variants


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
    return _plain_distance(some.select(np.arange(len(some.rim))[:, None]), others)


def _plain_distance(one: Appearance, other: Appearance) -> Floats:
    differences = [
        np.abs(one.backdrop - other.backdrop).max(axis=-1) / _PLAIN_COLOUR_TOLERANCE,
        np.abs(one.rim - other.rim).mean(axis=-1) / _PLAIN_RIM_TOLERANCE,
        np.abs(one.contrast - other.contrast) / _PLAIN_CONTRAST_TOLERANCE,
    ]
    distance: Floats = np.max(differences, axis=0)
    return distance


def _cluster(
    items: Appearance, weights: NDArray[np.number], distances: _Distances, tightest: float
) -> tuple[Indices, Mask]:
    """Return the cluster of each item, and which items are far from the middle of theirs.

    A cluster reaches to a distance of 1, or to as little as `tightest` if most of its items are very close.
    """
    middles: list[Appearance] = []
    reaches = []
    left = np.argsort(-weights, kind="stable")
    while len(left) and len(middles) < _MAX_GROUPS:
        candidates = items.select(left)
        from_first = distances(candidates, items.select(left[:1]))[:, 0]
        from_first[0] = 0
        alike = candidates.select(from_first <= 1)
        spread = np.median(distances(alike, alike.mean()))
        reach = np.clip(_REACH_IN_SPREADS * spread, tightest, 1)
        near = from_first <= reach
        middles.append(candidates.select(near).mean())
        reaches.append(reach)
        left = left[~near & (distances(candidates, middles[-1])[:, 0] > reach)]
    table = distances(items, Appearance.joined(middles)) / reaches
    return np.unique(table.argmin(axis=1), return_inverse=True)[1], table.min(axis=1) > _STRAY


def _group_plain_cells(cells: Appearance, plain: Mask, grid: Grid) -> tuple[Indices, Mask]:
    """Return the group of each plain cell, and which are strays.

    Cells that touch and look much the same form a patch. A patch follows a gradient, and its mean look is
    free of most noise, so it is the patches that are clustered.
    """
    # Outlines are large, and of no use here.
    cells = replace(cells, outline=cells.outline[:, :0]).select(plain)
    first, second = _touching_pairs(plain, grid)
    alike = _plain_distance(cells.select(first), cells.select(second)) <= _TOUCHING_TOLERANCE
    patch = _components(len(cells.rim), first[alike], second[alike])
    cluster, strays = _cluster(cells.averaged(patch), np.bincount(patch), plain_distances, 1)
    return _merge_mingled(cells, cluster[patch], first, second), strays[patch]


def _touching_pairs(chosen: Mask, grid: Grid) -> tuple[Indices, Indices]:
    """Return both ends of each pair of chosen cells that touch, as positions among the chosen cells."""
    index = np.where(chosen, np.cumsum(chosen) - 1, -1).reshape(grid)
    first = np.concatenate([index[:, :-1], index[:-1], index[:-1, :-1], index[:-1, 1:]], axis=None)
    second = np.concatenate([index[:, 1:], index[1:], index[1:, 1:], index[1:, :-1]], axis=None)
    both = (first >= 0) & (second >= 0)
    return first[both], second[both]


def _merge_mingled(cells: Appearance, group: Indices, first: Indices, second: Indices) -> Indices:
    """Return the groups after joining each to a larger, similar one that most of its cells touch.

    The two colours of a chequer are such groups. A faint mark may be a number, so it keeps its own group.
    """
    sizes = np.bincount(group)
    touches = np.zeros((len(group), len(sizes)), bool)
    touches[first, group[second]] = True
    touches[second, group[first]] = True
    touching = np.zeros((len(sizes), len(sizes)))
    np.add.at(touching, group, touches)
    looks = cells.averaged(group)
    mingled = (touching > sizes[:, None] / 2) & (sizes[:, None] <= sizes)
    mingled &= plain_distances(looks, looks) <= _MINGLED_TOLERANCE
    contrast_gaps = np.abs(looks.contrast[:, None] - looks.contrast)
    mingled &= contrast_gaps <= _TOUCHING_TOLERANCE * _PLAIN_CONTRAST_TOLERANCE
    return _components(len(sizes), *np.nonzero(mingled))[group]


def _components(count: int, first: Indices, second: Indices) -> Indices:
    """Return the connected component of each node, numbered from 0, given the two ends of each link."""
    lowest = np.arange(count)
    while (lowest[first] != lowest[second]).any():
        ends = lowest[first], lowest[second]
        np.minimum.at(lowest, np.maximum(*ends), np.minimum(*ends))
        while (lowest[lowest] != lowest).any():
            lowest = lowest[lowest]
    return np.unique(lowest, return_inverse=True)[1]
