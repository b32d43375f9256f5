"""The menu of commands. Textual's palette searches in the background, and fails if used meanwhile."""

import re
from collections.abc import Iterable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input, Label
from textual.widgets.option_list import Option

from app.store.config.keys import CURSOR, Keymap
from app.tui.dialogs.signposts import KEY_SECTIONS, PLACES, SIGNPOSTS_TITLE, MenuEntry, signposts
from app.tui.widgets.dialog import Dialog
from app.tui.widgets.option_lists import MATCH_LIST_BINDINGS, MatchList

_UNLISTED_ACTIONS = ("menu", "close", "leave")
_KEY_WIDTH = 9
_MOVING_ACTIONS = (*CURSOR, "next_row", "previous_row", "rows_down", "rows_up", "first_row", "last_row")


class CommandMenu(Dialog[MenuEntry]):
    """The places to go, and under them a page's commands by section. Its result is the chosen entry."""

    HEADING = "Menu"
    KEY_HINTS = ("↑↓ choose", "Enter runs", "Esc closes")
    DEFAULT_CSS = """
    CommandMenu MatchList, CommandMenu .note { height: 16; max-height: 70vh; }
    CommandMenu.narrow MatchList { text-wrap: wrap; }
    CommandMenu MatchList > .option-list--option-disabled { color: $text-muted; }
    """
    BINDINGS: ClassVar[list[BindingType]] = MATCH_LIST_BINDINGS

    def __init__(self, keymap: Keymap, descriptions: Mapping[str, str]) -> None:
        super().__init__()
        self._sections = _menu_sections(descriptions)
        self._keymap = keymap
        self._list = MatchList()
        self._lines: list[MenuEntry | str] = []  # a string is a section's title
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
            line = self._lines[self._list.highlighted]
            if isinstance(line, MenuEntry):
                self.close_with(line)

    on_option_list_option_selected = on_input_submitted

    def action_move_highlight(self, step: int, by_page: bool = False) -> None:
        self._list.move_highlight(step, by_page)

    def _search(self, query: str) -> None:
        """List the entries that match the query, or without one every section, and highlight the first."""
        typed = _words(query)
        self._lines = [*PLACES]
        for title, entries in self._sections.items():
            self._lines += [title, *entries]
        if typed:
            self._lines = [*_best_matches(self._lines, typed)]
        self._no_match_label.display = not self._lines
        self._list.display = bool(self._lines)
        self._list.refill(map(self._option, self._lines))
        self._list.move_highlight(1)

    def _option(self, line: MenuEntry | str) -> Option:
        """Return a title after a blank line, or an entry after its key. A place has its name there."""
        if isinstance(line, str):
            return Option(Content(f"\n{line}"), disabled=True)
        width = 0 if self.is_narrow else _KEY_WIDTH
        lead = line.place or self._keymap.key_label(line.action)
        return Option(Content.assemble((f"{lead.ljust(width)} ", "bold"), line.text))


def _menu_sections(descriptions: Mapping[str, str]) -> dict[str, list[MenuEntry]]:
    """Return a page's commands by the title of their section, and last the pointers to other features."""
    unplaced = [action for action in descriptions if action not in _UNLISTED_ACTIONS]
    sections = {}
    for title, actions in KEY_SECTIONS.items():
        sections[title] = [MenuEntry(name, descriptions[name], name) for name in unplaced if name in actions]
        unplaced = [name for name in unplaced if name not in actions]
    sections["Other"] = [MenuEntry(name, descriptions[name], name) for name in unplaced]
    sections[SIGNPOSTS_TITLE] = signposts(descriptions)
    return {title: entries for title, entries in sections.items() if entries}


def _best_matches(lines: Iterable[MenuEntry | str], typed: list[str]) -> list[MenuEntry]:
    """Return the entries that have all the typed words, best first."""
    entries = (line for line in lines if isinstance(line, MenuEntry))
    found = [entry for entry in entries if _matches(typed, f"{entry.place} {entry.text} {entry.keywords}")]
    return sorted(found, key=lambda entry: _match_rank(entry, typed))


def _words(text: str) -> list[str]:
    """Return the runs of letters and digits in a text, in lower case."""
    return re.findall(r"[^\W_]+", text.lower())


def _matches(typed: list[str], text: str) -> bool:
    """Return whether each typed word begins a word of the text."""
    words = _words(text)
    return all(any(word.startswith(start) for word in words) for start in typed)


def _match_rank(entry: MenuEntry, typed: list[str]) -> tuple[bool, ...]:
    """Return a sort key that puts the best match first, and commands that only move last.

    The place or command of that very name is best, then a text that starts so, then one that has the words.
    """
    return (
        entry.action in _MOVING_ACTIONS,
        _words(entry.place or entry.keywords) != typed,
        not " ".join(_words(f"{entry.place} {entry.text}")).startswith(" ".join(typed)),
        not _matches(typed, entry.text),
    )
