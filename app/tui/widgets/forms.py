"""Dialogs with fields to fill in, and the widgets for their fields."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Input, Label

from app.store.sources.names import name_of
from app.tui.terminal.dropped_files import dropped_path
from app.tui.theme.look import Look, Role
from app.tui.widgets.canvas import wheel_direction
from app.tui.widgets.dialog import Dialog, Result, WrappingRow, button_row, dialog_text, labelled_row

Value = TypeVar("Value")

_MAX_INPUT_LENGTH = 40
_RIGHT_BUTTON = 3
_LONG_STEP = 10

StepText = Callable[[str, int], str]  # returns a field's text after so many steps up, or down if negative


class FormDialog(Dialog[Result]):
    """A dialog of fields, which Enter submits from any of them. Its buttons are `submit` and `cancel`."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "enter", priority=True)]

    def action_submit(self) -> None:
        """Check the fields, and close the dialog with their result if they are valid."""
        raise NotImplementedError

    def action_enter(self) -> None:
        if self.focused is self.query_one("#cancel"):
            self.action_cancel()
        else:
            self.action_submit()

    def input_for(self, field: str) -> Input:
        """Return the text box that `input_row` made for a field."""
        return self.query_one(f"#{field}", Input)

    def show_notes(self, notes: Mapping[str, str], errors: Mapping[str, str]) -> None:
        """Show beside each field its error, or else its note. Any error disables the submit button."""
        for field, note in notes.items():
            label = self.query_one(f"#{field}-note", Label)
            label.update(f"✗ {errors[field]}" if field in errors else note)
            label.set_class(field in errors, "wrong")
        self.query_one("#submit", Button).disabled = bool(errors)


def step_count(text: str, steps: int) -> str:
    """Return the text with its first number moved by so many steps, but not below 1.

    >>> step_count("9", 1), step_count("20.5%", -1), step_count("3", -10), step_count("", 1)
    ('10', '19.5%', '1', '1')
    """
    number = re.search("[0-9]+", text)
    if number is None:
        return str(max(steps, 1))
    return f"{text[: number.start()]}{max(int(number[0]) + steps, 1)}{text[number.end() :]}"


def step_optional_count(text: str, steps: int) -> str:
    """Like `step_count`, for a field that may be blank, which lies one step below 1."""
    if steps < 0 and text.strip() in ("", "1"):
        return ""
    return step_count(text, steps)


def step_3bv(text: str, steps: int) -> str:
    """Return a range of 3BV with both ends moved by so many steps. Blank lies below "1-", at least 1.

    >>> step_3bv("150-180", 10), step_3bv("", 10), step_3bv("5-", -10)
    ('160-190', '10-', '')
    """
    if not re.search("[0-9]", text):
        text = "0-"
    if min(map(int, re.findall("[0-9]+", text))) + steps < 1:
        return ""
    return re.sub("[0-9]+", lambda number: str(int(number[0]) + steps), text)


