"""The new-game dialog. It checks what is typed with the very code that checks the command line."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Collapsible, Label

from app.store.config.last_choice import GameChoice
from app.tui.theme.look import Look
from app.tui.widgets.dialog import button_row, labelled_row
from app.tui.widgets.forms import FormDialog, Picker, input_row, step_3bv, step_count
from app.wording.game import RANKED_BEGINNER, level_name
from app.wording.numbers import counted
from core.dealing.limits import check_dealable
from core.errors import InvalidSetting, quoted
from core.grid import MAX_SIDE
from core.rules.parsing import parse_3bv, parse_mines, parse_seed, parse_side
from core.settings import BOARD_OPTIONS, LEVELS, BoardOption, Settings, check_grid

Value = TypeVar("Value")

_FIRST_FIELDS = ("rows", "columns", "mines", "seed")
_FIELDS = (*_FIRST_FIELDS, "three_bv")
_LEVELS: dict[str | None, str] = {level: level_name(level) for level in LEVELS}
_FOLDED_OPTIONS = [option for option in BOARD_OPTIONS.values() if not option.prominent]
_SHORT_HELP = {"no_guess": "logic alone clears the board"}
_LOGIC_NOTES = {
    "basic": "one number at a time",
    "patterns": "two numbers together",
    "hard": "chains and counting",
}
_MORE = "More: logic, first click, how to win, question marks, 3BV"
_UNFOLDED_HEIGHT = 21


class _MoreRows(Collapsible):
    """The rows that few players change. Left, right and space work on its title as on a `Picker`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "toggle_collapsed"),
        Binding("left", "set_collapsed(True)"),
        Binding("right", "set_collapsed(False)"),
    ]

    def watch_collapsed(self, collapsed: bool) -> None:
        if self.is_attached:
            self.screen.set_class(collapsed, "folded")

    def action_set_collapsed(self, collapsed: bool) -> None:
        self.collapsed = collapsed

    def action_toggle_collapsed(self) -> None:
        self.collapsed = not self.collapsed


class _ParsedForm:
    """What the dialog's fields say: the settings, if they make any, and an error for each bad field."""

    def __init__(self, texts: dict[str, str], rules: dict[str, Any]) -> None:
        self._texts = texts
        self._rules = rules
        self.errors: dict[str, str] = {}
        self.settings: Settings | None = None
        rows = self._try(parse_side, "rows", texts["rows"])
        columns = self._try(parse_side, "columns", texts["columns"])
        self._grid = self._try(check_grid, rows, columns) if rows and columns else None
        self._mines = self._try(parse_mines, texts["mines"], self._grid) if self._grid else None
        self._seed = self._try_unless_blank(parse_seed, texts["seed"])
        self._three_bv = self._try_unless_blank(parse_3bv, texts["three_bv"])
        if self._grid and self._mines and not self.errors:
            self.settings = Settings(*self._grid, self._mines, self._seed, three_bv=self._three_bv, **rules)
            self._try(check_dealable, self.settings)

    def notes(self) -> dict[str, str]:
        """Return the note to show beside each field that has no error."""
        return {
            "rows": f"1 to {MAX_SIDE}",
            "columns": f"1 to {MAX_SIDE}",
            "mines": self._mines_note(),
            "seed": "leave blank for a random board"
            if self._seed is None
            else "a chosen seed counts as practice",
            "three_bv": "a chosen range counts as practice"
            if self._three_bv
            else "a range like 150-180, or blank",
            "logic": _LOGIC_NOTES.get(self._rules["logic"], ""),
        }

    def _mines_note(self) -> str:
        if not self._grid:
            return "a count or a percentage"
        allowed = f"1 to {self._grid.area - 1}, or a percentage"
        if not self._mines:
            return allowed
        if "%" in self._texts["mines"]:
            return f"{allowed} ({counted(self._mines, 'mine')})"
        return f"{allowed} ({self._mines / self._grid.area:.1%})"

    def _try(self, parse: Callable[..., Value], *arguments: Any) -> Value | None:
        """Return what the parser returns, or note its error under the field's name and return None."""
        try:
            return parse(*arguments)
        except InvalidSetting as error:
            field = "three_bv" if error.field == "3bv" else error.field
            self.errors[field] = error.allowed
            if self._texts[field].strip():
                self.errors[field] += f", not {quoted(error.value, 12)}"
            return None

    def _try_unless_blank(self, parse: Callable[[str], Value], text: str) -> Value | None:
        return self._try(parse, text) if text.strip() else None


