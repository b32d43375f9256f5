"""One drill, from being asked to being answered."""

from dataclasses import dataclass, field
from math import dist

from core.coach.counterexample import Counterexample, find_counterexample, refute_flag
from core.coach.drills.drill import Drill
from core.coach.drills.lessons import CHORD_LESSON
from core.coach.drills.question import DrillAnswer, GuessQuestion, ProofQuestion
from core.grid import Cell
from core.moves import Chord, Click, Flag
from core.snapshot import Snapshot, with_symbols
from core.symbols import COVERED, DIGITS, FLAG, HIT


@dataclass
class DrillRound:
    """One drill as it is asked, with the player's hints and answer."""

    drill: Drill  # as it is stored; the question has it turned
    question: ProofQuestion | GuessQuestion
    is_repeat: bool
    hinted: bool = False
    answer: DrillAnswer | None = None
    given_up: bool = False
    side_answers: list[DrillAnswer] = field(default_factory=list)  # true, but not what the drill asks for
    counterexample: Counterexample | None = None  # for a guess, until the player asks for the answer

    def submit_answer(self, move: Click) -> bool:
        """Record a move as the answer and return True, unless it is not what the drill asks for."""
        if isinstance(move, Flag) and isinstance(self.question, GuessQuestion):
            return False
        snapshot = self.snapshot
        cells = snapshot.chord_targets(move.cell) if isinstance(move, Chord) else [move.cell]
        if self.drill == CHORD_LESSON and isinstance(self.question, ProofQuestion):
            if cells and isinstance(move, Chord):
                self.answer = self.question.answer_by_chord(cells)
        elif cells and snapshot[cells[0]] == COVERED:
            answers = [self.question.answer(cell, flagged=isinstance(move, Flag)) for cell in cells]
            self._take(min(answers, key=lambda answer: answer.outcome == "beside the point"))
        return self.answer is not None

    def _take(self, answer: DrillAnswer) -> None:
        if answer.outcome == "beside the point":
            if answer not in self.side_answers:
                self.side_answers.append(answer)
            return
        if answer.outcome == "unproven" and isinstance(self.question, ProofQuestion):
            if answer.flagged:
                self.counterexample = refute_flag(self.snapshot, answer.cell)
            else:
                self.counterexample = find_counterexample(self.snapshot, [answer.cell])
        self.answer = answer

    def side_answer_at(self, cell: Cell) -> DrillAnswer | None:
        """Return the true answer beside the point that was given on this cell, if one was."""
        return next((answer for answer in self.side_answers if answer.cell == cell), None)

    def ask_for_hint(self) -> None:
        """Note a request for a hint. The second one gives up."""
        if self.hinted:
            self.given_up = True
        self.hinted = True

    @property
    def over(self) -> bool:
        return self.given_up or self.answer is not None

    @property
    def is_right_unaided(self) -> bool:
        """Whether the answer was right, and was given without help."""
        return self.answer is not None and self.answer.outcome == "right" and not self.hinted

    @property
    def snapshot(self) -> Snapshot:
        """The board, with the flag that the answer planted, the mine that it hit or what its chord opened."""
        found = {answer.cell: FLAG for answer in self.side_answers if answer.flagged}
        asked = with_symbols(self.question.drill.snapshot, found)
        answer = self.answer
        if answer is None:
            return asked
        if answer.opened:
            return with_symbols(asked, {cell: str(number) for cell, number in answer.opened})
        if answer.outcome == "unproven":
            return asked
        if answer.flagged:
            return with_symbols(asked, {answer.cell: FLAG})
        if answer.chance < 1:
            return asked
        return with_symbols(asked, {answer.cell: HIT})

    @property
    def cursor_start(self) -> Cell:
        """A cell where the cursor hides no number, and a key pressed once too often answers nothing."""
        snapshot = self.question.drill.snapshot
        middle = snapshot.grid.middle
        cells = (cell for symbol in DIGITS + FLAG for cell in snapshot.cells_showing(symbol))
        return min(
            (cell for cell in cells if not snapshot.chord_targets(cell)),
            key=lambda cell: (snapshot[cell] != "0", dist(cell, middle)),
            default=middle,
        )
