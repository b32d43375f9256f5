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
    """It answers True if the player wants to import more."""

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
        self._batches, self._listed = batches, listed
        self._taking_back = JobSlot(jobs)
        self._list = MatchList()
        self._message = Label(classes="note gap", markup=False)

    def compose_contents(self) -> ComposeResult:
        yield self._list
        yield self._message
        yield button_row(more="Import…", take_back="Take back", cancel="Close")

    def on_mount(self) -> None:
        self._show(self._listed, "Taking an import back removes its games from the history.")

    def action_move_highlight(self, step: int, by_page: bool = False) -> None:
        self._list.move_highlight(step, by_page)

    def action_more(self) -> None:
        self.close_with(True)

    def action_take_back(self) -> None:
        if self._list.highlighted is not None and self.app.screen is self:
            batch = self._listed[self._list.highlighted]
            self.app.push_screen(TakeBackDialog(batch), partial(self._take_back, batch))

    def _take_back(self, batch: Batch, agreed: bool | None) -> None:
        if not agreed:
            return

        def work(_: Job) -> tuple[list[Batch], str]:
            result = self._batches.take_back(batch.number)
            return self._batches.listed(), words.taken_back(result)

        self._taking_back.start(
            work,
            lambda outcome: self._show(*outcome),
            lambda error: self._message.update(sentence(error)),
        )

    def _show(self, listed: Sequence[Batch], message: str) -> None:
        if self.is_attached:
            self._listed = listed
            self._list.refill(Content(words.entry(batch)) for batch in listed)
            self._list.move_highlight(-1)
            self._message.update(message)
            if not listed:
                self.query_one("#cancel").focus()
                self.query_one("#take_back").disabled = True


class TakeBackDialog(YesOrNoDialog):
    HEADING = "Take this import back?"
    KEY_HINTS = ("y takes it back", "n keeps it")
    YES, NO = "Take back", "Keep"

    def __init__(self, batch: Batch) -> None:
        games = counted(batch.games, "game")
        removal = f"This removes the {games} of import {batch.number} from the history."
        super().__init__(f"{removal} The original files stay as they are.")
