"""The rulings of fair and strict play on the screen. A slow one comes from the job thread."""

from collections import deque
from collections.abc import Callable

from app.jobs import Jobs, JobSlot, cancel_after
from core.errors import Cancelled
from core.game import Game
from core.moves import Move
from core.rules.ruling import Ruling

_BRIEF_SECONDS = 0.02  # nearly every ruling takes less, and is made on the spot


class Referee:
    """A part of the game screen. It hands each move to `make` with its ruling, in the order that they came.

    Moves that come during a slow ruling wait behind it. It calls `changed` after making any that waited.
    """

    def __init__(self, jobs: Jobs, make: Callable[[Move, Ruling], None], changed: Callable[[], None]) -> None:
        self._make, self._changed = make, changed
        self._counting = JobSlot(jobs)
        self._waiting: deque[Move] = deque()
        self._is_held = False

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def submit(self, game: Game, move: Move) -> None:
        if self._is_held:  # the game is paused, and takes no move
            return
        self._waiting.append(move)
        if len(self._waiting) == 1:
            self._rule_on_waiting(game)

    def hold(self) -> None:
        """Stop counting, and keep the moves that wait until `go_on` is called."""
        self._counting.cancel()
        self._is_held = self.busy

    def go_on(self, game: Game) -> None:
        """Take up the moves that `hold` kept, if there are any."""
        if self._is_held:
            self._is_held = False
            self._rule_on_waiting(game)

    def stop(self) -> None:
        """Forget the moves that wait."""
        self._counting.cancel()
        self._waiting.clear()
        self._is_held = False

    def _rule_on_waiting(self, game: Game) -> None:
        give_up_soon = cancel_after(_BRIEF_SECONDS)
        while self._waiting:
            try:
                ruling = game.rule_on(self._waiting[0], give_up_soon)
            except Cancelled:
                self._rule_slowly(game, self._waiting[0])
                return
            self._make(self._waiting.popleft(), ruling)

    def _rule_slowly(self, game: Game, move: Move) -> None:
        def take(ruling: Ruling) -> None:
            self._make(self._waiting.popleft(), ruling)
            self._rule_on_waiting(game)
            self._changed()

        self._counting.start(lambda job: game.rule_on(move, job.check), take)
