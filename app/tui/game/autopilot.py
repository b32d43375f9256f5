"""The solver playing the game on screen, a step at a time or running."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.jobs import Job, Jobs, JobSlot
from app.play.session import Session
from app.tui.board.view import BoardView
from app.tui.game.referee import Referee
from app.tui.widgets.timer import OneShotTimer
from app.wording.explanation import Explanation
from core.grid import Cell
from core.moves import Move, Reveal
from core.records.record import Note

if TYPE_CHECKING:
    from app.play.advice import SolverTurn

_PACE_SECONDS = 0.25


class Autopilot:
    """A part of the game screen. It makes each move through `play`, and calls `changed` after each turn."""

    def __init__(
        self,
        jobs: Jobs,
        board: BoardView,
        referee: Referee,
        play: Callable[[Move], None],
        changed: Callable[[], None],
    ) -> None:
        self.running = False
        self.reason: Explanation | None = None  # for the turn just taken
        self.before = board.snapshot  # the board that the reason speaks of
        self._board, self._play, self._changed = board, play, changed
        self._referee = referee
        self._thinking = JobSlot(jobs)
        self._turn_timer = OneShotTimer(board)

    def start(self, session: Session, *, running: bool) -> None:
        self._cancel()
        self.running = running
        self._think(session, self._board.cursor)

    def stop(self) -> None:
        self._cancel()
        self.running, self.reason = False, None

    def _cancel(self) -> None:
        self._thinking.cancel()
        self._turn_timer.cancel()

    def _think(self, session: Session, near: Cell) -> None:
        if self._referee.busy:  # the board is about to change
            self._turn_timer.start(_PACE_SECONDS, lambda: self._think(session, near))
            return
        if session.snapshot.over:
            self.stop()
            self._changed()
            return
        snapshot, settings = session.snapshot, session.game.settings

        def find_turn(job: Job) -> "SolverTurn":
            from app.play.advice import next_solver_turn

            return next_solver_turn(snapshot, settings.first_click, near, job.budget(), fair=settings.fair)

        self._thinking.start(find_turn, lambda turn: self._take(turn, session))

    def _take(self, turn: "SolverTurn", session: Session) -> None:
        before = session.snapshot
        if not session.paused:
            session.note_help(Note.HINT)
        for move in turn.moves:
            already_open = isinstance(move, Reveal) and session.snapshot[move.cell].isdigit()
            if not already_open:
                self._play(move)
        self._board.bring_into_view(turn.cell)
        self._board.place_cursor(turn.cell, None)
        self.reason, self.before = turn.reason, before
        if (session.snapshot.rows is before.rows and not self._referee.busy) or session.snapshot.over:
            self.stop()
        elif self.running:
            self._turn_timer.start(_PACE_SECONDS, lambda: self._think(session, turn.cell))
        self._changed()
