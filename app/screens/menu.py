"""The menu of every command."""

from typing import Any

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette


class Menu(CommandPalette):
    DEFAULT_CSS = """
    Menu > Vertical { margin-top: 1; }
    Menu SearchIcon { display: none; }
    """

    def __init__(self) -> None:
        super().__init__(placeholder="Type to find a command…", id="--command-palette")

    def dismiss(self, result: Any = None) -> AwaitComplete:
        """A second click or Escape may be on its way, and would close the screen below."""
        return super().dismiss(result) if self.app.screen is self else AwaitComplete()
