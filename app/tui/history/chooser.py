"""One option at a time, for a list that is too long for a `Picker`, such as hundreds of players' names."""

from collections.abc import Mapping
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.widget import Widget

from app.tui.theme.look import Look
from app.tui.widgets.dialog import dialog_text

_ARROW_WIDTH = 2


class Chooser(Widget, can_focus=True):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Chooser { width: 1fr; height: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    def __init__(self, look: Look, options: Mapping[str | None, str], value: str | None, *, id: str) -> None:
        super().__init__(id=id)
        self._look, self._values, self._labels = look, list(options), list(options.values())
        self._place = self._values.index(value) if value in options else 0

    @property
    def value(self) -> str | None:
        return self._values[self._place]

    def render(self) -> Text:
        look = self._look
        label = dialog_text(look, f" {self._labels[self._place]} ", "lit" if self.has_focus else "chosen")
        return Text.assemble(dialog_text(look, "◀ ", "key"), label, dialog_text(look, " ▶", "key"))

    def action_step(self, by: int) -> None:
        self._place = (self._place + by) % len(self._values)
        self.refresh(layout=True)

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < _ARROW_WIDTH else 1)

    def on_key(self, event: events.Key) -> None:
        """A letter leads to the next option that begins with it."""
        if not (event.character and event.character.isalnum()):
            return
        for by in range(1, len(self._labels)):
            label = self._labels[(self._place + by) % len(self._labels)]
            if label.casefold().startswith(event.character.casefold()):
                self.action_step(by)
                return
