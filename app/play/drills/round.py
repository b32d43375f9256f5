"""One drill, from being asked to being answered."""

from dataclasses import dataclass, replace
from math import dist

from core.coach.drills.drill import Drill
from core.coach.drills.question import Answer, Question
from core.grid import Cell
from core.snapshot import Snapshot
from core.symbols import DIGITS, FLAG, HIT


@dataclass
class Round:
    drill: Drill  # as it is stored; the question has it turned
    question: Question
    again: bool  # it has been asked before
    hinted: bool = False
    answer: Answer | None = None
    given_up: bool = False

    @property
    def over(self) -> bool:
        return self.given_up or self.answer is not None

    @property
    def earned(self) -> bool:
        """Right, and without help."""
        return self.answer is not None and self.answer.outcome == "right" and not self.hinted

    @property
    def snapshot(self) -> Snapshot:
        """With the flag that was planted, or the mine that was hit."""
        seen, answer = self.question.snapshot, self.answer
        if answer is None or answer.outcome == "unproven" or (not answer.flagged and answer.chance == 0):
            return seen
        rows, (row, column) = list(seen.rows), answer.cell
        rows[row] = rows[row][:column] + (FLAG if answer.flagged else HIT) + rows[row][column + 1 :]
        return replace(seen, rows=tuple(rows), flags=seen.flags + answer.flagged)

    @property
    def resting_place(self) -> Cell:
        """For the cursor: where it hides no number, and a key pressed once too often answers nothing."""
        seen = self.question.snapshot
        middle = seen.grid.middle
        cells = (cell for symbol in DIGITS + FLAG for cell in seen.cells_showing(symbol))
        return min(
            (cell for cell in cells if not seen.chord_targets(cell)),
            key=lambda cell: (seen[cell] != "0", dist(cell, middle)),
            default=middle,
        )
