"""One drill, from being asked to being answered."""

from dataclasses import dataclass, replace
from math import dist

from core.coach.drills.drill import Drill
from core.coach.drills.lessons import CHORD_LESSON
from core.coach.drills.question import DrillAnswer, GuessQuestion, ProofQuestion
from core.grid import Cell
from core.moves import Chord, Flag, Reveal
from core.snapshot import Snapshot
from core.symbols import COVERED, DIGITS, FLAG, HIT


@dataclass
class Round:
    drill: Drill  # as it is stored; the question has it turned
    question: ProofQuestion | GuessQuestion
    again: bool  # it has been asked before
    hinted: bool = False
    answer: DrillAnswer | None = None
    given_up: bool = False

    def take_answer(self, move: Reveal | Flag | Chord) -> bool:
        """Take a move as the answer. Return False for one that is not of the kind asked for."""
        if isinstance(move, Flag) and isinstance(self.question, GuessQuestion):
            return False
        seen = self.snapshot
        cells = seen.chord_targets(move.cell) if isinstance(move, Chord) else [move.cell]
        if self.drill == CHORD_LESSON and isinstance(self.question, ProofQuestion):
            if cells and isinstance(move, Chord):
                self.answer = self.question.answer_by_chord(cells)
        elif cells and seen[cells[0]] == COVERED:
            self.answer = self.question.answer(cells[0], flagged=isinstance(move, Flag))
        return self.answer is not None

    def ask_for_hint(self) -> None:
        """The first ask gets a hint, and the second gives up."""
        self.given_up, self.hinted = self.hinted, True

    @property
    def over(self) -> bool:
        return self.given_up or self.answer is not None

    @property
    def earned(self) -> bool:
        """Whether the answer was right, and was given without help."""
        return self.answer is not None and self.answer.outcome == "right" and not self.hinted

    @property
    def snapshot(self) -> Snapshot:
        """The board, with the flag that the answer planted, the mine that it hit or what its chord opened."""
        seen, answer = self.question.drill.snapshot, self.answer
        if answer and answer.opened:
            return _showing(seen, [(cell, str(number)) for cell, number in answer.opened])
        if answer is None or answer.outcome == "unproven" or (not answer.flagged and answer.chance < 1):
            return seen
        seen = _showing(seen, [(answer.cell, FLAG if answer.flagged else HIT)])
        return replace(seen, flags=seen.flags + answer.flagged)

    @property
    def resting_place(self) -> Cell:
        """A cell where the cursor hides no number, and a key pressed once too often answers nothing."""
        seen = self.question.drill.snapshot
        middle = seen.grid.middle
        cells = (cell for symbol in DIGITS + FLAG for cell in seen.cells_showing(symbol))
        return min(
            (cell for cell in cells if not seen.chord_targets(cell)),
            key=lambda cell: (seen[cell] != "0", dist(cell, middle)),
            default=middle,
        )


def _showing(seen: Snapshot, symbols: list[tuple[Cell, str]]) -> Snapshot:
    rows = list(seen.rows)
    for (row, column), symbol in symbols:
        rows[row] = rows[row][:column] + symbol + rows[row][column + 1 :]
    return replace(seen, rows=tuple(rows))
