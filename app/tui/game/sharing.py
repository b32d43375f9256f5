"""Copying the current board's command and the result, for a friend."""

from app.jobs import Jobs
from app.play.games_in_play import GamesInPlay
from app.tui.widgets.panel import Panel
from core.records.record import Record


class ShareActions:
    """Copies a game's command, or its result, to the clipboard. The replay screen uses it too."""

    def __init__(self, jobs: Jobs, in_play: GamesInPlay, panel: Panel) -> None:
        self._jobs = jobs
        self._in_play = in_play
        self._panel = panel

    def action_copy(self) -> None:
        session = self._in_play.current
        self.copy(session.record, with_result=session.snapshot.over)

    def action_copy_command(self) -> None:
        """A click on the seed copies the command alone, even when there is a result."""
        self.copy(self._in_play.current.record, with_result=False)

    def copy(self, record: Record, *, with_result: bool) -> None:
        """Copy the command for a game's board, and with `with_result` how the game went."""
        from app.play.share import text_to_share
        from app.tui.widgets.copying import copy_text

        called = "result and board" if with_result and record.origin != "daily" else ""
        self._jobs.start(
            lambda _: text_to_share(
                record, self._in_play.history, self._in_play.folder, with_result=with_result
            ),
            lambda text: copy_text(text, self._panel, self._jobs, called=called),
        )
