"""The position on the analysis board, and its undo history."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

from core.edges import Edge
from core.grid import Cell, Grid
from core.snapshot import FragmentSnapshot, Snapshot, snapshot_of
from core.symbols import COVERED, FLAG, HIT, MINE, QUESTION_MARK, WRONG_FLAG

_MAX_UNDO_STEPS = 1000
_HIDE_QUESTION_MARKS = str.maketrans(QUESTION_MARK, COVERED)
_HIDE_ENDING = str.maketrans(QUESTION_MARK + MINE + HIT + WRONG_FLAG, COVERED * 3 + FLAG)


@dataclass(frozen=True)
class PositionDraft:
    """An immutable position being edited. Its mine total is ignored while any edge is open."""

    rows: tuple[str, ...]
    total: int | None = None
    open_edges: frozenset[Edge] = frozenset()
    is_shape_chosen: bool = True  # false for the empty board that the editor starts with

    @classmethod
    def blank(cls, grid: Grid) -> "PositionDraft":
        """Return a board of covered cells, whose size and edges the player has yet to choose."""
        return cls((COVERED * grid.columns,) * grid.rows, is_shape_chosen=False)

    @classmethod
    def of(cls, snapshot: Snapshot) -> "PositionDraft":
        """Return a draft of what a player sees. The mines that an ending shows are covered again."""
        table = _HIDE_ENDING if snapshot.over else _HIDE_QUESTION_MARKS
        rows = tuple(row.translate(table) for row in snapshot.rows)
        if isinstance(snapshot, FragmentSnapshot):
            return cls(rows, open_edges=snapshot.open_edges)
        return cls(rows, total=snapshot.mines)

    @cached_property
    def snapshot(self) -> Snapshot:
        return snapshot_of(self.rows, self.total, self.open_edges)

    @property
    def assumes_walls(self) -> bool:
        """Whether it has walls only by default: the player has given no size, total or edge."""
        return not self.is_shape_chosen and self.total is None and not self.open_edges

    @property
    def is_blank(self) -> bool:
        return not any(row.strip(COVERED) for row in self.rows)

    def with_cell(self, cell: Cell, symbol: str) -> "PositionDraft":
        row = self.rows[cell.row]
        rows = list(self.rows)
        rows[cell.row] = row[: cell.column] + symbol + row[cell.column + 1 :]
        return replace(self, rows=tuple(rows))

    def resized(self, grid: Grid) -> "PositionDraft":
        """Return a copy with cells cut off, or covered ones added, at the bottom and the right."""
        rows = list(self.rows[: grid.rows])
        rows += [""] * (grid.rows - len(rows))
        return replace(self, rows=tuple(row[: grid.columns].ljust(grid.columns, COVERED) for row in rows))

    def with_flags_swapped(self) -> "PositionDraft":
        """Return a copy with the flags as known mines or, if there is no flag, the known mines as flags."""
        if self.snapshot.flags:
            rows = tuple(row.replace(FLAG, MINE) for row in self.rows)
        else:
            rows = tuple(row.replace(MINE, FLAG) for row in self.rows)
        return replace(self, rows=rows)


class DraftHistory:
    """The current draft, with its undo and redo stacks."""

    def __init__(self, first: PositionDraft) -> None:
        self.current = first
        self._saved = first
        self._undo_stack: deque[PositionDraft] = deque(maxlen=_MAX_UNDO_STEPS)
        self._redo_stack: list[PositionDraft] = []

    @property
    def has_unsaved_changes(self) -> bool:
        return self.current != self._saved and not self.current.is_blank

    def mark_saved(self) -> None:
        """Note that the current draft has been saved or copied."""
        self._saved = self.current

    def change(self, draft: PositionDraft) -> bool:
        """Make this the current draft, and return whether it differs from the last."""
        if draft == self.current:
            return False
        self._undo_stack.append(self.current)
        self.current = draft
        self._redo_stack = []
        return True

    def undo(self) -> bool:
        """Go back one change, and return whether there was one."""
        if not self._undo_stack:
            return False
        self._redo_stack.append(self.current)
        self.current = self._undo_stack.pop()
        return True

    def redo(self) -> bool:
        """Make the last undone change again, and return whether there was one."""
        if not self._redo_stack:
            return False
        self._undo_stack.append(self.current)
        self.current = self._redo_stack.pop()
        return True
