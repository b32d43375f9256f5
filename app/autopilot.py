"""The solver playing the game on screen, a step at a time or running."""

from asyncio import TimerHandle, get_running_loop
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

_PACE_SECONDS = 0.25


class Turn(NamedTuple):
    cell: Cell
    moves: list[Move]
    reason: "HintStep"


class Autopilot:
    """`take_turn` makes a turn's moves, and says whether play can go on."""

    def __init__(self, jobs: Jobs, take_turn: Callable[[Turn], bool]) -> None:
        self.running = False
        self.reason: HintStep | None = None  # for the turn just taken
        self._thinking = Latest(jobs)
        self._take_turn = take_turn
        self._next: TimerHandle | None = None

    def start(self, session: Session, near: Cell, *, running: bool) -> None:
        reason = self.reason
        self.stop()
        self.running, self.reason = running, reason
        self._think(session, near)

    def stop(self) -> None:
        self._thinking.cancel()
        if self._next:
            self._next.cancel()
        self.running, self.reason = False, None

    def _think(self, session: Session, near: Cell) -> None:
        def play(turn: Turn) -> None:
            if not self._take_turn(turn):
                self.stop()
            elif self.running:
                self._next = get_running_loop().call_later(_PACE_SECONDS, self._think, session, turn.cell)

        snapshot, first_click = session.snapshot, session.game.settings.first_click
        self._thinking.start(lambda job: _next_turn(snapshot, first_click, near, job), play)


def _next_turn(seen: Snapshot, first_click: FirstClick, near: Cell, job: Job) -> Turn:
    from app.wording.hints import hint_steps  # the solver is loaded only for those who ask
    from core.hint import hint

    found = hint(seen, first_click=first_click, near=near, budget=job.budget())
    reason = hint_steps(found, seen.position)[-1]
    moves: list[Move] = [Flag(cell) for cell in reason.mined if seen[cell] == COVERED]
    for cell in reason.safe or (found.cell,):
        moves += [Flag(cell), Reveal(cell)] if seen[cell] == FLAG else [Reveal(cell)]
    return Turn(found.cell, moves, reason)
