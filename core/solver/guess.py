"""Which cell to reveal next."""

from typing import Literal, NamedTuple

from core.grid import Cell, Grid
from core.settings import FirstClick
from core.solver.budget import Budget
from core.solver.planes import first_index, indices
from core.solver.probability import Analysis

Why = Literal["safe", "lowest risk", "unavoidable", "progress", "endgame"]


class Choice(NamedTuple):
    cell: Cell
    risk: float
    why: Why


def first_move(grid: Grid, first_click: FirstClick) -> Cell:
    """A corner is the likeliest opening. Where an opening is promised, one further in shows more."""
    if first_click != "opening":
        return Cell(0, 0)
    return Cell(min(3, (grid.rows - 1) // 2), min(3, (grid.columns - 1) // 2))


def best_move(analysis: Analysis, *, budget: Budget | None = None) -> Choice | None:
    """The reveal that gives the best chance of a win, or None where no cell is left to reveal."""
    survey = analysis._survey
    known = survey.known
    if known.safe:
        return Choice(known.frame.cell(first_index(known.safe)), 0.0, "safe")
    if not known.unknown:
        return None
    index = min(indices(known.unknown), key=survey.chance)
    return Choice(known.frame.cell(index), survey.chance(index), "lowest risk")
