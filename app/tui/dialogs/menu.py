"""The menu of commands. Textual's palette searches in the background, and fails if used meanwhile."""

import re
from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input, Label

from app.store.config.keys import ACTIONS, BINDABLE, CURSOR, PROGRAM, Keymap
from app.tui.dialogs.signposts import MenuEntry, signposts
from app.tui.widgets.dialog import Dialog
from app.tui.widgets.option_lists import MATCH_LIST_BINDINGS, MatchList

_UNLISTED_ACTIONS = ("menu", "close", "leave")
_KEY_WIDTH = 9
_MOVING_ACTIONS = (*CURSOR, "next_row", "previous_row", "rows_down", "rows_up", "first_row", "last_row")


class CommandMenu(Dialog[str]):
    """A searchable list of a page's commands. Its result is the name of the chosen action."""

    HEADING = "Commands"
    KEY_HINTS = ("↑↓ choose", "Enter runs", "Esc closes")
    DEFAULT_CSS = """
    CommandMenu MatchList, CommandMenu .note { height: 16; max-height: 70vh; }
    CommandMenu.narrow MatchList { text-wrap: wrap; }
    """
    BINDINGS: ClassVar[list[BindingType]] = MATCH_LIST_BINDINGS

    def __init__(self, keymap: Keymap, descriptions: Mapping[str, str]) -> None:
        super().__init__()
        self._entries = _menu_entries(descriptions)
        self._keymap = keymap
        self._list = MatchList()
        self._matching_entries: list[MenuEntry] = []
        self._no_match_label = Label("No command matches.", classes="note gap")

    def compose_contents(self) -> ComposeResult:
        yield Input(placeholder="Type to find a command", compact=True)
        yield self._no_match_label
        yield self._list

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def on_input_submitted(self) -> None:
        if self._list.highlighted is not None:
            self.close_with(self._matching_entries[self._list.highlighted].action)

    on_option_list_option_selected = on_input_submitted

    def action_move_highlight(self, step: int, by_page: bool = False) -> None:
        self._list.move_highlight(step, by_page)

    def _search(self, query: str) -> None:
        """List the entries that match the query, best first, and highlight the first."""
        typed = _words(query)
        found = [entry for entry in self._entries if _matches(typed, f"{entry.text} {entry.keywords}")]
        if typed:
            found.sort(key=lambda entry: _match_rank(entry, typed))
        self._matching_entries = found
        self._no_match_label.display = not self._matching_entries
        self._list.display = bool(self._matching_entries)
        width = 0 if self.is_narrow else _KEY_WIDTH
        self._list.refill(
            Content.assemble((f"{self._keymap.first(entry.action).ljust(width)} ", "bold"), entry.text)
            for entry in self._matching_entries
        )
        self._list.move_highlight(1)


def _menu_entries(descriptions: Mapping[str, str]) -> list[MenuEntry]:
    """Return the menu's entries: the page's own first, and last those that every page has or that move."""
    own = []
    general = []
    moving = []
    for action, text in descriptions.items():
        if action in _UNLISTED_ACTIONS:
            continue
        entry = MenuEntry(action, text, keywords=action)
        if action in _MOVING_ACTIONS:
            moving.append(entry)
        elif action in PROGRAM:
            general.append(entry)
        else:
            own.append(entry)
    own.sort(key=_is_shared_with_game_screen)
    return [*own, *signposts(descriptions), *general, *moving]


def _is_shared_with_game_screen(command: MenuEntry) -> bool:
    """Return whether the game screen has this command too, with the same meaning."""
    return command.action in BINDABLE and command.text == ACTIONS[command.action].description


def _words(text: str) -> list[str]:
    """Return the runs of letters and digits in a text, in lower case."""
    return re.findall(r"[^\W_]+", text.lower())


def _matches(typed: list[str], text: str) -> bool:
    """Return whether each typed word begins a word of the text."""
    words = _words(text)
    return all(any(word.startswith(start) for word in words) for start in typed)


def _match_rank(entry: MenuEntry, typed: list[str]) -> tuple[bool, ...]:
    """Return a sort key that puts the best match first, and commands that only move last.

    The command of that very name is best, then a text that starts so, then one that has the words.
    """
    return (
        entry.action in _MOVING_ACTIONS,
        _words(entry.keywords) != typed,
        not " ".join(_words(entry.text)).startswith(" ".join(typed)),
        not _matches(typed, entry.text),
    )
