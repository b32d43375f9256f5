"""The progress of a long search for a board."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.jobs import Jobs, JobSlot
from app.play.session import Session
from app.tui.widgets.dialog import Dialog, button_row, progress_bar
from app.wording.game import wanted_board
from core.errors import SapperError
from core.grid import Cell
from core.layout import Layout


class SearchDialog(Dialog[Layout | SapperError]):
    """Searches for a board, with a progress bar. Returns the layout, or the reason why none was found."""

    HEADING = "New board"
    KEY_HINTS = ("Esc cancels",)
    SLIM = True
    CLOSES_ON_CLICK_OUTSIDE = False

    def __init__(self, jobs: Jobs, session: Session, first: Cell) -> None:
        super().__init__()
        self._session = session
        self._first_reveal = first
        self._search = JobSlot(jobs)
        self._bar = Static(" ")

    def compose_contents(self) -> ComposeResult:
        yield Static(f"Searching for {wanted_board(self._session.game.settings)}", classes="gap")
        yield self._bar
        yield button_row(cancel="Cancel")

    def on_mount(self) -> None:
        self._search.start(
            lambda job: self._session.find_layout(self._first_reveal, job.watch),
            self._on_search_ended,
            self._on_search_ended,
        )
        self.set_interval(0.1, self._show_progress)

    def action_cancel(self) -> None:
        self._search.cancel()
        super().action_cancel()

    def _show_progress(self) -> None:
        self._bar.update(progress_bar(self._search.progress))

    def _on_search_ended(self, found: Layout | SapperError) -> None:
        self.pop_until_active()
        self.call_later(self.close_with, found)
