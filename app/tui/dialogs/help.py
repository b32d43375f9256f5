"""The Help dialog."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from app.store.config.keys import Keymap
from app.tui.dialogs.signposts import KEY_SECTIONS, SIGNPOSTS_TITLE, signposts
from app.tui.terminal.known_terminals import passes_ctrl_click, terminal_in_use
from app.tui.theme.look import Look
from app.tui.widgets.dialog import TextDialog, WrappingRow, button_row, dialog_text
from app.wording.glossary import GLOSSARY

_RULES = (
    "Reveal every cell that has no mine. A number counts the mines in the eight cells around it. "
    "Once a number has that many flags around it, a chord on it reveals its other neighbours."
)
_GLOSSARY_POINTER = "Press t to see what each term and option means."
_CTRL_CLICK = "Ctrl+left"
_MOUSE_ACTIONS = {
    "Left": "Reveal, or chord on a number. Release off the board to cancel",
    "Right": "Place or remove a flag. Hold it and left-click to chord",
    "Both, middle": "Chord",
    _CTRL_CLICK: "Flag",
    "The face": "Next game",
    "The clock": "Pause",
    "Mine counter": "Flag mode",
    "- and +": "Change a number in a dialog. Right-click steps by 10",
}


class HelpDialog(TextDialog):
    """Shows the rules, the mouse buttons, the keys of the page beneath, and the glossary.

    `descriptions` says what each action of that page does.
    """

    HEADING = "Help"
    KEY_HINTS = ("↑↓ scroll", "t terms", "Esc closes")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("t", "terms")]

    def __init__(self, look: Look, keymap: Keymap, descriptions: Mapping[str, str]) -> None:
        super().__init__()
        self._look = look
        self._keymap = keymap
        self._descriptions = descriptions

    def compose_contents(self) -> ComposeResult:
        keymap = self._keymap
        page_has_play = "reveal" in self._descriptions
        if page_has_play:
            yield Static(_RULES)
            yield self._legend()
        yield Static(dialog_text(self._look, _GLOSSARY_POINTER, "muted"))
        if page_has_play:
            yield from self._mouse_help()
        for title, actions in KEY_SECTIONS.items():
            entries = self._key_entries(actions)
            if entries:
                yield self._section(title, entries)
        features = [(keymap.key_label(entry.action), entry.text) for entry in signposts(self._descriptions)]
        yield self._section(SIGNPOSTS_TITLE, features)
        for title, terms in GLOSSARY.items():
            yield self._section(title, terms.items()).add_class("terms")
        yield button_row(cancel="Close")

    def action_terms(self) -> None:
        """Scroll to the glossary."""
        self.query(".terms").first().scroll_visible(animate=False, top=True)

    def _key_entries(self, actions: Iterable[str]) -> list[tuple[str, str]]:
        """Return the keys and the description of each of these actions that the page has a key for."""
        entries = []
        for action in actions:
            if action in self._descriptions and self._keymap.key_labels(action):
                key_labels = " ".join(self._keymap.key_labels(action))
                entries.append((key_labels, self._descriptions[action]))
        return entries

    def _legend(self) -> Static:
        """Return a line that says what each symbol on the board means."""
        glyphs = self._look.glyphs
        signs = [
            f"{glyphs.flag} flag",
            f"{glyphs.mine} mine",
            f"{glyphs.hit} mine hit",
            f"{glyphs.wrong_flag} wrong flag",
        ]
        return Static(WrappingRow((dialog_text(self._look, sign, "muted") for sign in signs), gap=3))

    def _mouse_help(self) -> ComposeResult:
        """Yield advice for a terminal that keeps the right button, and then what each button does."""
        terminal = terminal_in_use()
        entries = dict(_MOUSE_ACTIONS)
        if not passes_ctrl_click():
            del entries[_CTRL_CLICK]
        flag = self._keymap.key_label("flag")
        flag_mode = self._keymap.key_label("flag_mode")
        ways = [f"point and press {flag}"] if flag else []
        ways.append(f"press {flag_mode} for flag mode" if flag_mode else "use flag mode")
        advice = f"If the right button opens a menu, {', or '.join(ways)}."
        if terminal:
            advice += f" In {terminal.name}, {terminal.right_button_advice}."
        yield Static(dialog_text(self._look, advice, "key" if terminal else "muted"), classes="gap")
        yield self._section("Mouse", entries.items())

    def _section(self, title: str, entries: Iterable[tuple[str, str]]) -> Static:
        """Return a titled table of keys or terms, each with its description."""
        table = Table.grid(padding=(0, 1))
        table.add_column(width=14)
        table.add_row(dialog_text(self._look, title, "strong"))
        for key, description in entries:
            table.add_row(dialog_text(self._look, key, "key"), Text(description))
        return Static(table, classes="gap")
