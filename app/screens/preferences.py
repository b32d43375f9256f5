"""The preferences dialog. Each change takes effect, and is saved, at once."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from app.preferences import CHOICES, preferences_path
from app.screens.dialog import Dialog, buttons, row
from app.widgets.picker import Picker

_NAMES = {
    "theme": "Theme",
    "glyphs": "Glyphs",
    "cell_size": "Largest cells",
    "names": "Cell names",
    "left_chords": "Click chords",
    "key_preset": "Keys",
    "confirm_quit": "Ask on quit",
}
_LABELS: dict[str | bool, str] = {
    True: "On",
    False: "Off",
    "ascii": "ASCII",
    "wasd": "WASD",
    "colorblind": "Colour-blind",
}


class PreferencesDialog(Dialog[None]):
    HEADING = "Preferences"
    FOOTING = "↑↓ field · ←→ option · Esc closes"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,q", "cancel")]

    def contents(self) -> ComposeResult:
        for preference, name in _NAMES.items():
            options = {value: _LABELS.get(value, str(value).capitalize()) for value in CHOICES[preference][2]}
            picker = Picker(options, getattr(self.sapper.preferences, preference), id=preference)
            yield row(name, picker, gap=preference == "theme")
        yield Static(f"Each key can be changed in {preferences_path()}", classes="note gap", markup=False)
        yield buttons(cancel="Done")

    def on_picker_picked(self, event: Picker.Picked) -> None:
        if event.name:
            self.sapper.prefer(**{event.name: self.query_one(f"#{event.name}", Picker).value})
