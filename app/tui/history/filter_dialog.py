"""Choosing which games the history covers. What is typed is read as on the command line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from textual.app import ComposeResult

from app.store.history.filters import GameFilter, parse_day
from app.tui.history.chooser import Chooser
from app.tui.theme.look import Look
from app.tui.widgets.dialog import button_row, labelled_row
from app.tui.widgets.forms import FormDialog, Picker, input_row
from app.wording.game import level_name
from app.wording.history import player_name
from core.errors import InvalidSetting
from core.rules.parsing import parse_3bv
from core.settings import LEVELS

_RESULTS = {None: "Any", "won": "Won", "lost": "Lost", "unfinished": "Unfinished"}
_STYLES = {None: "Any", "flags": "Flags", "no-flags": "No flags"}


class _Entry(NamedTuple):
    name: str
    note: str
    read: Callable[[str], Any]


_ENTRIES = {
    "since": _Entry("Since", "2022-03-14, 2022-03, 2022 or today", partial(parse_day, "since")),
    "until": _Entry("Until", "that day included", partial(parse_day, "until")),
    "three_bv": _Entry("3BV", "150-180, 150- or 150", parse_3bv),
}


class FilterDialog(FormDialog[GameFilter]):
    HEADING = "Filter"
    KEY_HINTS = ("↑↓ field", "←→ option", "Enter shows", "Esc cancels")

    def __init__(self, look: Look, wanted: GameFilter, other_players: Sequence[str]) -> None:
        super().__init__()
        self._look, self._wanted, self._other_players = look, wanted, other_players
        self._first_level = wanted.board.level if wanted.board else wanted.level
        self._wrong_fields: list[str] = []

    def compose_contents(self) -> ComposeResult:
        look, wanted = self._look, self._wanted
        no_level = "This board" if wanted.board and not self._first_level else "Any"
        levels: dict[str | None, str] = {None: no_level}
        levels.update((level, level_name(level)) for level in LEVELS)
        players: dict[str | None, str] = {None: "You"}
        players.update((name, player_name(name)) for name in self._other_players)
        yield labelled_row("Result", Picker(look, _RESULTS, wanted.result, id="result"), gap=True)
        yield labelled_row("Style", Picker(look, _STYLES, wanted.style, id="style"))
        yield labelled_row("Level", Chooser(look, levels, self._first_level, id="level"))
        for field, entry in _ENTRIES.items():
            yield input_row(entry.name, field, getattr(wanted, field) or "", gap=field == "since")
        if self._other_players:
            yield labelled_row("Player", Chooser(look, players, wanted.player, id="player"), gap=True)
        yield button_row(submit="Show", cancel="Cancel")

    def on_mount(self) -> None:
        self._check()

    def on_input_changed(self) -> None:
        self._check()

    def action_submit(self) -> None:
        if wanted := self._check():
            self.close_with(wanted)
        else:
            self.input_for(self._wrong_fields[0]).focus()

    def _check(self) -> GameFilter | None:
        """Put a note beside each typed field, and return the filter if the fields make one."""
        wanted, faults = self._picked(), {}
        for field, entry in _ENTRIES.items():
            if text := self.input_for(field).value.strip():
                try:
                    wanted = replace(wanted, **{field: entry.read(text)})
                except InvalidSetting as error:
                    faults[field] = error.allowed
        self.show_notes({field: entry.note for field, entry in _ENTRIES.items()}, faults)
        self._wrong_fields = list(faults)
        return None if faults else wanted

    def _picked(self) -> GameFilter:
        """The board stays, with its rules, unless another level is picked."""
        result, style = (self.query_one(f"#{name}", Picker).value for name in ("result", "style"))
        level = self.query_one("#level", Chooser).value
        board = self._wanted.board if level == self._first_level else None
        player = self.query_one("#player", Chooser).value if self._other_players else None
        return GameFilter(
            board=board, level=None if board else level, result=result, style=style, player=player
        )
