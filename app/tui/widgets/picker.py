"""A few options side by side, of which one is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from app.tui.theme.look import Look, Role
from app.tui.widgets.dialog import styled
from app.tui.widgets.unbroken import Unbroken

Value = TypeVar("Value")


class Picker(Widget, Generic[Value], can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    @dataclass
    class Picked(Message):
        """The player has chosen an option in the picker with this id."""

        name: str
        value: Any

    def __init__(
        self, look: Look, options: Mapping[Value, str], value: Value, *, id: str, tight: bool = False
    ) -> None:
        """A `tight` picker saves room by leaving no gap between its options."""
        super().__init__(id=id)
        self.auto_links = False
        self._look, self._options = look, dict(options)
        self.value, self._tight = value, tight

    def show(self, value: Value) -> None:
        self.value = value
        self.refresh()

    def restyle(self, look: Look) -> None:
        self._look = look
        self.refresh()

    def render(self) -> Unbroken:
        options = []
        chosen: Role = "lit" if self.has_focus else "chosen"
        for place, (value, label) in enumerate(self._options.items()):
            options.append(styled(self._look, f" {label} ", chosen if value == self.value else "muted"))
            options[-1].apply_meta({"place": place})
        return Unbroken(options, gap=0 if self._tight else 1)

    def action_step(self, by: int) -> None:
        values = list(self._options)
        place = values.index(self.value) + by if self.value in values else min(by, 0)
        self._pick(values[place % len(values)])

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("place")) is not None:
            self._pick(list(self._options)[place])

    def _pick(self, value: Value) -> None:
        self.show(value)
        self.post_message(self.Picked(str(self.id), value))
