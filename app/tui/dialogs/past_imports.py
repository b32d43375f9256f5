"""The list of imports, from which one can be taken back or another begun."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Label

from app.jobs import Job, Jobs, Latest
from app.store.imports.batches import Batch, Batches
from app.tui.widgets.dialog import Dialog, buttons
from app.tui.widgets.matches import Matches
from app.wording import imports as words
from app.wording.game import sentence
from app.wording.numbers import counted

_SIDEWAYS = [Binding("left", "app.focus_previous"), Binding("right", "app.focus_next")]


class PastImportsDialog(Dialog[bool]):
    """It answers True if the player wants to import more."""

    HEADING = "Imports"
    FOOTING = ("←→ button", "↑↓ choose", "Esc closes")
    DEFAULT_CSS = """
    PastImportsDialog Matches { height: auto; max-height: 8; text-wrap: wrap; text-overflow: fold; }
    PastImportsDialog.narrow Matches { max-height: 5; }
    PastImportsDialog .note { height: auto; }
    PastImportsDialog.narrow .buttons > Button { margin-left: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *_SIDEWAYS,
        Binding("up", "choose(-1)", priority=True),
        Binding("down", "choose(1)", priority=True),
    ]

    def __init__(self, jobs: Jobs, batches: Batches, listed: Sequence[Batch]) -> None:
        super().__init__()
        self._batches, self._listed = batches, listed
        self._taking_back = Latest(jobs)
        self._list = Matches()
        self._message = Label(classes="note gap", markup=False)

    def contents(self) -> ComposeResult:
        yield self._list
        yield self._message
        yield buttons(more="Import…", take_back="Take back", cancel="Close")

    def on_mount(self) -> None:
        self._show(self._listed, "Taking an import back removes its games from the history.")

    def action_choose(self, by: int) -> None:
        self._list.step(by)

    def action_more(self) -> None:
        self.answer(True)

    def action_take_back(self) -> None:
        if self._list.highlighted is not None and self.app.screen is self:
            batch = self._listed[self._list.highlighted]
            self.app.push_screen(TakeBackDialog(batch, lambda: self._take_back(batch)))

    def _take_back(self, batch: Batch) -> None:
        def work(_: Job) -> list[Batch]:
            self._batches.take_back(batch.number)
            return self._batches.listed()

        self._taking_back.start(
            work,
            lambda listed: self._show(listed, words.taken_back(batch)),
            lambda error: self._message.update(sentence(error)),
        )

    def _show(self, listed: Sequence[Batch], message: str) -> None:
        if self.is_attached:
            self._listed = listed
            self._list.refill(Content(words.entry(batch)) for batch in listed)
            self._list.step(-1)
            self._message.update(message)


class TakeBackDialog(Dialog[None]):
    HEADING = "Take this import back?"
    FOOTING = ("y takes it back", "n keeps it")
    SLIM = True
    AUTO_FOCUS = "#cancel"
    DEFAULT_CSS = "TakeBackDialog Label { width: 1fr; height: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [*_SIDEWAYS, Binding("y", "take_back"), Binding("n", "cancel")]

    def __init__(self, batch: Batch, take_back: Callable[[], None]) -> None:
        super().__init__()
        self._batch, self._take_back = batch, take_back

    def contents(self) -> ComposeResult:
        games = counted(self._batch.games, "game")
        question = f"This removes the {games} of import {self._batch.number} from the history."
        yield Label(f"{question} The original files stay as they are.", classes="gap")
        yield buttons(take_back="Take back", cancel="Keep")

    def action_take_back(self) -> None:
        if self.app.screen is self:
            self.answer(None)
            self._take_back()
