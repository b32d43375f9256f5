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
    spell: Callable[[Subject], str]
    key: str = ""  # what the column sorts by, if it can
    rank: int = 0  # where there is not room for all, the highest go first
    left: bool = False  # whether it is aligned to the left, as words are
    brief: Callable[[Subject], str] | None = None  # a shorter spelling, for a narrow table


class Spelt(NamedTuple):
    """A table's text, with the width that each column needs."""

    columns: Sequence[Column[Any]]
    titles: Sequence[str]
    rows: Sequence[Sequence[str]]
    widths: Sequence[int]


class ColumnFit(NamedTuple):
    """A table's text, with the indexes of the columns that there is room for."""

    spelt: Spelt
    places: Sequence[int]

    def cells(self, texts: Sequence[str]) -> list[str]:
        """Return the cells that are shown, each padded to its column's width."""
        padded = []
        for place in self.places:
            padding = " " * (self.spelt.widths[place] - cell_len(texts[place]))
            padded.append(
                texts[place] + padding if self.spelt.columns[place].left else padding + texts[place]
            )
        return padded

    def line(self, texts: Sequence[str]) -> str:
        """Return one row as a line of text."""
        return GAP.join(self.cells(texts)).rstrip()


def spell_out(
    columns: Sequence[Column[Subject]], subjects: Sequence[Subject], *, brief: bool = False
) -> Spelt:
    """Return the text of every cell, with a row for each subject. `brief` prefers the short forms."""
    spellers = [column.brief if brief and column.brief else column.spell for column in columns]
    titles = [column.title for column in columns]
    rows = [[spell(subject) for spell in spellers] for subject in subjects]
    return Spelt(
        columns, titles, rows, [max(map(cell_len, cells)) for cells in zip(titles, *rows, strict=True)]
    )


def fitted(spelt: Spelt, width: int, *, keep: str = "") -> ColumnFit:
    """Return the columns that fit in `width`, by rank. The one keyed `keep` has first claim."""
    columns = spelt.columns

    def is_kept(place: int) -> bool:
        return bool(keep) and columns[place].key == keep

    useful = [
        place for place in range(len(columns)) if is_kept(place) or any(row[place] for row in spelt.rows)
    ]
    places, room = [], width + len(GAP)
    for place in sorted(useful, key=lambda place: (not is_kept(place), columns[place].rank)):
        needed = spelt.widths[place] + len(GAP)
        if needed <= room:
            places.append(place)
            room -= needed
    return ColumnFit(spelt, sorted(places))
