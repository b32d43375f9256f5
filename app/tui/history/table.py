"""A table that holds only the rows near those in view. Textual's `DataTable` would load them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from app.store.history.listing import SortOrder
from app.tui.theme.look import Look, Role
from app.tui.widgets.canvas import Canvas, wheel_direction
from app.wording.columns import GAP, Column, ColumnFit, Subject, TableText, fit_columns, format_table

_CHUNK_ROWS = 50  # rows are loaded again each time that the table has scrolled this far
_WHEEL_ROWS = 3
_MIN_WIDTH_FOR_FULL_TEXT = 70


class RowRange(NamedTuple):
    """The part of a long list that a table needs, as SQL's OFFSET and LIMIT."""

    offset: int
    limit: int


@dataclass(frozen=True)
class LoadedRows(Generic[Subject]):
    """A part of a long list, formatted for a `LazyTable`."""

    subjects: Sequence[Subject]  # what each row stands for, such as a game
    roles: Sequence[Role]  # the style of each row
    full_text: TableText
    brief_text: TableText  # for a narrow window
    offset: int  # the index of the first of these rows in the whole list
    total: int  # the length of the whole list
    order: SortOrder | None  # None if the list cannot be sorted
    empty_message: str


def format_rows(
    columns: Sequence[Column[Subject]],
    subjects: Sequence[Subject],
    roles: Sequence[Role],
    *,
    offset: int = 0,
    total: int | None = None,
    order: SortOrder | None = None,
    empty_message: str,
) -> LoadedRows[Subject]:
    """Return a row of text for each subject, with an arrow in the title of the column that sorts them."""
    if order:
        arrow = "▼" if order.descending else "▲"
        columns = [
            replace(column, title=column.title + arrow) if column.key == order.key else column
            for column in columns
        ]
    if total is None:
        total = len(subjects)
    full_text = format_table(columns, subjects)
    brief_text = format_table(columns, subjects, brief=True)
    return LoadedRows(subjects, roles, full_text, brief_text, offset, total, order, empty_message)


class LazyTable(Canvas, Generic[Subject]):
    """A table with one selected row. Its owner loads the rows that `needed_rows` names, and calls `show`."""

    DEFAULT_CSS = "LazyTable { height: 1fr; }"

    @dataclass
    class Scrolled(Message):
        """The wheel was turned, to scroll down by so many rows, or up if `rows` is negative."""

        rows: int

    @dataclass
    class HeaderClicked(Message):
        """The title of a sortable column was clicked."""

        column_key: str

    @dataclass
    class RowClicked(Message):
        """A row was clicked, and is now the selected one."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._rows: LoadedRows[Subject] | None = None
        self._column_fit: ColumnFit | None = None
        self._fitted_for_width = 0
        # Both are indexes into the whole list.
        self._selected_index = 0
        self._top_index = 0

    @property
    def selected(self) -> Subject | None:
        """What the selected row stands for, or None if that row is not loaded."""
        if self._rows is None or not self._is_loaded(self._selected_index):
            return None
        return self._rows.subjects[self._selected_index - self._rows.offset]

    @property
    def needed_rows(self) -> RowRange:
        """The rows in view, and at least a chunk on each side of them."""
        first_chunk = max(self._top_index // _CHUNK_ROWS - 1, 0)
        return RowRange(first_chunk * _CHUNK_ROWS, 3 * _CHUNK_ROWS + self.app.size.height)

    @property
    def total(self) -> int:
        """The length of the whole list."""
        return self._rows.total if self._rows else 0

    @property
    def page_size(self) -> int:
        """How many rows fit under the titles."""
        return max(self.size.height - 1, 1)

    def show(self, rows: LoadedRows[Subject]) -> None:
        """Replace the loaded rows, keeping the selection at its index if the list is still that long."""
        self._rows = rows
        self._column_fit = None
        self.select(self._selected_index)
        self.refresh()

    def select(self, index: int) -> None:
        """Select a row, or the nearest that exists, and scroll it into view."""
        index = clamp(index, 0, max(self.total - 1, 0))
        top = clamp(self._top_index, max(index + 1 - self.page_size, 0), index)
        if index != self._selected_index or top != self._top_index:
            self._selected_index = index
            self._top_index = top
            self.refresh()

    def move_selection(self, rows: int) -> None:
        """Select the row so many further down, or up if `rows` is negative."""
        self.select(self._selected_index + rows)

    def scroll_rows(self, rows: int) -> None:
        """Scroll down or up, and keep the selection on the same line of the window."""
        old_top = self._top_index
        self._top_index = clamp(old_top + rows, 0, max(self.total - self.page_size, 0))
        self.move_selection(self._top_index - old_top)
        self.refresh()

    def on_resize(self) -> None:
        self.select(self._selected_index)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        direction = wheel_direction(event)
        if direction:
            await self.post_now(self.Scrolled(direction * _WHEEL_ROWS))
            return
        message: Message | None = None
        if y == 0 and (column_key := self._column_key_at(x)):
            message = self.HeaderClicked(column_key)
        elif y > 0 and self._is_loaded(self._index_at(y)):
            self.select(self._index_at(y))
            message = self.RowClicked()
        if self.is_click(event, (message, y)) and message:
            await self.post_now(message)

    def draw_line(self, y: int) -> list[Segment]:
        rows = self._rows
        if rows is None:
            return []
        if not rows.total:
            return [self.segment(rows.empty_message.center(self.size.width), "muted")] if y == 1 else []
        fit = self._fit_columns(rows)
        index = self._index_at(y)
        if y == 0:
            cells = fit.table.titles
            style = self.look.role_style("muted", self.look.palette.bar)
        elif self._is_loaded(index):
            cells = fit.table.rows[index - rows.offset]
            role = "lit" if index == self._selected_index else rows.roles[index - rows.offset]
            style = self.look.role_style(role, self.background_colour)
        else:
            return []
        text = " " * self._indent(fit) + fit.line(cells)
        padding = " " * (self.size.width - cell_len(text))
        return [Segment(text + padding, style)]

    def _index_at(self, y: int) -> int:
        """Return the index in the whole list of the row on a line. Line 0 has the titles."""
        return self._top_index + y - 1

    def _is_loaded(self, index: int) -> bool:
        return self._rows is not None and 0 <= index - self._rows.offset < len(self._rows.subjects)

    def _fit_columns(self, rows: LoadedRows[Subject]) -> ColumnFit:
        """Return the columns that the width has room for, which always include the one that sorts."""
        width = self.size.width
        if self._column_fit is None or self._fitted_for_width != width:
            text = rows.full_text if width >= _MIN_WIDTH_FOR_FULL_TEXT else rows.brief_text
            sort_key = rows.order.key if rows.order else ""
            self._column_fit = fit_columns(text, width - 2, keep=sort_key)
            self._fitted_for_width = width
        return self._column_fit

    def _indent(self, fit: ColumnFit) -> int:
        """Return the indent that centres the table."""
        table_width = cell_len(GAP.join(fit.cells(fit.table.titles)))
        return max((self.size.width - table_width) // 2, 0)

    def _column_key_at(self, x: int) -> str:
        """Return the sort key of the column at `x`, or an empty string if there is nothing to sort by."""
        if not (self._rows and self._rows.order and self._rows.total):
            return ""
        fit = self._fit_columns(self._rows)
        start = self._indent(fit) - 1  # a column takes in half of the gap on each side
        for index in fit.indices:
            end = start + fit.table.widths[index] + len(GAP)
            if start <= x < end:
                return fit.table.columns[index].key
            start = end
        return ""
