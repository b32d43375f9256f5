"""The queue in which moves wait for their rulings under fair and strict play."""

from collections import deque
from collections.abc import Callable

from app.jobs import Jobs, JobSlot, cancel_after
from core.errors import Cancelled
from core.game import Game
from core.moves import Move
from core.rules.ruling import Ruling

_INLINE_SECONDS = 0.02  # nearly every ruling takes less, and is made on the spot


class MoveQueue:
    """Passes each move to `make_move` with its ruling, in the order that they came.

    A slow ruling goes to the job thread, and later moves wait behind it. `changed` is called after any that
    waited have been made.
    """

    def __init__(
        self, jobs: Jobs, make_move: Callable[[Move, Ruling], None], changed: Callable[[], None]
    ) -> None:
        self._make_move = make_move
        self._changed = changed
        self._ruling_job = JobSlot(jobs)
        self._waiting: deque[Move] = deque()
        self._is_paused = False

    @property
    def busy(self) -> bool:
        """Whether any move is waiting for its ruling."""
        return bool(self._waiting)

    def submit(self, game: Game, move: Move) -> None:
        """Queue a move. It is made before this returns, unless its ruling or an earlier one is slow."""
        if self._is_paused:  # the game is paused, and takes no move
            return
        self._waiting.append(move)
        if len(self._waiting) == 1:
            self._rule_on_waiting(game)

    def pause(self) -> None:
        """Stop counting, and keep the moves that wait until `resume` is called."""
        self._ruling_job.cancel()
        self._is_paused = self.busy

    def resume(self, game: Game) -> None:
        """Take up the moves that `pause` kept, if there are any."""
        if self._is_paused:
            self._is_paused = False
            self._rule_on_waiting(game)

    def clear(self) -> None:
        """Forget the moves that wait."""
        self._ruling_job.cancel()
        self._waiting.clear()
        self._is_paused = False

    def _rule_on_waiting(self, game: Game) -> None:
        """Make the waiting moves until none is left, or a ruling has to go to the job thread."""
        give_up_soon = cancel_after(_INLINE_SECONDS)
        while self._waiting:
            try:
                ruling = game.rule_on(self._waiting[0], give_up_soon)
            except Cancelled:
                self._rule_in_background(game, self._waiting[0])
                return
            self._make_move(self._waiting.popleft(), ruling)

    def _rule_in_background(self, game: Game, move: Move) -> None:
        def on_ruled(ruling: Ruling) -> None:
            self._make_move(self._waiting.popleft(), ruling)
            self._rule_on_waiting(game)
            self._changed()

        self._ruling_job.start(lambda job: game.rule_on(move, job.check), on_ruled)