class NewGameDialog(FormDialog[GameChoice]):
    """Asks for a game's size, seed and rules, starting from the last choice, and returns the new one."""

    HEADING = "New game"
    KEY_HINTS = ("↑↓ field", "←→ option", "Enter starts", "Esc cancels")
    DEFAULT_CSS = """
    NewGameDialog #level-note { text-align: right; padding-right: 1; }
    NewGameDialog.narrow #level-note { display: none; }
    """
    VERTICAL_BREAKPOINTS = [(0, "low"), (_UNFOLDED_HEIGHT, "tall")]  # noqa: RUF012 (Textual's way)

    def __init__(self, look: Look, last: GameChoice) -> None:
        super().__init__()
        self._look = look
        self._last = last
        self._errors: dict[str, str] = {}

    def compose_contents(self) -> ComposeResult:
        settings = self._last.settings
        typed = (settings.rows, settings.columns, self._last.mines_text or settings.mines, "")
        yield labelled_row("Level", Picker(self._look, _LEVELS, settings.level, id="level", tight=True))
        yield Label(RANKED_BEGINNER, id="level-note", classes="note")
        for field, text in zip(_FIRST_FIELDS, typed, strict=True):
            step = None if field == "seed" else step_count
            yield input_row(field.capitalize(), field, text, step)
        yield from (self._option_row(option) for option in BOARD_OPTIONS.values() if option.prominent)
        # A rule that is not the usual one is never out of sight.
        unusual = any(getattr(settings, option.name) != option.default for option in _FOLDED_OPTIONS)
        more = [
            *map(self._option_row, _FOLDED_OPTIONS),
            input_row("3BV", "three_bv", settings.three_bv or "", step_3bv),
        ]
        is_folded = not (unusual or settings.three_bv)
        # These are set now, while there are no widgets to style again.
        self.set_class(is_folded, "folded")
        self.add_class("tall" if self.app.size.height >= _UNFOLDED_HEIGHT else "low")
        yield _MoreRows(*more, title=_MORE, collapsed=is_folded)
        yield button_row(submit="Start", cancel="Cancel")

    def on_mount(self) -> None:
        self._validate()

    def on_input_changed(self) -> None:
        self._validate()

    def on_picker_picked(self, event: Picker.Picked) -> None:
        """Keep the other fields consistent with the option that was just picked."""
        if event.name == "level":
            for field, number in LEVELS[event.value]._asdict().items():
                self.input_for(field).value = str(number)
            self._clear_stale_3bv_range(event.value)
        elif event.name in ("no_guess", "logic") and event.value:
            self._picker("no_guess").show(True)
            self._picker("first_click").show("opening")
        elif event.name in ("no_guess", "first_click"):
            # A graded board is a no-guess board, and a no-guess board needs its opening.
            self._picker("no_guess").show(False)
            self._picker("logic").show(None)
        self._validate()

    def action_enter(self) -> None:
        more = self.query_one(_MoreRows)
        if self.focused and self.focused.parent is more:  # its title
            more.action_toggle_collapsed()
        else:
            super().action_enter()

    def action_submit(self) -> None:
        if choice := self._validate():
            self.close_with(choice)
        else:
            if "three_bv" in self._errors:
                self.query_one(_MoreRows).collapsed = False
            self.input_for(min(self._errors, key=_FIELDS.index)).focus()

    def _validate(self) -> GameChoice | None:
        """Put a note or an error beside each field, and return the game if the fields make one."""
        texts = {field: self.input_for(field).value for field in _FIELDS}
        rules = {name: self._picker(name).value for name in BOARD_OPTIONS}
        form = _ParsedForm(texts, rules)
        self._errors = form.errors
        if form.settings:
            self._picker("level").show(form.settings.level)
        self.show_notes(form.notes(), form.errors)
        if form.settings is None or form.errors:
            return None
        return GameChoice(form.settings, texts["mines"].strip())

    def _clear_stale_3bv_range(self, level: str) -> None:
        """Clear the last game's range of 3BV, which suits only its level. One typed just now stays."""
        entry = self.input_for("three_bv")
        last = self._last.settings
        if level != last.level and entry.value == str(last.three_bv):
            entry.value = ""

    def _option_row(self, option: BoardOption) -> Widget:
        name = option.name
        picker = Picker(self._look, option.values, getattr(self._last.settings, name), id=name)
        picker.set_class(option.prominent, "noted")
        notes = []
        if option.prominent:
            notes.append(Label(_SHORT_HELP.get(name, option.help), id=f"{name}-note", classes="note"))
        elif name == "logic":  # its note follows the grade that is picked
            notes.append(Label("", id="logic-note", classes="note"))
        return labelled_row(option.label, picker, *notes, gap=name == "no_guess")

    def _picker(self, name: str) -> Picker[Any]:
        return self.query_one(f"#{name}", Picker)