class Stepper(Widget):
    """A minus and a plus that change a text box by mouse: a click or the wheel by 1, a right click by 10."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Stepper { width: 8; height: 1; }"

    def __init__(self, text_box: Input, step_text: StepText = step_count) -> None:
        super().__init__()
        self.text_box = text_box
        self._step_text = step_text

    def render(self) -> Content:
        return Content.assemble((" - ", "bold on $panel"), " ", (" + ", "bold on $panel"))

    def on_click(self, event: events.Click) -> None:
        steps = _LONG_STEP if event.button == _RIGHT_BUTTON else 1
        self._step(-steps if event.x < self.size.width // 2 else steps)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        event.stop()
        self._step(-wheel_direction(event))

    on_mouse_scroll_down = on_mouse_scroll_up

    def _step(self, steps: int) -> None:
        self.text_box.value = self._step_text(self.text_box.value, steps)


def input_row(label: str, field: str, text: object, step: StepText | None, *, gap: bool = False) -> Widget:
    """Return a row with a text box, any stepper, and room for the note from `FormDialog.show_notes`."""
    text_box = Input(str(text), id=field, compact=True, max_length=_MAX_INPUT_LENGTH)
    note = Label(id=f"{field}-note", classes="note", markup=False)
    steppers = [Stepper(text_box, step)] if step else []
    return labelled_row(label, text_box, *steppers, note, gap=gap)


class Picker(Widget, Generic[Value], can_focus=True):
    """A few options side by side, like radio buttons. `options` maps each value to its label."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    @dataclass
    class Picked(Message):
        """The player has chosen an option in the picker whose id is `name`."""

        name: str
        value: Any

    def __init__(
        self, look: Look, options: Mapping[Value, str], value: Value, *, id: str, tight: bool = False
    ) -> None:
        """A `tight` picker saves room by leaving no gap between its options."""
        super().__init__(id=id)
        self.auto_links = False
        self.value = value
        self._look = look
        self._options = dict(options)
        self._gap = 0 if tight else 1

    def show(self, value: Value) -> None:
        """Select a value without sending `Picked`. One that is not an option leaves none selected."""
        self.value = value
        self.refresh()

    def restyle(self, look: Look) -> None:
        """Redraw with a new look."""
        self._look = look
        self.refresh()

    def render(self) -> WrappingRow:
        selected_role: Role = "lit" if self.has_focus else "chosen"
        texts = []
        for index, (value, label) in enumerate(self._options.items()):
            role = selected_role if value == self.value else "muted"
            text = dialog_text(self._look, f" {label} ", role)
            text.apply_meta({"index": index})
            texts.append(text)
        return WrappingRow(texts, gap=self._gap)

    def action_step(self, step: int) -> None:
        """Select the next option (1) or the previous one (-1), going round at the ends."""
        values = list(self._options)
        if self.value in values:
            self._pick(values[(values.index(self.value) + step) % len(values)])
        else:
            self._pick(values[0] if step > 0 else values[-1])

    def on_click(self, event: events.Click) -> None:
        index = event.style.meta.get("index")
        if index is not None:
            self._pick(list(self._options)[index])

    def _pick(self, value: Value) -> None:
        self.show(value)
        self.post_message(self.Picked(str(self.id), value))


class SaveFileDialog(Dialog[Path]):
    """A dialog that writes a file, and asks before it overwrites one. Its result is the file's path."""

    DEFAULT_CSS = "SaveFileDialog #replace { display: none; }"

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name_field = Input(name, id="path", compact=True)
        self._error_label = Label(classes="note wrong", markup=False)

    @property
    def typed_name(self) -> str:
        """The name in the field, without the quoting that a terminal adds to a dropped file."""
        return dropped_path(self.name_field.value)

    def write(self, *, overwrite: bool) -> None:
        """Write the named file and close with its path, or else call `show_error` or `offer_to_replace`."""
        raise NotImplementedError

    def compose_footer(self, verb: str) -> ComposeResult:
        """Yield the line for errors and the buttons. `verb` is the main button's label."""
        yield self._error_label
        yield button_row(write=verb, replace="Replace", cancel="Cancel")

    def on_input_changed(self) -> None:
        self.clear_error()

    def on_input_submitted(self) -> None:
        self.action_write()

    def action_write(self) -> None:
        if self.typed_name:
            self.write(overwrite=False)
        else:
            self.show_error("Give the file a name.")

    def action_replace(self) -> None:
        self.write(overwrite=True)

    def offer_to_replace(self, path: Path) -> None:
        """Show the Replace button, without the focus, so that a second Enter overwrites nothing."""
        self.show_error(f"{name_of(path.name)} exists already. Give another name, or choose Replace.")
        self.query_one("#replace").display = True

    def show_error(self, text: str) -> None:
        """Show why the file was not written, and scroll the buttons into view."""
        self._error_label.update(text)
        self.call_after_refresh(self.query_one(".buttons").scroll_visible, animate=False)

    def clear_error(self) -> None:
        """Hide the error and the Replace button, which no longer apply once a field has changed."""
        self._error_label.update("")
        self.query_one("#replace").display = False
