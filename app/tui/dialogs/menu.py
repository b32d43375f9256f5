"""The menu of commands. Textual's palette searches in the background, and fails if used meanwhile."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Label

from app.store.config.keys import CURSOR, Keymap
from app.tui.widgets.dialog import Dialog
from app.tui.widgets.matches import Matches

_UNLISTED = ("menu", "close", "leave")
# What lies behind a command finds it too.
_ALSO_FOUND_BY = {
    "new_game": "level evil custom size seed fair play strict no guessing logic basic patterns hard 3bv",
    "preferences": "settings options aids number flags from a number dim finished count down pencil marks",
    "drills": "lessons practise practice patterns guessing",
}


class Menu(Dialog[str]):
    """It answers with the name of an action."""

    HEADING = "Commands"
    FOOTING = ("↑↓ choose", "Enter runs", "Esc closes")
    DEFAULT_CSS = "Menu Matches { height: 16; max-height: 70vh; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "choose(-1)", priority=True),
        Binding("down", "choose(1)", priority=True),
    ]

    def __init__(self, keymap: Keymap, descriptions: Mapping[str, str]) -> None:
        super().__init__()
        self._descriptions = {name: text for name, text in descriptions.items() if name not in _UNLISTED}
        self._keymap, self._list = keymap, Matches()
        self._listed: list[str] = []
        self._nothing = Label("No command matches.", classes="note")

    def contents(self) -> ComposeResult:
        yield Input(placeholder="Type to find a command", compact=True)
        yield self._nothing
        yield self._list

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def on_input_submitted(self) -> None:
        if self._list.highlighted is not None:
            self.answer(self._listed[self._list.highlighted])

    on_option_list_option_selected = on_input_submitted

    def action_choose(self, by: int) -> None:
        self._list.step(by)

    def _is_named(self, name: str, words: list[str]) -> bool:
        return all(word in f"{name} {self._descriptions[name].lower()}" for word in words)

    def _search(self, query: str) -> None:
        words, key = query.lower().split(), self._keymap.first
        found = (
            name
            for name, text in self._descriptions.items()
            if all(word in f"{name} {text.lower()} {_ALSO_FOUND_BY.get(name, '')}" for word in words)
        )
        self._listed = sorted(found, key=lambda name: (not self._is_named(name, words), name in CURSOR))
        self._nothing.display = not self._listed
        self._list.refill(
            Content.assemble((f"{key(name):10}", "bold"), self._descriptions[name]) for name in self._listed
        )
        self._list.step(1)
