"""The rules, the mouse, and the keys of the screen below, and what its words mean."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from app.store.config import keys
from app.store.config.keys import Keymap
from app.tui.dialogs.signposts import signposts
from app.tui.terminal.known_terminals import passes_ctrl_click, terminal_in_use
from app.tui.theme.look import Look
from app.tui.widgets.dialog import TextDialog, WrappingRow, button_row, dialog_text
from app.wording.glossary import GLOSSARY

_RULES = (
    "Reveal every cell that has no mine. A number counts the mines in the eight cells around it. "
    "Once a number has that many flags around it, a chord on it reveals its other neighbours."
)
_WAY_TO_THE_TERMS = "Every term and option is explained below the keys: t goes there."
_CTRL_CLICK = "Ctrl+left"
_MOUSE = {
    "Left": "Reveal, or chord on a number. Release off the board to cancel",
    "Right": "Plant or lift a flag. Keep it held and click left to chord",
    "Both, middle": "Chord",
    _CTRL_CLICK: "Flag",
    "Face, clock": "Restart; pause. The mine counter switches flag mode",
}
_SECTIONS = {
    "Replay": keys.REPLAY,
    "History": keys.HISTORY,
    "Drills": keys.DRILLS,
    "Analysis": keys.ANALYSIS,
    "Playing": keys.PLAYING,
    "Learning": keys.LEARNING,
    "Games": keys.GAMES,
    "Pencil marks": keys.PENCIL,
    "Moving": keys.CURSOR,
    "Sapper": keys.LEAVING | keys.PROGRAM,
}


class HelpDialog(TextDialog):
    HEADING = "Help"
    KEY_HINTS = ("↑↓ scroll", "t terms", "Esc closes")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("t", "terms")]

    def __init__(self, look: Look, keymap: Keymap, actions: Mapping[str, str]) -> None:
        super().__init__()
        self._look, self._keymap, self._actions = look, keymap, actions

    def compose_contents(self) -> ComposeResult:
        keymap, is_for_play = self._keymap, "reveal" in self._actions
        if is_for_play:
            yield Static(_RULES)
            yield self._legend()
        yield Static(dialog_text(self._look, _WAY_TO_THE_TERMS, "muted"))
        if is_for_play:
            yield from self._mouse()
        for title, actions in _SECTIONS.items():
            here = [name for name in actions if name in self._actions and keymap.key_labels(name)]
            if here:
                yield self._section(
                    title, [(" ".join(keymap.key_labels(name)), self._actions[name]) for name in here]
                )
        behind = [(keymap.first(each.action), each.text) for each in signposts(self._actions)]
        yield self._section("Where to find", behind)
        for title, terms in GLOSSARY.items():
            yield self._section(title, terms.items()).add_class("terms")
        yield button_row(cancel="Close")

    def action_terms(self) -> None:
        self.query(".terms").first().scroll_visible(animate=False, top=True)

    def _legend(self) -> Static:
        glyphs = self._look.glyphs
        signs = [
            f"{glyphs.flag} flag",
            f"{glyphs.mine} mine",
            f"{glyphs.hit} mine hit",
            f"{glyphs.wrong_flag} wrong flag",
        ]
        return Static(WrappingRow((dialog_text(self._look, sign, "muted") for sign in signs), gap=3))

    def _mouse(self) -> ComposeResult:
        terminal = terminal_in_use()
        entries = dict(_MOUSE)
        if not passes_ctrl_click():
            del entries[_CTRL_CLICK]
        flag, flag_mode = self._keymap.first("flag"), self._keymap.first("flag_mode")
        ways = [f"point and press {flag}"] if flag else []
        ways.append(f"press {flag_mode} for flag mode" if flag_mode else "use flag mode")
        advice = f"If the right button opens a menu, {', or '.join(ways)}."
        if terminal:
            advice += f" In {terminal.name}, {terminal.right_button_advice}."
        yield Static(dialog_text(self._look, advice, "key" if terminal else "muted"), classes="gap")
        yield self._section("Mouse", entries.items())

    def _section(self, title: str, entries: Iterable[tuple[str, str]]) -> Static:
        table = Table.grid(padding=(0, 1))
        table.add_column(width=14)
        table.add_row(dialog_text(self._look, title, "strong"))
        for key, description in entries:
            table.add_row(dialog_text(self._look, key, "key"), Text(description))
        return Static(table, classes="gap")
