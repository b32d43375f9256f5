"""A position that the player is editing."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

from core.edges import Edge
from core.grid import Cell, Grid
from core.snapshot import FragmentSnapshot, Snapshot, snapshot_of
from core.symbols import COVERED, FLAG, HIT, MINE, QUESTION_MARK, WRONG_FLAG

_MOST_UNDONE = 1000
_DURING_PLAY = str.maketrans(QUESTION_MARK, COVERED)
_BEFORE_THE_END = str.maketrans(QUESTION_MARK + MINE + HIT + WRONG_FLAG, COVERED * 3 + FLAG)


@dataclass(frozen=True)
class Sketch:
    """A position being edited. Its total is kept while an edge is open, but counts only within four walls."""

    rows: tuple[str, ...]
    total: int | None = None
    open_edges: frozenset[Edge] = frozenset()
    is_shape_chosen: bool = True  # false for the empty board that the editor starts with

    @classmethod
    def blank(cls, grid: Grid) -> "Sketch":
        """Return a board of covered cells, whose size and edges the player has yet to choose."""
        return cls((COVERED * grid.columns,) * grid.rows, is_shape_chosen=False)

    @classmethod
    def of(cls, seen: Snapshot) -> "Sketch":
        """Take what a player sees. The mines that an ending shows are covered again."""
        rows = tuple(row.translate(_BEFORE_THE_END if seen.over else _DURING_PLAY) for row in seen.rows)
        return (
            cls(rows, None, seen.open_edges) if isinstance(seen, FragmentSnapshot) else cls(rows, seen.mines)
        )

    @cached_property
    def view(self) -> Snapshot:
        return snapshot_of(self.rows, self.total, self.open_edges)

    @property
    def assumes_walls(self) -> bool:
        """Whether it has walls only by default: the player has given no size, total or edge."""
        return not self.is_shape_chosen and self.total is None and not self.open_edges

    @property
    def is_blank(self) -> bool:
        return not any(row.strip(COVERED) for row in self.rows)

    def with_cell(self, cell: Cell, symbol: str) -> "Sketch":
        row, rows = self.rows[cell.row], list(self.rows)
        rows[cell.row] = row[: cell.column] + symbol + row[cell.column + 1 :]
        return replace(self, rows=tuple(rows))

    def resized(self, grid: Grid) -> "Sketch":
        """Cut cells off, or add covered ones, at the bottom and the right."""
        rows = [*self.rows[: grid.rows], *[""] * (grid.rows - len(self.rows))]
        return replace(self, rows=tuple(row[: grid.columns].ljust(grid.columns, COVERED) for row in rows))

    def with_flags_swapped(self) -> "Sketch":
        """Turn the flags into known mines. If there is no flag, turn the known mines into flags."""
        old, new = (FLAG, MINE) if self.view.flags else (MINE, FLAG)
        return replace(self, rows=tuple(row.replace(old, new) for row in self.rows))


class Drafts:
    """The sketch as it stands, with those that undo and redo lead to."""

    def __init__(self, first: Sketch) -> None:
        self.current = self._kept = first
        self._earlier: deque[Sketch] = deque(maxlen=_MOST_UNDONE)
        self._later: list[Sketch] = []

    @property
    def has_work_to_lose(self) -> bool:
        return self.current != self._kept and not self.current.is_blank

    def note_kept(self) -> None:
        """The sketch has been saved or copied."""
        self._kept = self.current

    def change(self, sketch: Sketch) -> bool:
        """Return whether the sketch has changed, as `undo` and `redo` do."""
        if sketch == self.current:
            return False
        self._earlier.append(self.current)
        self.current, self._later = sketch, []
        return True

    def undo(self) -> bool:
        if not self._earlier:
            return False
        self._later.append(self.current)
        self.current = self._earlier.pop()
        return True

    def redo(self) -> bool:
        if not self._later:
            return False
        self._earlier.append(self.current)
        self.current = self._later.pop()
        return True
