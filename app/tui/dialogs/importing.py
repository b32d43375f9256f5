"""The Import dialog: it asks whose games they are, shows the progress, and says what came of it."""

from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button, Label

from app.jobs import Job, Jobs, JobSlot
from app.store.history.history import History
from app.store.imports.importing import Import
from app.store.sources.names import name_of
from app.tui.widgets.dialog import LEFT_RIGHT_FOCUS_BINDINGS, Dialog, button_row, progress_bar
from app.wording import imports as words
from app.wording.game import sentence
from core.errors import Cancelled, SapperError

_QUESTION = (
    "Whose games are they? Yours fill your charts, and a new win is ranked among them. "
    "Others' stand apart, under their players' names."
)
_MOST_NAMED = 100


class ImportDialog(Dialog[None]):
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
        self._data_folder, self._history, self._source = data_folder, history, source
        self._job = JobSlot(jobs)
        self._work: Import | None = None
        self._busy = self._stopping = False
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
        """The first time, a running import is stopped and says how far it came."""
        if self._busy and not self._stopping:
            self._stopping = True
        else:
            super().action_cancel()

    def _start(self, *, as_me: bool) -> None:
        if self._work:  # a second click was already on its way
            return
        work = self._work = Import(self._data_folder, [self._source], as_me=as_me)

        def run(job: Job) -> None:
            def watch() -> None:
                job.check()
                if self._stopping:
                    raise Cancelled

            with suppress(Cancelled):
                work.run(self._history, watch)

        self._busy = True
        self.set_focus(None)  # so that a second Enter does not stop it
        self.query("#mine, #others").set(display=False)
        self._offer("Stop", "Esc stops")
        self._show_progress()
        self.set_interval(0.1, self._show_progress)
        self._job.start(run, self._show_outcome, self._show_outcome)

    def _show_progress(self) -> None:
        if self._busy and (work := self._work):
            self._status.update(f"{words.progress(work)}\n{progress_bar(work.read / max(work.found, 1))}")

    def _show_outcome(self, failure: SapperError | None) -> None:
        work, self._busy = self._work, False
        assert work, "an outcome follows a start"
        lines = words.outcome(work) if work.read or not failure else []
        self._status.update("\n".join([sentence(failure), *lines] if failure else lines))
        named = [words.refusal(refused) for refused in work.refused[:_MOST_NAMED]]
        if len(work.refused) > _MOST_NAMED:
            named.append("sapper import names the rest.")
        refused = self.query_one("#refused", Label)
        refused.update("\n".join(named))
        refused.display = bool(named)
        self._offer("Close", "↑↓ scroll · Esc closes" if named else "Esc closes").focus()

    def _offer(self, label: str, footing: str) -> Button:
        self.query_one(".dialog").border_subtitle = footing
        button = self.query_one("#cancel", Button)
        button.label = label
        return button
