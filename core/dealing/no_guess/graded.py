"""Boards that need a grade of logic often enough, and never a guess. Sets of cells are bit masks."""

from collections.abc import Callable
from typing import NamedTuple

from core.dealing.no_guess.certain import certain_cells
from core.dealing.no_guess.logic import CellMask, SimpleLogic
from core.dealing.no_guess.repair import LayoutRepair
from core.dealing.rng import Rng
from core.errors import ProgressWatch

_CELLS_PER_USE = {"patterns": 100, "hard": 200}  # a board must need its logic once for so many cells
_PATIENCE = 200  # swaps that gain nothing, before a new layout is drawn
_ROUNDS_PER_CELL = 6000
_MAX_ROUNDS = 3_000_000
_ROUNDS_PER_SWAP = 20  # what choosing one costs
_STEPS_PER_ROUND = 2  # of the exact search, that take as long as a round of simple logic

# The uses must come one after another, so the search grows much faster than the board.
LARGEST_AREA = {"patterns": 5000, "hard": 1600}
GRADE_NAMES = {"patterns": "patterns", "hard": "hard logic"}


class LogicNeeded(NamedTuple):
    """How often a layout needs more than one number at a time."""

    pairs: int  # the times that two numbers were needed, and were enough
    hard: int  # the times that a chain or the mine count was needed
    unknown: int  # the cells that were left where logic ran out


class LayoutGrader:
    """Plays layouts from `start`. Without `tries_hard_logic` it stops where two numbers are not enough.

    Whenever one number is not enough, all that the simplest sufficient logic proves is opened, as one use.
    """

    def __init__(self, stride: int, cells: CellMask, start: CellMask, *, tries_hard_logic: bool) -> None:
        self.logic = SimpleLogic(stride, cells, cells, knows_total=True, compares=False)
        self._start = start
        self._tries_hard_logic = tries_hard_logic
        # Layouts that differ by a swap share most of their positions.
        self._cache: dict[tuple[int, int, int], int] = {}

    def grade(self, mines: CellMask) -> LogicNeeded:
        """Return the logic that the layout with these mines needs."""
        known = self._start
        pairs = 0
        hard = 0
        while unknown := self.logic.solve(mines, [(known, known)]):
            unknown, pairs_sufficed = self._apply_pairs(mines, unknown)
            if pairs_sufficed:
                pairs += 1
            else:
                found = self._apply_hard_logic(mines, unknown) if self._tries_hard_logic else 0
                if not found & ~mines:
                    break
                hard += 1
                unknown ^= found
            known = self.logic.cells ^ unknown
        return LogicNeeded(pairs, hard, unknown)

    def _apply_pairs(self, mines: CellMask, unknown: CellMask) -> tuple[CellMask, bool]:
        """Compare pairs until a cell is proven safe. Return the cells still unknown, and whether one was."""
        logic = self.logic
        while found := logic.settled_by_pairs(mines, unknown):
            unknown ^= found
            hidden_mines = unknown & mines
            satisfied_numbers = logic.cells & ~unknown & ~mines & ~logic.spread(hidden_mines)
            if found & ~mines or not hidden_mines or logic.spread(satisfied_numbers) & unknown:
                return unknown, True
        return unknown, False

    def _apply_hard_logic(self, mines: CellMask, unknown: CellMask) -> CellMask:
        """Return the `unknown` cells that all the numbers and the mine count prove together."""
        logic = self.logic
        numbers = logic.cells & logic.spread(unknown) & ~unknown & ~mines
        hidden_mines = mines & unknown
        frontier_mines = hidden_mines & logic.spread(numbers)
        key = (unknown, frontier_mines | numbers, hidden_mines.bit_count())
        if key not in self._cache:
            self._cache[key], steps = certain_cells(logic.stride, unknown, mines, numbers)
            logic.rounds += steps // _STEPS_PER_ROUND
        return self._cache[key]


class _Shortfall(NamedTuple):
    """How far a layout is from what is wanted. In a comparison, one use outweighs any number of cells."""

    uses: int  # of the logic, that are still wanted
    cells: int  # that logic leaves unknown


class GradedSearch:
    """Swaps a cell where logic is stuck with one elsewhere, and keeps the swap unless the shortfall grows."""

    def __init__(self, grade: str, stride: int, cells: CellMask, start: CellMask, rng: Rng) -> None:
        self._is_hard = grade == "hard"
        self._uses_wanted = max(cells.bit_count() // _CELLS_PER_USE[grade], 1)
        self._grader = LayoutGrader(stride, cells, start, tries_hard_logic=self._is_hard)
        self._logic = self._grader.logic
        self._budget = min(_ROUNDS_PER_CELL * cells.bit_count(), _MAX_ROUNDS)
        self._repair = LayoutRepair(self._logic, cells & ~self._logic.spread(start), rng)

    def run(self, draw: Callable[[], CellMask], watch: ProgressWatch) -> CellMask | None:
        """Return the mines, or None once the rounds are used up. `draw` gives random mines to start from."""
        while self._logic.rounds < self._budget:
            mines = self._hill_climb(draw(), watch)
            if mines is not None:
                return mines
        return None

    def _hill_climb(self, mines: CellMask, watch: ProgressWatch) -> CellMask | None:
        """Return the mines after swapping until nothing falls short, or None if the search stalls."""
        needed = self._grader.grade(mines)
        shortfall = self._shortfall(needed)
        stalled = 0
        while shortfall.uses or shortfall.cells:
            if stalled == _PATIENCE or self._logic.rounds >= self._budget:
                return None
            watch(self._logic.rounds / self._budget)
            self._logic.rounds += _ROUNDS_PER_SWAP
            swapped = mines ^ self._repair.choose_swap(mines, needed.unknown, stalled)
            new_needed = self._grader.grade(swapped)
            new_shortfall = self._shortfall(new_needed)
            stalled = 0 if new_shortfall < shortfall else stalled + 1
            if new_shortfall <= shortfall:
                mines = swapped
                needed = new_needed
                shortfall = new_shortfall
        return mines

    def _shortfall(self, needed: LogicNeeded) -> _Shortfall:
        uses = needed.hard if self._is_hard else needed.pairs
        return _Shortfall(max(self._uses_wanted - uses, 0), needed.unknown.bit_count())
