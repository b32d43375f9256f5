"""A dialog of fields to fill in."""

from collections.abc import Mapping
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Button, Input, Label

from app.tui.widgets.dialog import Dialog, Reply, row

_LONGEST_ENTRY = 40


class Form(Dialog[Reply]):
    """Enter submits it from any field. Its main button is named `submit`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "enter", priority=True)]

    def action_submit(self) -> None:
        raise NotImplementedError

    def action_enter(self) -> None:
        if self.focused is self.query_one("#cancel"):
            self.action_cancel()
        else:
            self.action_submit()

    def entry(self, field: str) -> Input:
        return self.query_one(f"#{field}", Input)

    def show_notes(self, notes: Mapping[str, str], faults: Mapping[str, str]) -> None:
        """Put its note beside each field, or else its fault. Any fault disables the main button."""
        for field, note in notes.items():
            label = self.query_one(f"#{field}-note", Label)
            label.update(f"✗ {faults[field]}" if field in faults else note)
            label.set_class(field in faults, "wrong")
        self.query_one("#submit", Button).disabled = bool(faults)


def entry_row(name: str, field: str, text: object, *, gap: bool = False) -> Widget:
    """Return a row to type in, with room for the note that `Form.show_notes` gives it."""
    entry = Input(str(text), id=field, compact=True, max_length=_LONGEST_ENTRY)
    return row(name, entry, Label(id=f"{field}-note", classes="note", markup=False), gap=gap)
