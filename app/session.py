"""One game being played: the engine, its clock and its record. The screen and line mode share it."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from app.store.saves import Journal
from core.game import Game
from core.moves import Move, Reveal, Undo
from core.record import Event, Note, Record
from core.snapshot import UNOPENED, Snapshot

Clock = Callable[[], float]


class Session:
    """It starts paused if the record holds a game under way."""

    def __init__(self, record: Record, journal: Journal, clock: Clock = monotonic) -> None:
        self.game: Game = record.play()
        self.journal = journal
        self.origin = record.origin
        self.helped = record.helped
        self._opening = record
        self._events = list(record.events)
        self._clock = clock
        self._banked_ms = record.events[-1].at_ms if record.events else 0
        self._running_since: float | None = None
        moved_ms = next((at for at, action in reversed(record.events) if not isinstance(action, Note)), 0)
        self._head_start_ms = moved_ms - self.snapshot.time_ms

    @property
    def snapshot(self) -> Snapshot:
        return self.game.snapshot

    @property
    def record(self) -> Record:
        return replace(
            self._opening, settings=self.game.settings, layout=self.game.layout, events=tuple(self._events)
        )

    @property
    def touched(self) -> bool:
        """Whether there is anything to lose."""
        return bool(self._events)

    @property
    def in_progress(self) -> bool:
        return self.game.clock_started and not self.snapshot.over

    @property
    def ticking(self) -> bool:
        return self._running_since is not None

    @property
    def paused(self) -> bool:
        return self.in_progress and not self.ticking

    @property
    def elapsed_ms(self) -> int:
        return self.snapshot.time_ms if self.snapshot.over else self._now_ms() - self._head_start_ms

    def needs_search(self, move: Move) -> bool:
        """Whether this move must wait for a no-guess board to be found."""
        if self.game.layout is not None or not self.game.settings.no_guess:
            return False
        return isinstance(move, Reveal) and self.snapshot[move.cell] in UNOPENED

    def play(self, move: Move) -> bool:
        """Returns whether the board changed. A paused or finished game takes no move."""
        before = self.snapshot
        allowed = self.game.can_undo if isinstance(move, Undo) else not before.over
        if self.paused or not allowed:
            return False
        now, at_ms = self._clock(), self._now_ms()
        after = self.game.apply(move, at_ms)
        self._log(Event(at_ms, move))
        self.helped |= isinstance(move, Undo)
        if after.over:
            self._banked_ms, self._running_since = at_ms, None
        elif self.game.clock_started and not self.ticking:
            self._running_since = now
        return after.rows is not before.rows

    def note_help(self, note: Note) -> None:
        """Before the first reveal and after the end there is nothing to give away."""
        if self.snapshot.state == "playing":
            self.helped = True
            self.note(note)

    def note(self, *notes: Note) -> None:
        for note in notes:
            self._log(Event(self._now_ms(), note))

    def pause(self) -> None:
        if self.ticking:
            self._banked_ms, self._running_since = self._now_ms(), None
            self._log(Event(self._banked_ms, Note.PAUSE))

    def resume(self) -> None:
        if self.paused:
            self._log(Event(self._banked_ms, Note.RESUME))
            self._running_since = self._clock()

    def _now_ms(self) -> int:
        if self._running_since is None:
            return self._banked_ms
        return self._banked_ms + int(1000 * (self._clock() - self._running_since))

    def _log(self, event: Event) -> None:
        self._events.append(event)
        self.journal.append(event, self.game.layout)
