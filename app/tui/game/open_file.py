"""The Open dialog: a path or a game ID, with the folder's files to pick from."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Label

from app.jobs import Jobs, JobSlot
from app.store.disk import cause
from app.store.sources.loading import is_board, load, load_pasted
from app.store.sources.names import SourceError, name_of
from app.store.sources.screenshots import BoardNotFound
from app.tui.terminal.dropped_files import dropped_path
from app.tui.widgets.dialog import Dialog, button_row, labelled_row
from app.tui.widgets.forms import Stepper, step_optional_count
from app.tui.widgets.option_lists import MATCH_LIST_BINDINGS, MatchList
from core.errors import SapperError
from core.formats.document import Document, OptionNeeded
from core.rules.parsing import parse_whole

_MAX_NAMES_READ = 20_000
_MAX_NAMES_LISTED = 300
_PARENT_FOLDER = f"..{os.sep}"
_PASTED = "(the pasted text)"
_LONGEST_TYPED = 4096
_NUMBER_FIELDS = {"board": "which, if it holds several", "mines": "if a position does not say"}


class ChosenSource(NamedTuple):
    """What the Open dialog returns: a document that it has read, or a path to import."""

    source: str
    document: Document | BoardNotFound | None = None  # None for what is to be imported


class _PasteInput(Input):
    """An input that reports a paste of several lines. Textual's own would keep only the first."""

    @dataclass
    class TextPasted(Message):
        """The player has pasted more than a name."""

        text: str

    def on_paste(self, event: events.Paste) -> None:
        if _is_more_than_a_name(event.text):
            event.prevent_default().stop()
            self.post_message(self.TextPasted(event.text))


