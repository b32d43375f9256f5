"""Measures how badly a position breaks the rules of Minesweeper, for many positions at once."""

import numpy as np
from numpy.typing import NDArray

from app.screenshots.arrays import Floats, Mask
from core.edges import Edge, margins
from core.symbols import COVERED, DIGITS, FLAG

Names = NDArray[np.int8]  # indices into `SYMBOLS`, or `UNNAMED`

SYMBOLS = DIGITS + COVERED + FLAG
BLANK = 0
HIDDEN = SYMBOLS.index(COVERED)
FLAGGED = SYMBOLS.index(FLAG)
UNNAMED = len(SYMBOLS)  # it may be anything, so it breaks no rule

_ROUNDS = 3  # of deduction: a wrong name nearly always shows in the first few

# Costs are roughly minus the logarithm of a chance.
_BROKEN_NUMBER = 4.0
_UNOPENED_BESIDE_BLANK = 3.0
_WRONG_FLAG = 0.5  # players do misplace flags
_LONE_FLAG = 0.7  # a flag is nearly always beside a number
_LEFT_UNOPENED = 0.3  # players open most cells that are plainly safe
# A covered cell breaks few rules, so without these gains the cheapest reading would have no open cells.
_FITTING_OPEN_CELL = 0.35  # beside a number, where a covered cell is often a mine
_FITTING_NUMBER = 0.3


def rule_costs(boards: Names, open_edges: frozenset[Edge]) -> Floats:
    """Return the cost of each board in a stack. It is low if the board could come up in a game."""
    top, bottom, left, right = margins(open_edges)
    boards = np.pad(boards, ((0, 0), (top, bottom), (left, right)), constant_values=UNNAMED)
    is_open = boards < HIDDEN
    blank = boards == BLANK
    flagged = boards == FLAGGED
    covered = flagged | (boards == HIDDEN)
    numbers = is_number(boards)

    possible, broken = _deduce(boards, ~is_open & (covered | ~_touching(blank)))
    tested = ~_touching(boards == UNNAMED)
    unopened = np.minimum(_count(covered & _touching(blank)), _count(blank & _touching(covered)))
    wrong_flags = _count(flagged & ~possible) + _count(numbers & (count_around(flagged) > boards))
    costs: Floats = (
        _BROKEN_NUMBER * _count(broken)
        + _UNOPENED_BESIDE_BLANK * unopened
        + _WRONG_FLAG * wrong_flags
        + _LONE_FLAG * _count(flagged & ~_touching(numbers | (boards == UNNAMED)))
        + _LEFT_UNOPENED * _count(covered & ~possible)
        - _FITTING_OPEN_CELL * _count(is_open & tested & _touching(numbers))
        - _FITTING_NUMBER * _count(numbers & tested & ~broken)
    )
    return costs


def _deduce(boards: Names, possible: Mask) -> tuple[Mask, Mask]:
    """Return which of the `possible` cells may still be mines, and which numbers cannot be met.

    This applies the two rules of a single number: that it needs all its cells, or has all its mines.
    """
    numbers = is_number(boards)
    room = count_around(possible)
    sound = numbers & (room >= boards)
    mined = np.zeros_like(possible)
    for _ in range(_ROUNDS):
        mined |= possible & _touching(sound & (room == boards))
        found = count_around(mined)
        possible = possible & (mined | ~_touching(sound & (found == boards)))
        room = count_around(possible)
    return possible, numbers & ((room < boards) | (found > boards))


def is_number(names: Names) -> Mask:
    """Return which names are 1 to 8."""
    return (names > BLANK) & (names < HIDDEN)


def count_around(masks: Mask) -> Names:
    """Return how many of each cell's neighbours are set. The last two axes are rows and columns."""
    cells = masks.view(np.int8)
    columns = cells.copy()
    columns[..., 1:, :] += cells[..., :-1, :]
    columns[..., :-1, :] += cells[..., 1:, :]
    counts = columns - cells
    counts[..., 1:] += columns[..., :-1]
    counts[..., :-1] += columns[..., 1:]
    return counts


def _touching(masks: Mask) -> Mask:
    return count_around(masks) > 0


def _count(masks: Mask) -> Floats:
    counts: Floats = masks.sum(axis=(1, 2), dtype=np.float32)
    return counts
