"""The figures by which a player compares guesses: risk, progress, the chance of a win, and 50/50s."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import exp

from core.budget import Budget, OutOfBudget
from core.errors import ImpossiblePosition
from core.grid import Cell
from core.position import Position
from core.solver.counting.components import TooHard
from core.solver.guessing.context import GuessContext
from core.solver.guessing.endgame import Endgame, WinChance, is_endgame
from core.solver.guessing.unavoidable import fifty_fifties, sealed_regions
from core.solver.probability import Analysis, analyse, mine_odds_of

_MAX_CELLS = 100 * 100  # each number that a cell might show takes a count of the whole board


@dataclass(frozen=True)
class GuessStats:
    """The figures of one guess. A figure that would take too long to count is None."""

    cell: Cell
    risk: float
    progress: float | None = None  # the chance that it is safe, and then proves another cell safe or wins
    wins: WinChance | None = None  # the chance of winning the game, with the best play after it
    fifty_fifty: tuple[
        Cell, ...
    ] = ()  # the cells of the 50/50 that it is in, if no number can ever resolve that
    sealed: bool = False  # nothing outside its group of cells can ever tell more of them


class GuessEvaluator:
    """Computes the figures of guesses in a position with no safe cell. Each may use the whole budget."""

    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        self._analysis = analysis
        self._budget = budget
        self._context: GuessContext | None = None
        if analysis.exact:
            with suppress(OutOfBudget, TooHard):
                self._context = GuessContext(mine_odds_of(analysis), budget.copy())

    def stats(self, cell: Cell, *, with_win_chance: bool = True) -> GuessStats:
        """Return all the figures of a guess at this covered cell. The chance of a win may be left out."""
        risk = self._analysis.chance(cell)
        assert risk is not None, "an open cell is no guess"
        if risk == 1:
            return GuessStats(cell, risk)
        wins = self.win_chance(cell) if with_win_chance else None
        return GuessStats(
            cell,
            risk,
            self._progress_chance(cell),
            wins,
            self.fifty_fifty_cells(cell),
            cell in self._sealed_cells,
        )

    def win_chance(self, cell: Cell) -> WinChance | None:
        """Return the chance of winning after a guess here, or None if too many layouts fit to search them."""
        if self._context and self._endgame:
            with suppress(OutOfBudget, TooHard):
                return self._endgame.win_chance(self._context.frame.index(cell), self._budget.copy())
        return None

    def fifty_fifty_cells(self, cell: Cell) -> tuple[Cell, ...]:
        """Return the cells of the unavoidable 50/50 that this cell is in, if it is in one."""
        return next((chain for chain in self._fifty_fifties if cell in chain), ())

    @cached_property
    def _endgame(self) -> Endgame | None:
        """The search over every layout that fits, or None if there are too many."""
        if self._context and is_endgame(self._context):
            with suppress(OutOfBudget, TooHard):
                return Endgame.whole(self._context)
        return None

    @cached_property
    def _fifty_fifties(self) -> list[tuple[Cell, ...]]:
        """The cells of each unavoidable 50/50, or no 50/50s if the budget runs out."""
        if context := self._context:
            with suppress(OutOfBudget):
                return [tuple(map(context.frame.cell, sorted(chain))) for chain in fifty_fifties(context)]
        return []

    @cached_property
    def _sealed_cells(self) -> set[Cell]:
        """The cells of every sealed region."""
        context = self._context
        if context is None:
            return set()
        try:
            tallies = [context.tallies[number] for region in sealed_regions(context) for number in region]
        except OutOfBudget:
            return set()
        return {context.frame.cell(index) for tally in tallies for box in tally.boxes for index in box}

    def _progress_chance(self, cell: Cell) -> float | None:
        """Return the chance that the cell is safe and then proves another or wins. None if too hard."""
        before = self._context
        position = self._analysis.position
        if not before or not before.is_small or position.grid.area > _MAX_CELLS:
            return None
        chance = 0.0
        budget = self._budget.copy()
        try:
            for analysis in _analyses_after_reveal(position, cell, budget):
                if not analysis.exact:
                    return None
                if analysis.safe or not mine_odds_of(analysis).known.unknown:
                    after = GuessContext(mine_odds_of(analysis), budget)
                    chance += exp(after.log_layouts - before.log_layouts)  # the share of the layouts
        except (OutOfBudget, TooHard):
            return None
        return chance


def _analyses_after_reveal(position: Position, cell: Cell, budget: Budget) -> Iterator[Analysis]:
    """Yield the analysis of the position for each number that the cell could show."""
    rows = list(position.rows)
    (row, column) = cell
    covered = sum(not position[other].isdigit() for other in position.grid.around(cell))
    for number in range(covered + 1):
        rows[row] = f"{rows[row][:column]}{number}{rows[row][column + 1 :]}"
        with suppress(ImpossiblePosition):
            yield analyse(Position(rows, position.mines), budget=budget)
