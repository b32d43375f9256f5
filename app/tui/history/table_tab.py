"""The base class of the tabs that show a table, with the keys that move through it and sort it."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.listing import NEWEST_FIRST, SortOrder
from app.tui.history.tab import Data, Query, Tab
from app.tui.history.table import LazyTable
from app.tui.theme.look import Look
from app.tui.widgets.bar import Bar, BarItem, bar_item
from app.wording.columns import Column, Subject
from app.wording.history import PAUSE_NOTE


class TableTab(Tab[Query, Data], Generic[Subject, Query, Data]):
    """A table with a line of notes under it."""

    # The order that a column sorts in at first, where that is not simply from low to high.
    DEFAULT_ORDERS: ClassVar[Sequence[SortOrder]] = ()

    def __init__(self, look: Look, history: History) -> None:
        self.history = history
        self.table: LazyTable[Subject] = LazyTable(look)
        self._notes = Bar(look, id=f"{self.NAME.lower()}-notes")
        self.widgets = (self.table, self._notes)
        self.order = NEWEST_FIRST
        self.sortable_columns: Sequence[Column[Subject]] = ()
        self.has_paused_times = False  # if so, the notes explain the mark that such a time has

    def middle_notes(self, keymap: Keymap) -> list[BarItem]:
        """Return the items for the middle of the line of notes."""
        return []

    def redraw(self, keymap: Keymap) -> None:
        count = bar_item(f"{self.table.total:,} listed", "muted", rank=2)
        legend = [bar_item(PAUSE_NOTE, "muted", rank=1)] if self.has_paused_times else []
        self._notes.show([count], self.middle_notes(keymap), legend)

    def reset_selection(self) -> None:
        self.table.select(0)

    def action_next_row(self) -> None:
        self.table.move_selection(1)

    def action_previous_row(self) -> None:
        self.table.move_selection(-1)

    def action_rows_down(self) -> None:
        self.table.move_selection(self.table.page_size)

    def action_rows_up(self) -> None:
        self.table.move_selection(-self.table.page_size)

    def action_first_row(self) -> None:
        self.table.select(0)

    def action_last_row(self) -> None:
        self.table.select(self.table.total - 1)

    def action_scroll_rows(self, rows: int) -> None:
        self.table.scroll_rows(rows)

    def action_sort_by(self, key: str) -> None:
        """Sort by a column, or reverse the order if the table is sorted by it already."""
        if key == self.order.key:
            self.action_reverse_order()
        else:
            self.order = next((order for order in self.DEFAULT_ORDERS if order.key == key), SortOrder(key))
            self.table.select(0)

    def action_next_order(self) -> None:
        """Sort by the next column, or by the first after the last."""
        keys = [column.key for column in self.sortable_columns]
        if keys:
            index = keys.index(self.order.key) + 1 if self.order.key in keys else 0
            self.action_sort_by(keys[index % len(keys)])

    def action_reverse_order(self) -> None:
        self.order = self.order._replace(descending=not self.order.descending)
        self.table.select(0)


def no_games_message(game_filter: GameFilter) -> str:
    """Return what an empty table says."""
    return "No game matches." if game_filter.is_narrowed else "No games yet."
