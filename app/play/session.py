"""One game being played, with its clock, its pencil marks and its record."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from math import dist
from time import perf_counter
from typing import TYPE_CHECKING

from app.store.games.journal import Journal
from core.dealing.generate import generate
from core.errors import ProgressWatch
from core.formats import sapper_pencil
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import CellMove, FlagAround, Move, Reveal, Undo
from core.records.record import Event, Note, PencilMark, Record, is_help
from core.records.track import MAX_SAMPLES, UNITS, PointerTrack
from core.rules.number_aids import cells_to_flag
from core.rules.ruling import STANDS, Ruling
from core.snapshot import Snapshot
from core.symbols import UNOPENED

if TYPE_CHECKING:
    from core.coach.race.standing import Race

MAYBE_MINE: PencilMark = "m"
MAYBE_SAFE: PencilMark = "s"

Clock = Callable[[], float]  # returns the time in seconds


class ArrivalClock:
    """A clock in seconds that can be frozen at the time when an input arrived.

    A move is then timed by its arrival, so a busy screen costs the player no time. The clock reads
    `perf_counter`, since on Windows `monotonic` ticks only 64 times a second.
    """

    def __init__(self) -> None:
        self._arrived_at: float | None = None

    def __call__(self) -> float:
        return perf_counter() if self._arrived_at is None else self._arrived_at

    @contextmanager
    def frozen_at(self, arrived_at: float) -> Iterator[None]:
        """Make the clock read `arrived_at` until the block ends."""
        self._arrived_at = arrived_at
        try:
            yield
        finally:
            self._arrived_at = None


class PencilMarks:
    """A game's pencil marks: the player's notes on covered cells, which no rule reads.

    A mark stays when its cell is opened or flagged, and is only hidden, so an undo brings it back.
    """

    def __init__(self, marks: Iterable[tuple[Cell, PencilMark]], save: Callable[[str], None]) -> None:
        """Start with these marks. `save` is called with each change, as a line of the record."""
        # Replaced at each change, so that a board can compare.
        self.marks: Mapping[Cell, PencilMark] = dict(marks)
        self._save = save

    def cycle(self, cell: Cell) -> None:
        """Change a cell's mark from none to maybe a mine, to maybe safe, and back to none."""
        self.toggle(cell, MAYBE_SAFE if cell in self.marks else MAYBE_MINE)

    def toggle(self, cell: Cell, mark: PencilMark) -> None:
        """Put this mark on the cell, or erase it if it is there already."""
        marks = dict(self.marks)
        old_mark = marks.pop(cell, None)
        if old_mark != mark:
            marks[cell] = mark
        self.marks = marks
        self._save(sapper_pencil.line(cell, marks.get(cell)))

    def clear(self) -> None:
        if self.marks:
            self.marks = {}
            self._save(sapper_pencil.ERASE_LINE)


