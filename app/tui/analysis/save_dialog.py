"""The dialog that saves a draft."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Label

from app.store.disk import replace_file
from app.store.sources.names import naming_errors, plain_path
from app.store.sources.writing import AlreadyExists, writable_path
from app.tui.widgets.dialog import labelled_row
from app.tui.widgets.forms import SaveFileDialog
from core.errors import SapperError
from core.formats import mine, text
from core.snapshot import FragmentSnapshot, Snapshot


class SaveDialog(SaveFileDialog):
    """Saves a position as text or as a `.mine` file, and returns its path."""

    HEADING = "Save this position"
    KEY_HINTS = ("Enter saves", "Esc cancels")

    def __init__(self, snapshot: Snapshot, name: str) -> None:
        super().__init__(name)
        self._snapshot = snapshot

    def compose_contents(self) -> ComposeResult:
        yield labelled_row("File", self.name_field, gap=True)
        yield Label("It is plain text. A name that ends in .mine suits JSMinesweeper.", classes="note gap")
        yield from self.compose_footer("Save")

    def write(self, *, overwrite: bool) -> None:
        try:
            with naming_errors(self.typed_name):
                self._write_file(plain_path(self.typed_name), overwrite=overwrite)
        except SapperError as error:
            self.show_error(f"Cannot save {error}.")

    def _write_file(self, path: Path, *, overwrite: bool) -> None:
        is_mine_file = path.suffix.lower() == ".mine"
        if is_mine_file and isinstance(self._snapshot, FragmentSnapshot):
            raise SapperError("a .mine file needs a total and four walls")
        content = mine.write(self._snapshot) if is_mine_file else text.write_position(self._snapshot)
        try:
            replace_file(writable_path(path, overwrite=overwrite), content.encode())
        except AlreadyExists:
            self.offer_to_replace(path)
        else:
            self.close_with(path.absolute())
