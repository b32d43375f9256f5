"""Copying the current board's command, for a friend."""

from app.jobs import Jobs
from app.play.games_in_play import GamesInPlay
from app.tui.widgets.panel import Panel


class Sharing:
    """A part of the game screen."""

    def __init__(self, jobs: Jobs, in_play: GamesInPlay, panel: Panel) -> None:
        self._jobs, self._in_play, self._panel = jobs, in_play, panel

    def action_copy(self) -> None:
        from app.play.share import text_to_share
        from app.tui.widgets.copying import copy_text

        record = self._in_play.current.record
        self._jobs.start(
            lambda _: text_to_share(record, self._in_play.history),
            lambda text: copy_text(text, self._panel, self._jobs),
        )
