"""The game being played, and the one that it replaced."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from app.play.clock import ArrivalClock, Clock
from app.play.new_records import dealt
from app.play.session import Session
from app.store.config.last_choice import load_choice
from app.store.games.game_files import Loaded
from app.store.games.journal import Journal
from app.store.games.saves import Saves
from core.errors import SapperError
from core.game import Game
from core.records.record import HELP_NOTES, Note, Record

if TYPE_CHECKING:
    from app.store.history.history import History


class Fetched(NamedTuple):
    """A game of the history, read and played through."""

    game_id: str
    loaded: Loaded
    game: Game


Prepared = Session | Fetched


class GamesInPlay:
    """It saves them in `folder`, and gathers the warnings that come of saving.

    A long game takes seconds to play through. So the screen calls `prepare` or `fetch` on its job thread,
    since they change nothing, and hands the result to `take_up`.
    """

    def __init__(self, folder: Path, clock: Clock | None = None) -> None:
        self.folder, self.arrivals = folder, ArrivalClock()
        self.clock = clock or self.arrivals
        self.warnings: list[str] = []
        self.saves = Saves(folder, self.warn)
        self.replaced: Session | None = None
        self._current: Session | None = None
        self._tell: Callable[[str], object] = lambda _: None

    @cached_property
    def history(self) -> "History":
        from app.store.history.history import History  # SQLite would delay the first frame

        return History(self.folder, self.warn)

    @property
    def current(self) -> Session:
        assert self._current is not None, "no game has been begun or resumed"
        return self._current

    def is_saved(self) -> bool:
        """Say whether every move of the current game is on the disk, after one more try."""
        return self.current.journal.is_saved()

    def warn(self, message: str) -> None:
        """Any thread may call this. A warning is told only once."""
        if message not in self.warnings:
            self.warnings.append(message)
            self._tell(message)

    def tell_warnings_to(self, tell: Callable[[str], object]) -> None:
        """Pass on the warnings so far, and each later one as it comes."""
        self._tell = tell
        for message in self.warnings:
            tell(message)

    def prepare(self, record: Record, game: Game | None = None) -> Session:
        """`game` is the record played through, for a caller that has done so already."""
        journal = self.saves.begin(record)
        journal.spell_out()
        return Session(record, journal, self.clock, game)

    def fetch(self, game_id: str, played: tuple[Record, Game] | None = None) -> Fetched:
        """Read a game of the history. If it is still the record that was `played`, that game is used."""
        loaded = self.saves.load(game_id)
        if played and played[0] == loaded.record:
            return Fetched(game_id, loaded, played[1])
        return Fetched(game_id, loaded, loaded.record.play())

    def take_up(self, prepared: Prepared) -> Session:
        """Make a new game, or one of the history, the current one."""
        if isinstance(prepared, Fetched):
            was_replaced = self.replaced and self.replaced.journal.game_id == prepared.game_id
            if was_replaced and not self._playing(prepared.game_id):
                self.go_back()
            return self._playing(prepared.game_id) or self._switch_to(self._reopened(prepared))
        old, seed = self._current, prepared.game.settings.seed
        if old and seed is not None and old.game.settings.seed == seed:
            old.note_help(Note.HINT)  # playing its board again gives its mines away
        self._switch_to(prepared)
        if prepared.touched:
            prepared.note(Note.PAUSE)  # a game that begins with moves is saved at once
        return prepared

    def begin(self, record: Record) -> Session:
        return self.take_up(self.prepare(record))

    def resume(self) -> Session | None:
        """Go on with the unfinished game, if there is one."""
        found = self.saves.resume()
        return self._switch_to(self._recovered(*found)) if found else None

    def resume_or_deal(self) -> Session:
        """Go on with the unfinished game, or else begin one like the last that was chosen."""
        return self.resume() or self.begin(dealt(load_choice(self.folder).settings))

    def reopen(self, game_id: str) -> Session:
        """Go on with a game from the history."""
        return self.take_up(self.fetch(game_id))

    def go_back(self) -> None:
        """Return to the game that was replaced last."""
        old = self.replaced
        if old is None:
            raise SapperError("no game has been replaced")
        session = old
        if old.journal.ended:
            as_left = Loaded(old.record, old.journal.contents)
            record, old.journal = self.saves.reopen(old.journal.game_id, as_left)
            if record.events != old.record.events:  # another Sapper has gone on with it
                session = self._recovered(record, old.journal)
        self.replaced = None
        self._switch_to(session)

    def count_as_help(self, fetched: Fetched) -> None:
        """Mark a game as helped, because the solver was shown it before it was finished."""
        if session := self._playing(fetched.game_id):
            session.note_help(Note.HINT)
            return
        session = self._reopened(fetched)
        session.note_help(Note.HINT)
        session.journal.close()

    def leave(self) -> None:
        """Save the games, as the program is ending."""
        if self.replaced:
            self.replaced.journal.close()
        if self._current:
            self._current.pause()
            self._current.journal.leave()

    def _playing(self, game_id: str) -> Session | None:
        """Return the current game, if it has this id."""
        return self._current if self._current and self._current.journal.game_id == game_id else None

    def _reopened(self, fetched: Fetched) -> Session:
        record, journal = self.saves.reopen(fetched.game_id, fetched.loaded)
        return self._recovered(record, journal, fetched.game if record is fetched.loaded.record else None)

    def _recovered(self, record: Record, journal: Journal, game: Game | None = None) -> Session:
        session = Session(record, journal, self.clock, game)
        if session.in_progress and _clock_was_running(record):
            session.note(Note.RECOVER, Note.PAUSE)
        return session

    def _switch_to(self, session: Session) -> Session:
        old, self._current = self._current, session
        # An untouched game is not worth going back to, so a double restart keeps the real one.
        if old and old.touched:
            old.pause()
            if self.replaced:
                self.replaced.journal.close()
            self.replaced = old
        if old and old.journal.is_saved():  # otherwise its journal may yet catch up
            old.journal.close()
        return session


def _clock_was_running(record: Record) -> bool:
    timed = (action for _, action in reversed(record.events) if action not in HELP_NOTES)
    return next(timed, Note.PAUSE) is not Note.PAUSE
