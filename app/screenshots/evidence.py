"""What speaks for and against each symbol for a group of cells, as costs: the lowest is the likeliest.

A cost is roughly minus the logarithm of a chance, so the costs of separate kinds of evidence add up.
"""

from collections.abc import Mapping

import numpy as np

from app.screenshots.appearance import backdrop_distances
from app.screenshots.arrays import Floats, Mask
from app.screenshots.grouping import FEW, Groups, glyph_distances, ink_distances, plain_distances
from app.screenshots.own_look import FAINT_MARK, own_costs
from app.screenshots.rules import BLANK, FLAGGED, HIDDEN, SYMBOLS, UNNAMED, Names, is_number, rule_costs
from app.screenshots.shapes import unit_vectors
from app.screenshots.templates import READABLE, likeness_to_glyphs
from core.edges import Edge

SURE_MARGIN = 2.0  # by which a name must beat every rival: about seven to one

_ALL_NAMES = np.arange(len(SYMBOLS), dtype=np.int8)
_CLEARLY_A_DIGIT = 0.02  # how much more like a digit than like anything else a readable glyph is
# A font misleads in the same way in every cell, so a look counts by only a small power of its group's size.
_GLYPH_POWER = 0.3
_PLAIN_POWER = 0.1

# The likeness of one group to the others.
_FAR_BACKDROP = 40  # levels of brightness
_SAME_BACKDROP = 5
_BACKDROP_NOISE = 3  # a nearer match than this means no more
_SAME_INK = 40
_SAME_LOOK = 1.5  # the gain for sharing a name with a like group, or the cost with an unlike one
_SAME_GLYPH = 1.4  # groups nearer than this probably show one symbol, in the units of `glyph_distances`
_SAME_PLAIN = 3.0  # the same for `plain_distances`, where light and shade make more difference

# A pointer, a pen or a button may hide anything, but seldom makes two cells look the same.
_OBSCURED = 6.0
_STRANGE_PLAIN = 5.0  # less for a colour that no larger group has
_STRANGE_BEHIND_GLYPH = 1.0
_SHOWING_THROUGH = 0.1  # the share of the look that still counts
_COVERED_IF_OBSCURED = 0.5 * (_ALL_NAMES == HIDDEN)
_OBSCURED_PER_DOUBLING = 1.5


