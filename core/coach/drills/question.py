"""A drill with all its answers worked out, so that judging one takes no time."""

from dataclasses import replace
from itertools import product
from typing import Literal, NamedTuple

from core.coach.drills.drill import Drill, Grade
from core.coach.judgement import TOLERANCE
from core.grid import Cell
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.solver.proofs.proof import Proof
from core.solver.proofs.prover import Prover
from core.solver.terms import GuessTerms, Scales

Outcome = Literal["right", "wrong", "unproven"]

_MOST_PLAYED_OUT = 12  # covered cells. With more, nobody could be asked to see the end
_CLEAR_GAP = 0.05
_FAIR_HOPE = 0.4  # where even the best guess scores less, there is little to learn
_ROUNDING = 1e-9


class Answer(NamedTuple):
    """`proof` is of the cell that was chosen, or of the drill's own where that one is unproven.

    Where a drill asks for a guess, `unproven` is any guess but the best.
    """

    cell: Cell
    flagged: bool
    outcome: Outcome
    chance: float  # of a mine in the cell
    proof: Proof | None = None  # a guess has none
    opened: tuple[tuple[Cell, int], ...] = ()  # by the lesson's chord: each cell, and its number


def ask(drill: Drill, budget: Budget | None = None) -> "Question | GuessQuestion":
    """Raises `ValueError` for a drill that has no answer where it says."""
    if drill.grade is not Grade.GUESS:
        return Question(drill, budget)
    question = GuessQuestion(drill, budget or Budget())
    if drill.cell not in question.right:
        raise ValueError(f"{drill.cell} is not the best guess")
    question.weigh_all()
    return question


class Question:
    def __init__(self, drill: Drill, budget: Budget | None = None) -> None:
        position = drill.position
        self.drill = drill
        self._analysis = analysis = analyse(position, budget=budget)
        prover = Prover(position, budget, analysis)
        proofs = filter(None, map(prover.prove, analysis.safe + analysis.mined))
        self._proofs = {proof.cell: proof for proof in proofs}
        if drill.cell not in self._proofs:
            raise ValueError(f"nothing proves {drill.cell}")

    @property
    def proof(self) -> Proof:
        return self._proofs[self.drill.cell]

    def answer(self, cell: Cell, *, flagged: bool) -> Answer:
        """Judge a move on a covered cell. A drill has no layout, so a guess cannot even be lucky."""
        chance = self._analysis.chance(cell)
        assert chance is not None, "an open cell is no answer"
        # A lesson is explained by the number that it spoke of, though another may prove the cell too.
        is_taught = self.drill.grade is Grade.RULES and cell in (*self.proof.safe, *self.proof.mined)
        proof = replace(self.proof, cell=cell) if is_taught else self._proofs.get(cell, self.proof)
        if 0 < chance < 1:
            return Answer(cell, flagged, "unproven", chance, proof)
        return Answer(cell, flagged, "right" if chance == flagged else "wrong", chance, proof)

    def answer_by_chord(self, cells: list[Cell]) -> Answer:
        """Open these safe cells. The numbers must settle all their neighbours, as they do in the lesson."""
        around, mined = self.drill.position.grid.around, set(self._analysis.mined)
        opened = tuple((cell, len(mined.intersection(around(cell)))) for cell in cells)
        return self.answer(cells[0], flagged=False)._replace(opened=opened)


class GuessQuestion:
    """A guess is scored by its chance of winning where few cells are left, and otherwise by its safety."""

    def __init__(self, drill: Drill, budget: Budget) -> None:
        self.drill = drill
        self._analysis = analysis = analyse(drill.position, budget=budget.copy())
        if analysis.safe or not analysis.exact:
            raise ValueError("the position needs no guess")
        self._scales = Scales(analysis, budget)
        chances = {Cell(*at): analysis.chance(Cell(*at)) for at in product(*map(range, drill.position.grid))}
        self._risks = {cell: chance for cell, chance in chances.items() if chance and chance < 1}
        self._wins = self._exact_wins() if len(self._risks) <= _MOST_PLAYED_OUT else {}
        self._scores = self._wins or {cell: 1 - risk for cell, risk in self._risks.items()}
        self.best = max(self._scores, key=lambda cell: (round(self._scores[cell], 9), cell == drill.cell))
        self.terms: dict[Cell, GuessTerms] = {}
        self.right = self._within(TOLERANCE, self._scores)

    @property
    def is_clear(self) -> bool:
        """Whether most cells are wrong, and none of those is nearly right."""
        # A 50/50 costs nothing to take first, which a score by safety would not show.
        has_toss = not self._wins and any(map(self._scales.toss, self._risks))
        stands_out = self._within(_CLEAR_GAP, self._scores) == self.right
        is_hopeful = self._scores[self.best] >= _FAIR_HOPE
        return stands_out and is_hopeful and not has_toss and 2 * len(self.right) <= len(self._scores)

    @property
    def risk_decides(self) -> bool:
        return self.right >= self._within(TOLERANCE, {cell: -risk for cell, risk in self._risks.items()})

    def may_be_safe(self, cell: Cell) -> bool:
        return cell in self._risks

    def weigh_all(self) -> None:
        """Work out the terms of every guess. They show no chance of winning that the score ignores."""
        self.terms = {cell: self._scales.terms(cell, to_the_end=bool(self._wins)) for cell in self._risks}

    def answer(self, cell: Cell, *, flagged: bool) -> Answer:
        """Judge a reveal by its odds alone: a drill has no layout, so luck plays no part."""
        outcome: Outcome = "right" if cell in self.right else "unproven" if cell in self._risks else "wrong"
        return Answer(cell, flagged, outcome, self._risks.get(cell, 1.0))

    def _exact_wins(self) -> dict[Cell, float]:
        wins = {cell: self._scales.wins(cell) for cell in self._risks}
        exact = {cell: each.chance for cell, each in wins.items() if each and each.exact}
        return exact if len(exact) == len(wins) else {}

    @staticmethod
    def _within(gap: float, scores: dict[Cell, float]) -> set[Cell]:
        least = max(scores.values()) - gap - _ROUNDING
        return {cell for cell, score in scores.items() if score >= least}
