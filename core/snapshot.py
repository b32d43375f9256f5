"""A game as its player sees it at one moment."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from core.edges import Edge
from core.geometry import block_around, neighbours_showing
from core.grid import Cell, Grid, rows_with
from core.masks import byte_mask, find_all
from core.moves import Chord, Reveal
from core.position import Fragment, Position, with_doubtful
from core.symbols import COVERED, DIGITS, FLAG, HIT, MINE, QUESTION_MARK, UNOPENED, WRONG_FLAG

State = Literal["ready", "playing", "won", "lost"]

_UNFLAGGED = bytes.maketrans((FLAG + QUESTION_MARK).encode(), COVERED.encode() * 2)
_NUMBERS_ONLY = bytes.maketrans(
    (FLAG + QUESTION_MARK + MINE + HIT + WRONG_FLAG).encode(), COVERED.encode() * 5
)


class Clicks(NamedTuple):
    """A game's clicks so far, by kind. `wasted` says how many of them changed nothing."""

    left: int = 0
    right: int = 0
    chord: int = 0
    wasted: int = 0

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    """An immutable view of a game at one moment, which shows no hidden mine.

    A row that a move left alone is the very same object as in the snapshot before,
    so `is` finds what changed.
    """

    rows: tuple[str, ...]
    mines: int
    state: State = "ready"
    flags: int = 0
    time_ms: int = 0
    clicks: Clicks = Clicks()  # noqa: RUF009 (a tuple)
    doubtful: frozenset[Cell] = field(default=frozenset(), repr=False)  # as in `Position`

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.column]

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows), len(self.rows[0]))

    @property
    def mines_left(self) -> int:
        """The mines minus the flags, right or wrong. It is below 0 if there are too many flags."""
        return self.mines - self.flags

    @property
    def over(self) -> bool:
        return self.state in ("won", "lost")

    @property
    def position(self) -> Position:
        """The solver's view: flags, question marks and the mines shown at the end all become covered."""
        table = _NUMBERS_ONLY if self.over else _UNFLAGGED
        rows = (row.encode().translate(table).decode() for row in self.rows)
        return with_doubtful(Position(rows, self.mines), self.doubtful)

    def cells_showing(self, symbol: str) -> Iterator[Cell]:
        """Yield the cells that show this symbol, in reading order."""
        for index, row in enumerate(self.rows):
            for column in find_all(symbol, row):
                yield Cell(index, column)

    def unopened_around(self, cell: Cell) -> list[Cell]:
        """Return the neighbours that are neither open nor flagged, in reading order."""
        return [Cell(row, column) for row, column in neighbours_showing(self.rows, cell, UNOPENED)]

    def flags_around(self, cell: Cell) -> int:
        """Return how many of the cell's neighbours are flagged."""
        return block_around(self.rows, cell).count(FLAG) - (self[cell] == FLAG)

    def chord_targets(self, cell: Cell) -> list[Cell]:
        """Return the cells that a chord here would reveal: none, unless the flags match the number."""
        if self[cell] != str(self.flags_around(cell)):
            return []
        return self.unopened_around(cell)

    def targets(self, move: Reveal | Chord) -> list[Cell]:
        """Return the cells that a move on this board would reveal, before any flood."""
        if isinstance(move, Chord):
            return self.chord_targets(move.cell)
        return [move.cell] if self[move.cell] in UNOPENED else []


@dataclass(frozen=True, kw_only=True)
class FragmentSnapshot(Snapshot):
    """The snapshot of a `Fragment`, with its flags. `mines` counts only the known mines."""

    open_edges: frozenset[Edge] = frozenset()

    @classmethod
    def of(cls, rows: Iterable[str], open_edges: Iterable[Edge] = ()) -> "FragmentSnapshot":
        """Return the snapshot that shows these rows, with its mines and flags counted from them."""
        rows = tuple(rows)
        mines = sum(row.count(MINE) for row in rows)
        flags = sum(row.count(FLAG) for row in rows)
        return cls(rows=rows, mines=mines, state="playing", flags=flags, open_edges=frozenset(open_edges))

    @property
    def position(self) -> Fragment:
        return with_doubtful(Fragment(super().position.rows, self.open_edges), self.doubtful)


def count_open_cells(snapshot: Snapshot) -> int:
    """Return the number of open cells on the board."""
    return sum(map(count_open_in_row, snapshot.rows))


def count_open_in_row(row: str) -> int:
    return byte_mask(row, DIGITS).bit_count()


def with_symbols(snapshot: Snapshot, symbols: Mapping[Cell, str]) -> Snapshot:
    """Return the snapshot with these symbols in these cells, and its count of flags to match."""
    new_flags = sum((symbol == FLAG) - (snapshot[cell] == FLAG) for cell, symbol in symbols.items())
    return replace(snapshot, rows=rows_with(snapshot.rows, symbols), flags=snapshot.flags + new_flags)


def snapshot_of(
    rows: Iterable[str],
    total: int | None,
    open_edges: Iterable[Edge] = (),
    doubtful: frozenset[Cell] = frozenset(),
) -> Snapshot:
    """Return a snapshot that shows these rows: of a fragment, if `total` is None or an edge is open.

    Any number of mines may lie past an open edge, so the total is then ignored.
    """
    view = FragmentSnapshot.of(rows, open_edges)
    if total is None or view.open_edges:
        return replace(view, doubtful=doubtful)
    return Snapshot(rows=view.rows, mines=total, state="playing", flags=view.flags, doubtful=doubtful)
