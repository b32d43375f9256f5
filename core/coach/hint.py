"""What to tell a player who asks for help."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from heapq import nsmallest
from math import dist
from typing import Literal

from core.coach.first_reveal import first_reveal_risk
from core.errors import IllegalMove
from core.fairness.finding import Kind, find
from core.grid import Cell
from core.position import Fragment, Position, with_mines
from core.settings import FirstClick
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.guess import Why, best_move, first_move, safest_guess
from core.solver.probability import Analysis, analyse
from core.solver.proofs.proof import Proof
from core.solver.proofs.prover import Prover
from core.solver.terms import GuessTerms, Scales
from core.symbols import FLAG, UNOPENED

_MOST_FLAGS_COMPARED = 8
_FLAGS_BETWEEN_WATCHES = 5000
_PLAINLY_RISKIER = 0.01  # enough to show in whole percentages


@dataclass(frozen=True)
class Hint:
    kind: Literal["first", "safe", "wrong flag", "guess"]
    cell: Cell
    proof: Proof | None = None  # a safe cell has none where the budget ran out before one was found
    risk: float = 0.0
    exact: bool = True  # if not, the risk is an estimate, and a safe cell may have been missed
    flagged: bool = False  # the player must lift a flag in order to reveal the cell
    why: Why | None = None  # what made this the best guess
    terms: GuessTerms | None = None  # of a guess
    safest: GuessTerms | None = None  # of the safest cell, where the best guess is plainly riskier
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
    """A wrong flag if one can be proved wrong, else the easiest safe cell, else the best guess.

    >>> hint(Snapshot(rows=("#F#", "110"), mines=1, state="playing")).kind
    'wrong flag'
    """
    if snapshot.state == "ready":
        cell = first_move(snapshot.grid, first_click)
        risk = first_reveal_risk(snapshot, first_click)
        return Hint("first", cell, risk=risk, flagged=snapshot[cell] == FLAG)
    found = hint_for(snapshot.position, flags=set(snapshot.cells_showing(FLAG)), near=near, budget=budget)
    if fair and found.kind == "guess":
        finding = find(snapshot, [found.cell], budget.watch if budget else None)
        return replace(found, spared=finding.kind is Kind.FORCED)
    if fair and near is not None and snapshot[near] in UNOPENED:
        finding = find(snapshot, [near], budget.watch if budget else None)
        return replace(found, sealed=near if finding.kind is Kind.FORCED else None)
    return found


def hint_for(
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
    right, wrong = _judged(flags, analysis, budget)
    wrong = _nearest(wrong, near)
    # A flag on a proven mine shows that the player knows it, so no proof need go over it again.
    prover = Prover(with_mines(position, right), Budget(steps // 3, budget.watch), analysis)
    if wrong:
        proofs = filter(None, map(prover.prove, wrong))
        proof = min(proofs, key=lambda proof: (proof.pattern.difficulty, len(proof.numbers)), default=None)
    else:
        proof = prover.simplest(near)
    if proof or analysis.safe:
        cell = proof.cell if proof else (wrong or _nearest(analysis.safe, near))[0]
        return Hint("wrong flag" if cell in flags else "safe", cell, proof, flagged=cell in flags)
    guess = hint_on_best_move(analysis, budget=Budget(steps, budget.watch))
    if guess is None:
        raise IllegalMove("no cell is left to reveal")
    return replace(guess, flagged=guess.cell in flags)


def hint_on_best_move(analysis: Analysis, *, budget: Budget | None = None) -> Hint | None:
    """The solver's own move, which need not be the easiest to see. None if no cell is left to reveal."""
    budget = budget or Budget()
    for_terms = budget.copy()
    choice = best_move(analysis, budget=budget)
    if choice is None:
        return None
    if choice.why == "safe":
        return Hint("safe", choice.cell, Prover(analysis.position, budget, analysis).prove(choice.cell))
    guess = Hint("guess", choice.cell, risk=choice.risk, exact=analysis.exact, why=choice.why)
    if isinstance(analysis.position, Fragment):  # with no total, a guess has no terms but its risk
        return guess
    scales, safest = Scales(analysis, for_terms), safest_guess(analysis)
    if choice.risk - safest.risk >= _PLAINLY_RISKIER:
        guess = replace(guess, safest=scales.terms(safest.cell))
    return replace(guess, terms=scales.terms(choice.cell))


def _judged(flags: Collection[Cell], analysis: Analysis, budget: Budget) -> tuple[list[Cell], list[Cell]]:
    """The flags that are proved right, and those that are proved wrong."""
    right: list[Cell] = []
    wrong: list[Cell] = []
    for count, cell in enumerate(flags):
        if not count % _FLAGS_BETWEEN_WATCHES:
            budget.check()
        if (chance := analysis.chance(cell)) in (0, 1):
            (right if chance else wrong).append(cell)
    return right, wrong


def _nearest(cells: Iterable[Cell], near: Cell | None) -> list[Cell]:
    return nsmallest(_MOST_FLAGS_COMPARED, cells, key=lambda cell: (dist(cell, near) if near else 0, cell))
