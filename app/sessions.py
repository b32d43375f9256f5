"""The game being played, and the one that it replaced."""

from collections.abc import Callable
from time import monotonic

from app.session import Clock, Session
from app.store.saves import Journal, Saves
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
        return not any(warning.startswith("cannot save") for warning in self.warnings)

    def warn(self, message: str) -> None:
        """From any thread. Each warning is given once."""
        if message not in self.warnings:
            self.warnings.append(message)
            if self.on_warning:
                self.on_warning(message)

    def begin(self, record: Record) -> Session:
        return self._switch_to(Session(record, self.saves.begin(record), self._clock))

    def resume(self) -> Session | None:
        """Go on with the unfinished game, if there is one."""
        found = self.saves.resume()
        return self._switch_to(self._recovered(*found)) if found else None

    def reopen(self, game_id: str) -> Session:
        """Go on with a game from the history."""
        session = self._held(game_id)
        if session is None:
            return self._switch_to(self._recovered(*self.saves.reopen(game_id)))
        if session is self.replaced:
            self.go_back()
        return session

    def go_back(self) -> bool:
        if self.replaced is None:
            return False
        session, self.replaced = self.replaced, None
        self._switch_to(session)
        return True

    def note_peek(self, game_id: str) -> None:
        """The solver was shown an unfinished game from the history, so winning it would prove nothing."""
        if session := self._held(game_id):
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

    def _held(self, game_id: str) -> Session | None:
        held = (session for session in (self._current, self.replaced) if session and session.touched)
        return next((session for session in held if session.journal.game_id == game_id), None)

    def _recovered(self, record: Record, journal: Journal) -> Session:
        session = Session(record, journal, self._clock)
        if session.in_progress and _clock_was_running(record):
            session.note_crash()
        return session

    def _switch_to(self, session: Session) -> Session:
        old, self._current = self._current, session
        if old is not None and old.touched:
            old.pause()
            old, self.replaced = self.replaced, old
        # An untouched game is not worth going back to, so a double restart keeps the real one.
        if old is not None:
            old.journal.close()
        return session


def _clock_was_running(record: Record) -> bool:
    timed = (action for _, action in reversed(record.events) if action not in (Note.HINT, Note.ODDS))
    return next(timed, Note.PAUSE) is not Note.PAUSE
