"""A game as data: its settings, its layout and its timed events.

Resuming, replays, reviews and statistics all grow from this.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import Literal, NamedTuple

from core.game import Game
from core.layout import Layout
from core.moves import Move, Undo
from core.settings import Settings
from core.snapshot import Snapshot

# Where a board came from. On all but a fresh or a daily one, the player may have known the layout.
Origin = Literal["fresh", "daily", "practice", "imported"]
Result = Literal["won", "lost", "unfinished"]


class Note(Enum):
    """Something that happened beside the board."""

    PAUSE = "pause"  # the player paused, or left in good order
    RESUME = "resume"
    RECOVER = "recover"  # play went on after a crash, so some time may be missing
    HINT = "hint"  # a hint was shown, or the solver made a move
    ODDS = "odds"  # the probabilities were shown


class Event(NamedTuple):
    """`at_ms` is the time on the game's clock, which stands still before the start and in pauses."""

    at_ms: int
    action: Move | Note


class Step(NamedTuple):
    event: Event
    before: Snapshot
    after: Snapshot


@dataclass(frozen=True, kw_only=True)
class Record:
    settings: Settings
    layout: Layout | None = None  # None until the first reveal
    events: tuple[Event, ...] = ()
    origin: Origin = "practice"
    date: datetime | None = None  # when the game was set up, in UTC
    player: str = ""  # named by an imported replay
    program: str = ""

    @property
    def helped(self) -> bool:
        """Whether a hint, the probabilities or an undo was used."""
        return any(action in (Note.HINT, Note.ODDS, Undo()) for _, action in self.events)

    def play(self) -> Game:
        """The game after all its events."""
        game = Game(self.settings, self.layout)
        for at_ms, action in self.events:
            if not isinstance(action, Note):
                game.apply(action, at_ms)
        return game

    def steps(self) -> Iterator[Step]:
        """Each event with the snapshots around it."""
        game = Game(self.settings, self.layout)
        for event in self.events:
            before = game.snapshot
            after = before if isinstance(event.action, Note) else game.apply(event.action, event.at_ms)
            yield Step(event, before, after)
