"""A game as its player sees it at one moment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.edges import Edge
from core.grid import Cell, Grid
from core.masks import places_of
from core.position import Fragment, Position
from core.symbols import COVERED, FLAG, HIT, MARK, MINE, UNOPENED, WRONG_FLAG

State = Literal["ready", "playing", "won", "lost"]

_UNFLAGGED = bytes.maketrans((FLAG + MARK).encode(), COVERED.encode() * 2)
_NUMBERS_ONLY = bytes.maketrans((FLAG + MARK + MINE + HIT + WRONG_FLAG).encode(), COVERED.encode() * 5)


class Clicks(NamedTuple):
    """Every click counts, whether or not it did anything. `wasted` are those that did not."""

    left: int = 0
    right: int = 0
    chord: int = 0
    wasted: int = 0

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """A snapshot never changes, and shows no hidden mine.

    A row that a move left alone is the very same object as in the snapshot before,
    so `is` finds what changed.
    """

    rows: tuple[str, ...]
    mines: int
    state: State = "ready"
    flags: int = 0
    time_ms: int = 0
    clicks: Clicks = Clicks()  # noqa: RUF009 (a tuple)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.column]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows), len(self.rows[0]))

    @property
    def mines_left(self) -> int:
        return self.mines - self.flags

    @property
    def over(self) -> bool:
        return self.state in ("won", "lost")

    @property
    def position(self) -> Position:
        """What the solver may know. The mines that an ending shows are left out."""
        table = _NUMBERS_ONLY if self.over else _UNFLAGGED
        return Position((row.encode().translate(table).decode() for row in self.rows), self.mines)

    def cells_showing(self, symbol: str) -> Iterator[Cell]:
        """Yield the cells that show this symbol, in reading order."""
        for index, row in enumerate(self.rows):
            for column in places_of(symbol, row):
                yield Cell(index, column)

    def unopened_around(self, cell: Cell) -> list[Cell]:
        """Return the neighbours that are neither open nor flagged, in reading order."""
        top, left = max(cell.row - 1, 0), max(cell.column - 1, 0)
        return [
            Cell(row, column)
            for row, line in enumerate(self.rows[top : cell.row + 2], top)
            for column, symbol in enumerate(line[left : cell.column + 2], left)
            if symbol in UNOPENED and (row, column) != cell
        ]

    def flags_around(self, cell: Cell) -> int:
        top, left = max(cell.row - 1, 0), max(cell.column - 1, 0)
        block = "".join([line[left : cell.column + 2] for line in self.rows[top : cell.row + 2]])
        return block.count(FLAG) - (self[cell] == FLAG)

    def chord_targets(self, cell: Cell) -> list[Cell]:
        """The cells that a chord here would reveal."""
        return self.unopened_around(cell) if self[cell] == str(self.flags_around(cell)) else []


@dataclass(frozen=True, kw_only=True)
class FragmentView(Snapshot):
    """A `Fragment` as it is shown, with its flags. `mines` counts only the known mines."""

    open_edges: frozenset[Edge] = frozenset()

    @classmethod
    def of(cls, rows: Iterable[str], open_edges: Iterable[Edge] = ()) -> "FragmentView":
        rows = tuple(rows)
        mines, flags = (sum(row.count(symbol) for row in rows) for symbol in (MINE, FLAG))
        return cls(rows=rows, mines=mines, state="playing", flags=flags, open_edges=frozenset(open_edges))

    @property
    def position(self) -> Fragment:
        return Fragment(super().position.rows, self.open_edges)


def view_of(rows: Iterable[str], total: int | None, open_edges: Iterable[Edge] = ()) -> Snapshot:
    """Return a position as it is shown. Past an open edge there may be any mines, so no total counts."""
    view = FragmentView.of(rows, open_edges)
    if total is None or view.open_edges:
        return view
    return Snapshot(rows=view.rows, mines=total, state="playing", flags=view.flags)
