"""The answer to a guess: a layout that fits all that the player sees, and has a mine in the guessed cell."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from core.coach.play_out import random_fitting_layout
from core.errors import ImpossiblePosition
from core.fairness.classify import MoveKind, classify_move
from core.fairness.weighted_rng import WeightedRng
from core.grid import Cell
from core.layout import Layout
from core.position import with_mines
from core.snapshot import Snapshot
from core.symbols import COVERED, FLAG, HIT, MINE


class Counterexample(NamedTuple):
    """A layout that shows why `cell` is not proven safe, and a snapshot of it for a board to draw.

    The snapshot has `HIT` on that cell and `MINE` on the other mines. A flag stays only where it has a mine.
    """

    cell: Cell
    layout: Layout
    snapshot: Snapshot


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
    layout = _layout_with_mine(snapshot, cell)
    rows = [list(row) for row in snapshot.position.rows]
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            if symbol == COVERED and layout.is_mine(Cell(row, column)):
                symbols[column] = FLAG if snapshot.rows[row][column] == FLAG else MINE
    rows[cell.row][cell.column] = HIT
    return Counterexample(cell, layout, replace(snapshot, rows=tuple(map("".join, rows))))


def _layout_with_mine(snapshot: Snapshot, cell: Cell) -> Layout:
    position = with_mines(snapshot.position, [cell])
    rng = WeightedRng(" ".join(position.rows))
    with suppress(ImpossiblePosition):
        return random_fitting_layout(with_mines(position, list(snapshot.cells_showing(FLAG))), rng)
    return random_fitting_layout(position, rng)
