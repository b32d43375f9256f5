"""Drills from the mistakes in a player's own game."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from heapq import nsmallest

from core.budget import Budget
from core.coach.drills.crop import crop_beside_guess, crop_proof
from core.coach.drills.drill import Drill
from core.coach.drills.guesses import crop_guess
from core.coach.judgement import Verdict, proof_of_best, proof_of_blunder
from core.coach.review import Decision, DecisionReplay
from core.coach.safe_play import is_unknown, play_safe_moves
from core.geometry import distance
from core.grid import Cell
from core.layout import Layout
from core.position import Position
from core.records.record import Record
from core.solver.probability import Analysis, analyse
from core.solver.proofs.proof import Pattern, Proof
from core.solver.proofs.prover import Prover

_MAX_MISTAKES = 3  # from one game
_MAX_PROOF_DISTANCE = 4  # in cells, from a needless guess
_MAX_PROOFS = 6  # tried beside a needless guess, in one position


def drills_from_game(
    record: Record, budget: Budget, risky_events: Collection[int] | None = None
) -> list[Drill]:
    """Return drills made from a game's last few mistakes.

    `risky_events`, from an earlier review of the game, spares solving the other moves again.
    """
    decisions = DecisionReplay(record, budget, risky_events)
    mistakes = deque((each for each in decisions if each.judgement.is_mistake), maxlen=_MAX_MISTAKES)
    drills = (_drill_from(record, mistake, budget) for mistake in mistakes)
    return list(filter(None, drills))


def _drill_from(record: Record, decision: Decision, budget: Budget) -> Drill | None:
    """Return a drill cropped from the board before this move, or None if no crop works."""
    layout = record.layout_at(decision.judgement.event) or record.play().layout
    position = decision.before.position
    assert layout, "a game with a reveal has its mines"
    if decision.judgement.verdict is Verdict.POOR_GUESS:
        return crop_guess(position, layout, decision.judgement, budget)
    if decision.judgement.verdict is Verdict.NEEDLESS_GUESS:
        analysis = analyse(position, budget=budget.copy())
        targets = decision.before.targets(decision.judgement.move)
        guessed = next((cell for cell in targets if is_unknown(analysis, cell)), targets[0])
        drill = _drill_beside_guess(position, layout, guessed, budget)
        # Nobody mistakes a cell that touches no number for a known one. There, the safe cell is the lesson.
        if drill or any(position[cell].isdigit() for cell in position.grid.around(guessed)):
            return drill
    for proof in _missed_proofs(decision, budget):
        drill = crop_proof(position, layout, proof, "mistake", budget)
        if drill:
            return drill
    return None


def _drill_beside_guess(position: Position, layout: Layout, guessed: Cell, budget: Budget) -> Drill | None:
    """Return a drill in which the guessed cell is not yet known, and a cell near it is.

    If nothing near it could be proved, safe moves are played until something can.
    """
    for analysis in play_safe_moves(position, layout, budget):
        if not is_unknown(analysis, guessed):
            break
        for proof in _proofs_near(guessed, analysis, budget):
            drill = crop_beside_guess(analysis.position, layout, proof, guessed, budget)
            if drill:
                return drill
    return None


def _proofs_near(guessed: Cell, analysis: Analysis, budget: Budget) -> list[Proof]:
    """Return the easiest proofs of cells near the guess. Of equal ones, the nearest comes first."""
    prover = Prover(analysis.position, budget.copy(), analysis)
    near = [cell for cell in analysis.safe + analysis.mined if distance(cell, guessed) <= _MAX_PROOF_DISTANCE]
    # A crop shows obvious mines as flags, so they are no answers.
    proofs = filter(None, (prover.prove(cell) for cell in near if not prover.is_obvious_mine(cell)))
    return nsmallest(
        _MAX_PROOFS, proofs, key=lambda proof: (proof.pattern.difficulty, distance(proof.cell, guessed))
    )


def _missed_proofs(decision: Decision, budget: Budget) -> Iterator[Proof]:
    """Yield the proofs that the player did not see, the most instructive first."""
    judgement, before, _ = decision
    for find_proof in (proof_of_blunder, proof_of_best):
        if proof := find_proof(judgement, before, budget):
            yield proof
            if proof.pattern is Pattern.ONE_NUMBER and proof.groundwork:
                # With its mines flagged, every covered cell in view may be safe. So ask for those too.
                shown_by = tuple(step.numbers[0].cell for step in proof.groundwork)
                yield replace(proof, mined=proof.mined + proof.known_mines, numbers=proof.numbers + shown_by)
