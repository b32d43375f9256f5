"""The solver playing the game on screen, a step at a time or running."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.jobs import Job, Jobs, JobSlot
from app.play.session import Session
from app.tui.board.view import BoardView
from app.tui.game.move_queue import MoveQueue
from app.tui.widgets.timer import OneShotTimer
from app.wording.explanation import Explanation
from core.grid import Cell
from core.moves import Move, Reveal
from core.records.record import Note

if TYPE_CHECKING:
    from app.play.advice import SolverTurn

_PACE_SECONDS = 0.25


class Autopilot:
    """Lets the solver play. It makes each move through `play`, and calls `changed` after each turn."""

    def __init__(
        self,
        jobs: Jobs,
        board: BoardView,
        move_queue: MoveQueue,
        play: Callable[[Move], None],
        changed: Callable[[], None],
    ) -> None:
        self.running = False
        self.reason: Explanation | None = None  # for the turn just taken
        self.before = board.snapshot  # the board that the reason speaks of
        self._board = board
        self._play = play
        self._changed = changed
        self._move_queue = move_queue
        self._turn_job = JobSlot(jobs)
        self._turn_timer = OneShotTimer(board)

    def start(self, session: Session, *, running: bool) -> None:
        """Play one turn or, with `running`, go on until the game ends or `stop` is called."""
        self._cancel()
        self.running = running
        self._find_next_turn(session, self._board.cursor)

    def stop(self) -> None:
        self._cancel()
        self.running = False
        self.reason = None

    def _cancel(self) -> None:
        self._turn_job.cancel()
        self._turn_timer.cancel()

    def _find_next_turn(self, session: Session, near: Cell) -> None:
        """Start a job for the solver's next turn, preferring cells close to `near`."""
        if self._move_queue.busy:  # the board is about to change
            self._turn_timer.start(_PACE_SECONDS, lambda: self._find_next_turn(session, near))
            return
        if session.snapshot.over:
            self.stop()
            self._changed()
            return
        snapshot = session.snapshot
        settings = session.game.settings

        def find_turn(job: Job) -> "SolverTurn":
            from app.play.advice import next_solver_turn

            return next_solver_turn(snapshot, settings.first_click, near, job.budget(), fair=settings.fair)

        self._turn_job.start(find_turn, lambda turn: self._play_turn(turn, session))

    def _play_turn(self, turn: "SolverTurn", session: Session) -> None:
        """Make a turn's moves and show its reason, and schedule the next turn if running."""
        before = session.snapshot
        if not session.paused:
            session.note_help(Note.HINT)
        for move in turn.moves:
            already_open = isinstance(move, Reveal) and session.snapshot[move.cell].isdigit()
            if not already_open:
                self._play(move)
        self._board.bring_into_view(turn.cell)
        self._board.place_cursor(turn.cell, None)
        self.reason = turn.reason
        self.before = before
        is_stuck = session.snapshot.rows is before.rows and not self._move_queue.busy
        if is_stuck or session.snapshot.over:
            self.stop()
        elif self.running:
            self._turn_timer.start(_PACE_SECONDS, lambda: self._find_next_turn(session, turn.cell))
        self._changed()
