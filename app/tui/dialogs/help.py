"""The rules, the mouse, and the keys of the screen below."""

from collections.abc import Mapping

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from app.store.config import keys
from app.store.config.keys import Keymap
from app.tui.theme.look import Look, Role
from app.tui.widgets.dialog import TextDialog, buttons

_RULES = (
    "Reveal every cell that has no mine. A number counts the mines in the eight cells around it. "
    "Once a number has that many flags around it, a chord on it reveals its other neighbours."
)
_MOUSE = {
    "Left": "Reveal, or chord on a number. Release off the board to cancel",
    "Right": "Plant or lift a flag. Keep it held and click left to chord",
    "Both, middle": "Chord",
    "Ctrl+left": "Flag",
    "Face, clock": "Restart; pause. The mine counter switches flag mode",
}
_NO_RIGHT_BUTTON = (
    "If the right button opens your terminal's menu, use flag mode, or point and press {flag}. To give the "
    'button back: in VS Code, set terminal.integrated.rightClickBehavior to "nothing"; in iTerm2, remove the '
    "right button's binding under Settings > Pointer."
)
_SECTIONS = {
    "Replay": keys.REPLAY,
    "History": keys.HISTORY,
    "Playing": keys.PLAYING,
    "Learning": keys.LEARNING,
    "Games": keys.GAMES,
    "Moving": keys.CURSOR,
    "Sapper": keys.LEAVING | keys.PROGRAM,
}


class HelpDialog(TextDialog):
    HEADING = "Help"

    def __init__(self, look: Look, keymap: Keymap, actions: Mapping[str, str]) -> None:
        super().__init__()
        self._look, self._keymap, self._actions = look, keymap, actions

    def contents(self) -> ComposeResult:
        keymap, glyphs = self._keymap, self._look.glyphs
        if plays := "reveal" in self._actions:
            yield Static(_RULES)
            names = {"flag": "flag", "mine": "mine", "hit": "mine hit", "wrong_flag": "wrong flag"}
            legend = "   ".join(
                f"{getattr(glyphs, glyph)} {name}".replace(" ", "\xa0") for glyph, name in names.items()
            )
            yield Static(self._text(legend, "muted"))
            yield self._section("Mouse", _MOUSE)
        for title, actions in _SECTIONS.items():
            here = [name for name in actions if name in self._actions and keymap.shown(name)]
            if here:
                yield self._section(
                    title, {" ".join(keymap.shown(name)): self._actions[name] for name in here}
                )
        if plays:
            yield Static(
                self._text(_NO_RIGHT_BUTTON.format(flag=keymap.first("flag")), "muted"), classes="gap"
            )
        yield buttons(cancel="Close")

    def _section(self, title: str, entries: dict[str, str]) -> Static:
        table = Table.grid(padding=(0, 1))
        table.add_column(width=14)
        table.add_row(self._text(title, "strong"))
        for key, description in entries.items():
            table.add_row(self._text(key, "key"), Text(description))
        return Static(table, classes="gap")

    def _text(self, text: str, role: Role) -> Text:
        return Text(text, self._look.role_style(role, self._look.palette.bar))
