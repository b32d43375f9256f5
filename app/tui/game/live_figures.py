"""The figures that stay under the board during play. None of them tells anything of the layout."""

from collections.abc import Callable

from app.play.session import Session
from app.tui.widgets.panel import Panel, Paragraph, labelled_figures
from app.tui.widgets.timer import OneShotTimer
from app.wording.game import running_figures

_REFRESH_SECONDS = 0.25
_MIN_WIDTH_FOR_ALL = 72


class LiveFigures:
    """Caches the line of figures. A timer renews it and a click never does, so no click waits for it."""

    def __init__(self, panel: Panel, changed: Callable[[], None]) -> None:
        self._panel = panel
        self._changed = changed
        self._line: Paragraph = ()
        self._cache_key: tuple[Session, bool] | None = None
        self._timer = OneShotTimer(panel)

    def line(self, session: Session) -> Paragraph:
        """Return the line to show now. While the clock runs, `changed` is called when a newer one is due."""
        brief = self._panel.app.size.width < _MIN_WIDTH_FOR_ALL
        if self._cache_key != (session, brief):
            shown = running_figures(session.snapshot.clicks, session.elapsed_ms, session.path, brief=brief)
            self._line = labelled_figures(shown)
            self._cache_key = (session, brief)
        if session.ticking:
            self._timer.start(_REFRESH_SECONDS, self._expire)
        return self._line

    def _expire(self) -> None:
        self._cache_key = None
        self._changed()
