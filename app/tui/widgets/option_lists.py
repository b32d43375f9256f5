"""The lists that dialogs offer their choices in."""

from collections.abc import Iterable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

# For a dialog with a `MatchList`. Its `action_move_highlight` calls the list's `move_highlight`.
MATCH_LIST_BINDINGS: list[BindingType] = [
    Binding("up", "move_highlight(-1)", priority=True),
    Binding("down", "move_highlight(1)", priority=True),
    Binding("pageup", "move_highlight(-1, True)", priority=True),
    Binding("pagedown", "move_highlight(1, True)", priority=True),
]


class SafeOptionList(OptionList):
    """Textual's `OptionList`, without its crash on Page Up or Page Down in a window too small for it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select")]  # as on the board and the map

    def action_page_up(self) -> None:
        if self.scrollable_content_region:
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]


class MatchList(SafeOptionList, can_focus=False):
    """A list that never takes the focus, so that the player can type in a field and choose from the list."""

    DEFAULT_CSS = "MatchList { text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self) -> None:
        super().__init__(compact=True, classes="gap")

    def refill(self, lines: Iterable[Content | Option]) -> None:
        """Replace all the options, leaving none highlighted."""
        self.clear_options()
        self.add_options(lines)

    def move_highlight(self, step: int, by_page: bool = False) -> None:
        """Move down (1) or up (-1). Single lines go round from one end to the other, and pages stop there."""
        if not self.option_count:
            return
        if self.highlighted is None:
            self.highlighted = 0 if step > 0 else self.option_count - 1
        elif not by_page and step > 0:
            self.action_cursor_down()
        elif not by_page:
            self.action_cursor_up()
        elif step > 0:
            self.action_page_down()
        else:
            self.action_page_up()

    def on_click(self, event: events.Click) -> None:
        """Ignore a click on a line that a refill has removed, as the second of a double click always is."""
        if event.chain > 1 or event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()
