"""Which cell to reveal next."""

from collections.abc import Iterator
from contextlib import suppress
from math import prod
from typing import Literal, NamedTuple

from core.bitboard import first_index
from core.budget import Budget, OutOfBudget
from core.grid import Cell, Grid
from core.settings import FirstClick
from core.solver.counting.components import TooHard
from core.solver.guessing.candidates import GuessCandidates
from core.solver.guessing.context import GuessContext
from core.solver.guessing.endgame import Endgame, is_endgame
from core.solver.guessing.lookahead import Lookahead
from core.solver.guessing.tuning import TUNING, Tuning
from core.solver.guessing.unavoidable import fifty_fifties, fifty_fifty_bonuses, sealed_regions
from core.solver.probability import Analysis, mine_odds_of

ChoiceReason = Literal["safe", "lowest risk", "unavoidable", "progress", "endgame"]

_ROUNDING = 1e-9


class Choice(NamedTuple):
    """The cell that the solver would reveal, its chance of a mine, and the reason for choosing it."""

    cell: Cell
    risk: float
    why: ChoiceReason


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
    """Return the best move, as ranked with the weights and limits of `tuning`."""
    odds = mine_odds_of(analysis)
    known = odds.known
    if safe := known.safe & known.frame.inside:
        return Choice(known.frame.cell(first_index(safe)), 0.0, "safe")
    if not known.unknown & known.frame.inside:
        return None
    safest = odds.safest()
    best: tuple[int, ChoiceReason] = safest, "lowest risk"
    # Looking ahead would count on revealing doubtful cells, which may be open already.
    if analysis.exact and known.has_total and not analysis.position.doubtful:
        with suppress(OutOfBudget, TooHard):
            for better in _improving_guesses(GuessContext(odds, budget, tuning)):
                best = better
    index, why = best
    risk = odds.chance(index)
    if why == "progress" and risk <= odds.chance(safest) + _ROUNDING:
        why = "lowest risk"
    return Choice(known.frame.cell(index), risk, why)


def safest_guess(analysis: Analysis) -> Choice:
    """Return a cell of the lowest risk, in a position that has no safe cell."""
    odds = mine_odds_of(analysis)
    index = odds.safest()
    return Choice(odds.known.frame.cell(index), odds.chance(index), "lowest risk")


def _improving_guesses(context: GuessContext) -> Iterator[tuple[int, ChoiceReason]]:
    """Yield ever better guesses, as index and reason, so that one is ready whenever the budget runs out."""
    if is_endgame(context):
        with suppress(TooHard):
            yield Endgame.whole(context).best_guess(context.budget), "endgame"
            return
    bonuses: dict[int, float] = {}
    cell = _unavoidable_guess(context)
    if cell is None and context.is_small:
        bonuses, cell = fifty_fifty_bonuses(context)
    if cell is not None:
        yield cell, "unavoidable"
        return
    candidates = GuessCandidates(context)
    cells = candidates.shortlist(bonuses)
    if cells:
        yield cells[0], "progress"
    if context.is_small and len(cells) > 1:
        for cell in Lookahead(context, candidates, bonuses).improving(cells):
            yield cell, "progress"


def _unavoidable_guess(context: GuessContext) -> int | None:
    """Return the index of the best guess in a sealed region, else of a cell in a 50/50, else None.

    No later number can help with either, so nothing is gained by waiting.
    """
    for region in sealed_regions(context):
        tallies = [context.tallies[number] for number in region]
        if prod(tally.ways[0] for tally in tallies) <= context.tuning.endgame_layouts:
            with suppress(TooHard):
                mines = sum(tally.fewest for tally in tallies)
                return Endgame(context, region, 0, mines).best_guess(context.budget)
    return next((chain[0] for chain in fifty_fifties(context)), None)
