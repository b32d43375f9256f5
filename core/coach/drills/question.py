"""A drill with all its answers worked out, so that judging one takes no time."""

from dataclasses import replace
from itertools import product
from typing import Literal, NamedTuple

from core.budget import Budget
from core.coach.drills.drill import Drill, Grade
from core.coach.judgement import TOLERANCE, are_all_mistakes
from core.coach.safe_play import is_unknown
from core.grid import Cell
from core.solver.guess_evaluator import GuessEvaluator, GuessStats
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern, Proof
from core.solver.proofs.prover import Prover

AnswerOutcome = Literal["right", "wrong", "unproven", "beside the point"]

_MADE_OF_ONE_TWOS = (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)
_MAX_ENDGAME_CELLS = 12  # covered cells. With more, nobody could be asked to see the end
_MIN_SCORE_GAP = 0.05  # between the best guess and any that counts as wrong
_MIN_BEST_SCORE = 0.4  # where even the best guess scores less, there is little to learn
_ROUNDING = 1e-9


class DrillAnswer(NamedTuple):
    """A player's answer to a drill, judged.

    `proof` is of the chosen cell, or of the drill's own cell if the chosen one is unproven. Where a drill
    asks for a guess, the outcome `unproven` means any guess but the best. An answer that is true, but does
    not need the drill's idea, is `beside the point`.
    """

    cell: Cell
    flagged: bool
    outcome: AnswerOutcome
    chance: float  # of a mine in the cell
    proof: Proof | None = None  # a guess has none
    opened: tuple[tuple[Cell, int], ...] = ()  # by the lesson's chord: each cell, and its number


def make_question(drill: Drill, budget: Budget | None = None) -> "ProofQuestion | GuessQuestion":
    """Return the drill as a question that can judge answers.

    Raises `ValueError` if `drill.cell` is no answer.
    """
    if drill.grade is not Grade.GUESS:
        return ProofQuestion(drill, budget)
    question = GuessQuestion(drill, budget or Budget())
    if drill.cell not in question.right:
        raise ValueError(f"{drill.cell} is not the best guess")
    question.evaluate_guesses()
    return question


class ProofQuestion:
    """A drill that asks for a provably safe cell or a mine, with the proof of every such cell."""

    def __init__(self, drill: Drill, budget: Budget | None = None) -> None:
        position = drill.position
        self.drill = drill
        self._analysis = analysis = analyse(position, budget=budget)
        prover = Prover(position, budget, analysis)
        proofs = filter(None, map(prover.prove, analysis.safe + analysis.mined))
        self._proofs = {proof.cell: proof for proof in proofs}
        if drill.cell not in self._proofs:
            raise ValueError(f"nothing proves {drill.cell}")
        if drill.guessed and not (
            position.grid.contains(drill.guessed) and is_unknown(analysis, drill.guessed)
        ):
            raise ValueError(f"{drill.guessed} is no guess")

    @property
    def proof(self) -> Proof:
        """The proof of the cell that the drill teaches."""
        return self._proofs[self.drill.cell]

    def answer(self, cell: Cell, *, flagged: bool) -> DrillAnswer:
        """Return the judged answer for a reveal or a flag on a covered cell. A guess is never right."""
        chance = self._analysis.chance(cell)
        assert chance is not None, "an open cell is no answer"
        # A lesson is explained by the number that it spoke of, though another may prove the cell too.
        is_taught = self.drill.grade is Grade.RULES and cell in (*self.proof.safe, *self.proof.mined)
        proof = replace(self.proof, cell=cell) if is_taught else self._proofs.get(cell, self.proof)
        if 0 < chance < 1:
            return DrillAnswer(cell, flagged, "unproven", chance, proof)
        is_mine = chance == 1
        if flagged != is_mine:
            return DrillAnswer(cell, flagged, "wrong", chance, proof)
        if not self._needs_the_idea(cell):
            return DrillAnswer(cell, flagged, "beside the point", chance, proof)
        return DrillAnswer(cell, flagged, "right", chance, proof)

    def _needs_the_idea(self, cell: Cell) -> bool:
        """Return whether a cell's simplest proof is the drill's. A lesson asks for one kind of move."""
        proof = self._proofs.get(cell)
        if proof is None:
            return False
        if self.drill.grade is Grade.RULES:
            return self._analysis.chance(cell) == self._analysis.chance(self.drill.cell)
        idea = self.proof.pattern
        return proof.pattern is idea or (idea is Pattern.ONE_TWO and proof.pattern in _MADE_OF_ONE_TWOS)

    def answer_by_chord(self, cells: list[Cell]) -> DrillAnswer:
        """Return the answer for a chord that opens these safe cells, with the number that each then shows.

        Every mine beside them must be proven, as it is in the lesson on chords.
        """
        around = self.drill.position.grid.around
        mined = set(self._analysis.mined)
        opened = tuple((cell, len(mined.intersection(around(cell)))) for cell in cells)
        return self.answer(cells[0], flagged=False)._replace(opened=opened)


