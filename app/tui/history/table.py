"""A table that holds only the rows near the window, so that its length costs nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from app.store.history.listing import Order
from app.tui.theme.look import Look, Role
from app.tui.widgets.canvas import Canvas, wheel_direction
from app.wording.columns import GAP, Column, ColumnFit, Spelt, Subject, fitted, spell_out

_STRIDE = 50  # rows are fetched again each time that the table has scrolled this far
_WHEEL_ROWS = 3
_WIDE = 70


class Stretch(NamedTuple):
    """The rows that a table needs."""

    offset: int
    limit: int


@dataclass(frozen=True)
class Rows(Generic[Subject]):
    """A stretch of a list, spelt out."""

    subjects: Sequence[Subject]
    roles: Sequence[Role]
    full: Spelt
    brief: Spelt
    offset: int
    total: int
    order: Order | None
    if_empty: str


def rows_of(
    columns: Sequence[Column[Subject]],
    subjects: Sequence[Subject],
    roles: Sequence[Role],
    *,
    offset: int = 0,
    total: int | None = None,
    order: Order | None = None,
    if_empty: str,
) -> Rows[Subject]:
    """The column that the rows are in order of gets an arrow."""
    if order:
        arrow = "▼" if order.descending else "▲"
        columns = [replace(c, title=c.title + arrow) if c.key == order.key else c for c in columns]
    full, brief = spell_out(columns, subjects), spell_out(columns, subjects, brief=True)
    total = len(subjects) if total is None else total
    return Rows(subjects, roles, full, brief, offset, total, order, if_empty)


class Table(Canvas, Generic[Subject]):
    DEFAULT_CSS = "Table { height: 1fr; }"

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
        self._rows: Rows[Subject] | None = None
        self._fit: tuple[int, ColumnFit] | None = None  # with the width that it is for
        self._index = self._top = 0

    @property
    def chosen(self) -> Subject | None:
        place = self._place_of(self._index)
        return None if self._rows is None or place is None else self._rows.subjects[place]

    @property
    def stretch(self) -> Stretch:
        offset = max(self._top // _STRIDE - 1, 0) * _STRIDE
        return Stretch(offset, 3 * _STRIDE + self.app.size.height)

    @property
    def total(self) -> int:
        return self._rows.total if self._rows else 0

    @property
    def page_size(self) -> int:
        return max(self.size.height - 1, 1)

    def show(self, rows: Rows[Subject]) -> None:
        self._rows, self._fit = rows, None
        self.choose(self._index)
        self.refresh()

    def choose(self, index: int) -> None:
        index = clamp(index, 0, max(self.total - 1, 0))
        top = clamp(self._top, max(index + 1 - self.page_size, 0), index)
        if (index, top) != (self._index, self._top):
            self._index, self._top = index, top
            self.refresh()

    def move(self, by: int) -> None:
        self.choose(self._index + by)

    def roll(self, by: int) -> None:
        """Scroll, and leave the chosen row where it is in the window."""
        top = clamp(self._top + by, 0, max(self.total - self.page_size, 0))
        self._index, self._top = self._index + top - self._top, top
        self.move(0)
        self.refresh()

    def on_resize(self) -> None:
        self.move(0)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        direction = wheel_direction(event)
        if direction:
            await self.post_now(self.Scrolled(direction * _WHEEL_ROWS))
            return
        message: Message | None = None
        if y == 0 and self._key_at(x):
            message = self.HeaderClicked(self._key_at(x))
        elif y > 0 and self._place_of(self._top + y - 1) is not None:
            self.choose(self._top + y - 1)
            message = self.RowClicked()
        if self.is_click(event, (message, y)) and message:
            await self.post_now(message)

    def draw_line(self, y: int) -> list[Segment]:
        rows, index = self._rows, self._top + y - 1
        if rows is None:
            return []
        if not rows.total:
            return [self.segment(rows.if_empty.center(self.size.width), "muted")] if y == 1 else []
        fit = self._fitted(rows)
        role: Role
        if y == 0:
            cells, role, ground = fit.spelt.titles, "muted", self.look.palette.bar
        elif (place := self._place_of(index)) is not None:
            cells, ground = fit.spelt.rows[place], self.background_colour
            role = "lit" if index == self._index else rows.roles[place]
        else:
            return []
        text = " " * self._indent(fit) + fit.line(cells)
        return [Segment(text + " " * (self.size.width - cell_len(text)), self.look.role_style(role, ground))]

    def _place_of(self, index: int) -> int | None:
        """Return where a row of the whole list is among those at hand."""
        if self._rows and 0 <= index - self._rows.offset < len(self._rows.subjects):
            return index - self._rows.offset
        return None

    def _fitted(self, rows: Rows[Subject]) -> ColumnFit:
        width = self.size.width
        if self._fit is None or self._fit[0] != width:
            spelt = rows.full if width >= _WIDE else rows.brief
            self._fit = width, fitted(spelt, width - 2, keep=rows.order.key if rows.order else "")
        return self._fit[1]

    def _indent(self, fit: ColumnFit) -> int:
        return max((self.size.width - cell_len(GAP.join(fit.cells(fit.spelt.titles)))) // 2, 0)

    def _key_at(self, x: int) -> str:
        if not (self._rows and self._rows.order and self._rows.total):
            return ""
        fit = self._fitted(self._rows)
        start = self._indent(fit) - 1
        for place in fit.places:
            end = start + fit.spelt.widths[place] + len(GAP)
            if start <= x < end:
                return fit.spelt.columns[place].key
            start = end
        return ""
