"""A question with two answers."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from app.tui.widgets.dialog import SIDEWAYS, Dialog, buttons


class YesOrNoDialog(Dialog[bool]):
    """It answers True for a yes. Enter alone says no, unless the dialog expects a yes."""

    YES: ClassVar[str]
    NO: ClassVar[str]
    EXPECTS_YES = False
    SLIM = True
    BINDINGS: ClassVar[list[BindingType]] = [*SIDEWAYS, Binding("y", "yes"), Binding("n", "cancel")]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def contents(self) -> ComposeResult:
        yield Static(self._text, classes="gap", markup=False)
        if self.EXPECTS_YES:
            yield buttons(yes=self.YES, cancel=self.NO)
        else:
            yield buttons(cancel=self.NO, yes=self.YES)

    def action_yes(self) -> None:
        self.answer(True)
