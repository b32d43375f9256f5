"""One sitting at the stretches of a kind: the stretch on show, its clock, and the result of each try."""

from datetime import UTC, datetime
from typing import NamedTuple

from app.play.drills.stretch_queue import StretchQueue
from app.play.games_in_play import GamesInPlay
from app.store.drill_log import DrillLog
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.progress import StretchScore
from core.coach.stretches.run import Device, StretchRun, StretchTry
from core.coach.stretches.stretch import Effort, Stretch
from core.grid import Cell
from core.moves import Click


class TryResult(NamedTuple):
    """A finished try, and where it leaves its stretch."""

    entry: StretchTry
    spoilt_at: Cell | None  # the guess or the mine
    score: StretchScore


class StretchPractice:
    """A stretch is first ready, then has a `run` while it is played, and then a `result` too."""

    def __init__(self, in_play: GamesInPlay, kind: StretchKind) -> None:
        self.kind = kind
        self._log = DrillLog(in_play.folder, in_play.warn)
        self.queue = StretchQueue(in_play, self._log, kind)
        self.stretch: Stretch | None = None
        self.run: StretchRun | None = None
        self.result: TryResult | None = None
        self.device: Device = "mouse"
        self._clock = in_play.clock
        self._started_or_ended_at = 0.0
        self._was_tried = False

    @property
    def is_running(self) -> bool:
        return self.run is not None and self.result is None

    @property
    def seconds_passed(self) -> float:
        """The time since the try began, or since it ended."""
        return self._clock() - self._started_or_ended_at

    @property
    def beaten_count(self) -> int:
        return len(self._log.stretches.of_kind(self.kind, beaten=True))

    @property
    def unbeaten_count(self) -> int:
        return len(self._log.stretches.of_kind(self.kind, beaten=False))

    @property
    def to_repeat(self) -> Stretch | None:
        """The stretch on show, unless it is beaten, or the player is skipping it without a try."""
        if self.stretch and self._was_tried and not self._log.stretches.score(self.stretch).beaten:
            return self.stretch
        return None

    def show(self, stretch: Stretch | None) -> None:
        """Get a stretch ready, or none while the next is looked for."""
        self.stretch = stretch
        self._was_tried = False
        self.reset()

    def reset(self) -> None:
        """Get the same stretch ready again. A try that is left unfinished does not count."""
        self.run = None
        self.result = None

    def start(self, device: Device) -> None:
        """Start the clock."""
        if self.stretch:
            self.run = StretchRun(self.stretch)
            self.result = None
            self.device = device
            self._started_or_ended_at = self._clock()

    def point(self, cell: Cell) -> None:
        """Follow the pointer. Keys that are pressed while it moves count as the mouse's buttons."""
        if self.run and self.is_running:
            self.run.point(cell)
            self.device = "mouse"

    def play(self, move: Click) -> None:
        """Make a move, and log the try if that ends it."""
        run = self.run
        if run is None or run.over:
            return
        ms = max(round(1000 * self.seconds_passed), 0)
        run.play(move)
        if run.over:
            self._started_or_ended_at = self._clock()
            outcome, spoilt_at = run.verdict()
            effort = Effort(ms, run.clicks, round(run.path, 1))
            entry = StretchTry(run.stretch, datetime.now(UTC), self.device, outcome, effort)
            self._log.add(entry)
            self._was_tried = True
            self.result = TryResult(entry, spoilt_at, self._log.stretches.score(run.stretch))