class OpenDialog(Dialog[ChosenSource]):
    """Asks for a file, a game's id or a pasted board, reads it, and returns it."""

    HEADING = "Open a board or a replay"
    KEY_HINTS = ("↑↓ choose", "Enter opens", "Esc cancels")
    PLACEHOLDER = "a file, a screenshot, an id, or a pasted board"
    DEFAULT_CSS = """
    OpenDialog MatchList { height: 8; }
    OpenDialog.narrow MatchList { height: 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = MATCH_LIST_BINDINGS

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._loader = JobSlot(jobs)
        self._path = _PasteInput(placeholder=self.PLACEHOLDER, id="path", compact=True, select_on_focus=False)
        self._list = MatchList()
        self._message = Label(classes="note", markup=False)
        self._listed: list[str] = []
        self._listed_for: str | None = None
        self._pasted = ""

    def compose_contents(self) -> ComposeResult:
        yield labelled_row("File", self._path, gap=True)
        yield self._list
        for field, note in _NUMBER_FIELDS.items():
            text_box = _PasteInput(id=field, compact=True)
            stepper = Stepper(text_box, step_optional_count)
            label = Label(note, classes="note")
            yield labelled_row(field.capitalize(), text_box, stepper, label, gap=field == "board")
        yield self._message
        yield button_row(open="Open", to_import="Import…", cancel="Cancel")

    def on_mount(self) -> None:
        self._list_files()

    def on_unmount(self) -> None:
        self._loader.cancel()

    def on_input_changed(self) -> None:
        self._list_files()

    @on(_PasteInput.TextPasted)
    def _open_pasted(self, event: _PasteInput.TextPasted | events.Paste) -> None:
        """Open pasted text. It is kept, so that after an error Enter tries it again with the other fields."""
        self._pasted = event.text
        self._path.value = _PASTED
        self.action_open()

    def on_paste(self, event: events.Paste) -> None:
        if _is_more_than_a_name(event.text):
            self._open_pasted(event)

    def on_input_submitted(self) -> None:
        self.action_open()

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_move_highlight(self, step: int, by_page: bool = False) -> None:
        self._list.move_highlight(step, by_page)
        self._update_enter_tip()

    def action_to_import(self) -> None:
        source = self._source() or os.curdir
        if os.path.exists(os.path.expanduser(source)):
            self.close_with(ChosenSource(source))
        else:
            self._show_error(SapperError("there is no such file or folder"))

    def action_open(self) -> None:
        """Read the chosen file or board, go into the chosen folder, or import the folder that is listed."""
        source = self._source()
        if is_board(self._path.value):
            self._load(self._path.value)
            return
        if self._is_on_listed_folder():
            self.action_to_import()
            return
        if os.path.isdir(os.path.expanduser(source)):
            source = os.path.join(os.path.normpath(source), "")
        self._path.value = source
        self._path.cursor_position = len(source)
        self._list_files()
        if source and not source.endswith(os.sep):
            self._load(source)

    def _source(self) -> str:
        """Return what is chosen in the list, or else what is typed."""
        self._list_files()
        typed = dropped_path(self._path.value)
        if self._list.highlighted is None:
            return typed
        return os.path.join(os.path.dirname(typed), self._listed[self._list.highlighted])

    def _is_on_listed_folder(self) -> bool:
        """Return whether the typed path is a folder, with none of its entries highlighted."""
        typed = dropped_path(self._path.value)
        is_listed = not os.path.basename(typed) and os.path.isdir(os.path.expanduser(typed))
        return is_listed and self._list.highlighted is None

    def _update_enter_tip(self) -> None:
        self._message.remove_class("wrong")
        self._message.update("Enter imports this folder's replays." if self._is_on_listed_folder() else "")

    def _load(self, source: str) -> None:
        try:
            board = self._optional_number("board", 1)
            mines = self._optional_number("mines", 0)
        except SapperError as error:
            self._show_error(error)
            return
        self._message.update("Reading…")
        read = partial(load_pasted, self._pasted) if source == _PASTED else partial(load, source)
        self._loader.start(
            lambda _: read(board=board, mines=mines),
            lambda document: self.close_with(ChosenSource(source, document)),
            partial(self._on_failed, source),
        )

    def _on_failed(self, source: str, error: SapperError) -> None:
        """Show the error, or pass on a picture that may yet be read once its size is known."""
        if isinstance(error, SourceError) and isinstance(error.error, BoardNotFound):
            self.close_with(ChosenSource(source, error.error))
        else:
            self._show_error(error)

    def _optional_number(self, field: str, low: int) -> int | None:
        """Return a field's number, or None if it is blank. Raises `SapperError` for anything else."""
        text = self.query_one(f"#{field}", Input).value
        return parse_whole(field, text, low, 10**6) if text.strip() else None

    def _show_error(self, error: SapperError) -> None:
        self._message.add_class("wrong")
        self._message.update(_error_text(error))
        self.call_after_refresh(self._message.scroll_visible, animate=False)

    def _list_files(self) -> None:
        if self._path.value != self._listed_for:
            self._listed_for = self._path.value
            self._listed = _matching_names(*os.path.split(dropped_path(self._path.value)))
            self._list.refill(Content(name_of(name)) for name in self._listed)
            self._update_enter_tip()


class ImportSourceDialog(OpenDialog):
    """Asks for a file or folder, and imports all that is chosen."""

    HEADING = "Choose the replays to import"
    PLACEHOLDER = "a folder, or one replay"

    def compose_contents(self) -> ComposeResult:
        yield labelled_row("Folder", self._path, gap=True)
        yield self._list
        yield self._message
        yield button_row(to_import="Import…", cancel="Cancel")

    def _load(self, source: str) -> None:
        self.action_to_import()


def _error_text(error: SapperError) -> str:
    """Return an error without the file's name, which is on show, and with options named as fields."""
    failure = error.error if isinstance(error, SourceError) else error
    if isinstance(failure, OptionNeeded):
        return failure.calling_it(f"{failure.option.capitalize()} above")
    return cause(failure)


def _is_more_than_a_name(pasted: str) -> bool:
    return len(pasted) > _LONGEST_TYPED or len(pasted.strip().splitlines()) > 1


def _matching_names(folder: str, prefix: str) -> list[str]:
    """Return a folder's names that start with the prefix, folders first and ending in a slash.

    Hidden names are listed only once their dot is typed.
    """
    names = []
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as entries:
        for entry in islice(entries, _MAX_NAMES_READ):
            if entry.name.lower().startswith(prefix.lower()) and (prefix or entry.name[0] != "."):
                names.append(entry.name + os.sep if os.path.isdir(entry) else entry.name)
    names.sort(key=lambda name: (not name.endswith(os.sep), name.lower()))
    listed = names[:_MAX_NAMES_LISTED]
    if prefix:
        return listed
    return [_PARENT_FOLDER, *listed]
