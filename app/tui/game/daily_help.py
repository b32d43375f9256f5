"""Asking before help costs the day's board its place in the streak."""

from app.tui.widgets.dialog import YesOrNoDialog
from app.wording.game import HELP_FORFEITS_THE_DAY


class DailyHelpDialog(YesOrNoDialog):
    """Asks whether to take help on a daily board, and returns True for yes."""

    HEADING = "Use help?"
    KEY_HINTS = ("y uses it", "n plays on")
    YES = "Use help"
    NO = "Play on"

    def __init__(self) -> None:
        super().__init__(HELP_FORFEITS_THE_DAY)
