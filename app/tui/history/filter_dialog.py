"""The dialog that chooses which games the history covers. What is typed is parsed as on the command line."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from app.store.history.filters import GameFilter, parse_day
from app.tui.theme.look import Look
from app.tui.widgets.dialog import button_row, dialog_text, labelled_row
from app.tui.widgets.forms import FormDialog, Picker, StepText, input_row, step_3bv
from app.wording.game import level_name
from app.wording.history import player_name
from core.errors import InvalidSetting
from core.rules.parsing import parse_3bv
from core.settings import LEVELS

_RESULTS = {None: "Any", "won": "Won", "lost": "Lost", "unfinished": "Unfinished"}
_STYLES = {None: "Any", "flags": "Flags", "no-flags": "No flags"}
_ARROW_WIDTH = 2


class _TextField(NamedTuple):
    label: str
    note: str
    parse: Callable[[str], Any]
    step: StepText


def _step_day(text: str, steps: int) -> str:
    """Return the date so many days on. A blank field lies one step past today."""
    today = date.today()
    try:
        day = parse_day("since", text) + timedelta(days=steps)
    except (InvalidSetting, OverflowError):
        day = today + timedelta(days=steps + 1)
    return "" if day > today else str(day)


# Each key is a field of `GameFilter`.
_TEXT_FIELDS = {
    "since": _TextField(
        "Since", "2022-03-14, 2022-03, 2022 or today", partial(parse_day, "since"), _step_day
    ),
    "until": _TextField("Until", "that day included", partial(parse_day, "until"), _step_day),
    "three_bv": _TextField("3BV", "150-180, 150- or 150", parse_3bv, step_3bv),
}


class _OptionSpinner(Widget, can_focus=True):
    """One option at a time between two arrows, for a list that is too long for a `Picker`.

    Textual's `Select` would take Up, Down, Enter and Escape, which are the dialog's.
    """

    ALLOW_SELECT = False
    DEFAULT_CSS = "_OptionSpinner { width: 1fr; height: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    def __init__(self, look: Look, options: Mapping[str | None, str], value: str | None, *, id: str) -> None:
        super().__init__(id=id)
        self._look = look
        self._values = list(options)
        self._labels = list(options.values())
        self._index = self._values.index(value) if value in options else 0

    @property
    def value(self) -> str | None:
        return self._values[self._index]

    def render(self) -> Text:
        look = self._look
        label = dialog_text(look, f" {self._labels[self._index]} ", "lit" if self.has_focus else "chosen")
        return Text.assemble(dialog_text(look, "◀ ", "key"), label, dialog_text(look, " ▶", "key"))

    def action_step(self, step: int) -> None:
        """Move so many options on, or back if `step` is negative, going round at the ends."""
        self._index = (self._index + step) % len(self._values)
        self.refresh(layout=True)

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < _ARROW_WIDTH else 1)

    def on_key(self, event: events.Key) -> None:
        """Move to the next option that begins with the letter or digit that was typed."""
        if not (event.character and event.character.isalnum()):
            return
        for step in range(1, len(self._labels)):
            label = self._labels[(self._index + step) % len(self._labels)]
            if label.casefold().startswith(event.character.casefold()):
                self.action_step(step)
                return


class FilterDialog(FormDialog[GameFilter]):
    """Edits a filter, and closes with the new one."""

    HEADING = "Filter"
    KEY_HINTS = ("↑↓ field", "←→ option", "Enter shows", "Esc cancels")

    def __init__(self, look: Look, game_filter: GameFilter, other_players: Sequence[str]) -> None:
        super().__init__()
        self._look = look
        self._old_filter = game_filter
        self._old_level = game_filter.board.level if game_filter.board else game_filter.level
        self._other_players = other_players
        self._invalid_fields: list[str] = []

    def compose_contents(self) -> ComposeResult:
        look = self._look
        old = self._old_filter
        is_custom_board = old.board and not self._old_level
        levels: dict[str | None, str] = {None: "This board" if is_custom_board else "Any"}
        levels.update((level, level_name(level)) for level in LEVELS)
        players: dict[str | None, str] = {None: "You"}
        players.update((name, player_name(name)) for name in self._other_players)
        yield labelled_row("Result", Picker(look, _RESULTS, old.result, id="result"), gap=True)
        yield labelled_row("Style", Picker(look, _STYLES, old.style, id="style"))
        yield labelled_row("Level", _OptionSpinner(look, levels, self._old_level, id="level"))
        for name, field in _TEXT_FIELDS.items():
            yield input_row(field.label, name, getattr(old, name) or "", field.step, gap=name == "since")
        if self._other_players:
            yield labelled_row("Player", _OptionSpinner(look, players, old.player, id="player"), gap=True)
        yield button_row(submit="Show", cancel="Cancel")

    def on_mount(self) -> None:
        self._validate()

    def on_input_changed(self) -> None:
        self._validate()

    def action_submit(self) -> None:
        game_filter = self._validate()
        if game_filter:
            self.close_with(game_filter)
        else:
            self.input_for(self._invalid_fields[0]).focus()

    def _validate(self) -> GameFilter | None:
        """Show a note or an error beside each text field. Return the filter, or None after any error."""
        game_filter = self._filter_from_pickers()
        errors = {}
        for name, field in _TEXT_FIELDS.items():
            text = self.input_for(name).value.strip()
            if not text:
                continue
            try:
                game_filter = replace(game_filter, **{name: field.parse(text)})
            except InvalidSetting as error:
                errors[name] = error.allowed
        self.show_notes({name: field.note for name, field in _TEXT_FIELDS.items()}, errors)
        self._invalid_fields = list(errors)
        return None if errors else game_filter

    def _filter_from_pickers(self) -> GameFilter:
        """Return the filter without its typed fields. It keeps the old board unless the level has changed."""
        game_filter = GameFilter(
            result=self.query_one("#result", Picker).value,
            style=self.query_one("#style", Picker).value,
            player=self.query_one("#player", _OptionSpinner).value if self._other_players else None,
        )
        level = self.query_one("#level", _OptionSpinner).value
        if self._old_filter.board and level == self._old_level:
            return replace(game_filter, board=self._old_filter.board)
        return replace(game_filter, level=level)
