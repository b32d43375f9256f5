"""What to tell a player who asks for help."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from heapq import nsmallest
from math import dist
from typing import Literal

from core.budget import Budget
from core.coach.first_reveal import first_reveal_risk
from core.errors import IllegalMove
from core.fairness.classify import MoveKind, classify_move
from core.grid import Cell
from core.position import Fragment, Position, with_mines
from core.settings import FirstClick
from core.snapshot import Snapshot
from core.solver.guess import ChoiceReason, best_move, first_move, safest_guess
from core.solver.guess_evaluator import GuessEvaluator, GuessStats
from core.solver.probability import Analysis, analyse
from core.solver.proofs.proof import Proof
from core.solver.proofs.prover import Prover
from core.symbols import FLAG, UNOPENED

_MAX_NEAREST_CELLS = 8
_FLAGS_PER_CANCEL_CHECK = 5000
_NOTICEABLE_RISK_GAP = 0.01  # enough to show in whole percentages


@dataclass(frozen=True)
class Hint:
    """A cell to play next, and the reason: a proof if the cell is safe, or the odds if it is a guess."""

    kind: Literal["first", "safe", "wrong flag", "guess"]
    cell: Cell
    proof: Proof | None = None  # a safe cell has none where the budget ran out before one was found
    risk: float = 0.0
    exact: bool = True  # if not, the risk is an estimate, and a safe cell may have been missed
    flagged: bool = False  # the player must lift a flag in order to reveal the cell
    why: ChoiceReason | None = None  # what made this the best guess
    stats: GuessStats | None = None  # of a guess
    safest: GuessStats | None = None  # of the safest cell, where the best guess is plainly riskier
    spared: bool = False  # fair play keeps this guess safe, whatever its risk
    sealed: Cell | None = None  # the player's own cell, where fair play would spare it though another is safe


def hint(
    snapshot: Snapshot,
    *,
    first_click: FirstClick = "any",
    fair: bool = False,
    near: Cell | None = None,
    budget: Budget | None = None,
) -> Hint:
    """Return a hint: a provably wrong flag if there is one, else the easiest safe cell, else the best guess.

    Among equally easy cells, the one closest to `near` is chosen. `fair` says that fair play is on.

    >>> hint(Snapshot(rows=("#F#", "110"), mines=1, state="playing")).kind
    'wrong flag'
    """
    if snapshot.state == "ready":
        cell = first_move(snapshot.grid, first_click)
        risk = first_reveal_risk(snapshot, first_click)
        return Hint("first", cell, risk=risk, flagged=snapshot[cell] == FLAG)
    advice = hint_for_position(
        snapshot.position, flags=set(snapshot.cells_showing(FLAG)), near=near, budget=budget
    )
    if fair and advice.kind == "guess":
        classified = classify_move(snapshot, [advice.cell], budget.watch if budget else None)
        return replace(advice, spared=classified.kind is MoveKind.FORCED)
    if fair and near is not None and snapshot[near] in UNOPENED:
        classified = classify_move(snapshot, [near], budget.watch if budget else None)
        return replace(advice, sealed=near if classified.kind is MoveKind.FORCED else None)
    return advice


def hint_for_position(
    position: Position,
    *,
    flags: Collection[Cell] = (),
    near: Cell | None = None,
    budget: Budget | None = None,
) -> Hint:
    """Return the hint for a bare position. Raises `IllegalMove` if it has no cell left to reveal.

    The odds and the guess each get all of `budget`, so that they agree with autoplay. A proof gets a third.
    """
    budget = budget or Budget()
    steps = budget.left
    analysis = analyse(position, budget=budget)
    right_flags, wrong_flags = _right_and_wrong_flags(flags, analysis, budget)
    wrong_flags = _nearest(wrong_flags, near)
    # A flag on a proven mine shows that the player knows it, so no proof need go over it again.
    prover = Prover(with_mines(position, right_flags), Budget(steps // 3, budget.watch), analysis)
    if wrong_flags:
        proofs = filter(None, map(prover.prove, wrong_flags))
        proof = min(proofs, key=lambda proof: (proof.pattern.difficulty, len(proof.numbers)), default=None)
    else:
        proof = prover.simplest(near)
    if proof:
        return _safe_cell_hint(proof.cell, proof, flags)
    if analysis.safe:
        safe_cells = wrong_flags or _nearest(analysis.safe, near)
        return _safe_cell_hint(safe_cells[0], None, flags)
    guess = hint_on_best_move(analysis, budget=Budget(steps, budget.watch))
    if guess is None:
        raise IllegalMove("no cell is left to reveal")
    return replace(guess, flagged=guess.cell in flags)


def hint_on_best_move(analysis: Analysis, *, budget: Budget | None = None) -> Hint | None:
    """Return the solver's own move as a hint, or None if no cell is left to reveal.

    Unlike `hint_for_position`, this does not look for the safe cell that is easiest to see.
    """
    budget = budget or Budget()
    stats_budget = budget.copy()
    choice = best_move(analysis, budget=budget)
    if choice is None:
        return None
    if choice.why == "safe":
        return Hint("safe", choice.cell, Prover(analysis.position, budget, analysis).prove(choice.cell))
    guess = Hint("guess", choice.cell, risk=choice.risk, exact=analysis.exact, why=choice.why)
    if isinstance(analysis.position, Fragment):  # with no mine count, only the risk is known
        return guess
    if analysis.position.doubtful:  # what a guess would tell may be on show already
        return guess
    evaluator = GuessEvaluator(analysis, stats_budget)
    safest = safest_guess(analysis)
    if choice.risk - safest.risk >= _NOTICEABLE_RISK_GAP:
        guess = replace(guess, safest=evaluator.stats(safest.cell))
    return replace(guess, stats=evaluator.stats(choice.cell))


def _safe_cell_hint(cell: Cell, proof: Proof | None, flags: Collection[Cell]) -> Hint:
    if cell in flags:
        return Hint("wrong flag", cell, proof, flagged=True)
    return Hint("safe", cell, proof)


def _right_and_wrong_flags(
    flags: Collection[Cell], analysis: Analysis, budget: Budget
) -> tuple[list[Cell], list[Cell]]:
    """Return the flags that are on proven mines, and those that are on proven safe cells."""
    right: list[Cell] = []
    wrong: list[Cell] = []
    for count, cell in enumerate(flags):
        if count % _FLAGS_PER_CANCEL_CHECK == 0:
            budget.check()
        chance = analysis.chance(cell)
        if chance == 1:
            right.append(cell)
        elif chance == 0:
            wrong.append(cell)
    return right, wrong


def _nearest(cells: Iterable[Cell], near: Cell | None) -> list[Cell]:
    """Return the few cells closest to `near`, the closest first. With no `near`, use reading order."""
    return nsmallest(_MAX_NEAREST_CELLS, cells, key=lambda cell: (dist(cell, near) if near else 0, cell))
