"""The solver playing the game on screen, a step at a time or running."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from app.jobs import Job, Jobs, Latest
from app.session import Session
from core.grid import Cell
from core.moves import Flag, Move, Reveal
from core.settings import FirstClick
from core.snapshot import COVERED, FLAG, Snapshot

if TYPE_CHECKING:
    from app.wording.hints import HintStep


class Turn(NamedTuple):
    cell: Cell
    moves: list[Move]
    reason: "HintStep"


class Autopilot:
    def __init__(self, jobs: Jobs, take_turn: Callable[[Turn], None]) -> None:
        self.running = False
        self.reason: HintStep | None = None  # for the turn just taken
        self._thinking = Latest(jobs)
        self._take_turn = take_turn

    def think(self, session: Session, near: Cell) -> None:
        snapshot, first_click = session.snapshot, session.game.settings.first_click
        self._thinking.start(lambda job: _next_turn(snapshot, first_click, near, job), self._take_turn)

    def stop(self) -> None:
        self._thinking.cancel()
        self.running, self.reason = False, None


def _next_turn(seen: Snapshot, first_click: FirstClick, near: Cell, job: Job) -> Turn:
    from app.wording.hints import hint_steps  # the solver is loaded only for those who ask
    from core.hint import hint

    found = hint(seen, first_click=first_click, near=near, budget=job.budget())
    reason = hint_steps(found, seen.position)[-1]
    moves: list[Move] = [Flag(cell) for cell in reason.mined if seen[cell] == COVERED]
    for cell in reason.safe or (found.cell,):
        moves += [Flag(cell), Reveal(cell)] if seen[cell] == FLAG else [Reveal(cell)]
    return Turn(found.cell, moves, reason)
