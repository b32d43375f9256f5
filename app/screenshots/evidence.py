"""What speaks for and against each symbol for a group of cells, as costs: the lowest is the likeliest.

A cost is roughly minus the logarithm of a chance, so the costs of separate kinds of evidence add up.
"""

from collections.abc import Mapping

import numpy as np

from app.screenshots.appearance import Appearance, Mask, backdrop_distances
from app.screenshots.grouping import FEW, Groups, glyph_distances, ink_distances, plain_distances
from app.screenshots.rules import BLANK, FLAGGED, HIDDEN, SYMBOLS, UNNAMED, Names, rule_costs
from app.screenshots.shapes import Floats, unit_vectors
from app.screenshots.templates import likeness_to_glyphs
from core.edges import Edge

_ALL_NAMES = np.arange(len(SYMBOLS), dtype=np.int8)
_NUMBERS = slice(1, HIDDEN)

# The shape of a glyph.
_READABLE = 0.88
_COST_PER_UNLIKENESS = 40
_UNKNOWN_SHAPE = 9.0  # about what a blob costs as a digit, so a worse fit says little more
_UNKNOWN_FLAG = 8.0  # flags vary too much to draw them all
_DECORATED_TILE = 9.0  # a picture on a covered or blank cell
_BEST_FLAG = 3.0  # many things are much like some flag, so a close fit proves less than it does for a digit
_LONE_FLAG = 2.0  # added for a group of one cell, which may be a pointer
_NO_GLYPH = 7.0  # a number or a flag that cannot be seen
_OWN_COLOUR = 70  # levels. Some games show a number or a flag by the colour of the cell alone
_FAINT_MARK = 16  # levels of contrast, beyond twice what a gleam gives the other cells
_NUMBER_WITHOUT_GLYPH = 3.0
_FLAG_WITHOUT_GLYPH = 1.0

# What is usual.
_PER_MINE = 0.15  # small numbers are commoner
_TWO_TONES = 60  # levels. A flag on a pole can be much like a 1, but a digit seldom has two colours
_TWO_TONE_NUMBER = 2.0
_USUAL_COLOUR = 0.7
_USUAL_HUES = {1: -20, 2: -135, 3: 105}  # blue, green and red, as angles from Cb to Cr
_HUE_TOLERANCE = 35
_LEAST_SATURATION = 15

# The likeness of one group to the others.
_FAR_BACKDROP = 40  # levels of brightness
_SAME_BACKDROP = 5
_BACKDROP_NOISE = 3
_SAME_INK = 40
_SAME_LOOK = 1.5
_SAME_GLYPH = 1.4  # groups nearer than this probably show one symbol, in the units of `glyph_distances`
_SAME_PLAIN = 3.0  # the same for `plain_distances`, where light and shade make more difference

# A pointer, a pen or a button may hide anything, but seldom makes two cells look the same.
_OBSCURED = 6.0
_STRANGE_PLAIN = 5.0  # less for a colour that no larger group has
_STRANGE_BEHIND_GLYPH = 1.0
_SHOWING_THROUGH = 0.1
_COVERED_IF_OBSCURED = 0.5 * (_ALL_NAMES == HIDDEN)
_OBSCURED_PER_DOUBLING = 1.5


