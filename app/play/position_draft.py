"""The position on the analysis board, and its undo history."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

from app.store.sources.screenshots import STANDARD_TOTALS, Screenshot, ScreenshotDocument, trusted_view
from core.edges import Edge
from core.formats.document import Document
from core.grid import Cell, Grid, rows_with
from core.snapshot import FragmentSnapshot, Snapshot, snapshot_of
from core.symbols import COVERED, FLAG, HIT, MINE, QUESTION_MARK, WRONG_FLAG

_MAX_UNDO_STEPS = 1000
_HIDE_QUESTION_MARKS = str.maketrans(QUESTION_MARK, COVERED)
_HIDE_ENDING = str.maketrans(QUESTION_MARK + MINE + HIT + WRONG_FLAG, COVERED * 3 + FLAG)


@dataclass(frozen=True)
class PositionDraft:
    """An immutable position being edited. Its mine total is ignored while any edge is open.

    One that was read from a picture has each cell's likeliest symbol in `rows`, but its `snapshot`, which is
    all that is solved, saved or played, has the doubtful cells covered.
    """

    rows: tuple[str, ...]
    total: int | None = None
    open_edges: frozenset[Edge] = frozenset()
    is_shape_chosen: bool = True  # false for the empty board that the editor starts with
    screenshot: Screenshot | None = None
    doubtful: frozenset[Cell] = frozenset()
    checked: frozenset[Cell] = frozenset()  # the player has set these, so no later reading changes them
    last_corrected: Cell | None = None  # on the board, where its look-alikes are then offered
    mines_left: int | None = None  # on the counter of the game in the picture, in place of `total`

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

    @classmethod
    def of_document(cls, document: Document) -> "PositionDraft":
        """Return a draft of the position in a file or a picture."""
        draft = cls.of(document.last_view())
        if not isinstance(document, ScreenshotDocument):
            return draft
        reading = document.screenshot.reading
        return cls(
            reading.rows,
            document.given_total,
            draft.open_edges,
            screenshot=document.screenshot,
            doubtful=reading.doubtful,
            mines_left=document.mines_left,
        )

    @property
    def grid(self) -> Grid:
        return Grid(len(self.rows), len(self.rows[0]))

    @cached_property
    def snapshot(self) -> Snapshot:
        return trusted_view(self.rows, self.doubtful, self.known_total, self.open_edges)

    @cached_property
    def as_shown(self) -> Snapshot:
        """The snapshot to draw, which has the doubtful cells as they were read."""
        return snapshot_of(self.rows, self.known_total, self.open_edges) if self.doubtful else self.snapshot

    @property
    def known_total(self) -> int | None:
        """The total as given, or else the mines left plus the flags, once no doubtful cell may be one."""
        if self.mines_left is None or self.doubtful:
            return self.total
        return self.mines_left + sum(row.count(FLAG) + row.count(MINE) for row in self.rows)

    @property
    def standard_total(self) -> int | None:
        """The mines that a board of this size usually has, or None if the size is not a standard one."""
        return STANDARD_TOTALS.get(self.grid)

    @property
    def assumes_walls(self) -> bool:
        """Whether it has walls only by default: the player has given no size, total or edge."""
        return not self.is_shape_chosen and self.total is None and not self.open_edges

    @property
    def is_blank(self) -> bool:
        return not any(row.strip(COVERED) for row in self.rows)

    def with_cell(self, cell: Cell, symbol: str) -> "PositionDraft":
        """Return a copy with a cell that the player has typed or clicked.

        A flag put or lifted so may mend a misreading or be a new move. Those make different totals of the
        mines left, which are therefore dropped.
        """
        draft = self.with_checked_cell(cell, symbol)
        moves_a_flag = (self.as_shown[cell] in FLAG + MINE) != (symbol in FLAG + MINE)
        if moves_a_flag and cell not in self.doubtful:
            draft = replace(draft, mines_left=None)
        if draft is not self and self.screenshot and symbol != MINE:
            draft = replace(draft, last_corrected=cell)
        return draft

    def with_checked_cell(self, cell: Cell, symbol: str) -> "PositionDraft":
        """Return a copy in which this cell has this symbol, beyond doubt."""
        if self.rows[cell.row][cell.column] == symbol and cell not in self.doubtful:
            return self
        rows = rows_with(self.rows, {cell: symbol})
        if self.screenshot is None:
            return replace(self, rows=rows)
        return replace(
            self,
            rows=rows,
            doubtful=self.doubtful - {cell},
            checked=self.checked | {cell},
            last_corrected=None,
        )

    def next_doubtful(self, after: Cell | None) -> Cell | None:
        """Return the next doubtful cell in reading order, going round at the end, or None for none."""
        later = [cell for cell in self.doubtful if after is None or cell > after]
        return min(later or self.doubtful, default=None)

    def unchecked_look_alikes(self, cell: Cell) -> list[Cell]:
        """Return the other cells that look like this one, except those that the player has set."""
        alike = self.screenshot.look_alikes(cell) if self.screenshot else []
        return [other for other in alike if other not in self.checked]

    def unlike_look_alikes(self, cell: Cell) -> list[Cell]:
        """Return those look-alikes of a cell that are doubtful or have another symbol than it."""
        shown = self.as_shown
        alike = self.unchecked_look_alikes(cell)
        return [other for other in alike if other in self.doubtful or shown[other] != shown[cell]]

    def with_look_alikes(self, cell: Cell) -> "PositionDraft":
        """Return a copy that is read again, given that all that look like this cell are as it is. Slow."""
        assert self.screenshot, "only a picture has look-alikes"
        symbol = self.as_shown[cell].replace(MINE, FLAG)
        screenshot = self.screenshot.corrected(cell, symbol)
        rows = screenshot.reading.rows
        trusted_flags = {at for at in self.as_shown.cells_showing(MINE) if rows[at.row][at.column] == FLAG}
        kept = self.checked | (trusted_flags - screenshot.reading.doubtful)
        return replace(
            self,
            rows=rows_with(rows, {at: self.as_shown[at] for at in kept}),
            screenshot=screenshot,
            doubtful=screenshot.reading.doubtful - self.checked,
            last_corrected=None,
        )

    def read_again(self) -> "PositionDraft":
        """Return the picture read afresh as a board of this draft's size, with its total kept. Slow."""
        assert self.screenshot, "only a picture can be read again"
        screenshot = Screenshot.read(self.screenshot.image, self.grid)
        reading = screenshot.reading
        return PositionDraft(
            reading.rows,
            self.total,
            reading.lattice.open_edges,
            screenshot=screenshot,
            doubtful=reading.doubtful,
            mines_left=self.mines_left,
        )

    def cleared(self) -> "PositionDraft":
        """Return a board of covered cells with this one's size, total and edges, and no picture."""
        rows = PositionDraft.blank(self.grid).rows
        return PositionDraft(rows, self.known_total, self.open_edges, self.is_shape_chosen)

    def resized(self, grid: Grid) -> "PositionDraft":
        """Return a copy with cells cut off, or covered ones added, at the bottom and the right."""
        rows = list(self.rows[: grid.rows])
        rows += [""] * (grid.rows - len(rows))
        return replace(self, rows=tuple(row[: grid.columns].ljust(grid.columns, COVERED) for row in rows))

    def with_flags_swapped(self) -> "PositionDraft":
        """Return a copy with the flags as known mines or, if there is no flag, the known mines as flags."""
        old, new = (FLAG, MINE) if self.snapshot.flags else (MINE, FLAG)
        rows = [row.replace(old, new) for row in self.rows]
        # A flag that may be misread is never trusted.
        kept = {cell: self.as_shown[cell] for cell in self.doubtful}
        return replace(self, rows=rows_with(rows, kept), last_corrected=None)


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
