"""A few options side by side, of which one is chosen."""

from collections.abc import Mapping
from typing import ClassVar, Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from app.widgets.base import Themed

Value = TypeVar("Value")


class Picker(Themed, Generic[Value], can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    class Picked(Message):
        """The player has chosen another option."""

        def __init__(self, name: str | None) -> None:
            super().__init__()
            self.name = name

    def __init__(self, options: Mapping[Value, str], value: Value, *, id: str) -> None:
        super().__init__(id=id)
        self._options = dict(options)
        self.value = value

    def show(self, value: Value) -> None:
        self.value = value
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
            text.append(f" {label} ".replace(" ", "\xa0"), style + Style(meta={"place": place}))
            text.append(" ")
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
        self.post_message(self.Picked(self.id))
