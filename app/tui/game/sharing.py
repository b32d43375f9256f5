"""Copying the current board's command, for a friend."""

from app.jobs import Jobs
from app.play.games_in_play import GamesInPlay
from app.tui.widgets.panel import Panel

_LONGEST_SHOWN = 200


class Sharing:
    """A part of the game screen."""

    def __init__(self, jobs: Jobs, in_play: GamesInPlay, panel: Panel) -> None:
        self._jobs, self._in_play, self._panel = jobs, in_play, panel

    def action_copy(self) -> None:
        from app.play.share import copy_with_desktop_tool, text_to_share

        app, record = self._panel.app, self._in_play.current.record

        def copy(text: str) -> None:
            app.copy_to_clipboard(text)
            if not app.is_headless:
                self._jobs.start(lambda _: copy_with_desktop_tool(text), lambda _: None)
            self._panel.notice(f"Copied: {text if len(text) < _LONGEST_SHOWN else text[:100] + '…'}")

        self._jobs.start(lambda _: text_to_share(record, self._in_play.history), copy)
