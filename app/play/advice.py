"""The solver's answers about a board on screen.

Screens import this only when the player first asks, so that the solver does not delay the first frame.
"""

from typing import NamedTuple

from app.wording.explanation import Explanation
from app.wording.hints import hint_steps, the_move
from app.wording.proofs.telling import PANEL
from core.coach.hint import hint
from core.grid import Cell
from core.moves import Flag, Move, Reveal
from core.settings import FirstClick
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.symbols import COVERED, FLAG


class Turn(NamedTuple):
    """What the solver does next: it flags the mines of one proof, and reveals that proof's safe cells."""

    cell: Cell
    moves: list[Move]
    reason: Explanation


def hints(
    seen: Snapshot, first_click: FirstClick, near: Cell, budget: Budget, *, fair: bool, most: int = PANEL
) -> list[Explanation]:
    """Return what each further ask for a hint tells. A proof of over `most` characters comes in steps."""
    found = hint(seen, first_click=first_click, fair=fair, near=near, budget=budget)
    return hint_steps(found, seen.position, min(most, PANEL))


def next_turn(seen: Snapshot, first_click: FirstClick, near: Cell, budget: Budget, *, fair: bool) -> Turn:
    found = hint(seen, first_click=first_click, fair=fair, near=near, budget=budget)
    reason = the_move(found, seen.position)
    proof = found.proof
    mined = sorted(proof.mined + proof.known_mines) if proof else []
    moves: list[Move] = [Flag(cell) for cell in mined if seen[cell] == COVERED]
    for cell in proof.safe if proof else (found.cell,):
        moves += [Flag(cell), Reveal(cell)] if seen[cell] == FLAG else [Reveal(cell)]
    return Turn(found.cell, moves, reason)
