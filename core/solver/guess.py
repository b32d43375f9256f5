"""Which cell to reveal next."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod
from typing import Literal, NamedTuple

from core.grid import Cell, Grid
from core.settings import FirstClick
from core.solver.budget import Budget, OutOfBudget
from core.solver.counting.components import TooHard
from core.solver.counting.planes import first_index
from core.solver.guessing.candidates import Candidates
from core.solver.guessing.endgame import Endgame, is_endgame
from core.solver.guessing.lookahead import Lookahead
from core.solver.guessing.outlook import Outlook
from core.solver.guessing.tuning import TUNING, Tuning
from core.solver.guessing.unavoidable import coin_tosses, relief, sealed_regions
from core.solver.probability import Analysis, survey_of

Why = Literal["safe", "lowest risk", "unavoidable", "progress", "endgame"]

_ROUNDING = 1e-9


class Choice(NamedTuple):
    """The cell that the solver would reveal, its chance of a mine, and the reason for choosing it."""

    cell: Cell
    risk: float
    why: Why


def first_move(grid: Grid, first_click: FirstClick) -> Cell:
    """Return the best cell for the first reveal.

    A corner is the likeliest opening. Where an opening is promised, a cell further in shows more.
    """
    if first_click != "opening":
        return Cell(0, 0)
    return Cell(min(3, (grid.rows - 1) // 2), min(3, (grid.columns - 1) // 2))


def best_move(analysis: Analysis, *, budget: Budget | None = None) -> Choice | None:
    """Return the reveal that gives the best chance of a win, or None if no cell is left to reveal."""
    return tuned_move(analysis, TUNING, budget or Budget())


def tuned_move(analysis: Analysis, tuning: Tuning, budget: Budget) -> Choice | None:
    """Return what `best_move` would, if it had this tuning."""
    survey = survey_of(analysis)
    known = survey.known
    if safe := known.safe & known.frame.inside:
        return Choice(known.frame.cell(first_index(safe)), 0.0, "safe")
    if not known.unknown & known.frame.inside:
        return None
    safest = survey.safest()
    best: tuple[int, Why] = safest, "lowest risk"
    if analysis.exact and known.has_total:
        with suppress(OutOfBudget, TooHard):
            for better in _improving_guesses(Outlook(survey, budget, tuning)):
                best = better
    index, why = best
    risk = survey.chance(index)
    if why == "progress" and risk <= survey.chance(safest) + _ROUNDING:
        why = "lowest risk"
    return Choice(known.frame.cell(index), risk, why)


def safest_guess(analysis: Analysis) -> Choice:
    """Return a cell of the lowest risk, in a position that has no safe cell."""
    survey = survey_of(analysis)
    index = survey.safest()
    return Choice(survey.known.frame.cell(index), survey.chance(index), "lowest risk")


def _improving_guesses(outlook: Outlook) -> Iterator[tuple[int, Why]]:
    """Yield ever better guesses, as index and reason, so that one is ready whenever the budget runs out."""
    if is_endgame(outlook):
        with suppress(TooHard):
            yield Endgame.whole(outlook).best_guess(outlook.budget), "endgame"
            return
    bonuses: dict[int, float] = {}
    cell = _unavoidable_guess(outlook)
    if cell is None and outlook.small:
        bonuses, cell = relief(outlook)
    if cell is not None:
        yield cell, "unavoidable"
        return
    candidates = Candidates(outlook)
    cells = candidates.shortlist(bonuses)
    if cells:
        yield cells[0], "progress"
    if outlook.small and len(cells) > 1:
        for cell in Lookahead(outlook, candidates, bonuses).improving(cells):
            yield cell, "progress"


def _unavoidable_guess(outlook: Outlook) -> int | None:
    """Return the index of the best guess in a sealed region, else of a cell in a 50/50, else None.

    No later number can help with either, so nothing is gained by waiting.
    """
    for region in sealed_regions(outlook):
        tallies = [outlook.tallies[number] for number in region]
        if prod(tally.ways[0] for tally in tallies) <= outlook.tuning.endgame_layouts:
            with suppress(TooHard):
                mines = sum(tally.fewest for tally in tallies)
                return Endgame(outlook, region, 0, mines).best_guess(outlook.budget)
    return next((chain[0] for chain in coin_tosses(outlook)), None)
