"""The preferences dialog. Each change takes effect, and is saved, at once."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Label, Static

from app.store.config.preferences import AIDS, ENTRIES, Preferences
from app.tui.compat.input_order import deliver_now
from app.tui.theme.look import Look
from app.tui.widgets.dialog import Dialog, button_row, labelled_row
from app.tui.widgets.forms import Picker

_ROW_LABELS = {
    "theme": "Theme",
    "glyphs": "Glyphs",
    "graphics": "Pictures",
    "cell_size": "Largest cells",
    "names": "Cell names",
    "live_figures": "Live figures",
    "beginner_size": "Beginner",
    "left_chords": "Click chords",
    "key_preset": "Keys",
    "confirm_quit": "Ask on quit",
    "flag_from_number": "Number flags",
    "dim_finished": "Dim finished",
    "count_down": "Count down",
    "pencil": "Pencil marks",
}
_NOTES = {
    "flag_from_number": "click a number to flag its mines",
    "dim_finished": "finished numbers fade",
    "count_down": "each flag takes one off its numbers",
    "pencil": "note what may be a mine, or safe",
}
_VALUE_LABELS: dict[str | bool, str] = {
    True: "On",
    False: "Off",
    "9x9": "9 x 9",
    "8x8": "8 x 8",
    "ascii": "ASCII",
    "wasd": "WASD",
    "colorblind": "Colour-blind",
}


class PreferencesDialog(Dialog[None]):
    """A picker for each preference. `path` is the preferences file, which the dialog only names."""

    HEADING = "Preferences"
    KEY_HINTS = ("↑↓ field", "←→ option", "Esc closes")
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q", "cancel")]

    @dataclass
    class Changed(Message):
        """The player has given a preference another value."""

        dialog: "PreferencesDialog"
        preference: str
        value: str | bool

    def __init__(self, look: Look, preferences: Preferences, path: Path) -> None:
        super().__init__()
        self._look = look
        self._preferences = preferences
        self._path = path

    def compose_contents(self) -> ComposeResult:
        for preference, name in _ROW_LABELS.items():
            values = self._offered_values(preference)
            options = {value: _VALUE_LABELS.get(value, str(value).capitalize()) for value in values}
            picker = Picker(self._look, options, getattr(self._preferences, preference), id=preference)
            notes = [Label(_NOTES[preference], classes="note")] if preference in _NOTES else []
            picker.set_class(bool(notes), "noted")
            yield labelled_row(name, picker, *notes, gap=preference in ("theme", AIDS[0]))
        yield Static(f"You can change any key in {self._path}", classes="note gap", markup=False)
        yield button_row(cancel="Done")

    def _offered_values(self, preference: str) -> list[str | bool]:
        """Return a picker's values. A protocol is left out unless chosen, as a wrong one prints as text."""
        values: list[str | bool] = list(ENTRIES[preference].values)
        if preference == "graphics":
            return [value for value in values if value in ("auto", "off", self._preferences.graphics)]
        return values

    def restyle(self, look: Look) -> None:
        """Redraw the pickers with a new look, after a change of theme."""
        for picker in self.query(Picker):
            picker.restyle(look)

    async def on_picker_picked(self, event: Picker.Picked) -> None:
        await deliver_now(self.app, self.Changed(self, event.name, event.value))
