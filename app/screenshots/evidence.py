"""What speaks for and against each symbol for a group of cells, as costs: the lowest is the likeliest."""

import numpy as np

from app.screenshots.appearance import backdrop_distances
from app.screenshots.grouping import Groups, glyph_distances, plain_distances
from app.screenshots.rules import BLANK, FLAGGED, HIDDEN, SYMBOLS, UNNAMED, Names, rule_costs
from app.screenshots.shapes import Floats, unit_vectors
from app.screenshots.templates import likeness_to_glyphs
from core.edges import Edge

_ALL_NAMES = np.arange(len(SYMBOLS), dtype=np.int8)
_NUMBERS = slice(1, HIDDEN)

# Costs are for a group of one cell, in the units of `rule_costs`.
_COST_PER_UNLIKENESS = 40
_NO_LIKENESS = 0.76  # a blob is this like some digit, so less says nothing
_ANY_FLAG = 0.82  # flags vary too much to draw them all, so any glyph is taken to be this like one
_GLYPH_ON_COVERED = 0.5  # a question mark or a decoration is rarer than a flag
_GLYPH_ON_BLANK = 1.5
_NO_GLYPH = 6.0  # for a number or a flag that cannot be seen
_PER_MINE = 0.1  # small numbers are commoner
_SAME_BACKDROP = 1.0
_FAR_BACKDROP = 30  # levels of brightness
_SAME_LOOK = 1.5


class Evidence:
    """Weighs the names that each group of a board might have."""

    def __init__(self, groups: Groups, open_edges: frozenset[Edge]) -> None:
        self.groups = groups
        # A font misleads in the same way in every cell, so a larger group counts for only a little more.
        self.weights = np.sqrt(groups.sizes)
        self.likeness = likeness_to_glyphs(unit_vectors(groups.looks.outline))
        self._open_edges = open_edges
        self._shape_costs = _shape_costs(groups, self.likeness)
        looks = groups.looks
        self._backdrop_distances = backdrop_distances(looks, looks)
        self._look_distances = np.where(
            groups.has_glyph, glyph_distances(looks, looks), plain_distances(looks, looks)
        )
        self._rule_costs: dict[bytes, Floats] = {}

    def costs(self, group: int, names: Names) -> Floats:
        """Return the cost of each of `SYMBOLS` for a group, given the names of the others."""
        others = names.copy()
        others[group] = UNNAMED
        looks = self._shape_costs[group] + self._company_costs(group, others)
        costs: Floats = looks + self._costs_by_rules(group, others) / self.weights[group]
        return costs

    def _costs_by_rules(self, group: int, others: Names) -> Floats:
        key = group.to_bytes() + others.tobytes()
        if key not in self._rule_costs:
            trials = np.tile(others, (len(SYMBOLS), 1))
            trials[:, group] = _ALL_NAMES
            boards = np.take(trials, self.groups.of_cell, axis=1)
            self._rule_costs[key] = rule_costs(boards, self._open_edges)
        return self._rule_costs[key]

    def _company_costs(self, group: int, others: Names) -> Floats:
        """Return the costs of looking unlike the groups that have the same name, or are open or not alike."""
        sizes = self.groups.sizes
        named = (others != UNNAMED) & (sizes >= min(sizes[group], 3))
        backdrops = self._backdrop_distances[group]
        to_open = backdrops[named & (others < HIDDEN)].min(initial=_FAR_BACKDROP)
        to_covered = backdrops[named & (others >= HIDDEN)].min(initial=_FAR_BACKDROP)
        costs: Floats = _SAME_BACKDROP * np.log(np.where(_ALL_NAMES < HIDDEN, to_open, to_covered) + 3)
        same_kind = named & (self.groups.has_glyph == self.groups.has_glyph[group])
        for name in set(others[same_kind]):
            nearest = self._look_distances[group, same_kind & (others == name)].min()
            costs[name] += _SAME_LOOK * np.clip(np.log2(nearest / 2 + 1e-6), -1, 1)
        return costs


def _shape_costs(groups: Groups, likeness: Floats) -> Floats:
    """Return the cost of each symbol for each group, by its own look alone."""
    likeness = np.maximum(likeness, _NO_LIKENESS)
    by_shape = np.empty((len(likeness), len(SYMBOLS)), np.float32)
    by_shape[:, _NUMBERS] = 1 - likeness[:, :8]
    by_shape[:, FLAGGED] = 1 - np.maximum(likeness[:, 8], _ANY_FLAG)
    by_shape[:, HIDDEN] = 1 - np.maximum(likeness[:, 9], _ANY_FLAG)
    by_shape[:, BLANK] = 1 - _NO_LIKENESS
    costs = _COST_PER_UNLIKENESS * by_shape
    costs[:, HIDDEN] += _GLYPH_ON_COVERED
    costs[:, BLANK] += _GLYPH_ON_BLANK
    costs[~groups.has_glyph] = _NO_GLYPH
    costs[~groups.has_glyph, BLANK] = 0.1
    costs[~groups.has_glyph, HIDDEN] = 0
    costs[:, _NUMBERS] += _PER_MINE * np.arange(8)
    return costs
