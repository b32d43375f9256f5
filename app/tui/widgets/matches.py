"""The list under a text field, which is refilled as the player types."""

from collections.abc import Iterable

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content

from app.tui.widgets.choices import Choices

# For a dialog that has such a list, and an action named `choose`.
CHOOSING: list[BindingType] = [
    Binding("up", "choose(-1)", priority=True),
    Binding("down", "choose(1)", priority=True),
    Binding("pageup", "choose(-1, True)", priority=True),
    Binding("pagedown", "choose(1, True)", priority=True),
]


class Matches(Choices, can_focus=False):
    """The field keeps the focus, and its dialog passes the arrow keys on."""

    DEFAULT_CSS = "Matches { text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self) -> None:
        super().__init__(compact=True, classes="gap")

    def refill(self, lines: Iterable[Content]) -> None:
        self.clear_options()
        self.add_options(lines)

    def step(self, by: int, pages: bool = False) -> None:
        """Single steps go round from one end to the other, and pages stop there."""
        if pages and self.highlighted is not None:
            turn_page = self.action_page_down if by > 0 else self.action_page_up
            turn_page()
        elif self.option_count:
            first = 0 if by > 0 else -1
            self.highlighted = (
                first if self.highlighted is None else self.highlighted + by
            ) % self.option_count

    def on_click(self, event: events.Click) -> None:
        """A click may be on a line that has since gone, and the second of a double click always is."""
        if event.chain > 1 or event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()
