"""Asking before help costs the day's board its place in the streak."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from app.tui.widgets.dialog import Dialog, buttons
from app.wording.game import HELP_FORFEITS_THE_DAY


class DailyHelpDialog(Dialog[bool]):
    HEADING = "Take help?"
    FOOTING = ("y takes it", "n plays on")
    SLIM = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "accept"),
        Binding("n", "cancel"),
        Binding("left,right", "app.focus_next"),
    ]

    def contents(self) -> ComposeResult:
        yield Static(HELP_FORFEITS_THE_DAY, classes="gap")
        yield buttons(cancel="Play on", accept="Take help")

    def action_accept(self) -> None:
        self.answer(True)
