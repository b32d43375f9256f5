"""Finds the cells of a reading that no layout of mines can explain."""

import numpy as np

from app.screenshots.arrays import Mask
from app.screenshots.rules import BLANK, HIDDEN, SYMBOLS, Names, count_around
from core.budget import Budget
from core.edges import Edge
from core.errors import ImpossiblePosition
from core.position import Fragment
from core.solver.contradiction import find_contradiction
from core.solver.probability import analyse

_MANY_BLANKS = 3  # with this many in conflict, their whole area may be the background round the board
_SOLVER_STEPS = 100_000
_MAX_CONTRADICTIONS = 6  # a reading with more is not to be trusted anywhere


def symbol_rows(board: Names) -> tuple[str, ...]:
    """Return a board's names as rows of symbols."""
    return tuple("".join(SYMBOLS[name] for name in row) for row in board.tolist())


def conflicting_cells(board: Names, doubtful: Mask, open_edges: frozenset[Edge]) -> Mask:
    """Return the cells that may be at fault where those that are not `doubtful` break the rules."""
    blank = (board == BLANK) & ~doubtful
    covered = (board >= HIDDEN) & ~doubtful
    # A game opens every cell beside a blank, so one of the two is misread, or is held down by the mouse.
    conflicts: Mask = (blank & (count_around(covered) > 0)) | (covered & (count_around(blank) > 0))
    at_odds = blank & (count_around(covered & (board == HIDDEN)) > 0)
    if at_odds.sum() >= _MANY_BLANKS:
        conflicts |= _flooded(at_odds, blank)
    for _ in range(_MAX_CONTRADICTIONS):
        is_open = (board < HIDDEN) & ~doubtful & ~conflicts
        numbers = _contradiction(np.where(is_open, board, HIDDEN), open_edges)
        if not numbers.any():
            return conflicts
        # The fault may also be a mine beside one of these numbers that was read as open.
        conflicts |= numbers | (is_open & (count_around(numbers) > 0))
    return conflicts | (board < HIDDEN)


def _flooded(start: Mask, within: Mask) -> Mask:
    """Return the cells of `within` that are connected to `start`."""
    reached = start.copy()
    while (new := within & ~reached & (count_around(reached) > 0)).any():
        reached |= new
    return reached


def _contradiction(board: Names, open_edges: frozenset[Edge]) -> Mask:
    """Return some numbers that cannot all be right, or none if the solver finds no fault."""
    numbers = np.zeros(board.shape, bool)
    position = Fragment(symbol_rows(board), open_edges)
    try:
        analyse(position, budget=Budget(_SOLVER_STEPS))
    except ImpossiblePosition as error:
        for cell in find_contradiction(position, error, Budget(_SOLVER_STEPS)).numbers:
            numbers[cell] = True
    return numbers
