"""Finds the cells whose names cannot be relied on, although they break no rule."""

import numpy as np

from app.screenshots.arrays import Mask
from app.screenshots.evidence import SURE_MARGIN, Evidence, margin
from app.screenshots.grouping import FEW, Groups
from app.screenshots.rules import HIDDEN, UNNAMED, Names, count_around, is_number

_FOUNDED = 0.4  # unless this share of the glyphs is trusted, none is
_UNTOUCHED = 0.9  # a board with this share in one covered group needs no number to confirm it


def unclear_cells(evidence: Evidence, names: Names) -> Mask:
    """Return the cells that are not trusted, or are unlike their group, or may be partly hidden."""
    groups = evidence.groups
    trusted = _trusted_groups(evidence, names)
    rare = (groups.sizes < FEW)[groups.of_cell]
    # Whatever hides one cell may spill over those round it, and give them a rare look.
    hidden = rare & (~trusted & ~evidence.readable)[groups.of_cell]
    unclear: Mask = ~trusted[groups.of_cell] | groups.strays | rare & (count_around(hidden) > 0)
    # In a glyph that cannot be read, a small difference may be all that tells one number from another.
    unclear |= groups.variants & (is_number(names) & ~evidence.readable)[groups.of_cell]
    return unclear


def _trusted_groups(evidence: Evidence, names: Names) -> Mask:
    """Return which groups have no near rival to their name.

    A name must win among all the other names, and also with the help of trusted ones alone, so that two
    guesses cannot vouch for each other.
    """
    trusted = np.zeros(len(names), bool)
    trusted[list(evidence.pinned)] = True

    def wins(group: int, others: Names) -> bool:
        return margin(evidence.costs(group, others), names[group]) >= SURE_MARGIN

    candidates = np.flatnonzero(~trusted & ~_suspect_groups(evidence, names)).tolist()
    waiting = [group for group in candidates if wins(group, names)]
    while proven := [group for group in waiting if wins(group, np.where(trusted, names, UNNAMED))]:
        trusted[proven] = True
        waiting = [group for group in waiting if group not in proven]
    if not _is_well_founded(evidence.groups, names, trusted):
        trusted = _untouched_groups(evidence.groups, names)
        trusted[list(evidence.pinned)] = True
    return trusted


def _suspect_groups(evidence: Evidence, names: Names) -> Mask:
    """Return the groups whose look belies their name, however well it fits the rules."""
    groups = evidence.groups
    # No game draws a covered cell just like an open one, so these are blanks that something has upset.
    looks_blank = (names >= HIDDEN) & ~groups.has_glyph & evidence.like_numbers(names)
    # The edge of a button or a stroke of a pen makes a perfect 1.
    odd_number = is_number(names) & (groups.sizes < FEW) & evidence.unlike_namesakes(names)
    suspect: Mask = looks_blank | odd_number
    return suspect


def _is_well_founded(groups: Groups, names: Names, trusted: Mask) -> bool:
    """Return whether some numbers, and most glyphs, are trusted. If not, the rules have tested too little."""
    has_numbers = (trusted & is_number(names)).any()
    glyphs = groups.sizes * groups.has_glyph
    return bool(has_numbers and glyphs[trusted].sum() >= _FOUNDED * glyphs.sum())


def _untouched_groups(groups: Groups, names: Names) -> Mask:
    """Return the covered groups of a board on which nothing is open yet, or else none."""
    covered: Mask = names == HIDDEN
    if covered.all() and not groups.has_glyph.any():
        return covered
    covered &= groups.sizes >= _UNTOUCHED * groups.sizes.sum()
    return covered
