"""The dialog that saves a position."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Button, Input, Label

from app.store.disk import replace_file
from app.store.sources.names import name_of, naming_errors, plain_path
from app.store.sources.writing import AlreadyExists, writable_path
from app.tui.terminal.dropped_files import dropped_path
from app.tui.widgets.dialog import Dialog, buttons, row
from core.errors import SapperError
from core.formats import mine, text
from core.snapshot import FragmentView, Snapshot


class SaveDialog(Dialog[Path]):
    """It answers with the file that it has written."""

    HEADING = "Save this position"
    FOOTING = ("Enter saves", "Esc cancels")
    DEFAULT_CSS = """
    SaveDialog .note { height: auto; }
    SaveDialog #replace { display: none; }
    SaveDialog.narrow .buttons > Button { margin-left: 1; }
    """

    def __init__(self, seen: Snapshot, name: str) -> None:
        super().__init__()
        self._seen = seen
        self._path = Input(name, compact=True)
        self._message = Label(classes="note wrong", markup=False)

    def contents(self) -> ComposeResult:
        yield row("File", self._path, gap=True)
        yield Label("It is plain text. A name that ends in .mine suits JSMinesweeper.", classes="note gap")
        yield self._message
        yield buttons(save="Save", replace="Replace", cancel="Cancel")

    def on_input_changed(self) -> None:
        self._show_trouble("")

    def on_input_submitted(self) -> None:
        self.action_save()

    def action_save(self) -> None:
        self._save(overwrite=False)

    def action_replace(self) -> None:
        self._save(overwrite=True)

    def _save(self, *, overwrite: bool) -> None:
        name = dropped_path(self._path.value)
        try:
            with naming_errors(name):
                path = plain_path(name)
                if written := self._write(path, overwrite=overwrite):
                    self.answer(written)
                else:
                    taken = f"{name_of(path.name)} exists already. Give another name, or choose Replace."
                    self._show_trouble(taken, can_replace=True)
        except SapperError as error:
            self._show_trouble(f"Cannot save {error}." if name else "Give the file a name.")

    def _write(self, path: Path, *, overwrite: bool) -> Path | None:
        """Return the file, or None if it is there already."""
        is_mine = path.suffix.lower() == ".mine"
        if is_mine and isinstance(self._seen, FragmentView):
            raise SapperError("a .mine file needs a total and four walls")
        content = mine.write(self._seen) if is_mine else text.write_position(self._seen)
        try:
            replace_file(writable_path(path, overwrite=overwrite), content.encode())
        except AlreadyExists:
            return None
        return path.absolute()

    def _show_trouble(self, trouble: str, *, can_replace: bool = False) -> None:
        self._message.update(trouble)
        self.query_one("#replace", Button).display = can_replace
