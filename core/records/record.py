"""The record of a game: its settings, its layout and its timed events.

Resuming, replays, reviews and statistics are all computed from records.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum
from typing import Literal, NamedTuple

from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import Deal, FlagAround, Move, OpeningsLiftFlags, Undo
from core.records.track import PointerTrack
from core.rules.ruling import STANDS
from core.settings import Settings
from core.snapshot import Snapshot

# Where a board came from. On all but a fresh or a daily one, the player may have known the layout.
Origin = Literal["fresh", "daily", "practice", "imported"]
Result = Literal["won", "lost", "unfinished"]
PencilMark = Literal["m", "s"]  # maybe a mine, or maybe safe

GUESSES_FORGIVEN = "guesses forgiven"  # the mode in which a cell is safe whenever it could be
_LONGEST_MODE = 40


class Note(Enum):
    """An event that is not a move, such as a pause or a hint."""

    PAUSE = "pause"  # the player paused, or left in good order
    RESUME = "resume"
    RECOVER = "recover"  # play went on after a crash, so some time may be missing
    HINT = "hint"  # a hint or the solver's move was shown, or a retry, review or export showed the mines
    ODDS = "odds"  # the probabilities were shown
    NUMBER_FLAGS = "number flags"  # from here on, a click on a number could flag round it


HELP_NOTES = (Note.HINT, Note.ODDS)


class Event(NamedTuple):
    """A move or a note, timed by the game's clock, which is stopped before the start and in pauses."""

    at_ms: int
    action: Move | Note


class Step(NamedTuple):
    """One event of a record, with the snapshots before and after it."""

    event_index: int  # in the record's events
    event: Event
    before: Snapshot
    after: Snapshot

    @property
    def changed_board(self) -> bool:
        """Whether the event changed any cell. A move that changes none reuses the same rows."""
        return self.after.rows is not self.before.rows

    @property
    def is_first_reveal(self) -> bool:
        return self.before.state == "ready" and self.after.state != "ready"


def is_help(action: Move | Note) -> bool:
    """Return whether the action is a hint, the odds or an undo. A game with any of them sets no best."""
    return action in HELP_NOTES or isinstance(action, Undo)


def mode_name(text: str) -> str:
    """Return the name of another program's mode as a record holds it: a few words in lower case.

    >>> mode_name(" Eff  Boards!"), mode_name("???"), mode_name("")
    ('eff boards', 'unknown mode', '')
    """
    words = " ".join(re.findall(r"\w+", text.lower()))[:_LONGEST_MODE].strip()
    return words or ("unknown mode" if text.strip() else "")


@dataclass(frozen=True, kw_only=True)
class Record:
    """Everything that is stored about one game.

    A record has `date`, a moment in UTC, or else `local_date`, which is what the player's clock showed,
    from a file that names no zone. It may have neither. Show and filter by `when`.

    `player` is the name as another program's replay wrote it. Every game that was imported
    has the origin `imported`, and `as_me` if it was imported as the player's own. See `is_own`.

    `track` is where the pointer went, on the same clock as the events.
    It is empty for a game played by keys, and in version 1 of the format.

    `pencil` holds the pencil marks as they stand now. They are in reading order.
    Marks are not events, so nothing counts or replays them.
    """

    settings: Settings
    layout: Layout | None = None  # as it was first dealt; None until the first reveal
    events: tuple[Event, ...] = ()
    track: PointerTrack = field(default=PointerTrack(), repr=False)
    origin: Origin = "practice"
    date: datetime | None = None  # when the game was set up, in UTC
    local_date: datetime | None = None  # it has no zone
    player: str = ""
    program: str = ""
    as_me: bool = False
    known_board: bool = False  # an imported game that was practice where it was played
    had_help: bool = False  # an imported game that had help, at a moment that its file does not give
    mode: str = ""  # another program's mode that Sapper does not play, as `mode_name` spells it
    pencil: tuple[tuple[Cell, PencilMark], ...] = ()

    @property
    def is_own(self) -> bool:
        """Whether the game was played here, or was imported as the player's own."""
        return self.origin != "imported" or self.as_me

    @property
    def is_practice(self) -> bool:
        """Whether the player may have known the layout, so that the game sets no best."""
        return self.origin == "practice" or self.known_board

    @property
    def when(self) -> datetime | None:
        """The day and time to show and to filter by, with no zone.

        A local date is given as it was written, wherever it is read. A moment in UTC is given on the
        reader's clock.
        """
        if self.local_date or self.date is None:
            return self.local_date
        try:
            return self.date.astimezone().replace(tzinfo=None)
        except (OverflowError, OSError, ValueError):  # a year that the system's clock does not reach
            return self.date.replace(tzinfo=None)

    @property
    def helped(self) -> bool:
        """Whether the player had a hint, the odds or an undo."""
        return self.had_help or any(is_help(action) for _, action in self.events)

    @property
    def flags_from_numbers(self) -> bool:
        """Whether the aid that flags round a number was on. Such games are ranked separately."""
        return any(action is Note.NUMBER_FLAGS or isinstance(action, FlagAround) for _, action in self.events)

    @property
    def openings_lift_flags(self) -> bool:
        """Whether an opening removes the flags in it, as it does in some other programs."""
        return any(isinstance(action, OpeningsLiftFlags) for _, action in self.events)

    @property
    def dealt_again(self) -> bool:
        """Whether fair or strict play moved the mines during the game."""
        return any(isinstance(action, Deal) for _, action in self.events)

    @property
    def last_layout(self) -> Layout | None:
        """The layout at the end. It fits all that was shown, so the game's figures are based on it."""
        return self.layout_at(len(self.events))

    def layout_at(self, count: int) -> Layout | None:
        """Return the layout after the first `count` events. Only a new deal makes it differ from `layout`."""
        earlier = replace(self, events=self.events[:count])
        return earlier.play().layout if earlier.dealt_again else self.layout

    def truncated(self, count: int) -> "Record":
        """Return the record cut to its first `count` events.

        A `Deal` belongs to the reveal that follows it, so one that would come last is dropped too.
        """
        events = self.events[:count]
        if events and isinstance(events[-1].action, Deal):
            events = events[:-1]
        end_ms = events[-1].at_ms if events else None
        return replace(self, events=events, track=self.track.until(end_ms))

    def play(self) -> Game:
        """Return the game as it stands after all its events."""
        game = Game(self.settings, self.layout)
        for _ in self.steps(game):
            pass
        return game

    def steps(self, game: Game | None = None) -> Iterator[Step]:
        """Play the events, and yield a step for each. To have the game afterwards, pass in a new one."""
        game = game or Game(self.settings, self.layout)
        for index, event in enumerate(self.events):
            before = game.snapshot
            if not isinstance(event.action, Note):
                game.apply(event.action, event.at_ms, ruling=STANDS)
            yield Step(index, event, before, game.snapshot)

    def changes(self) -> Iterator[Step]:
        """Yield the steps that changed the board."""
        return (step for step in self.steps() if step.changed_board)

    def first_reveal_step(self) -> Step | None:
        """Return the step that opened the first cell, or None if there is none or the start was given."""
        if self.settings.start is not None:
            return None
        return next((step for step in self.steps() if step.is_first_reveal), None)
