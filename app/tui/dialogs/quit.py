"""Asking before a game in progress is left."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from app.tui.widgets.dialog import Dialog, buttons


class QuitDialog(Dialog[None]):
    HEADING = "Quit?"
    FOOTING = ("y quits", "n stays")
    SLIM = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,q", "quit"),
        Binding("n", "cancel"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, *, saving: bool) -> None:
        super().__init__()
        self._saving = saving

    def contents(self) -> ComposeResult:
        saved = "It will be here when you come back." if self._saving else "It cannot be saved."
        yield Static(f"A game is in progress.\n{saved}", classes="gap")
        yield buttons(quit="Quit", cancel="Keep playing")

    def action_quit(self) -> None:
        self.app.exit()
