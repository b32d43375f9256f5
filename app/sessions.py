"""The game being played, and the one that it replaced."""

from collections.abc import Callable
from time import monotonic

from app.session import Clock, Session
from app.store.saves import Journal, Saves
from core.errors import SapperError
from core.record import Note, Record


class Sessions:
    def __init__(self, clock: Clock = monotonic) -> None:
        self.warnings: list[str] = []
        self.on_warning: Callable[[str], object] | None = None
        self.saves = Saves(self.warn)
        self.replaced: Session | None = None
        self._current: Session | None = None
        self._clock = clock

    @property
    def current(self) -> Session:
        assert self._current is not None, "no game has been begun or resumed"
        return self._current

    @property
    def saving(self) -> bool:
        return not self.saves.has_failed

    def warn(self, message: str) -> None:
        """From any thread. Each warning is given once."""
        if message not in self.warnings:
            self.warnings.append(message)
            if self.on_warning:
                self.on_warning(message)

    def begin(self, record: Record) -> Session:
        if (old := self._current) and old.game.settings.seed == record.settings.seed is not None:
            old.note_help(Note.HINT)  # playing its board again gives its mines away
        session = self._switch_to(Session(record, self.saves.begin(record), self._clock))
        if session.touched:
            session.note(Note.PAUSE)  # a game that begins with moves is saved at once
        return session

    def resume(self) -> Session | None:
        """Go on with the unfinished game, if there is one."""
        found = self.saves.resume()
        return self._switch_to(self._recovered(*found)) if found else None

    def reopen(self, game_id: str) -> Session:
        """Go on with a game from the history."""
        if self.replaced and self.replaced.journal.game_id == game_id and not self._playing(game_id):
            self.go_back()
        return self._playing(game_id) or self._switch_to(self._recovered(*self.saves.reopen(game_id)))

    def go_back(self) -> None:
        """To the game just replaced."""
        old = self.replaced
        if old is None:
            raise SapperError("no game has been replaced")
        session = old
        if old.journal.ended:
            record, old.journal = self.saves.reopen(old.journal.game_id)
            if record.events != old.record.events:  # another Sapper has gone on with it
                session = self._recovered(record, old.journal)
        self.replaced = None
        self._switch_to(session)

    def note_peek(self, game_id: str) -> None:
        """The solver was shown an unfinished game from the history, so winning it would prove nothing."""
        if session := self._playing(game_id):
            session.note_help(Note.HINT)
            return
        record, journal = self.saves.reopen(game_id)
        self._recovered(record, journal).note_help(Note.HINT)
        journal.close()

    def leave(self) -> None:
        """The program is ending."""
        if self.replaced:
            self.replaced.journal.close()
        if self._current:
            self._current.pause()
            self._current.journal.leave()

    def _playing(self, game_id: str) -> Session | None:
        return self._current if self._current and self._current.journal.game_id == game_id else None

    def _recovered(self, record: Record, journal: Journal) -> Session:
        session = Session(record, journal, self._clock)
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
        if old and (self.saving or not old.touched):  # otherwise its journal may yet catch up
            old.journal.close()
        return session


def _clock_was_running(record: Record) -> bool:
    timed = (action for _, action in reversed(record.events) if action not in (Note.HINT, Note.ODDS))
    return next(timed, Note.PAUSE) is not Note.PAUSE
