"""The Open dialog: a path or a game ID, with the folder's files to pick from."""

import os
import re
from contextlib import suppress
from itertools import islice
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Label

from app.jobs import Jobs, Latest
from app.store.sources.loading import load
from app.store.sources.names import name_of
from app.tui.terminal.dropped_files import dropped_path
from app.tui.widgets.dialog import Dialog, buttons, row
from app.tui.widgets.matches import Matches
from core.errors import SapperError
from core.formats.document import Document
from core.rules.parsing import parse_whole

_MOST_READ, _MOST_LISTED = 20_000, 300
_UP = f"..{os.sep}"


class OpenDialog(Dialog[tuple[str, Document]]):
    HEADING = "Open a board or a replay"
    FOOTING = ("↑↓ choose", "Enter opens", "Esc cancels")
    DEFAULT_CSS = """
    OpenDialog Matches { height: 8; }
    OpenDialog.narrow Matches { height: 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "choose(-1)", priority=True),
        Binding("down", "choose(1)", priority=True),
    ]

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._loader = Latest(jobs)
        self._path = Input(
            placeholder="a path, or a game ID of Tatham's Mines",
            id="path",
            compact=True,
            select_on_focus=False,
        )
        self._list = Matches()
        self._message = Label(classes="note wrong", markup=False)
        self._listed: list[str] = []
        self._listed_for: str | None = None

    def contents(self) -> ComposeResult:
        yield row("File", self._path, gap=True)
        yield self._list
        yield row(
            "Board",
            Input(id="board", compact=True),
            Label("which, if it holds several", classes="note"),
            gap=True,
        )
        yield row(
            "Mines", Input(id="mines", compact=True), Label("if a position does not say", classes="note")
        )
        yield self._message
        yield buttons(open="Open", cancel="Cancel")

    def on_mount(self) -> None:
        self._list_files()

    def on_unmount(self) -> None:
        self._loader.cancel()

    def on_input_changed(self) -> None:
        self._list_files()

    def on_input_submitted(self) -> None:
        self.action_open()

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_choose(self, by: int) -> None:
        self._list.step(by)

    def action_open(self) -> None:
        self._list_files()
        source = dropped_path(self._path.value)
        if self._list.highlighted is not None:
            source = os.path.join(os.path.dirname(source), self._listed[self._list.highlighted])
        if os.path.isdir(os.path.expanduser(source)):
            source = os.path.join(os.path.normpath(source), "")
        self._path.value, self._path.cursor_position = source, len(source)
        self._list_files()
        if source and not source.endswith(os.sep):
            self._load(source)

    def _load(self, source: str) -> None:
        try:
            board, mines = self._number("board", 1), self._number("mines", 0)
        except SapperError as error:
            self._refuse(error)
            return
        self._message.update("Reading…")
        self._loader.start(
            lambda _: load(source, board=board, mines=mines),
            lambda document: self.answer((source, document)),
            self._refuse,
        )

    def _number(self, field: str, low: int) -> int | None:
        text = self.query_one(f"#{field}", Input).value
        return parse_whole(field, text, low, 10**6) if text.strip() else None

    def _refuse(self, error: SapperError) -> None:
        """The readers name the command line's options, which here are fields."""
        cause = str(error).removeprefix(f"{name_of(self._path.value)}: ")
        self._message.update(
            re.sub(r"--(board|mines)( K)?", lambda found: found[1].capitalize() + " above", cause)
        )
        self.call_after_refresh(self._message.scroll_visible, animate=False)

    def _list_files(self) -> None:
        if self._path.value != self._listed_for:
            self._listed_for = self._path.value
            self._listed = _entries(*os.path.split(dropped_path(self._path.value)))
            self._list.refill(Content(name_of(name)) for name in self._listed)
            self._message.update("")


def _entries(folder: str, beginning: str) -> list[str]:
    """Folders first, each ending in a slash. Hidden names are listed only once their dot is typed."""
    names = []
    with suppress(OSError, ValueError), os.scandir(os.path.expanduser(folder) or ".") as entries:
        for entry in islice(entries, _MOST_READ):
            if entry.name.lower().startswith(beginning.lower()) and (beginning or entry.name[0] != "."):
                names.append(entry.name + os.sep if os.path.isdir(entry) else entry.name)
    names.sort(key=lambda name: (not name.endswith(os.sep), name.lower()))
    return names[:_MOST_LISTED] if beginning else [_UP, *names[:_MOST_LISTED]]
