"""How often a layout needs more than one number.

Whenever one number is not enough, all that the simplest sufficient logic proves is opened, and counts once.
"""

from typing import NamedTuple

from core.dealing.no_guess.certain import proven
from core.dealing.no_guess.logic import Logic

_STEPS_A_ROUND = 2  # of the exact search, that take as long as a round of simple logic


class Grade(NamedTuple):
    pairs: int  # the times that two numbers were needed, and were enough
    hard: int  # the times that a chain or the mine count was needed
    unknown: int  # the cells that were left where logic ran out


class Grader:
    """Plays layouts from `start`. Without `goes_deep` it stops where two numbers are not enough."""

    def __init__(self, stride: int, cells: int, start: int, *, goes_deep: bool) -> None:
        self.logic = Logic(stride, cells, cells, knows_total=True, compares=False)
        self._start, self._goes_deep = start, goes_deep
        # Layouts that differ by a swap share most of their positions.
        self._proven: dict[tuple[int, int, int], int] = {}

    def grade(self, mines: int) -> Grade:
        logic, known = self.logic, self._start
        pairs = hard = 0
        while unknown := logic.advance(mines, [(known, known)]):
            unknown, enough = self._compare(mines, unknown)
            if enough:
                pairs += 1
            elif self._goes_deep and (found := self._prove(mines, unknown)) & ~mines:
                hard += 1
                unknown ^= found
            else:
                break
            known = logic.cells ^ unknown
        return Grade(pairs, hard, unknown)

    def _compare(self, mines: int, unknown: int) -> tuple[int, bool]:
        """Compare numbers until a cell is safe. Return what is still unknown, and whether one is."""
        logic = self.logic
        while found := logic.settled_by_pairs(mines, unknown):
            unknown ^= found
            hidden_mines = unknown & mines
            finished = logic.cells & ~unknown & ~mines & ~logic.spread(hidden_mines)
            if found & ~mines or not hidden_mines or logic.spread(finished) & unknown:
                return unknown, True
        return unknown, False

    def _prove(self, mines: int, unknown: int) -> int:
        logic = self.logic
        numbers = logic.cells & logic.spread(unknown) & ~unknown & ~mines
        position = (unknown, mines & unknown & logic.spread(numbers) | numbers, (mines & unknown).bit_count())
        if position not in self._proven:
            self._proven[position], steps = proven(logic.stride, unknown, mines, numbers)
            logic.rounds += steps // _STEPS_A_ROUND
        return self._proven[position]
