"""The Export dialog: a format, with what it leaves out, and a file's name."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.widgets import Label

from app.jobs import Jobs, JobSlot
from app.play.export import GameExport
from app.store.disk import cause
from app.store.sources.names import name_of
from app.store.sources.writing import AlreadyExists
from app.tui.theme.look import Look
from app.tui.widgets.dialog import labelled_row
from app.tui.widgets.forms import Picker, SaveFileDialog
from app.wording.game import sentence
from app.wording.numbers import listed
from core.errors import SapperError
from core.formats.conversion import ConvertedFile

_HELP_WARNING = "This game is unfinished, so exporting it counts as help."


class Format(NamedTuple):
    """An export format's name and purpose, as the player is shown them."""

    name: str
    purpose: str


FORMATS = {
    ".sapper": Format("Sapper", "Sapper's own format."),
    ".rawvf": Format("RAWVF", "A replay that other programs can play."),
    ".txt": Format("Text", "The layout as plain text."),
    ".mbf": Format("MBF", "The layout, for Minesweeper Arbiter."),
    ".mine": Format(".mine", "The last position, for solvers."),
}


def what_is_left_out(left_out: Sequence[str]) -> str:
    """Return a sentence that lists what a format cannot hold.

    >>> what_is_left_out(["the seed", "the date"])
    'It leaves out the seed and the date.'
    """
    return f"It leaves out {listed(left_out, most=len(left_out))}." if left_out else "It keeps everything."


class ExportDialog(SaveFileDialog):
    """Writes a game to a file. The format and the name's extension follow each other."""

    HEADING = "Export this game"
    KEY_HINTS = ("↑↓ field", "←→ format", "Enter exports", "Esc cancels")
    AUTO_FOCUS = "Picker"
    DEFAULT_CSS = "ExportDialog.wide #about { margin-left: 16; min-height: 2; }"

    def __init__(self, look: Look, jobs: Jobs, export: GameExport) -> None:
        super().__init__(f"{export.stem}.sapper")
        self._export = export
        self._describe_job = JobSlot(jobs)
        self._export_job = JobSlot(jobs)
        names = {extension: file_format.name for extension, file_format in FORMATS.items()}
        self._format_picker = Picker(look, names, ".sapper", id="format")
        self._format_note = Label(id="about", classes="note", markup=False)

    def compose_contents(self) -> ComposeResult:
        yield labelled_row("Format", self._format_picker, gap=True)
        yield self._format_note
        yield labelled_row("File", self.name_field)
        if self._export.counts_as_help:
            yield Label(_HELP_WARNING, classes="note caution gap")
        yield from self.compose_footer("Export")

    def on_mount(self) -> None:
        self._describe_format()

    def on_unmount(self) -> None:
        self._describe_job.cancel()
        self._export_job.cancel()

    def on_picker_picked(self, event: Picker.Picked) -> None:
        name = self.typed_name
        old_extension = _extension_of(name)
        if old_extension:  # a folder or a bare name gets its extension when it is written
            self.name_field.value = name[: -len(old_extension)] + event.value
        self._describe_format()

    def on_input_changed(self) -> None:
        extension = _extension_of(self.typed_name)
        if extension and extension != self._format_picker.value:
            self._format_picker.show(extension)
            self._describe_format()

    def key_enter(self) -> None:
        if self._format_picker.has_focus:
            self.action_write()

    def write(self, *, overwrite: bool) -> None:
        """Convert the game on the job thread, and then write it if the dialog is still open."""
        name = self.typed_name
        extension = _extension_of(name) or self._format_picker.value
        try:
            path = self._export.path_for(name, extension)
        except SapperError as error:
            self._show_as_sentence(error)
            return

        def write_converted(converted: ConvertedFile) -> None:
            if self.app.screen is self:
                self._write_file(path, converted.data, overwrite=overwrite)

        self._export_job.start(
            lambda _: self._export.convert(extension), write_converted, self._show_as_sentence
        )

    def clear_error(self) -> None:
        self._export_job.cancel()
        super().clear_error()

    def _describe_format(self) -> None:
        """Say what the selected format is for and, once the game is converted, what it leaves out."""
        extension = self._format_picker.value
        purpose = FORMATS[extension].purpose
        self.clear_error()
        self._format_note.update(purpose)
        self._describe_job.start(
            lambda _: self._export.convert(extension),
            lambda converted: self._format_note.update(f"{purpose} {what_is_left_out(converted.left_out)}"),
            lambda error: self._format_note.update(f"{purpose} {sentence(error)}"),
        )

    def _write_file(self, path: Path, data: bytes, *, overwrite: bool) -> None:
        """Write the file and close the dialog, or else say why not."""
        try:
            self._export.write(path, data, overwrite=overwrite)
        except AlreadyExists:
            self.offer_to_replace(path)
        except (OSError, SapperError) as error:
            self.show_error(f"Cannot export to {name_of(path)}: {cause(error)}.")
        except UnicodeEncodeError:
            self._show_as_sentence("the system's encoding cannot spell that name")
        else:
            self.close_with(path.absolute())

    def _show_as_sentence(self, error: object) -> None:
        self.show_error(sentence(error))


def _extension_of(name: str) -> str:
    """Return the extension of the export format that a name ends in, or an empty string."""
    return next((extension for extension in FORMATS if name.lower().endswith(extension)), "")