class Evidence:
    """Weighs the names that each group of a board might have."""

    def __init__(self, groups: Groups, open_edges: frozenset[Edge], pinned: Mapping[int, int]) -> None:
        self.groups = groups
        # A font misleads in the same way in every cell, so a larger group's look counts for little more.
        self.weights = groups.sizes ** np.where(groups.has_glyph, 0.3, 0.1)
        self.likeness = likeness_to_glyphs(unit_vectors(groups.looks.outline))
        self.likest_digit = self.likeness[:, :8].argmax(axis=1) + 1
        self.readable: Mask = groups.has_glyph & (self.likeness[:, :8].max(axis=1) >= _READABLE)
        self.readable &= self.likeness[:, :8].max(axis=1) > self.likeness[:, 8:].max(axis=1) + 0.02
        self._is_model = (groups.sizes >= FEW) | self.readable
        self._open_edges = open_edges
        self._backdrop_distances = backdrop_distances(groups.looks, groups.looks)
        self._unlikeness = _unlikeness(groups)
        self._obscured_costs = _obscured_costs(groups, self._backdrop_distances)
        self._own_costs = _shape_costs(groups, self.likeness) + _usual_costs(groups.looks)
        self.pinned = pinned
        for group, name in pinned.items():
            self._is_model[group] = True
            alike = self._unlikeness[group] < 0
            self._own_costs[alike, name] = self._own_costs[alike].min(axis=1)
        self._same_ink = (ink_distances(groups.looks, groups.looks) < _SAME_INK) & groups.has_glyph
        self._rule_costs: dict[tuple[int, bytes], Floats] = {}

    def costs(self, group: int, names: Names) -> Floats:
        """Return the cost of each of `SYMBOLS` for a group, given the names of the others."""
        others = names.copy()
        others[group] = UNNAMED
        key = (group, others.tobytes())
        if key not in self._rule_costs:
            trials = np.tile(others, (len(SYMBOLS), 1))
            trials[:, group] = _ALL_NAMES
            self._rule_costs[key] = self.rule_costs(trials)
        costs: Floats = self._look_costs(group, others) + self._rule_costs[key] / self.weights[group]
        return costs

    def total(self, names: Names) -> float:
        """Return the cost of a whole naming. Each group is compared with the larger ones."""
        total = float(self.rule_costs(names[None])[0])
        larger = np.full_like(names, UNNAMED)
        for group in np.flatnonzero(names != UNNAMED).tolist():
            total += self.weights[group] * self._look_costs(group, larger)[names[group]]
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
        like: Mask = (
            same_ink & (self.groups.looks.contrast >= _FAINT_MARK) & (self.likeness[:, 9] < _READABLE)
        )
        return like

    def unlike_namesakes(self, names: Names) -> Mask:
        """Return which groups have quite another ink than all the larger groups with their name."""
        namesakes = np.tril((names[:, None] == names) & (self.groups.sizes >= FEW), k=-1)
        unlike: Mask = namesakes.any(axis=1) & ~(namesakes & self._same_ink).any(axis=1)
        return unlike

    def like_numbers(self, names: Names) -> Mask:
        """Return which groups have just the backdrop and rim of some number."""
        numbers = (names > BLANK) & (names < HIDDEN)
        like: Mask = (self._backdrop_distances[:, numbers] < _SAME_BACKDROP).any(axis=1)
        return like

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
        counts = self._is_model & (same_kind | larger) | larger & (unlikeness < 0) & self.groups.has_glyph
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


def _shape_costs(groups: Groups, likeness: Floats) -> Floats:
    """Return the cost of each symbol for each group, by the shape of its glyph."""
    misfit = _COST_PER_UNLIKENESS * (1 - likeness)
    costs = np.empty((len(likeness), len(SYMBOLS)))
    costs[:, _NUMBERS] = np.minimum(misfit[:, :8], _UNKNOWN_SHAPE + (misfit[:, :8] - _UNKNOWN_SHAPE) / 5)
    costs[:, FLAGGED] = np.clip(misfit[:, 8] + _LONE_FLAG / groups.sizes, _BEST_FLAG, _UNKNOWN_FLAG)
    costs[:, HIDDEN] = np.minimum(misfit[:, 9] + 1, _DECORATED_TILE)
    costs[:, BLANK] = _DECORATED_TILE
    plain = ~groups.has_glyph
    costs[plain] = _NO_GLYPH
    signed = _has_sign_of_its_own(groups)
    costs[signed, _NUMBERS] = _NUMBER_WITHOUT_GLYPH
    costs[signed, FLAGGED] = _FLAG_WITHOUT_GLYPH
    costs[plain, BLANK] = 0.1
    costs[plain, HIDDEN] = 0
    return costs


def _has_sign_of_its_own(groups: Groups) -> Mask:
    """Return which plain groups stand out from all larger ones, by their colour or by a faint mark."""
    colours = groups.looks.backdrop
    contrast = groups.looks.contrast
    near = np.abs(colours[:, None] - colours).max(axis=2) < _OWN_COLOUR
    like_larger = np.tril(near & ~groups.has_glyph, k=-1)
    as_marked = like_larger & (contrast[:, None] < 2 * contrast + _FAINT_MARK)
    stands_out = np.where(like_larger.any(axis=1), ~as_marked.any(axis=1), groups.sizes >= FEW)
    signed: Mask = stands_out & ~groups.has_glyph
    return signed


def _usual_costs(looks: Appearance) -> Floats:
    """Return small costs for each group and symbol, from what most games have in common."""
    costs = np.zeros((len(looks.ink), len(SYMBOLS)))
    costs[:, _NUMBERS] = _PER_MINE * np.arange(8)
    costs[:, _NUMBERS] += _TWO_TONE_NUMBER * (looks.two_tone > _TWO_TONES)[:, None]
    colours = (looks.ink[:, 1] - 128) + 1j * (looks.ink[:, 2] - 128)
    for number, hue in _USUAL_HUES.items():
        turn = np.angle(colours / np.exp(1j * np.radians(hue)), deg=True)
        costs[:, number] -= _USUAL_COLOUR * (
            (abs(turn) < _HUE_TOLERANCE) & (abs(colours) > _LEAST_SATURATION)
        )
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