class Evidence:
    """Weighs the names that each group of a board might have. `pinned` has those that the player gave."""

    def __init__(self, groups: Groups, open_edges: frozenset[Edge], pinned: Mapping[int, int]) -> None:
        looks = groups.looks
        self.groups = groups
        self.pinned = pinned
        self.likeness = likeness_to_glyphs(unit_vectors(looks.outline))
        self.likest_digit = self.likeness.digits.argmax(axis=1) + 1
        needed = np.maximum(READABLE, self.likeness.best_other + _CLEARLY_A_DIGIT)
        self.readable: Mask = groups.has_glyph & (self.likeness.best_digit >= needed)

        self._open_edges = open_edges
        self._weights = groups.sizes ** np.where(groups.has_glyph, _GLYPH_POWER, _PLAIN_POWER)
        self._is_model = (groups.sizes >= FEW) | self.readable  # sure to be the game's own drawing
        self._backdrop_distances = backdrop_distances(looks, looks)
        self._same_ink = (ink_distances(looks, looks) < _SAME_INK) & groups.has_glyph
        self._unlikeness = _unlikeness(groups)
        self._obscured_costs = _obscured_costs(groups, self._backdrop_distances)
        self._own_costs = own_costs(groups, self.likeness)
        self._rule_costs: dict[tuple[int, bytes], Floats] = {}
        for group, name in pinned.items():
            self._learn_look(group, name)

    def costs(self, group: int, names: Names) -> Floats:
        """Return the cost of each of `SYMBOLS` for a group, given the names of the others."""
        others = names.copy()
        others[group] = UNNAMED
        key = (group, others.tobytes())
        if key not in self._rule_costs:
            trials = np.tile(others, (len(SYMBOLS), 1))
            trials[:, group] = _ALL_NAMES
            self._rule_costs[key] = self.rule_costs(trials)
        costs: Floats = self._look_costs(group, others) + self._rule_costs[key] / self._weights[group]
        return costs

    def total(self, names: Names) -> float:
        """Return the cost of a whole naming. Each group is compared with the larger ones."""
        total = float(self.rule_costs(names[None])[0])
        larger = np.full_like(names, UNNAMED)
        for group in np.flatnonzero(names != UNNAMED).tolist():
            total += self._weights[group] * self._look_costs(group, larger)[names[group]]
            larger[group] = names[group]
        return total

    def rule_costs(self, namings: Names) -> Floats:
        """Return how badly each naming breaks the rules of the game."""
        return rule_costs(np.take(namings, self.groups.of_cell, axis=1), self._open_edges)

    def has_covered_backdrop(self, group: int, names: Names) -> bool:
        """Return whether a group's backdrop is nearer to that of covered groups than to that of open ones."""
        others = np.where(np.arange(len(names)) == group, UNNAMED, names)
        costs = self._backdrop_costs(group, others)
        return bool(costs[HIDDEN] < costs[BLANK])

    def like_flags(self, names: Names) -> Mask:
        """Return which groups have the ink of a larger group of flags, and are no question mark."""
        same_ink = np.tril(self._same_ink & (names == FLAGGED), k=-1).any(axis=1)
        has_mark = self.groups.looks.contrast >= FAINT_MARK
        like: Mask = same_ink & has_mark & (self.likeness.question_mark < READABLE)
        return like

    def unlike_namesakes(self, names: Names) -> Mask:
        """Return which groups have quite another ink than all the larger groups with their name."""
        namesakes = np.tril((names[:, None] == names) & (self.groups.sizes >= FEW), k=-1)
        unlike: Mask = namesakes.any(axis=1) & ~(namesakes & self._same_ink).any(axis=1)
        return unlike

    def like_numbers(self, names: Names) -> Mask:
        """Return which groups have just the backdrop and rim of some number."""
        numbers = is_number(names)
        like: Mask = self._backdrop_distances[:, numbers].min(axis=1, initial=np.inf) < _SAME_BACKDROP
        return like

    def _learn_look(self, group: int, name: int) -> None:
        """Let a name suit every group that looks like this one, as well as any other name does."""
        self._is_model[group] = True
        alike = self._unlikeness[group] < 0
        self._own_costs[alike, name] = self._own_costs[alike].min(axis=1)

    def _look_costs(self, group: int, others: Names) -> Floats:
        seen_clearly = self._own_costs[group] + self._namesake_costs(group, others)
        obscured = self._obscured_costs[group] + _SHOWING_THROUGH * seen_clearly - _COVERED_IF_OBSCURED
        costs: Floats = np.minimum(seen_clearly, obscured)
        return costs + self._backdrop_costs(group, others)

    def _namesake_costs(self, group: int, others: Names) -> Floats:
        """Return a gain for each name that a similar group has, and a cost if only unlike ones have it."""
        unlikeness = self._unlikeness[group]
        larger = np.arange(len(others)) < group
        same_kind = self.groups.has_glyph == self.groups.has_glyph[group]
        similar_glyph = self.groups.has_glyph & (unlikeness < 0)
        counts = (self._is_model & same_kind) | (larger & (self._is_model | similar_glyph))
        nearest = np.full(len(SYMBOLS) + 1, np.inf)
        np.minimum.at(nearest, others[counts], unlikeness[counts])
        costs: Floats = _SAME_LOOK * np.nan_to_num(nearest[:UNNAMED], posinf=0)
        if self.groups.has_glyph[group] and (others[self._same_ink[group]] == FLAGGED).any():
            costs[FLAGGED] = min(costs[FLAGGED], 0)  # which parts of a flag stand out varies with the light
        return costs

    def _backdrop_costs(self, group: int, others: Names) -> Floats:
        """Return costs that favour being open, or covered, like the groups with the nearest backdrop."""
        named = (others != UNNAMED) & self._is_model
        distances = self._backdrop_distances[group]
        to_open = distances[named & (others < HIDDEN)].min(initial=_FAR_BACKDROP)
        to_covered = distances[named & (others >= HIDDEN)].min(initial=_FAR_BACKDROP)
        costs: Floats = np.log(np.where(_ALL_NAMES < HIDDEN, to_open, to_covered) + _BACKDROP_NOISE)
        return costs


def _unlikeness(groups: Groups) -> Floats:
    """Return, for each two groups, from -1 if they look the same to 1 if they look quite different."""
    looks = groups.looks
    glyphs = glyph_distances(looks, looks) / _SAME_GLYPH
    plain = plain_distances(looks, looks) / _SAME_PLAIN
    distances = np.where(groups.has_glyph, glyphs, plain)
    distances[groups.has_glyph[:, None] != groups.has_glyph] = np.inf
    unlikeness: Floats = np.log2(np.clip(distances, 0.5, 2))
    return unlikeness


def _obscured_costs(groups: Groups, distances: Floats) -> Floats:
    """Return the cost for each group of being anything at all, under something that is not the game's."""
    larger = np.tri(len(distances), k=-1, dtype=bool) & (groups.sizes >= FEW)
    to_larger = np.where(larger, distances, np.inf).min(axis=1)
    strangeness = np.clip(2 * to_larger / _FAR_BACKDROP - 1, 0, 1)
    single = _OBSCURED - strangeness * np.where(groups.has_glyph, _STRANGE_BEHIND_GLYPH, _STRANGE_PLAIN)
    costs: Floats = single + _OBSCURED_PER_DOUBLING * np.log2(groups.sizes)
    return costs


def margin(costs: Floats, name: int) -> float:
    """Return by how much a name beats its best rival. A flag is no rival to a covered cell."""
    if name >= HIDDEN:
        return float(costs[:HIDDEN].min() - costs[HIDDEN:].min())
    return float(np.delete(costs, name).min() - costs[name])
