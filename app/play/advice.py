"""The solver's hints and moves for a game in play, for the screen, line mode and spoken mode.

Screens import this only when the player first asks, so that the solver does not delay the first frame.
"""

from collections.abc import Sequence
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
    """The solver's next moves: it flags the mines of one proof, and reveals that proof's safe cells."""

    cell: Cell
    moves: list[Move]
    reason: Explanation


def hints(
    snapshot: Snapshot, first_click: FirstClick, near: Cell, budget: Budget, *, fair: bool, most: int = PANEL
) -> list[Explanation]:
    """Return what each further ask for a hint tells. A proof of over `most` characters comes in steps."""
    found = hint(snapshot, first_click=first_click, fair=fair, near=near, budget=budget)
    return hint_steps(found, snapshot.position, min(most, PANEL))


def next_turn(snapshot: Snapshot, first_click: FirstClick, near: Cell, budget: Budget, *, fair: bool) -> Turn:
    """Return the moves that the solver would make next, preferring cells close to `near`."""
    found = hint(snapshot, first_click=first_click, fair=fair, near=near, budget=budget)
    moves: list[Move] = []
    to_reveal: Sequence[Cell] = [found.cell]
    if found.proof:
        mines = sorted(found.proof.mined + found.proof.known_mines)
        moves += [Flag(cell) for cell in mines if snapshot[cell] == COVERED]
        to_reveal = found.proof.safe
    for cell in to_reveal:
        if snapshot[cell] == FLAG:
            moves.append(Flag(cell))  # lifts the player's wrong flag
        moves.append(Reveal(cell))
    return Turn(found.cell, moves, the_move(found, snapshot.position))
