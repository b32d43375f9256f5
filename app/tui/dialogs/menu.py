"""The menu of commands. Textual's palette searches in the background, and fails if used meanwhile."""

import re
from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input, Label

from app.store.config.keys import ACTIONS, BINDABLE, CURSOR, PROGRAM, Keymap
from app.tui.dialogs.signposts import SignpostEntry, signposts
from app.tui.widgets.dialog import Dialog
from app.tui.widgets.option_lists import MATCH_LIST_BINDINGS, MatchList

_UNLISTED = ("menu", "close", "leave")
_KEY_WIDTH = 9
_MOVING = (*CURSOR, "next_row", "previous_row", "rows_down", "rows_up", "first_row", "last_row")


class Menu(Dialog[str]):
    """It answers with the name of an action."""

    HEADING = "Commands"
    KEY_HINTS = ("↑↓ choose", "Enter runs", "Esc closes")
    DEFAULT_CSS = """
    Menu MatchList, Menu .note { height: 16; max-height: 70vh; }
    Menu.narrow MatchList { text-wrap: wrap; }
    """
    BINDINGS: ClassVar[list[BindingType]] = MATCH_LIST_BINDINGS

    def __init__(self, keymap: Keymap, descriptions: Mapping[str, str]) -> None:
        super().__init__()
        self._entries = _in_order(descriptions)
        self._keymap, self._list = keymap, MatchList()
        self._listed: list[SignpostEntry] = []
        self._nothing = Label("No command matches.", classes="note gap")

    def compose_contents(self) -> ComposeResult:
        yield Input(placeholder="Type to find a command", compact=True)
        yield self._nothing
        yield self._list

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def on_input_submitted(self) -> None:
        if self._list.highlighted is not None:
            self.close_with(self._listed[self._list.highlighted].action)

    on_option_list_option_selected = on_input_submitted

    def action_move_highlight(self, step: int, by_page: bool = False) -> None:
        self._list.move_highlight(step, by_page)

    def _search(self, query: str) -> None:
        typed, key = _words(query), self._keymap.first
        found = [each for each in self._entries if _begin_words(typed, f"{each.text} {each.also_found_by}")]
        self._listed = sorted(found, key=lambda each: _remoteness(each, typed)) if typed else found
        self._nothing.display = not self._listed
        self._list.display = bool(self._listed)
        width = 0 if self.is_narrow else _KEY_WIDTH
        self._list.refill(
            Content.assemble((f"{key(each.action).ljust(width)} ", "bold"), each.text)
            for each in self._listed
        )
        self._list.move_highlight(1)


def _in_order(descriptions: Mapping[str, str]) -> list[SignpostEntry]:
    """A page's own commands come first, and those that every page has or that only move come last."""
    commands = [
        SignpostEntry(name, text, name) for name, text in descriptions.items() if name not in _UNLISTED
    ]
    moving = [each for each in commands if each.action in _MOVING]
    general = [each for each in commands if each.action in PROGRAM]
    rest = [each for each in commands if each not in (*moving, *general)]
    return [*sorted(rest, key=_is_as_in_the_game), *signposts(descriptions), *general, *moving]


def _is_as_in_the_game(command: SignpostEntry) -> bool:
    return command.action in BINDABLE and command.text == ACTIONS[command.action].description


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _begin_words(typed: list[str], text: str) -> bool:
    """Whether each typed word begins a word of the text."""
    words = _words(text)
    return all(any(word.startswith(start) for word in words) for start in typed)


def _remoteness(entry: SignpostEntry, typed: list[str]) -> tuple[bool, ...]:
    """The command of that very name is nearest, then a text that starts so, then one that has the words."""
    return (
        entry.action in _MOVING,
        _words(entry.also_found_by) != typed,
        not " ".join(_words(entry.text)).startswith(" ".join(typed)),
        not _begin_words(typed, entry.text),
    )
