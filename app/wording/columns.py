"""Tables of text that fit a width by leaving out whole columns, so that no cell is cut short."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from rich.cells import cell_len

Subject = TypeVar("Subject")

GAP = "  "


@dataclass(frozen=True)
class Column(Generic[Subject]):
    """A table's column: its title, and the function that gives a row's text in it."""

    title: str
    text_of: Callable[[Subject], str]
    key: str = ""  # what the column sorts by, if it can
    rank: int = 0  # where there is not room for all, the highest go first
    left: bool = False  # whether it is aligned to the left, as words are
    brief: Callable[[Subject], str] | None = None  # a shorter text, for a narrow table


class TableText(NamedTuple):
    """A table's text, with the width that each column needs."""

    columns: Sequence[Column[Any]]
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int]


class ColumnFit(NamedTuple):
    """A table's text, with the indices of the columns that there is room for."""

    table: TableText
    indices: Sequence[int]

    def cells(self, texts: Sequence[str]) -> list[str]:
        """Return the cells that are shown, each padded to its column's width."""
        padded = []
        for index in self.indices:
            text = texts[index]
            padding = " " * (self.table.widths[index] - cell_len(text))
            padded.append(text + padding if self.table.columns[index].left else padding + text)
        return padded

    def line(self, texts: Sequence[str]) -> str:
        """Return one row as a line of text."""
        return GAP.join(self.cells(texts)).rstrip()


def format_table(
    columns: Sequence[Column[Subject]], subjects: Sequence[Subject], *, brief: bool = False
) -> TableText:
    """Return the text of every cell, with a row for each subject. `brief` prefers the short forms."""
    formatters = [column.brief if brief and column.brief else column.text_of for column in columns]
    titles = [column.title for column in columns]
    rows = [[text_of(subject) for text_of in formatters] for subject in subjects]
    widths = [max(map(cell_len, cells)) for cells in zip(titles, *rows, strict=True)]
    return TableText(columns, titles, rows, widths)


def fit_columns(table: TableText, width: int, *, keep: str = "") -> ColumnFit:
    """Return the columns that fit in `width`, by rank. The one whose key is `keep` is given room first."""
    columns = table.columns

    def is_kept(index: int) -> bool:
        return bool(keep) and columns[index].key == keep

    def has_text(index: int) -> bool:
        return any(row[index] for row in table.rows)

    useful = [index for index in range(len(columns)) if is_kept(index) or has_text(index)]
    shown = []
    room = width + len(GAP)
    for index in sorted(useful, key=lambda index: (not is_kept(index), columns[index].rank)):
        needed = table.widths[index] + len(GAP)
        if needed <= room:
            shown.append(index)
            room -= needed
    return ColumnFit(table, sorted(shown))
