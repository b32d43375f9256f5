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

_ROOM_FOR_THREE_COLUMNS = 76


class FiguresDialog(TextDialog):
    """The figures come from the job thread, and ZiNi last, as it takes seconds on the largest boards."""

    HEADING = "Figures"

    def __init__(self, look: Look, jobs: Jobs, record: Record) -> None:
        super().__init__()
        self._look, self._record, self._counting = look, record, JobSlot(jobs)
        self._card: Scorecard | None = None
        self._zini: Zini | None = None
        self._table = Static("Counting…")

    def compose_contents(self) -> ComposeResult:
        yield self._table
        yield button_row(cancel="Close")

    def on_mount(self) -> None:
        self._counting.start(lambda _: scorecard(self._record), self._take_card)

    def on_unmount(self) -> None:
        self._counting.cancel()

    def on_resize(self) -> None:
        self._show()

    def _take_card(self, card: Scorecard) -> None:
        self._card, layout = card, card.layout
        self._show()

        def count(job: Job) -> Zini:
            return zini_of(layout, job.check) if layout else Zini(0, 0)

        self._counting.start(count, self._take_zini)

    def _take_zini(self, counts: Zini) -> None:
        self._zini = counts
        self._show()

    def _show(self) -> None:
        if self._card:
            groups = explained_figures(self._card, self._zini)
            wide = self.app.size.width >= _ROOM_FOR_THREE_COLUMNS
            self._table.update(self._in_columns(groups) if wide else self._stacked(groups))

    def _in_columns(self, groups: list[list[Figure]]) -> RenderableType:
        look, table = self._look, Table.grid(padding=(0, 2))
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

    def _stacked(self, groups: list[list[Figure]]) -> RenderableType:
        """In a narrow window each meaning goes under its figure."""
        look = self._look
        return Text("\n").join(
            Text.assemble(
                f"{name} ", dialog_text(look, value, "strong"), "\n", dialog_text(look, meaning, "muted")
            )
            for group in groups
            for name, value, meaning in group
        )
