"""A text for the player to select and copy by hand."""

import tempfile

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from app.tui.compat.driver import set_mouse_reporting
from app.tui.widgets.dialog import TextDialog

_ADVICE = "Select this with the mouse, and copy it as your terminal does. Esc closes."


class TextToSelect(TextDialog):
    """It has no border or margin, which would be selected too."""

    DEFAULT_CSS = """
    TextToSelect > #sheet { background: $surface; overflow: hidden hidden; }
    TextToSelect #advice { color: $text-muted; margin-bottom: 1; }
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._file_note = ""
        self._advice, self._shown = Static(id="advice", markup=False), Static(markup=False)

    def compose(self) -> ComposeResult:
        self._fill()  # if the first resize did this, Textual could keep the empty widgets' layout
        yield Vertical(self._advice, self._shown, id="sheet")

    def on_mount(self) -> None:
        set_mouse_reporting(self.app, enabled=False)

    def on_unmount(self) -> None:
        set_mouse_reporting(self.app, enabled=True)

    def on_resize(self) -> None:
        self._fill()

    def _fill(self) -> None:
        width, height = self.app.size
        lines = self._text.splitlines()
        pieces = [piece for line in lines for piece in chop_cells(line[: width * height], width) or [""]]
        room = height - len(_ADVICE) // width - 2
        if not self._file_note and (len(pieces) > len(lines) or len(pieces) > room):
            self._file_note = self._write_to_a_file()
        self._advice.update(_ADVICE + self._file_note)
        self._shown.update("\n".join(pieces[:height]))

    def action_scroll(self, lines: int) -> None:
        """What does not fit is in the file, as a selection cannot span two screenfuls."""

    def _write_to_a_file(self) -> str:
        try:
            with tempfile.NamedTemporaryFile(prefix="sapper-", suffix=".txt", delete=False) as file:
                file.write(f"{self._text}\n".encode(errors="replace"))
        except OSError as error:
            return f"\nIt does not fit, and no file could be written for it: {error.strerror}."
        return f"\nIt does not fit, so it is whole in {file.name}"
