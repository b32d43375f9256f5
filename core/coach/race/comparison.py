"""Where a race was won and lost: on the board, and along the way."""

from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from core.coach.race.ghost import Ghost
from core.coach.race.headway import Headway, changed_rows
from core.game import Game
from core.grid import Cell, Grid
from core.masks import mask
from core.records.record import Record
from core.symbols import DIGITS

_MOST_BANDS = 3
_NARROWEST_BAND = 4  # cells
_SPLITS = 5


class Part(NamedTuple):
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


class Comparison(NamedTuple):
    """Where both players won, the parts' times add up to each player's own."""

    grid: Grid  # of parts
    parts: tuple[Part, ...]  # in reading order
    splits: tuple[Split, ...]  # as far as both came

    @property
    def best(self) -> Part | None:
        return max((part for part in self.parts if part.gain_ms > 0), key=_gain, default=None)

    @property
    def worst(self) -> Part | None:
        return min((part for part in self.parts if part.gain_ms < 0), key=_gain, default=None)

    @property
    def deciding(self) -> Part | None:
        """The part where the quicker player gained most."""
        return self.best if sum(map(_gain, self.parts)) > 0 else self.worst


def compare(yours: Record, ghost: Ghost, check: Callable[[], None] = lambda: None) -> Comparison:
    """Compare cell with cell, since two players seldom take one route. `check` may raise `Cancelled`."""
    grid = yours.settings.grid
    row_bands, column_bands = _bands(grid.rows), _bands(grid.columns)
    your_run, ghost_run = _Run(yours, check), _Run(ghost.record, check)
    shared = [one & other for one, other in zip(your_run.opened, ghost_run.opened, strict=True)]
    blocks = list(product(row_bands, column_bands))
    masks = [(rows, _mask_of(columns, grid.columns)) for rows, columns in blocks]
    times = zip(your_run.ms_in(masks, shared), ghost_run.ms_in(masks, shared), strict=True)
    parts = tuple(
        Part(Cell(*divmod(index, len(column_bands))), *blocks[index], *pair)
        for index, pair in enumerate(times)
    )
    return Comparison(Grid(len(row_bands), len(column_bands)), parts, tuple(_splits(your_run.headway, ghost)))


class _Run:
    """One player's way over the board: each move that opened cells, with the time since the last such."""

    def __init__(self, record: Record, check: Callable[[], None]) -> None:
        game = Game(record.settings, record.layout)
        self.headway = Headway(game.snapshot)
        self.opened = [0] * record.settings.rows  # a mask for each row
        self._moves: list[tuple[int, dict[int, int]]] = []
        self._check = check
        last_ms = 0
        for _, _, before, after in record.steps(game):
            check()
            self.headway.follow(after)
            new_cells = {
                row: cells
                for row in changed_rows(before, after)
                if (cells := mask(after.rows[row], DIGITS) & ~mask(before.rows[row], DIGITS))
            }
            for row, cells in new_cells.items():
                self.opened[row] |= cells
            if new_cells:
                self._moves.append((after.time_ms - last_ms, new_cells))
                last_ms = after.time_ms

    def ms_in(self, blocks: list[tuple[range, int]], shared: list[int]) -> list[int]:
        """Share out each move's time evenly among its cells, and add up the `shared` cells of each block."""
        totals = [0] * len(blocks)
        for ms, new_cells in self._moves:
            self._check()
            cells_left = sum(cells.bit_count() for cells in new_cells.values())
            for index, (rows, columns) in enumerate(blocks):
                in_rows = (cells & shared[row] for row, cells in new_cells.items() if row in rows)
                if here := sum((cells & columns).bit_count() for cells in in_rows):
                    taken_ms = ms * here // cells_left  # the last block gets what rounding has left
                    totals[index] += taken_ms
                    ms, cells_left = ms - taken_ms, cells_left - here
        return totals


def _splits(yours: Headway, ghost: Ghost) -> Iterator[Split]:
    """Cut what was left after the start into even stretches."""
    to_open = ghost.safe_cells - ghost.cells_given
    marks = {ghost.cells_given + max(to_open * step // _SPLITS, 1) for step in range(1, _SPLITS + 1)}
    for cells in sorted(marks):
        your_ms, ghost_ms = yours.reached_ms(cells), ghost.headway.reached_ms(cells)
        if your_ms is not None and ghost_ms is not None:
            yield Split(cells / ghost.safe_cells, your_ms, ghost_ms)


def _bands(length: int) -> list[range]:
    count = min(max(length // _NARROWEST_BAND, 1), _MOST_BANDS)
    return [range(*ends) for ends in pairwise(round(length * band / count) for band in range(count + 1))]


def _mask_of(columns: range, width: int) -> int:
    return int.from_bytes(bytes(column in columns for column in range(width)))


def _gain(part: Part) -> int:
    return part.gain_ms
