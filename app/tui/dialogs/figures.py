"""The Figures dialog: the community's figures for one game, each with a line on what it means."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from app.jobs import Job, Jobs, JobSlot
from app.tui.theme.look import Look
from app.tui.widgets.dialog import TextDialog, button_row, dialog_text
from app.wording.figures import Figure, Zini, explained_figures, zini_of
from core.records.record import Record
from core.records.scorecard import Scorecard, scorecard

_MIN_WIDTH_FOR_TABLE = 76


class FiguresDialog(TextDialog):
    """Shows one game's figures. ZiNi is filled in last, as it takes seconds on the largest boards."""

    HEADING = "Figures"

    def __init__(self, look: Look, jobs: Jobs, record: Record) -> None:
        super().__init__()
        self._look = look
        self._record = record
        self._job = JobSlot(jobs)
        self._scorecard: Scorecard | None = None
        self._zini: Zini | None = None
        self._table = Static("Counting…")

    def compose_contents(self) -> ComposeResult:
        yield self._table
        yield button_row(cancel="Close")

    def on_mount(self) -> None:
        self._job.start(lambda _: scorecard(self._record), self._show_scorecard)

    def on_unmount(self) -> None:
        self._job.cancel()

    def on_resize(self) -> None:
        self._update_table()

    def _show_scorecard(self, card: Scorecard) -> None:
        """Show the figures that are ready, and start counting ZiNi."""
        self._scorecard = card
        layout = card.layout
        self._update_table()

        def count_zini(job: Job) -> Zini:
            return zini_of(layout, job.check) if layout else Zini(0, 0)

        self._job.start(count_zini, self._show_zini)

    def _show_zini(self, counts: Zini) -> None:
        self._zini = counts
        self._update_table()

    def _update_table(self) -> None:
        if self._scorecard:
            groups = explained_figures(self._scorecard, self._zini)
            is_wide = self.app.size.width >= _MIN_WIDTH_FOR_TABLE
            self._table.update(self._as_table(groups) if is_wide else self._as_list(groups))

    def _as_table(self, groups: list[list[Figure]]) -> RenderableType:
        """Return three columns, of names, values and meanings, with a blank row between the groups."""
        look = self._look
        table = Table.grid(padding=(0, 2))
        table.add_column(no_wrap=True)
        table.add_column(no_wrap=True, justify="right")
        for group in groups:
            if table.row_count:
                table.add_row()
            for name, value, meaning in group:
                table.add_row(
                    Text(name), dialog_text(look, value, "strong"), dialog_text(look, meaning, "muted")
                )
        return table

    def _as_list(self, groups: list[list[Figure]]) -> RenderableType:
        """Return each figure with its meaning on the line below, for a narrow window."""
        look = self._look
        return Text("\n").join(
            Text.assemble(
                f"{name} ", dialog_text(look, value, "strong"), "\n", dialog_text(look, meaning, "muted")
            )
            for group in groups
            for name, value, meaning in group
        )
