"""The solver's hints and moves for a game in play, for the screen, line mode and spoken mode.

Screens import this only when the player first asks, so that the solver does not delay the first frame.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.wording.explanation import Explanation
from app.wording.hints import hint_steps, the_move
from core.budget import Budget
from core.coach.hint import hint
from core.grid import Cell
from core.moves import Flag, Move, Reveal
from core.settings import FirstClick
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG


class SolverTurn(NamedTuple):
    """The solver's next moves: it flags the mines of one proof, and reveals that proof's safe cells."""

    cell: Cell
    moves: list[Move]
    reason: Explanation


class HintLadder:
    """The hints on one board, from the vaguest to the move itself. Each request climbs one rung."""

    def __init__(self, rungs: list[Explanation]) -> None:
        self._rungs = rungs
        self._index = 0

    @property
    def current(self) -> Explanation:
        return self._rungs[self._index]

    @property
    def has_more(self) -> bool:
        return self._index + 1 < len(self._rungs)

    @property
    def cells_to_reveal(self) -> tuple[Cell, ...]:
        """The safe cells or the guess, once the top rung has given them away."""
        if self.has_more:
            return ()
        return self.current.safe + self.current.guess

    def climb(self) -> None:
        """Go to the next hint. At the top, the last one stays."""
        if self.has_more:
            self._index += 1


def find_hints(
    snapshot: Snapshot,
    first_click: FirstClick,
    near: Cell | None,
    budget: Budget | None = None,
    *,
    fair: bool,
    max_length: int,
) -> HintLadder:
    """Return the hints on a board, at the first. A proof of over `max_length` characters comes in steps."""
    found = hint(snapshot, first_click=first_click, fair=fair, near=near, budget=budget)
    return HintLadder(hint_steps(found, snapshot.position, max_length))


def next_solver_turn(
    snapshot: Snapshot, first_click: FirstClick, near: Cell, budget: Budget, *, fair: bool
) -> SolverTurn:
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
    return SolverTurn(found.cell, moves, the_move(found, snapshot.position))
