"""The dialog that saves a position."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Label

from app.store.disk import replace_file
from app.store.sources.names import naming_errors, plain_path
from app.store.sources.writing import AlreadyExists, writable_path
from app.tui.widgets.dialog import row
from app.tui.widgets.file_dialog import FileDialog
from core.errors import SapperError
from core.formats import mine, text
from core.snapshot import FragmentSnapshot, Snapshot


class SaveDialog(FileDialog):
    HEADING = "Save this position"
    FOOTING = ("Enter saves", "Esc cancels")

    def __init__(self, seen: Snapshot, name: str) -> None:
        super().__init__(name)
        self._seen = seen

    def contents(self) -> ComposeResult:
        yield row("File", self.name_field, gap=True)
        yield Label("It is plain text. A name that ends in .mine suits JSMinesweeper.", classes="note gap")
        yield from self.last_rows("Save")

    def write(self, *, overwrite: bool) -> None:
        try:
            with naming_errors(self.typed_name):
                self._write_file(plain_path(self.typed_name), overwrite=overwrite)
        except SapperError as error:
            self.show_trouble(f"Cannot save {error}.")

    def _write_file(self, path: Path, *, overwrite: bool) -> None:
        is_mine_file = path.suffix.lower() == ".mine"
        if is_mine_file and isinstance(self._seen, FragmentSnapshot):
            raise SapperError("a .mine file needs a total and four walls")
        content = mine.write(self._seen) if is_mine_file else text.write_position(self._seen)
        try:
            replace_file(writable_path(path, overwrite=overwrite), content.encode())
        except AlreadyExists:
            self.offer_to_replace(path)
        else:
            self.answer(path.absolute())
