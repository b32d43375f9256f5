"""One game being played: the engine, its clock and its record. The screen and line mode share it."""

from dataclasses import replace
from math import dist
from typing import TYPE_CHECKING

from app.play.clock import Clock
from app.play.pencil import Pencil
from app.store.games.journal import Journal
from core.dealing.generate import generate
from core.errors import ProgressWatch
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import CellMove, FlagAround, Move, Reveal, Undo
from core.records.record import Event, Note, Record, is_help
from core.records.track import MAX_SAMPLES, UNITS, PointerTrack
from core.rules.number_aids import cells_to_flag
from core.rules.ruling import STANDS, Ruling
from core.snapshot import Snapshot
from core.symbols import UNOPENED

if TYPE_CHECKING:
    from core.coach.race.standing import Race


class Session:
    """A session starts paused if its record holds a game under way."""

    def __init__(self, record: Record, journal: Journal, clock: Clock, game: Game | None = None) -> None:
        """`game` is the record played through, for a caller that has done so already."""
        self.game: Game = game or record.play()
        self.journal = journal
        self.origin = record.origin
        self.helped = record.helped
        self.pencil = Pencil(record.pencil, self._save_pencil)
        self._flags_from_numbers = record.flags_from_numbers
        self.race: Race | None = None  # it is not saved, so a race that is resumed has no ghost
        self._first_record = record
        self._events = list(record.events)
        self._samples = list(record.track.samples)
        self._saved_samples = len(self._samples)  # the rest go to the journal with the next event
        self.path = record.track.path or 0.0  # the track's length so far
        self._clock = clock
        self._banked_ms = record.events[-1].at_ms if record.events else 0
        self._running_since: float | None = None
        # Another program's clock may have run before the first reveal, and the player's does not.
        moved_ms = next((at for at, action in reversed(record.events) if not isinstance(action, Note)), 0)
        self._head_start_ms = moved_ms - self.snapshot.time_ms

    @property
    def snapshot(self) -> Snapshot:
        return self.game.snapshot

    @property
    def record(self) -> Record:
        return replace(
            self._first_record,
            origin=self.origin,
            settings=self.game.settings,
            layout=self.game.first_layout,
            events=tuple(self._events),
            pencil=tuple(sorted(self.pencil.marks.items())),
            track=PointerTrack(
                tuple(self._samples[: self._saved_samples]), self._first_record.track.cell_size
            ),
        )

    @property
    def touched(self) -> bool:
        """Whether the player has done anything in this game, so that there is something to lose."""
        return bool(self._events or self.pencil.marks)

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

    def find_layout(self, first: Cell, watch: ProgressWatch | None) -> Layout:
        """Search for this game's layout. It changes nothing, so any thread may call it."""
        return generate(self.game.settings, first, watch=watch)

    def play(self, move: Move, watch: ProgressWatch | None = None, *, ruling: Ruling | None = None) -> bool:
        """Make a move, and return whether the board changed. A paused or finished game takes none.

        The first reveal of a no-guess game waits for a search, which reports its progress to `watch`.
        A caller that cannot wait for fair or strict play to rule gets the `ruling` beforehand.
        """
        before = self.snapshot
        allowed = self.game.can_undo if isinstance(move, Undo) else not before.over
        if self.paused or not allowed:
            return False
        if isinstance(move, Reveal) and self.game.layout is None and before[move.cell] in UNOPENED:
            self.game.place_mines(self.find_layout(move.cell, watch))
        ruling = ruling or self.game.rule_on(move)
        now, at_ms = self._clock(), self._now_ms()
        after = self.game.apply(move, at_ms, ruling=ruling)
        if ruling.deal:
            self._log(Event(at_ms, ruling.deal))
        self._log(Event(at_ms, move))
        if self.race:
            self.race.follow(after)
        if after.over:
            self.journal.note_ending()
            self._banked_ms, self._running_since = at_ms, None
        elif self.game.clock_started and not self.ticking:
            self._running_since = now
            if self.race and before.state == "ready":
                self._follow_the_ghosts_hunt(self.race)
        return after.rows is not before.rows

    def flagging_from_numbers(self, move: Move) -> Move:
        """Return what a move means with that aid on. The record notes the aid, used or not.

        Otherwise a game lost before its first flag would count among ordinary games, and a win would not.
        """
        if self.paused or self.snapshot.over:
            return move
        if not self._flags_from_numbers:
            self._flags_from_numbers = True
            self.note(Note.NUMBER_FLAGS)
        if isinstance(move, CellMove) and cells_to_flag(self.snapshot, move.cell):
            return FlagAround(move.cell)
        return move

    def point(self, across: float, down: float) -> None:
        """The pointer is this many cells from the board's top left corner. It counts while the clock runs."""
        size = self._first_record.track.cell_size
        x, y = int(across * size), int(down * size)
        has_moved = not self._samples or self._samples[-1][1:] != (x, y)
        if self.ticking and has_moved and len(self._samples) < MAX_SAMPLES:
            if self._samples:
                self.path += dist(self._samples[-1][1:], (x, y)) * UNITS / size
            self._samples.append((self._now_ms(), x, y))

    @property
    def help_forfeits_the_day(self) -> bool:
        return self.origin == "daily" and self.snapshot.state == "playing" and not self.helped

    def note_help(self, note: Note) -> None:
        """Record help. Before the first reveal and after the end it gives nothing away, and is free."""
        if self.snapshot.state == "playing":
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

    def _follow_the_ghosts_hunt(self, race: "Race") -> None:
        """The racer gets the ghost's way to its first opening, and is charged the time that it took."""
        for time_ms, cell in race.ghost.free_reveals:
            race.follow(self.game.apply(Reveal(cell), time_ms, ruling=STANDS))
            self._log(Event(time_ms, Reveal(cell)))
            self._banked_ms = time_ms

    def _now_ms(self) -> int:
        if self._running_since is None:
            return self._banked_ms
        now_ms = self._banked_ms + int(1000 * (self._clock() - self._running_since))
        # An input may have arrived before the last event was logged, and a record's times never go back.
        if self._samples:
            now_ms = max(now_ms, self._samples[-1][0])
        return max(now_ms, self._events[-1].at_ms) if self._events else now_ms

    def _give_way_to_earlier_try(self) -> None:
        if not self._events and self.origin == "daily" and self.journal.give_way_to_earlier_try():
            self.origin = "practice"

    def _save_pencil(self, line: str) -> None:
        self._give_way_to_earlier_try()
        self.journal.append_pencil(line, self.game.first_layout)

    def _log(self, event: Event) -> None:
        self._give_way_to_earlier_try()
        self._events.append(event)
        self.helped |= is_help(event.action)
        self.journal.append(event, self.game.first_layout, self._samples[self._saved_samples :])
        self._saved_samples = len(self._samples)
