"""The game being played, and the one that it replaced."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from app.play.new_records import from_settings, practice_on_layout, settings_with_start
from app.play.session import ArrivalClock, Clock, Session
from app.store.config.last_choice import load_choice
from app.store.games.game_files import LoadedGame
from app.store.games.journal import Journal
from app.store.games.saves import Saves
from core.errors import SapperError
from core.game import Game
from core.records.record import HELP_NOTES, Note, Record

if TYPE_CHECKING:
    from app.store.history.history import History
    from core.coach.race.ghost import Ghost

NOTHING_TO_RETRY = "There is nothing to retry yet."


class FetchedGame(NamedTuple):
    """A game of the history, read from the disk and replayed to its last move."""

    game_id: str
    loaded: LoadedGame
    game: Game


PreparedGame = Session | FetchedGame  # a new game or an old one, ready for `make_current`


class GamesInPlay:
    """Holds the current game and the one that it replaced, saves them, and collects any warnings.

    A long game takes seconds to play through. So the screen calls `prepare` or `fetch` on its job thread,
    since they change nothing, and hands the result to `make_current`.
    """

    def __init__(self, folder: Path, clock: Clock | None = None) -> None:
        self.folder = folder
        self.arrival_clock = ArrivalClock()
        self.clock = clock or self.arrival_clock
        self.warnings: list[str] = []
        self.saves = Saves(folder, self.warn)
        self.replaced: Session | None = None
        self._current: Session | None = None
        self._warning_listener: Callable[[str], object] = lambda _: None

    @cached_property
    def history(self) -> "History":
        from app.store.history.history import History  # SQLite would delay the first frame

        return History(self.folder, self.warn)

    @property
    def current(self) -> Session:
        assert self._current is not None, "no game has been begun or resumed"
        return self._current

    @property
    def has_replaced_unfinished_game(self) -> bool:
        """Whether `go_back` would return to a game in progress, and so is worth offering."""
        return self.replaced is not None and self.replaced.in_progress

    def is_saved(self) -> bool:
        """Return whether every move of the current game is on the disk, after one more try to save."""
        return self.current.journal.is_saved()

    def warn(self, message: str) -> None:
        """Record a warning and pass it on, unless it is a repeat. Any thread may call this."""
        if message not in self.warnings:
            self.warnings.append(message)
            self._warning_listener(message)

    def send_warnings_to(self, listener: Callable[[str], object]) -> None:
        """Call `listener` with each warning so far, and with each later one as it comes."""
        self._warning_listener = listener
        for message in self.warnings:
            listener(message)

    def prepare(self, record: Record, game: Game | None = None) -> Session:
        """Return a session for a new game, not yet current. Pass `game` if the record is replayed already."""
        journal = self.saves.begin(record)
        journal.prepare_text()
        return Session(record, journal, self.clock, game)

    def fetch(self, game_id: str, played: tuple[Record, Game] | None = None) -> FetchedGame:
        """Return a game of the history. The game in `played` is reused if its record is still the same."""
        loaded = self.saves.load(game_id)
        if played and played[0] == loaded.record:
            return FetchedGame(game_id, loaded, played[1])
        return FetchedGame(game_id, loaded, loaded.record.play())

    def make_current(self, prepared: PreparedGame) -> Session:
        """Make a new game, or one of the history, the current one, and return its session."""
        if isinstance(prepared, FetchedGame):
            return self._switch_to_fetched(prepared)
        seed = prepared.game.settings.seed
        if self._current and seed is not None and self._current.game.settings.seed == seed:
            self._current.note_help(Note.HINT)  # playing its board again gives its mines away
        self._switch_to(prepared)
        if prepared.touched:
            prepared.note(Note.PAUSE)  # a game that begins with moves is saved at once
        return prepared

    def begin(self, record: Record) -> Session:
        """Make a new game the current one, and return its session."""
        return self.make_current(self.prepare(record))

    def begin_race(self, ghost: "Ghost") -> None:
        """Make a practice game on the ghost's board the current one."""
        from core.coach.race.standing import Race  # imported late, for a quick start

        session = self.begin(practice_on_layout(ghost.settings, ghost.layout))
        session.race = Race(ghost, session.snapshot)

    def retry(self) -> bool:
        """Start the current board, or race, again as practice. Return False if it has no reveal yet."""
        game = self.current.game
        if self.current.race:
            self.begin_race(self.current.race.ghost)
        elif game.snapshot.state == "ready":
            return False
        else:
            settings = settings_with_start(game.settings, game.first_reveal)
            self.begin(practice_on_layout(settings, game.first_layout))
        return True

    def resume(self) -> Session | None:
        """Make the unfinished game the current one and return it, or return None if there is none."""
        found = self.saves.resume()
        if found is None:
            return None
        return self._switch_to(self._session_for_saved(*found))

    def resume_or_deal(self) -> Session:
        """Return the unfinished game, or else a new one like the last chosen, as the current game."""
        return self.resume() or self.begin(from_settings(load_choice(self.folder).settings))

    def reopen(self, game_id: str) -> Session:
        """Make a game of the history the current one, and return its session."""
        return self.make_current(self.fetch(game_id))

    def go_back(self) -> None:
        """Return to the game that was replaced last, and restart its clock."""
        self._switch_to_replaced()
        self.current.resume()

    def count_as_help(self, fetched: FetchedGame) -> None:
        """Mark a game as helped, because the solver was shown it before it was finished."""
        if session := self._current_with_id(fetched.game_id):
            session.note_help(Note.HINT)
            return
        session = self._session_for_fetched(fetched)
        session.note_help(Note.HINT)
        session.journal.close()

    def leave(self) -> None:
        """Pause and save the games, as the program is ending."""
        if self.replaced:
            self.replaced.journal.close()
        if self._current:
            self._current.pause()
            self._current.journal.leave()

    def _switch_to_replaced(self) -> None:
        """Make the replaced game the current one, or raise a `SapperError` if there is none."""
        old = self.replaced
        if old is None:
            raise SapperError("no game has been replaced")
        session = old
        if old.journal.ended:
            as_left = LoadedGame(old.record, old.journal.contents)
            record, old.journal = self.saves.reopen(old.journal.game_id, as_left)
            if record.events != old.record.events:  # another Sapper has gone on with it
                session = self._session_for_saved(record, old.journal)
        self.replaced = None
        self._switch_to(session)

    def _switch_to_fetched(self, fetched: FetchedGame) -> Session:
        """Make a game of the history the current one, reusing its session if that is still up to date."""
        current = self._current_with_id(fetched.game_id)
        if current and current.journal.is_outdated():
            self._current = self._session_for_copy(current, fetched)
        was_replaced = self.replaced and self.replaced.journal.game_id == fetched.game_id
        if was_replaced and not self._current_with_id(fetched.game_id):
            self._switch_to_replaced()
        return self._current_with_id(fetched.game_id) or self._switch_to(self._session_for_fetched(fetched))

    def _session_for_copy(self, outdated: Session, fetched: FetchedGame) -> Session:
        """Return a session for the copy that has taken a game's place on the disk."""
        outdated.journal.close()  # its lock would keep the copy from being opened
        try:
            return self._session_for_fetched(fetched)
        except SapperError:
            outdated.journal = self.saves.begin(outdated.record)  # it stays in play, so it must be saved
            raise

    def _current_with_id(self, game_id: str) -> Session | None:
        """Return the current game if it has this id, or else None."""
        if self._current and self._current.journal.game_id == game_id:
            return self._current
        return None

    def _session_for_fetched(self, fetched: FetchedGame) -> Session:
        """Return a session for a fetched game, which is replayed again only if its file has changed."""
        record, journal = self.saves.reopen(fetched.game_id, fetched.loaded)
        game = fetched.game if record is fetched.loaded.record else None
        return self._session_for_saved(record, journal, game)

    def _session_for_saved(self, record: Record, journal: Journal, game: Game | None = None) -> Session:
        """Return a paused session for a saved game, noting a crash if its clock was left running."""
        session = Session(record, journal, self.clock, game)
        if session.in_progress and _clock_was_running(record):
            session.note(Note.RECOVER, Note.PAUSE)
        return session

    def _switch_to(self, session: Session) -> Session:
        """Make this session the current one and return it, keeping the old one for `go_back`."""
        old = self._current
        self._current = session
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
    """Return whether the record ends without a pause, not counting any help taken after one."""
    actions = (action for _, action in reversed(record.events) if action not in HELP_NOTES)
    return next(actions, Note.PAUSE) is not Note.PAUSE