class Session:
    """Plays moves on one game, times them, and saves each to the game's journal.

    A session starts paused if its record holds a game under way.
    """

    def __init__(self, record: Record, journal: Journal, clock: Clock, game: Game | None = None) -> None:
        """Go on from the end of `record`. A caller that has replayed it already passes that `game`."""
        self.game: Game = game or record.play()
        self.journal = journal
        self.origin = record.origin
        self.helped = record.helped
        self.pencil = PencilMarks(record.pencil, self._save_pencil)
        self._flags_from_numbers = record.flags_from_numbers
        self.race: Race | None = None  # it is not saved, so a race that is resumed has no ghost
        self._initial_record = record
        self._events = list(record.events)
        self._samples = list(record.track.samples)
        self._saved_samples = len(self._samples)  # the rest go to the journal with the next event
        self.path = record.track.path or 0.0  # how far the pointer has travelled
        self._clock = clock
        self._stopped_at_ms = record.events[-1].at_ms if record.events else 0  # when the clock last stopped
        self._running_since: float | None = None
        # Another program's clock may have run before the first reveal, and the player's does not.
        move_times = (at_ms for at_ms, action in reversed(record.events) if not isinstance(action, Note))
        last_move_ms = next(move_times, 0)
        self._head_start_ms = last_move_ms - self.snapshot.time_ms

    @property
    def snapshot(self) -> Snapshot:
        return self.game.snapshot

    @property
    def record(self) -> Record:
        """The game so far, as it is saved."""
        samples = tuple(self._samples[: self._saved_samples])
        return replace(
            self._initial_record,
            origin=self.origin,
            settings=self.game.settings,
            layout=self.game.first_layout,
            events=tuple(self._events),
            pencil=tuple(sorted(self.pencil.marks.items())),
            track=PointerTrack(samples, self._initial_record.track.cell_size),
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
        """Whether the clock is running."""
        return self._running_since is not None

    @property
    def paused(self) -> bool:
        return self.in_progress and not self.ticking

    @property
    def elapsed_ms(self) -> int:
        """The time that the player's clock shows."""
        if self.snapshot.over:
            return self.snapshot.time_ms
        return self._now_ms() - self._head_start_ms

    def find_layout(self, first: Cell, watch: ProgressWatch | None) -> Layout:
        """Return this game's layout for a first reveal there. This changes nothing, and is thread-safe."""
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
        now = self._clock()
        at_ms = self._now_ms()
        after = self.game.apply(move, at_ms, ruling=ruling)
        if ruling.deal:
            self._append_event(Event(at_ms, ruling.deal))
        self._append_event(Event(at_ms, move))
        if self.race:
            self.race.follow(after)
        if after.over:
            self.journal.note_ending()
            self._stopped_at_ms = at_ms
            self._running_since = None
        elif self.game.clock_started and not self.ticking:
            self._running_since = now
            if self.race and before.state == "ready":
                self._play_ghosts_free_reveals(self.race)
        return after.rows is not before.rows

    @property
    def won_without_help(self) -> bool:
        return self.snapshot.state == "won" and not self.helped

    def why_no_undo(self, *, brief: bool = False) -> str:
        """Return why no move can be taken back, or "" if one can. The screen's wording is `brief`."""
        if self.game.can_undo:
            return ""
        if self.snapshot.state == "won":
            return "You cannot undo a win."
        return "Nothing to undo." if brief else "There is nothing to undo."

    def apply_flag_from_number(self, move: Move) -> Move:
        """Return the move that is meant when the aid is on: one on a number may flag around it.

        The record notes the aid, used or not. Otherwise a game lost before its first flag would count among
        ordinary games, and a win would not.
        """
        if self.paused or self.snapshot.over:
            return move
        if not self._flags_from_numbers:
            self._flags_from_numbers = True
            self.note(Note.NUMBER_FLAGS)
        if isinstance(move, CellMove) and cells_to_flag(self.snapshot, move.cell):
            return FlagAround(move.cell)
        return move

    def track_pointer(self, across: float, down: float) -> None:
        """Record the pointer's place, in cells from the board's top left corner, if the clock is running."""
        size = self._initial_record.track.cell_size
        x = int(across * size)
        y = int(down * size)
        has_moved = not self._samples or self._samples[-1][1:] != (x, y)
        if self.ticking and has_moved and len(self._samples) < MAX_SAMPLES:
            if self._samples:
                self.path += dist(self._samples[-1][1:], (x, y)) * UNITS / size
            self._samples.append((self._now_ms(), x, y))

    @property
    def help_costs_daily_streak(self) -> bool:
        """Whether help now would keep this daily game out of the streak."""
        return self.origin == "daily" and self.snapshot.state == "playing" and not self.helped

    def note_help(self, note: Note) -> None:
        """Record help. Before the first reveal and after the end it gives nothing away, and is free."""
        if self.snapshot.state == "playing":
            self.note(note)

    def note(self, *notes: Note) -> None:
        """Add these notes to the record, at the present time."""
        for note in notes:
            self._append_event(Event(self._now_ms(), note))

    def pause(self) -> None:
        if self.ticking:
            self._stopped_at_ms = self._now_ms()
            self._running_since = None
            self._append_event(Event(self._stopped_at_ms, Note.PAUSE))

    def resume(self) -> None:
        if self.paused:
            self._append_event(Event(self._stopped_at_ms, Note.RESUME))
            self._running_since = self._clock()

    def _play_ghosts_free_reveals(self, race: "Race") -> None:
        """Play the reveals that led the ghost to its first opening, and charge their time."""
        for time_ms, cell in race.ghost.free_reveals:
            race.follow(self.game.apply(Reveal(cell), time_ms, ruling=STANDS))
            self._append_event(Event(time_ms, Reveal(cell)))
            self._stopped_at_ms = time_ms

    def _now_ms(self) -> int:
        """Return the time for a new event, on the record's clock."""
        if self._running_since is None:
            return self._stopped_at_ms
        now_ms = self._stopped_at_ms + int(1000 * (self._clock() - self._running_since))
        # An input may have arrived before the last event was logged, and a record's times never go back.
        if self._samples:
            now_ms = max(now_ms, self._samples[-1][0])
        if self._events:
            now_ms = max(now_ms, self._events[-1].at_ms)
        return now_ms

    def _demote_if_not_first_try(self) -> None:
        """Turn an untouched daily game into practice, if another Sapper has begun that board."""
        if not self._events and self.origin == "daily" and self.journal.demote_if_daily_was_tried():
            self.origin = "practice"

    def _save_pencil(self, line: str) -> None:
        self._demote_if_not_first_try()
        self.journal.append_pencil(line, self.game.first_layout)

    def _append_event(self, event: Event) -> None:
        """Add an event to the record, and save it with the pointer's samples since the last."""
        self._demote_if_not_first_try()
        self._events.append(event)
        self.helped |= is_help(event.action)
        self.journal.append(event, self.game.first_layout, self._samples[self._saved_samples :])
        self._saved_samples = len(self._samples)