class GuessQuestion:
    """A drill that asks for the best guess. `best` is that cell, and `right` holds all that are as good.

    A guess is scored by its chance of winning where few cells are left, and otherwise by its safety.
    """

    def __init__(self, drill: Drill, budget: Budget) -> None:
        self.drill = drill
        self._analysis = analysis = analyse(drill.position, budget=budget.copy())
        if analysis.safe or not analysis.exact:
            raise ValueError("the position needs no guess")
        self._budget = budget
        self._evaluator = GuessEvaluator(analysis, budget)
        grid = drill.position.grid
        cells = map(Cell._make, product(range(grid.rows), range(grid.columns)))
        chances = {cell: analysis.chance(cell) for cell in cells}
        self._risks = {cell: chance for cell, chance in chances.items() if chance and chance < 1}
        self._win_chances = self._exact_win_chances() if len(self._risks) <= _MAX_ENDGAME_CELLS else {}
        self._scores = self._win_chances or {cell: 1 - risk for cell, risk in self._risks.items()}
        self.best = max(self._scores, key=lambda cell: (round(self._scores[cell], 9), cell == drill.cell))
        self.stats: dict[Cell, GuessStats] = {}
        self.right = self._near_best(TOLERANCE, self._scores)

    @property
    def is_clear(self) -> bool:
        """Whether this makes a good drill: most cells are wrong, and none of those is nearly right."""
        stands_out = self._near_best(_MIN_SCORE_GAP, self._scores) == self.right
        is_hopeful = self._scores[self.best] >= _MIN_BEST_SCORE
        most_are_wrong = 2 * len(self.right) <= len(self._scores)
        return stands_out and is_hopeful and most_are_wrong and not self._review_accepts_wrong_answer()

    def _review_accepts_wrong_answer(self) -> bool:
        """Return whether a wrong answer would be no mistake in a game, as a sealed guess is none.

        A score by safety does not show that such a guess costs nothing to take first.
        """
        if self._win_chances:
            return False
        wrong = (cell for cell in self._risks if cell not in self.right)
        return not are_all_mistakes(self.drill.snapshot, wrong, self._analysis, self._budget)

    @property
    def safest_is_best(self) -> bool:
        """Whether all the safest cells are right answers."""
        return self.right >= self._near_best(TOLERANCE, {cell: -risk for cell, risk in self._risks.items()})

    def may_be_safe(self, cell: Cell) -> bool:
        """Return whether the cell is covered, and not a proven mine."""
        return cell in self._risks

    def evaluate_guesses(self) -> None:
        """Fill `stats` with the figures of every guess.

        Win chances are included only if the score uses them.
        """
        self.stats = {
            cell: self._evaluator.stats(cell, with_win_chance=bool(self._win_chances)) for cell in self._risks
        }

    def answer(self, cell: Cell, *, flagged: bool) -> DrillAnswer:
        """Return the judged answer for a reveal. A drill has no layout, so only the odds count."""
        if cell not in self._risks:
            return DrillAnswer(cell, flagged, "wrong", 1.0)
        outcome: AnswerOutcome = "right" if cell in self.right else "unproven"
        return DrillAnswer(cell, flagged, outcome, self._risks[cell])

    def _exact_win_chances(self) -> dict[Cell, float]:
        """Return each guess's chance of winning, or an empty dict unless all of them are exact."""
        wins = {cell: self._evaluator.win_chance(cell) for cell in self._risks}
        exact = {cell: each.chance for cell, each in wins.items() if each and each.exact}
        return exact if len(exact) == len(wins) else {}

    @staticmethod
    def _near_best(gap: float, scores: dict[Cell, float]) -> set[Cell]:
        """Return the cells whose score is within `gap` of the highest."""
        least = max(scores.values()) - gap - _ROUNDING
        return {cell for cell, score in scores.items() if score >= least}
