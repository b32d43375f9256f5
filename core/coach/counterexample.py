"""The answer to a guess: a layout that fits all that the player sees, and in which the guess is wrong."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from core.coach.play_out import random_fitting_layout
from core.errors import ImpossiblePosition
from core.fairness.classify import MoveKind, classify_move
from core.fairness.weighted_rng import WeightedRng
from core.grid import Cell, rows_with
from core.layout import Layout
from core.position import Position, with_mines
from core.snapshot import Snapshot
from core.symbols import COVERED, DIGITS, FLAG, HIT, MINE, WRONG_FLAG


class Counterexample(NamedTuple):
    """A layout that shows why a move on `cell` was a guess, and a snapshot of it for a board to draw.

    The snapshot has `HIT` or `WRONG_FLAG` on that cell, and `MINE` on the other mines. Any other flag stays
    only where it has a mine.
    """

    cell: Cell
    layout: Layout
    snapshot: Snapshot

    @property
    def refutes_flag(self) -> bool:
        """Whether the guess was a flag, so that the layout has no mine in the cell."""
        return not self.layout.is_mine(self.cell)


def find_counterexample(snapshot: Snapshot, cells: Sequence[Cell]) -> Counterexample | None:
    """Return a layout with a mine in one of these covered cells, or None if all are proven safe.

    The layout agrees with the flags if one can. It is drawn from the numbers and the total alone, so it gives
    away nothing of the real mines. This is for small boards, where counting takes no time.

    >>> print(find_counterexample(Snapshot(rows=("#1##",), mines=1, state="playing"), [Cell(0, 2)]).snapshot)
    #1X#
    """
    cell = next((cell for cell in cells if classify_move(snapshot, [cell]).kind is not MoveKind.SAFE), None)
    if cell is None:
        return None
    layout = _layout_keeping_flags(snapshot, [with_mines(snapshot.position, [cell])])
    return _counterexample(snapshot, cell, layout)


def refute_flag(snapshot: Snapshot, cell: Cell) -> Counterexample:
    """Return a layout with no mine in this covered cell. Raises `ImpossiblePosition` if it must be a mine.

    >>> print(refute_flag(Snapshot(rows=("#1##",), mines=1, state="playing"), Cell(0, 2)).snapshot)
    *1W#
    """
    # A position has no sign for a safe cell, so try each number that the cell could show.
    position = snapshot.position
    positions = [position.with_rows(rows_with(position.rows, {cell: digit})) for digit in DIGITS]
    return _counterexample(snapshot, cell, _layout_keeping_flags(snapshot, positions))


def _counterexample(snapshot: Snapshot, cell: Cell, layout: Layout) -> Counterexample:
    rows = [list(row) for row in snapshot.position.rows]
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            if symbol == COVERED and layout.is_mine(Cell(row, column)):
                symbols[column] = FLAG if snapshot.rows[row][column] == FLAG else MINE
    rows[cell.row][cell.column] = HIT if layout.is_mine(cell) else WRONG_FLAG
    return Counterexample(cell, layout, replace(snapshot, rows=tuple(map("".join, rows))))


def _layout_keeping_flags(snapshot: Snapshot, positions: Sequence[Position]) -> Layout:
    """Return a layout that fits one of the positions, with mines under the snapshot's flags if it can."""
    rng = WeightedRng(" ".join(positions[0].rows))
    for assumed_mines in (list(snapshot.cells_showing(FLAG)), []):
        for position in positions:
            with suppress(ImpossiblePosition):
                return random_fitting_layout(with_mines(position, assumed_mines), rng)
    raise ImpossiblePosition("no layout fits")
