"""The list under a text field, which is refilled as the player types."""

from collections.abc import Iterable

from textual import events
from textual.content import Content
from textual.widgets import OptionList


class Matches(OptionList, can_focus=False):
    """The field keeps the focus, and its dialog passes the arrow keys on."""

    DEFAULT_CSS = "Matches { text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self) -> None:
        super().__init__(compact=True, classes="gap")

    def refill(self, lines: Iterable[Content]) -> None:
        self.clear_options()
        self.add_options(lines)

    def step(self, by: int) -> None:
        if self.option_count:
            first = 0 if by > 0 else -1
            self.highlighted = (
                first if self.highlighted is None else self.highlighted + by
            ) % self.option_count

    def on_click(self, event: events.Click) -> None:
        """A click may be on a line that has since gone, and the second of a double click always is."""
        if event.chain > 1 or event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()
