"""From a proof somewhere on a board to a small board that asks for that proof and for nothing easier."""

from itertools import islice

from core.coach.drills.drill import MAX_SIDE, Drill, Grade, Source
from core.coach.drills.scene import Focus, Scene, cells_showing, count_covered
from core.geometry import has_unflooded_zero
from core.grid import Cell
from core.layout import Layout
from core.position import Position
from core.solver.budget import Budget
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern, Proof
from core.solver.proofs.prover import Prover
from core.symbols import COVERED

_CHECK_STEPS = 50_000


def crop(
    position: Position, layout: Layout, proof: Proof, source: Source, budget: Budget, *, tries: int = 250
) -> Drill | None:
    """Return a drill that needs this proof, or None if it is too wide or `tries` crops all spoil it."""
    cropper = Scene(
        position, layout, Focus(proof.cell, proof.numbers, _required_cells(position, proof), proof.mined)
    )
    for cropped, cell in islice(cropper.cuts(), tries):
        budget.check()
        if _teaches_pattern(cropped, cell, proof.pattern, Budget(_CHECK_STEPS, budget.watch)):
            return Drill(cropped, cell, Grade[proof.pattern.name], source)
    return None


def _teaches_pattern(position: Position, cell: Cell, pattern: Pattern, budget: Budget) -> bool:
    """Return whether `cell` needs this pattern, no answer is easier, and the mine count is no shortcut."""
    analysis = analyse(position, budget=budget)
    answers = [other for other in analysis.safe + analysis.mined if position[other] == COVERED]
    if not analysis.exact or cell not in answers or has_unflooded_zero(position.rows):
        return False
    covered = count_covered(position)
    proven_mines = len(answers) - len(analysis.safe)
    if covered in (len(analysis.safe), proven_mines):
        return False  # every covered cell has the same answer, so it could not be got wrong
    prover = Prover(position, budget, analysis)
    for other in (cell, *answers):
        proof = prover.prove(other)
        if proof is None or _is_easier(proof, pattern):
            return False
        if proof.pattern is not pattern and (other == cell or proof.pattern is Pattern.MINE_COUNT):
            return False
    return True


def _is_easier(proof: Proof, pattern: Pattern) -> bool:
    """Return whether this proof lets the player answer without the pattern that the drill teaches.

    In a drill on chains, a mine that two numbers prove is allowed, since it may be the chain's first step.
    """
    if pattern is Pattern.CHAIN and proof.cell in proof.mined:
        return proof.pattern is Pattern.ONE_NUMBER
    return proof.pattern.difficulty < pattern.difficulty


def _required_cells(position: Position, proof: Proof) -> set[Cell]:
    """Return the cells that a crop must keep for the proof to hold, or none if they could never fit."""
    if proof.pattern is not Pattern.MINE_COUNT:
        return {other for number in proof.numbers for other in (number, *position.grid.around(number))}
    if count_covered(position) - len(proof.known_mines) > MAX_SIDE**2:
        return set()
    return cells_showing(position, COVERED).difference(proof.known_mines).union(proof.numbers)
