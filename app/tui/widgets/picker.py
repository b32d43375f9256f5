"""A few options side by side, of which one is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from app.tui.theme.look import Look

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
        self.look, self._options = look, dict(options)
        self.value, self._tight = value, tight

    def show(self, value: Value) -> None:
        self.value = value
        self.refresh()

    def restyle(self, look: Look) -> None:
        self.look = look
        self.refresh()

    def render(self) -> Text:
        look, text = self.look, Text()
        for place, (value, label) in enumerate(self._options.items()):
            chosen = value == self.value
            style = look.role_style("muted", look.palette.bar)
            if chosen and self.has_focus:
                style = look.role_style("lit", look.palette.bar)
            elif chosen:
                style = look.role_style("chosen", look.palette.bar)
            style += Style(meta={"place": place})
            text.append(f" {label}".replace(" ", "\xa0"), style)  # a line breaks only after an option
            if self._tight:
                text.append(" ", style)
            else:
                text.append("\xa0", style).append(" ")
        return text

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
