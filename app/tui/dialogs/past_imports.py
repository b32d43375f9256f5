"""The list of imports, from which one can be taken back or another begun."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Label

from app.jobs import Job, Jobs, JobSlot
from app.store.imports.batches import Batch, Batches
from app.tui.widgets.dialog import LEFT_RIGHT_FOCUS_BINDINGS, Dialog, YesOrNoDialog, button_row
from app.tui.widgets.option_lists import MATCH_LIST_BINDINGS, MatchList
from app.wording import imports as words
from app.wording.game import sentence
from app.wording.numbers import counted


class PastImportsDialog(Dialog[bool]):
    """Lists the earlier imports. Its result is True if the player wants to import more."""

    HEADING = "Imports"
    KEY_HINTS = ("←→ button", "↑↓ choose", "Esc closes")
    DEFAULT_CSS = """
    PastImportsDialog MatchList { height: auto; max-height: 8; text-wrap: wrap; text-overflow: fold; }
    PastImportsDialog Label { width: 1fr; }
    PastImportsDialog.narrow MatchList { max-height: 5; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*LEFT_RIGHT_FOCUS_BINDINGS, *MATCH_LIST_BINDINGS]

    def __init__(self, jobs: Jobs, batches: Batches, listed: Sequence[Batch]) -> None:
        super().__init__()
        self._batches = batches
        self._listed_batches = listed
        self._take_back_job = JobSlot(jobs)
        self._list = MatchList()
        self._message = Label(classes="note gap", markup=False)

    def compose_contents(self) -> ComposeResult:
        yield self._list
        yield self._message
        yield button_row(more="Import…", take_back="Take back", cancel="Close")

    def on_mount(self) -> None:
        self._show_batches(self._listed_batches, "Taking an import back removes its games from the history.")

    def action_move_highlight(self, step: int, by_page: bool = False) -> None:
        self._list.move_highlight(step, by_page)

    def action_more(self) -> None:
        self.close_with(True)

    def action_take_back(self) -> None:
        """Ask whether to take the highlighted import back."""
        if self._list.highlighted is not None and self.app.screen is self:
            batch = self._listed_batches[self._list.highlighted]
            self.app.push_screen(TakeBackDialog(batch), partial(self._take_back, batch))

    def _take_back(self, batch: Batch, agreed: bool | None) -> None:
        """If the player agreed, remove an import's games on the job thread and update the list."""
        if not agreed:
            return

        def take_back(_: Job) -> tuple[list[Batch], str]:
            result = self._batches.take_back(batch.number)
            return self._batches.listed(), words.taken_back(result)

        self._take_back_job.start(
            take_back,
            lambda outcome: self._show_batches(*outcome),
            lambda error: self._message.update(sentence(error)),
        )

    def _show_batches(self, listed: Sequence[Batch], message: str) -> None:
        """Refill the list and highlight its last entry, unless the dialog has closed meanwhile."""
        if self.is_attached:
            self._listed_batches = listed
            self._list.refill(Content(words.entry(batch)) for batch in listed)
            self._list.move_highlight(-1)
            self._message.update(message)
            if not listed:
                self.query_one("#cancel").focus()
                self.query_one("#take_back").disabled = True


class TakeBackDialog(YesOrNoDialog):
    """Asks before an import's games are removed from the history."""

    HEADING = "Take this import back?"
    KEY_HINTS = ("y takes it back", "n keeps it")
    YES = "Take back"
    NO = "Keep"

    def __init__(self, batch: Batch) -> None:
        games = counted(batch.games, "game")
        removal = f"This removes the {games} of import {batch.number} from the history."
        super().__init__(f"{removal} The original files stay as they are.")
