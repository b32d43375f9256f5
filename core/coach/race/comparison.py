"""Where a race was won and lost: on the board, and along the way."""

from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from core.coach.race.ghost import Ghost
from core.coach.race.open_cells import OpenCellHistory, changed_rows
from core.game import Game
from core.grid import Cell, Grid
from core.masks import byte_mask
from core.records.record import Record
from core.symbols import DIGITS

_MAX_BANDS = 3
_MIN_BAND_WIDTH = 4  # cells
_SPLITS = 5


class BoardPart(NamedTuple):
    """A block of the board, and the time that each player spent on those of its cells that both opened."""

    place: Cell  # among the parts
    rows: range
    columns: range
    your_ms: int
    ghost_ms: int

    @property
    def gain_ms(self) -> int:
        return self.ghost_ms - self.your_ms

    @property
    def cells(self) -> Iterator[Cell]:
        return (Cell(row, column) for row in self.rows for column in self.columns)


class Split(NamedTuple):
    """When each player had opened a share of the safe cells."""

    share: float
    your_ms: int
    ghost_ms: int

    @property
    def gain_ms(self) -> int:
        return self.ghost_ms - self.your_ms


class RaceComparison(NamedTuple):
    """A race broken down by part of the board and by stage.

    Where both players won, the times of the parts add up to each player's total.
    """

    grid: Grid  # of parts
    parts: tuple[BoardPart, ...]  # in reading order
    splits: tuple[Split, ...]  # as far as both came

    @property
    def best(self) -> BoardPart | None:
        """The part where the player gained most on the ghost, if there is one."""
        return max((part for part in self.parts if part.gain_ms > 0), key=_gain, default=None)

    @property
    def worst(self) -> BoardPart | None:
        """The part where the player lost most to the ghost, if there is one."""
        return min((part for part in self.parts if part.gain_ms < 0), key=_gain, default=None)

    @property
    def deciding(self) -> BoardPart | None:
        """The part where the quicker player gained most."""
        return self.best if sum(map(_gain, self.parts)) > 0 else self.worst


def compare_with_ghost(
    yours: Record, ghost: Ghost, check: Callable[[], None] = lambda: None
) -> RaceComparison:
    """Return the comparison of a game with the ghost's. `check` is called often, and may raise `Cancelled`.

    Times are compared cell by cell, since two players seldom take the same route.
    """
    grid = yours.settings.grid
    row_bands = _bands(grid.rows)
    column_bands = _bands(grid.columns)
    your_times = _RevealTimes(yours, check)
    ghost_times = _RevealTimes(ghost.record, check)
    shared = [one & other for one, other in zip(your_times.opened, ghost_times.opened, strict=True)]
    blocks = list(product(row_bands, column_bands))
    masks = [(rows, _column_mask(columns, grid.columns)) for rows, columns in blocks]
    your_ms = your_times.ms_per_block(masks, shared)
    ghost_ms = ghost_times.ms_per_block(masks, shared)
    parts = []
    for index, (rows, columns) in enumerate(blocks):
        place = Cell(*divmod(index, len(column_bands)))
        parts.append(BoardPart(place, rows, columns, your_ms[index], ghost_ms[index]))
    splits = tuple(_splits(your_times.open_history, ghost))
    return RaceComparison(Grid(len(row_bands), len(column_bands)), tuple(parts), splits)


class _RevealTimes:
    """The cells that each move of one game opened, and the time since the previous such move."""

    def __init__(self, record: Record, check: Callable[[], None]) -> None:
        game = Game(record.settings, record.layout)
        self.open_history = OpenCellHistory(game.snapshot)
        self.opened = [0] * record.settings.rows  # a mask for each row
        self._moves: list[tuple[int, dict[int, int]]] = []
        self._check = check
        last_ms = 0
        for _, _, before, after in record.steps(game):
            check()
            self.open_history.follow(after)
            new_cells = {}  # a mask for each row that has any
            for row in changed_rows(before, after):
                cells = byte_mask(after.rows[row], DIGITS) & ~byte_mask(before.rows[row], DIGITS)
                if cells:
                    new_cells[row] = cells
                    self.opened[row] |= cells
            if new_cells:
                self._moves.append((after.time_ms - last_ms, new_cells))
                last_ms = after.time_ms

    def ms_per_block(self, blocks: list[tuple[range, int]], shared: list[int]) -> list[int]:
        """Return the time spent in each block, with each move's time divided evenly among its cells.

        A block is its rows and a mask of its columns. Only cells in `shared`, a mask for each row, count.
        """
        totals = [0] * len(blocks)
        for ms, new_cells in self._moves:
            self._check()
            cells_left = sum(cells.bit_count() for cells in new_cells.values())
            for index, (rows, columns) in enumerate(blocks):
                in_rows = (cells & shared[row] for row, cells in new_cells.items() if row in rows)
                if in_block := sum((cells & columns).bit_count() for cells in in_rows):
                    block_ms = ms * in_block // cells_left  # the last block gets what rounding has left
                    totals[index] += block_ms
                    ms = ms - block_ms
                    cells_left = cells_left - in_block
        return totals


def _splits(yours: OpenCellHistory, ghost: Ghost) -> Iterator[Split]:
    """Yield both players' times at evenly spaced counts of open cells, as far as both came."""
    to_open = ghost.safe_cells - ghost.cells_given
    milestones = {ghost.cells_given + max(to_open * step // _SPLITS, 1) for step in range(1, _SPLITS + 1)}
    for cells in sorted(milestones):
        your_ms = yours.reached_ms(cells)
        ghost_ms = ghost.open_history.reached_ms(cells)
        if your_ms is not None and ghost_ms is not None:
            yield Split(cells / ghost.safe_cells, your_ms, ghost_ms)


def _bands(length: int) -> list[range]:
    """Return up to three ranges of about equal size that divide the board's height or width."""
    count = min(max(length // _MIN_BAND_WIDTH, 1), _MAX_BANDS)
    return [range(*ends) for ends in pairwise(round(length * band / count) for band in range(count + 1))]


def _column_mask(columns: range, width: int) -> int:
    """Return these columns as a row mask, with a byte for each cell, as `core.masks.mask` makes them.

    >>> hex(_column_mask(range(0, 2), width=3))
    '0x10100'
    """
    return int.from_bytes(bytes(column in columns for column in range(width)))


def _gain(part: BoardPart) -> int:
    return part.gain_ms
