"""The Quit dialog."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from app.tui.widgets.dialog import YesOrNoDialog


class QuitDialog(YesOrNoDialog):
    """Asks before quitting in the middle of a game. `saving` is whether that game can be resumed."""

    HEADING = "Quit?"
    KEY_HINTS = ("y quits", "n stays")
    YES = "Quit"
    NO = "Keep playing"
    DEFAULTS_TO_YES = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "yes")]

    def __init__(self, *, saving: bool) -> None:
        saved = "It will be here when you come back." if saving else "It cannot be saved."
        super().__init__(f"A game is under way.\n{saved}")

    def action_yes(self) -> None:
        self.app.exit()
