"""A dialog that writes a file of the player's naming, and overwrites none unasked."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Input, Label

from app.store.sources.names import name_of
from app.tui.terminal.dropped_files import dropped_path
from app.tui.widgets.dialog import Dialog, buttons


class FileDialog(Dialog[Path]):
    """It answers with the file that it has written."""

    DEFAULT_CSS = "FileDialog #replace { display: none; }"

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name_field = Input(name, id="path", compact=True)
        self._trouble = Label(classes="note wrong", markup=False)

    @property
    def typed_name(self) -> str:
        return dropped_path(self.name_field.value)

    def write(self, *, overwrite: bool) -> None:
        """Write the file that is named and answer with it, or show the trouble."""
        raise NotImplementedError

    def last_rows(self, verb: str) -> ComposeResult:
        yield self._trouble
        yield buttons(write=verb, replace="Replace", cancel="Cancel")

    def on_input_changed(self) -> None:
        self.withdraw_trouble()

    def on_input_submitted(self) -> None:
        self.action_write()

    def action_write(self) -> None:
        if self.typed_name:
            self.write(overwrite=False)
        else:
            self.show_trouble("Give the file a name.")

    def action_replace(self) -> None:
        self.write(overwrite=True)

    def offer_to_replace(self, path: Path) -> None:
        """Replace does not take the focus, so a second Enter overwrites nothing."""
        self.show_trouble(f"{name_of(path.name)} exists already. Give another name, or choose Replace.")
        self.query_one("#replace").display = True

    def show_trouble(self, text: str) -> None:
        self._trouble.update(text)
        self.call_after_refresh(self.query_one(".buttons").scroll_visible, animate=False)

    def withdraw_trouble(self) -> None:
        """The player has changed something, so what was asked or refused no longer holds."""
        self._trouble.update("")
        self.query_one("#replace").display = False
