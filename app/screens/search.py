"""The progress of a long search for a no-guess board."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from app.jobs import Job
from app.screens.dialog import Dialog, buttons
from core.errors import SapperError
from core.generate import generate
from core.grid import Cell
from core.layout import Layout
from core.settings import Settings

_BAR_WIDTH = 30


class SearchDialog(Dialog[None]):
    HEADING = "No-guess board"
    FOOTING = "Esc cancels"
    SLIM = True

    def __init__(self, settings: Settings, first: Cell, found: Callable[[Layout], None]) -> None:
        super().__init__()
        self._settings, self._first, self._found = settings, first, found
        self._job = Job()
        self._bar = Static(" ")

    def contents(self) -> ComposeResult:
        yield Static("Searching for a board that logic can clear…", classes="gap")
        yield self._bar
        yield buttons(cancel="Cancel")

    def on_mount(self) -> None:
        self._job = self.sapper.jobs.start(
            lambda job: generate(self._settings, self._first, watch=job.watch), self._finish, self._fail
        )
        self.set_interval(0.1, self._show_progress)

    def _show_progress(self) -> None:
        done = "█" * round(_BAR_WIDTH * self._job.progress)
        self._bar.update(f"{done:░<{_BAR_WIDTH}} {self._job.progress:.0%}")

    def action_cancel(self) -> None:
        self._job.cancel()
        super().action_cancel()

    def _finish(self, layout: Layout) -> None:
        self.sapper.back_to_the_game()
        self._found(layout)

    def _fail(self, error: SapperError) -> None:
        self.sapper.back_to_the_game().complain(error)
