"""The Export dialog: a format, with what it leaves out, and a file's name."""

from pathlib import Path

from textual.app import ComposeResult
from textual.widgets import Button, Input, Label

from app.jobs import Jobs, Latest
from app.play.export import Export
from app.store.disk import cause
from app.store.sources.names import name_of
from app.store.sources.writing import AlreadyExists
from app.tui.terminal.dropped_files import dropped_path
from app.tui.theme.look import Look
from app.tui.widgets.dialog import Dialog, buttons, row
from app.tui.widgets.picker import Picker
from app.wording.export import FORMATS, what_is_left_out
from app.wording.game import sentence
from core.errors import SapperError
from core.formats.conversion import Converted

_HELP_WARNING = "This game is unfinished, so exporting it counts as help."


class ExportDialog(Dialog[Path]):
    """It answers with the file that it has written."""

    HEADING = "Export this game"
    FOOTING = ("↑↓ field", "←→ format", "Enter exports", "Esc cancels")
    AUTO_FOCUS = "Picker"
    DEFAULT_CSS = """
    ExportDialog .note { height: auto; }
    ExportDialog.wide #about { margin-left: 16; min-height: 2; }
    ExportDialog #warning { color: $warning; }
    ExportDialog #replace { display: none; }
    ExportDialog.narrow .buttons > Button { margin-left: 1; }
    """

    def __init__(self, look: Look, jobs: Jobs, export: Export) -> None:
        super().__init__()
        self._export = export
        self._describing, self._exporting = Latest(jobs), Latest(jobs)
        names = {extension: each.name for extension, each in FORMATS.items()}
        self._format = Picker(look, names, ".sapper", id="format")
        self._path = Input(f"{export.stem}.sapper", id="path", compact=True)
        self._about = Label(id="about", classes="note", markup=False)
        self._message = Label(classes="note wrong", markup=False)

    def contents(self) -> ComposeResult:
        yield row("Format", self._format, gap=True)
        yield self._about
        yield row("File", self._path)
        if self._export.counts_as_help:
            yield Label(_HELP_WARNING, id="warning", classes="note gap")
        yield self._message
        yield buttons(export="Export", replace="Replace", cancel="Cancel")

    def on_mount(self) -> None:
        self._describe_format()

    def on_unmount(self) -> None:
        self._describing.cancel()
        self._exporting.cancel()

    def on_picker_picked(self, event: Picker.Picked) -> None:
        name = self._typed_name
        if old := _extension_of(name):  # a folder or a bare name gets its extension when it is written
            self._path.value = name[: -len(old)] + event.value
        self._describe_format()

    def on_input_changed(self) -> None:
        self._withdraw_question()
        extension = _extension_of(self._typed_name)
        if extension and extension != self._format.value:
            self._format.show(extension)
            self._describe_format()

    def on_input_submitted(self) -> None:
        self.action_export()

    def key_enter(self) -> None:
        if self._format.has_focus:
            self.action_export()

    def action_export(self) -> None:
        self._convert_and_write(overwrite=False)

    def action_replace(self) -> None:
        self._convert_and_write(overwrite=True)

    @property
    def _typed_name(self) -> str:
        return dropped_path(self._path.value)

    def _describe_format(self) -> None:
        extension = self._format.value
        purpose = FORMATS[extension].purpose
        self._withdraw_question()
        self._about.update(purpose)
        self._describing.start(
            lambda _: self._export.converted(extension),
            lambda converted: self._about.update(f"{purpose} {what_is_left_out(converted.left_out)}"),
            lambda error: self._about.update(f"{purpose} {sentence(error)}"),
        )

    def _convert_and_write(self, *, overwrite: bool) -> None:
        name = self._typed_name
        extension = _extension_of(name) or self._format.value
        try:
            path = self._export.path_for(name, extension)
        except SapperError as error:
            self._refuse(error if name else "give the file a name")
            return

        def write(converted: Converted) -> None:
            if self.app.screen is self:
                self._write(path, converted.data, overwrite=overwrite)

        self._exporting.start(lambda _: self._export.converted(extension), write, self._refuse)

    def _write(self, path: Path, data: bytes, *, overwrite: bool) -> None:
        try:
            self._export.write(path, data, overwrite=overwrite)
        except AlreadyExists:
            # Replace does not take the focus, so a second Enter overwrites nothing.
            self._show_trouble(f"{name_of(path.name)} exists already. Give another name, or choose Replace.")
            self.query_one("#replace", Button).display = True
        except (OSError, SapperError) as error:
            self._show_trouble(f"Cannot export to {name_of(path)}: {cause(error)}.")
        except UnicodeEncodeError:
            self._refuse("the system's encoding cannot spell that name")
        else:
            self.answer(path.absolute())

    def _refuse(self, trouble: object) -> None:
        self._show_trouble(sentence(trouble))

    def _show_trouble(self, text: str) -> None:
        self._message.update(text)
        self.call_after_refresh(self.query_one(".buttons").scroll_visible, animate=False)

    def _withdraw_question(self) -> None:
        """The name or the format has changed, so what was asked or refused no longer holds."""
        self._exporting.cancel()
        self._message.update("")
        self.query_one("#replace", Button).display = False


def _extension_of(name: str) -> str:
    return next((extension for extension in FORMATS if name.lower().endswith(extension)), "")
