"""Moving through a tab's table, and sorting it."""

from collections.abc import Sequence
from typing import ClassVar, Generic

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.listing import NEWEST_FIRST, Order
from app.tui.history.tab import Answer, Question, Tab
from app.tui.history.table import Table
from app.tui.theme.look import Look
from app.tui.widgets.bar import Bar, BarItem, bar_item
from app.wording.columns import Column, Subject
from app.wording.history import PAUSE_NOTE


class TableTab(Tab[Question, Answer], Generic[Subject, Question, Answer]):
    """A table with a line of notes under it."""

    # The order that a column gives when it is first chosen, if that is not simply from low to high.
    FIRST_ORDERS: ClassVar[Sequence[Order]] = ()

    def __init__(self, look: Look, history: History) -> None:
        self.history = history
        self.table: Table[Subject] = Table(look)
        self._notes = Bar(look, id=f"{self.NAME.lower()}-notes")
        self.widgets = (self.table, self._notes)
        self.order = NEWEST_FIRST
        self.sortable: Sequence[Column[Subject]] = ()
        self.has_marks = False  # some time in the table is marked as that of a paused game

    def middle_notes(self, keymap: Keymap) -> list[BarItem]:
        return []

    def redraw(self, keymap: Keymap) -> None:
        count = bar_item(f"{self.table.total:,} listed", "muted", rank=2)
        marks = [bar_item(PAUSE_NOTE, "muted", rank=1)] if self.has_marks else []
        self._notes.show([count], self.middle_notes(keymap), marks)

    def start_over(self) -> None:
        self.table.choose(0)

    def action_next_row(self) -> None:
        self.table.move(1)

    def action_previous_row(self) -> None:
        self.table.move(-1)

    def action_rows_down(self) -> None:
        self.table.move(self.table.page_size)

    def action_rows_up(self) -> None:
        self.table.move(-self.table.page_size)

    def action_first_row(self) -> None:
        self.table.choose(0)

    def action_last_row(self) -> None:
        self.table.choose(self.table.total)

    def action_roll(self, by: int) -> None:
        self.table.roll(by)

    def action_sort_by(self, key: str) -> None:
        if key == self.order.key:
            self.action_reverse_order()
        else:
            self.order = next((order for order in self.FIRST_ORDERS if order.key == key), Order(key))
            self.table.choose(0)

    def action_next_order(self) -> None:
        if keys := [column.key for column in self.sortable]:
            place = keys.index(self.order.key) + 1 if self.order.key in keys else 0
            self.action_sort_by(keys[place % len(keys)])

    def action_reverse_order(self) -> None:
        self.order = self.order._replace(descending=not self.order.descending)
        self.table.choose(0)


def why_no_games(wanted: GameFilter) -> str:
    return "No game matches." if wanted.is_narrowed else "No games yet."
