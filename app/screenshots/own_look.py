"""What a group's own look says of its symbol, before it is compared with the others or with the rules."""

import numpy as np

from app.screenshots.appearance import Appearance
from app.screenshots.arrays import Floats, Mask
from app.screenshots.grouping import FEW, Groups
from app.screenshots.rules import BLANK, FLAGGED, HIDDEN, SYMBOLS
from app.screenshots.templates import Likeness

_NUMBERS = slice(1, HIDDEN)

# The shape of a glyph.
_COST_PER_UNLIKENESS = 40
_UNKNOWN_SHAPE = 9.0  # about what a blob costs as a digit
_UNKNOWN_FLAG = 8.0  # flags vary too much to draw them all
_BEYOND_UNKNOWN = 0.2  # the share of a worse misfit that still counts
_DECORATED_TILE = 9.0  # a picture on a covered or blank cell
_BEST_FLAG = 3.0  # many things are much like some flag, so a close fit proves less than it does for a digit
_LONE_FLAG = 2.0  # added for a group of one cell, which may be a pointer
_QUESTION_MARK = 1.0  # few players use them

# A cell with no glyph.
_BLANK = 0.1  # in a tie, covered is the safer reading
_NO_GLYPH = 7.0  # a number or a flag that cannot be seen
_OWN_COLOUR = 70  # levels. Some games show a number or a flag by the colour of the cell alone
FAINT_MARK = 16  # levels of contrast, beyond twice what a gleam gives the other cells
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


def own_costs(groups: Groups, likeness: Likeness) -> Floats:
    """Return the cost of each of `SYMBOLS`, with a row for each group. The lowest is the likeliest."""
    return _shape_costs(groups, likeness) + _usual_costs(groups.looks)


def _shape_costs(groups: Groups, likeness: Likeness) -> Floats:
    """Return the cost of each symbol for each group, by the shape of its glyph."""
    digits, flag, question_mark = (_COST_PER_UNLIKENESS * (1 - column) for column in likeness)
    costs = np.empty((len(digits), len(SYMBOLS)))
    costs[:, _NUMBERS] = np.minimum(digits, _UNKNOWN_SHAPE + _BEYOND_UNKNOWN * (digits - _UNKNOWN_SHAPE))
    costs[:, FLAGGED] = np.clip(flag + _LONE_FLAG / groups.sizes, _BEST_FLAG, _UNKNOWN_FLAG)
    costs[:, HIDDEN] = np.minimum(question_mark + _QUESTION_MARK, _DECORATED_TILE)
    costs[:, BLANK] = _DECORATED_TILE
    plain = ~groups.has_glyph
    costs[plain] = _NO_GLYPH
    signed = _has_sign_of_its_own(groups)
    costs[signed, _NUMBERS] = _NUMBER_WITHOUT_GLYPH
    costs[signed, FLAGGED] = _FLAG_WITHOUT_GLYPH
    costs[plain, BLANK] = _BLANK
    costs[plain, HIDDEN] = 0
    return costs


def _has_sign_of_its_own(groups: Groups) -> Mask:
    """Return which plain groups stand out from all larger ones, by their colour or by a faint mark."""
    colours = groups.looks.backdrop
    contrast = groups.looks.contrast
    near = np.abs(colours[:, None] - colours).max(axis=2) < _OWN_COLOUR
    like_larger = np.tril(near & ~groups.has_glyph, k=-1)
    as_marked = like_larger & (contrast[:, None] < 2 * contrast + FAINT_MARK)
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
        has_hue = (abs(turn) < _HUE_TOLERANCE) & (abs(colours) > _LEAST_SATURATION)
        costs[has_hue, number] -= _USUAL_COLOUR
    return costs
