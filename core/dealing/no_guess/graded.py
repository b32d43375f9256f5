"""Moving mines, one at a time, until a board needs its grade of logic often enough, and never a guess."""

from collections.abc import Callable
from typing import NamedTuple

from core.dealing.no_guess.grading import Grade, Grader
from core.dealing.no_guess.repair import Repair
from core.dealing.rng import Rng
from core.errors import ProgressWatch

_CELLS_FOR_EACH_USE = {"patterns": 100, "hard": 200}
_PATIENCE = 200  # swaps that gain nothing, before a new layout is drawn
_ROUNDS_A_CELL, _MOST_ROUNDS = 6000, 3_000_000
_ROUNDS_A_SWAP = 20  # what choosing one costs

# The uses must come one after another, so the search grows much faster than the board.
LARGEST_AREA = {"patterns": 5000, "hard": 1600}
GRADE_NAMES = {"patterns": "patterns", "hard": "hard logic"}


class _Shortfall(NamedTuple):
    """How far a layout is from what is wanted. A use of the logic outweighs any number of cells."""

    uses: int
    cells: int


class GradedSearch:
    """Swaps a cell where logic is stuck with one elsewhere, and keeps the swap unless the shortfall grows."""

    def __init__(self, grade: str, stride: int, cells: int, start: int, rng: Rng) -> None:
        self._is_hard = grade == "hard"
        self._uses = max(cells.bit_count() // _CELLS_FOR_EACH_USE[grade], 1)
        self._grader = Grader(stride, cells, start, goes_deep=self._is_hard)
        self._logic = self._grader.logic
        self._budget = min(_ROUNDS_A_CELL * cells.bit_count(), _MOST_ROUNDS)
        self._repair = Repair(self._logic, cells & ~self._logic.spread(start), rng)

    def run(self, draw: Callable[[], int], watch: ProgressWatch) -> int | None:
        """Return the mines, or None once the rounds are used up. `draw` gives mines to start from."""
        while self._logic.rounds < self._budget:
            if (mines := self._climb(draw(), watch)) is not None:
                return mines
        return None

    def _climb(self, mines: int, watch: ProgressWatch) -> int | None:
        grade, stalled = self._grader.grade(mines), 0
        while any(shortfall := self._shortfall(grade)):
            if stalled == _PATIENCE or self._logic.rounds >= self._budget:
                return None
            watch(self._logic.rounds / self._budget)
            self._logic.rounds += _ROUNDS_A_SWAP
            swapped = mines ^ self._repair.swap(mines, grade.unknown, stalled)
            new_grade = self._grader.grade(swapped)
            new_shortfall = self._shortfall(new_grade)
            stalled = 0 if new_shortfall < shortfall else stalled + 1
            if new_shortfall <= shortfall:
                mines, grade = swapped, new_grade
        return mines

    def _shortfall(self, grade: Grade) -> _Shortfall:
        uses = grade.hard if self._is_hard else grade.pairs
        return _Shortfall(max(self._uses - uses, 0), grade.unknown.bit_count())
