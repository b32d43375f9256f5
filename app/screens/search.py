"""The progress of a long search for a no-guess board."""

from collections.abc import Callable
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.widgets import Static

from app.jobs import Job
from app.new_records import Watch
from app.screens.dialog import Dialog, buttons
from core.errors import SapperError

Found = TypeVar("Found")

_BAR_WIDTH = 30


class SearchDialog(Dialog[None], Generic[Found]):
    HEADING = "No-guess board"
    FOOTING = "Esc cancels"
    SLIM = True

    def __init__(
        self,
        work: Callable[[Watch], Found],
        found: Callable[[Found], None],
        failed: Callable[[SapperError], None],
    ) -> None:
        super().__init__()
        self._work, self._found, self._failed = work, found, failed
        self._job = Job()
        self._bar = Static(" ")

    def contents(self) -> ComposeResult:
        yield Static("Searching for a board that logic can clear…", classes="gap")
        yield self._bar
        yield buttons(cancel="Cancel")

    def on_mount(self) -> None:
        self._job = self.sapper.jobs.start(
            lambda job: self._work(job.watch),
            lambda board: self._close_and(self._found, board),
            lambda error: self._close_and(self._failed, error),
        )
        self.set_interval(0.1, self._show_progress)

    def _show_progress(self) -> None:
        done = "█" * round(_BAR_WIDTH * self._job.progress)
        self._bar.update(f"{done:░<{_BAR_WIDTH}} {self._job.progress:.0%}")

    def action_cancel(self) -> None:
        self._job.cancel()
        super().action_cancel()

    def _close_and(self, then: Callable[..., None], value: object) -> None:
        self.sapper.back_to_the_game()
        then(value)
