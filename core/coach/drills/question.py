"""A drill with all its answers worked out, so that judging one takes no time."""

from typing import Literal, NamedTuple

from core.coach.drills.drill import Drill
from core.grid import Cell
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.solver.proofs.proof import Proof
from core.solver.proofs.prover import Prover
from core.symbols import FLAG, MINE


class Answer(NamedTuple):
    """`proof` is of the cell that was chosen, or of the drill's own where that one is unproven."""

    cell: Cell
    flagged: bool
    outcome: Literal["right", "wrong", "unproven"]
    chance: float  # of a mine in the cell
    proof: Proof


class Question:
    def __init__(self, drill: Drill, budget: Budget | None = None) -> None:
        """Raises `ValueError` for a drill that has no answer where it says."""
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

    @property
    def snapshot(self) -> Snapshot:
        position = self.drill.position
        rows = tuple(row.replace(MINE, FLAG) for row in position.rows)
        return Snapshot(rows=rows, mines=position.mines, state="playing", flags="".join(rows).count(FLAG))

    def answer(self, cell: Cell, *, flagged: bool) -> Answer:
        """Judge a move on a covered cell. A drill has no layout, so a guess cannot even be lucky."""
        chance = self._analysis.chance(cell)
        assert chance is not None, "an open cell is no answer"
        proof = self._proofs.get(cell, self.proof)
        if 0 < chance < 1:
            return Answer(cell, flagged, "unproven", chance, proof)
        return Answer(cell, flagged, "right" if chance == flagged else "wrong", chance, proof)
