"""The figures that stay under the board during play. None of them tells anything of the layout."""

from collections.abc import Callable

from textual.screen import Screen
from textual.timer import Timer

from app.play.session import Session
from app.tui.widgets.panel import Paragraph, labelled
from app.wording.game import running_figures

_REFRESH_SECONDS = 0.25
_ROOM_FOR_ALL = 72


class LiveFigures:
    """The line is renewed by a timer of its own and never by a click, so no click waits for it."""

    def __init__(self, screen: Screen[None], changed: Callable[[], None]) -> None:
        self._screen, self._changed = screen, changed
        self._line: Paragraph = ()
        self._line_is_for: tuple[Session, bool] | None = None
        self._timer: Timer | None = None

    def line(self, session: Session) -> Paragraph:
        """Return the line to show now. While the clock runs, `changed` is called when a newer one is due."""
        brief = self._screen.app.size.width < _ROOM_FOR_ALL
        if self._line_is_for != (session, brief):
            shown = running_figures(session.snapshot.clicks, session.elapsed_ms, session.path, brief=brief)
            self._line, self._line_is_for = labelled(shown), (session, brief)
        if session.ticking and self._timer is None:
            self._timer = self._screen.set_timer(_REFRESH_SECONDS, self._expire)
        return self._line

    def _expire(self) -> None:
        self._timer = self._line_is_for = None
        self._changed()
