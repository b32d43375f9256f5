"""The Import dialog."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Label

from app.jobs import Job, Jobs, JobSlot
from app.store.history.history import History
from app.store.imports.importing import ImportRun
from app.store.sources.names import name_of
from app.tui.widgets.dialog import LEFT_RIGHT_FOCUS_BINDINGS, Dialog, button_row, progress_bar
from app.wording import imports as words
from app.wording.game import sentence
from app.wording.time_left import TimeLeft
from core.errors import Cancelled, SapperError

_QUESTION = (
    "Whose games are they? Yours fill your charts, and a new win is ranked among them. "
    "Others' stand apart, under their players' names."
)
_MAX_REFUSALS_SHOWN = 100


class ImportDialog(Dialog[None]):
    """Asks whose games a file or folder holds, imports them with a progress bar, and shows the outcome."""

    HEADING = "Import replays"
    KEY_HINTS = ("Enter chooses", "Esc cancels")
    DEFAULT_CSS = """
    ImportDialog Label { width: 1fr; }
    ImportDialog #refused { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *LEFT_RIGHT_FOCUS_BINDINGS,
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-10)"),
        Binding("pagedown", "scroll(10)"),
    ]

    def __init__(self, jobs: Jobs, data_folder: Path, history: History, source: str) -> None:
        super().__init__()
        self._data_folder = data_folder
        self._history = history
        self._source = source
        self._job = JobSlot(jobs)
        self._importer: ImportRun | None = None
        self._is_importing = False
        self._stop_requested = False
        self._time_left = TimeLeft()
        self._status = Label(_QUESTION, classes="gap", markup=False)

    def compose_contents(self) -> ComposeResult:
        yield Label(f"From {name_of(self._source)}", classes="note gap", markup=False)
        yield self._status
        yield button_row(mine="My own", others="Others'", cancel="Cancel")
        yield Label(id="refused", classes="note gap", markup=False)

    def on_unmount(self) -> None:
        self._job.cancel()

    def action_mine(self) -> None:
        self._start(as_me=True)

    def action_others(self) -> None:
        self._start(as_me=False)

    def action_cancel(self) -> None:
        """Stop a running import, which then says how far it came. Otherwise close the dialog."""
        if self._is_importing and not self._stop_requested:
            self._stop_requested = True
        else:
            super().action_cancel()

    def _start(self, *, as_me: bool) -> None:
        """Run the import on the job thread. `as_me` counts its games as the player's own."""
        if self._importer:  # a second click was already on its way
            return
        importer = ImportRun(self._data_folder, [self._source], as_me=as_me)
        self._importer = importer

        def run(job: Job) -> None:
            def check_cancelled() -> None:
                job.check()
                if self._stop_requested:
                    raise Cancelled

            with suppress(Cancelled):
                importer.run(self._history, check_cancelled)

        self._is_importing = True
        self.set_focus(None)  # so that a second Enter does not stop it
        self.query("#mine, #others").set(display=False)
        self._relabel_cancel_button("Stop", "Esc stops")
        self._show_progress()
        self.set_interval(0.1, self._show_progress)
        self._job.start(run, self._show_outcome, self._show_outcome)

    def _show_progress(self) -> None:
        importer = self._importer
        if importer and self._is_importing:
            bar = progress_bar(importer.read / max(importer.found, 1))
            self._status.update(f"{words.progress(importer, self._time_left)}\n{bar}")

    def _show_outcome(self, failure: SapperError | None) -> None:
        """Show the counts, any failure that ended the import, and the files that were refused."""
        importer = self._importer
        self._is_importing = False
        assert importer, "an outcome follows a start"
        lines = words.outcome(importer) if importer.read or not failure else []
        if failure:
            lines = [sentence(failure), *lines]
        self._status.update("\n".join(lines))
        refusals = [words.refusal(refused) for refused in importer.refused[:_MAX_REFUSALS_SHOWN]]
        if len(importer.refused) > _MAX_REFUSALS_SHOWN:
            refusals.append("sapper import names the rest.")
        refusals_label = self.query_one("#refused", Label)
        refusals_label.update("\n".join(refusals))
        refusals_label.display = bool(refusals)
        key_hints = "↑↓ scroll · Esc closes" if refusals else "Esc closes"
        self._relabel_cancel_button("Close", key_hints).focus()

    def _relabel_cancel_button(self, label: str, key_hints: str) -> Button:
        """Change the one remaining button and the hints in the border, and return that button."""
        self.query_one(".dialog").border_subtitle = key_hints
        button = self.query_one("#cancel", Button)
        button.label = label
        return button
