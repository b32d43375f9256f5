"""A guess in the terms that a player weighs it by."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import exp

from core.errors import ImpossiblePosition
from core.grid import Cell
from core.position import Position
from core.solver.budget import Budget, OutOfBudget
from core.solver.counting.components import TooHard
from core.solver.guessing.endgame import Endgame, WinChance, is_endgame
from core.solver.guessing.outlook import Outlook
from core.solver.guessing.unavoidable import coin_tosses, sealed_regions
from core.solver.probability import Analysis, analyse, survey_of

_MOST_CELLS = 100 * 100  # each number that a cell might show takes a count of the whole board


@dataclass(frozen=True)
class GuessTerms:
    """A figure that would take too long to count is None."""

    cell: Cell
    risk: float
    progress: float | None = None  # the chance that it is safe, and then proves another cell safe or wins
    wins: WinChance | None = None  # the chance of winning the game, with the best play after it
    toss: tuple[Cell, ...] = ()  # the cells of the 50/50 that it is in, if no number can ever resolve that
    sealed: bool = False  # nothing outside its group of cells can ever tell more of them


class Scales:
    """Weighs guesses in a position that has no safe cell. Each figure may use the whole budget."""

    def __init__(self, analysis: Analysis, budget: Budget) -> None:
        self._analysis, self._budget = analysis, budget
        self._outlook: Outlook | None = None
        if analysis.exact:
            with suppress(OutOfBudget, TooHard):
                self._outlook = Outlook(survey_of(analysis), budget.copy())

    def terms(self, cell: Cell, *, to_the_end: bool = True) -> GuessTerms:
        risk = self._analysis.chance(cell)
        assert risk is not None, "an open cell is no guess"
        if risk == 1:
            return GuessTerms(cell, risk)
        wins = self.wins(cell) if to_the_end else None
        return GuessTerms(cell, risk, self._progress(cell), wins, self.toss(cell), cell in self._sealed)

    def wins(self, cell: Cell) -> WinChance | None:
        if self._outlook and self._endgame:
            with suppress(OutOfBudget, TooHard):
                return self._endgame.win_chance(self._outlook.frame.index(cell), self._budget.copy())
        return None

    def toss(self, cell: Cell) -> tuple[Cell, ...]:
        return next((chain for chain in self._tosses if cell in chain), ())

    @cached_property
    def _endgame(self) -> Endgame | None:
        if self._outlook and is_endgame(self._outlook):
            with suppress(OutOfBudget, TooHard):
                return Endgame.whole(self._outlook)
        return None

    @cached_property
    def _tosses(self) -> list[tuple[Cell, ...]]:
        if outlook := self._outlook:
            with suppress(OutOfBudget):
                return [tuple(map(outlook.frame.cell, sorted(chain))) for chain in coin_tosses(outlook)]
        return []

    @cached_property
    def _sealed(self) -> set[Cell]:
        if outlook := self._outlook:
            with suppress(OutOfBudget):
                tallies = (outlook.tallies[number] for region in sealed_regions(outlook) for number in region)
                return {
                    outlook.frame.cell(index) for tally in tallies for box in tally.boxes for index in box
                }
        return set()

    def _progress(self, cell: Cell) -> float | None:
        before, position = self._outlook, self._analysis.position
        if not before or not before.small or position.grid.area > _MOST_CELLS:
            return None
        chance, budget = 0.0, self._budget.copy()
        try:
            for analysis in _outcomes(position, cell, budget):
                if not analysis.exact:
                    return None
                if analysis.safe or not survey_of(analysis).known.unknown:
                    chance += exp(Outlook(survey_of(analysis), budget).log_layouts - before.log_layouts)
        except (OutOfBudget, TooHard):
            return None
        return chance


def _outcomes(position: Position, cell: Cell, budget: Budget) -> Iterator[Analysis]:
    """Analyse the position with each number that the cell could show."""
    rows, (row, column) = list(position.rows), cell
    closed = sum(not position[other].isdigit() for other in position.grid.around(cell))
    for number in range(closed + 1):
        rows[row] = f"{rows[row][:column]}{number}{rows[row][column + 1 :]}"
        with suppress(ImpossiblePosition):
            yield analyse(Position(rows, position.mines), budget=budget)
