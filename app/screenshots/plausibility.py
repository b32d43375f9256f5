"""Tells a board of Minesweeper from other grids, such as a chessboard, a calendar or a sudoku."""

import numpy as np

from app.screenshots.arrays import Mask
from app.screenshots.evidence import Evidence
from app.screenshots.grouping import FEW, Groups
from app.screenshots.reading import Lattice
from app.screenshots.rules import HIDDEN, Names
from core.errors import SapperError

_MAX_OBLONG = 1.4
_NARROWEST_EMPTY = 5
_OTHER_COLOUR = 50  # levels between two plain cells that no chequer or gradient of a game has
_MAX_PATCHWORK = 0.25  # the share of plain cells side by side that may differ so
_ENOUGH = 8  # fewer cells than this are no ground for a refusal
_MAX_ODD_GLYPHS = 0.5
_MAX_UNFIT_DIGITS = 0.6
_HIGH_DIGIT = 5
_MAX_HIGH_DIGITS = 0.3  # their share, where nothing else shows that this is a game


class NotMinesweeper(SapperError):
    """A picture has a grid, but its cells are not those of Minesweeper."""

    def __init__(self, why: str) -> None:
        super().__init__(f"the grid in the picture is not a Minesweeper board: {why}")


def check_looks(evidence: Evidence, lattice: Lattice) -> None:
    """Raise `NotMinesweeper` if the cells do not look like those of a game, whatever they may mean."""
    groups = evidence.groups
    sides = np.diff(lattice.xs).mean(), np.diff(lattice.ys).mean()
    if max(sides) > _MAX_OBLONG * min(sides) and not evidence.readable.any():
        raise NotMinesweeper("its cells are not square, and show no numbers")
    if min(groups.of_cell.shape) < _NARROWEST_EMPTY and not groups.has_glyph.any():
        raise NotMinesweeper("it is only a few empty cells")
    if _is_patchwork(groups):
        raise NotMinesweeper("its empty cells are in a pattern of colours")
    odd = groups.sizes[groups.has_glyph & (groups.sizes < FEW) & ~evidence.readable].sum()
    if odd >= _ENOUGH and odd > _MAX_ODD_GLYPHS * groups.sizes[groups.has_glyph].sum():
        raise NotMinesweeper("most of its signs are neither numbers nor flags")


def check_numbers(evidence: Evidence, names: Names, conflicts: Mask) -> None:
    """Raise `NotMinesweeper` if the digits are plain to read, but do not count mines."""
    groups = evidence.groups
    digits = evidence.readable[groups.of_cell]
    if digits.sum() < max(_ENOUGH, groups.sizes[groups.has_glyph].sum() / 2):
        return
    unfit = conflicts | (names >= HIDDEN)[groups.of_cell]
    if unfit[digits].mean() > _MAX_UNFIT_DIGITS:
        raise NotMinesweeper("its numbers do not fit the cells round them")
    high = evidence.likest_digit[groups.of_cell][digits] >= _HIGH_DIGIT
    if high.mean() > _MAX_HIGH_DIGITS and not _covered_cells_stand_out(evidence, names):
        raise NotMinesweeper("none of its cells looks covered")


def _is_patchwork(groups: Groups) -> bool:
    """Return whether plain cells side by side often differ. In a game, both are blank or both are covered."""
    board = groups.of_cell
    first = np.concatenate([board[:, :-1], board[:-1]], axis=None)
    second = np.concatenate([board[:, 1:], board[1:]], axis=None)
    plain = ~groups.has_glyph[first] & ~groups.has_glyph[second]
    colours = groups.looks.backdrop
    differ = np.abs(colours[first[plain]] - colours[second[plain]]).max(axis=1) > _OTHER_COLOUR
    return bool(differ.sum() >= _ENOUGH and differ.mean() > _MAX_PATCHWORK)


def _covered_cells_stand_out(evidence: Evidence, names: Names) -> bool:
    """Return whether most covered cells have a backdrop that no number has."""
    sizes = evidence.groups.sizes
    covered = names >= HIDDEN
    return bool(sizes[covered & ~evidence.like_numbers(names)].sum() > sizes[covered].sum() / 2)
