"""The Import dialog."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Button, Label

from app.jobs import Job, JobSlot
from app.store.config.arbiter import ArbiterSetup
from app.store.config.last_choice import load_choice
from app.store.history.history import History
from app.store.imports.importing import ImportRun, NoEarlierImport
from app.store.sources.names import name_of
from app.tui.compat.input_order import deliver_now
from app.tui.widgets.dialog import LEFT_RIGHT_FOCUS_BINDINGS, Dialog, button_row, progress_bar
from app.tui.widgets.page import Context
from app.wording import arbiter
from app.wording import imports as words
from app.wording.game import sentence
from app.wording.time_left import TimeLeft
from core.errors import Cancelled, SapperError

_QUESTION = (
    "Whose games are these? Your own count in your charts and bests. Other people's are kept "
    "apart, under their names."
)
_MAX_REFUSALS_SHOWN = 100


class ImportDialog(Dialog[None]):
    """Asks whose games a file or folder holds, imports them with a progress bar, and shows the outcome.

    With no `source`, it adds what is new in the folders of earlier imports, and asks nothing.
    """

    HEADING = "Import replays"
    KEY_HINTS = ("Enter chooses", "Esc cancels")
    CLOSES_ON_CLICK_OUTSIDE = False
    DEFAULT_CSS = """
    ImportDialog Label { width: 1fr; }
    ImportDialog #refused, ImportDialog #like_arbiter { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *LEFT_RIGHT_FOCUS_BINDINGS,
        Binding("a", "like_arbiter"),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-10)"),
        Binding("pagedown", "scroll(10)"),
    ]

    @dataclass
    class ArbiterSetupChosen(Message):
        """The player wants play to be as in Arbiter."""

        dialog: "ImportDialog"
        setup: ArbiterSetup

    def __init__(self, context: Context, data_folder: Path, history: History, source: str | None) -> None:
        super().__init__()
        self._page_context = context
        self._offered_setup: ArbiterSetup | None = None
        self._data_folder = data_folder
        self._history = history
        self._source = source
        self._job = JobSlot(context.jobs)
        self._importer: ImportRun | None = None
        self._is_importing = False
        self._stop_requested = False
        self._time_left = TimeLeft()
        self._status = Label(_QUESTION, classes="gap", markup=False)

    def compose_contents(self) -> ComposeResult:
        source = "the folders that you imported before" if self._source is None else name_of(self._source)
        yield Label(f"From {source}", classes="note gap", markup=False)
        yield self._status
        yield button_row(
            mine="My own", others="Someone else's", like_arbiter="Play as in Arbiter", cancel="Cancel"
        )
        yield Label(id="refused", classes="note gap", markup=False)

    def on_mount(self) -> None:
        if self._source is None:
            self._start(as_me=False)

    def on_unmount(self) -> None:
        self._job.cancel()

    def action_mine(self) -> None:
        self._start(as_me=True)

    def action_others(self) -> None:
        self._start(as_me=False)

    async def action_like_arbiter(self) -> None:
        if setup := self._offered_setup:
            self._offered_setup = None
            await deliver_now(self.app, self.ArbiterSetupChosen(self, setup))

    def show_setup(self, setup: ArbiterSetup, *, is_dealt: bool) -> None:
        """Say what has been changed. Without `is_dealt`, a game under way still has the old rules."""
        keymap = self._page_context.preferences.keymap
        lines = arbiter.changes(setup, keymap)
        if not is_dealt:
            lines.append(
                f"The game under way keeps its rules. Start the next with {keymap.key_label('new_game')}."
            )
        self._status.update("\n".join(lines))
        self.query_one("#like_arbiter").display = False
        self._relabel_cancel_button("Close", "Esc closes").focus()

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
        sources = [] if self._source is None else [self._source]
        importer = ImportRun(self._data_folder, sources, as_me=as_me)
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
            bar = progress_bar(importer.read / max(importer.to_read, 1))
            self._status.update(f"{words.progress(importer, self._time_left)}\n{bar}")

    def _show_outcome(self, failure: SapperError | None) -> None:
        """Show the counts, any failure that ended the import, and the files that were refused."""
        importer = self._importer
        self._is_importing = False
        assert importer, "an outcome follows a start"
        lines = words.outcome(importer) if importer.read or not failure else []
        if isinstance(failure, NoEarlierImport):
            key = self._page_context.preferences.keymap.key_label("imports")
            lines = [f"You have not imported a folder yet. Close this, and press {key} to choose one."]
        elif failure:
            lines = [sentence(failure), *lines]
        setup = ArbiterSetup.of(self._page_context.preferences, load_choice(self._data_folder))
        if importer.offers_arbiter_setup and setup.is_needed:
            self._offered_setup = setup
            self.query_one("#like_arbiter").display = True
            lines += ["", f"Press a to play as in Arbiter: {arbiter.DIFFERENCES}."]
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
