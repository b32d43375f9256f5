"""What fair or strict play did about a move, and the layout after its new deal."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from core.errors import IllegalMove
from core.grid import Cell
from core.layout import Layout
from core.masks import first_wrong_digit
from core.moves import Deal
from core.symbols import MINE, SAFE

Outcome = Literal["stands", "rescued", "punished", "too hard"]


class Ruling(NamedTuple):
    """How a move was ruled. A rescue or a punishment has a new deal; any other outcome keeps the layout."""

    outcome: Outcome
    deal: Deal | None = None


STANDS = Ruling("stands")


def apply_deal(layout: Layout, deal: Deal, rows: Sequence[str]) -> Layout:
    """Return the layout after the deal. Raise `IllegalMove` unless it fits the mine count and `rows`."""
    if len(set(deal.cells)) != len(deal.cells) or not deal.cells:
        raise IllegalMove("a new deal must name each cell that changes, once")
    changed: dict[int, list[str]] = {}
    for cell in deal.cells:
        layout.grid.check(cell)
        if cell.row not in changed:
            changed[cell.row] = list(layout.rows[cell.row])
        changed[cell.row][cell.column] = SAFE if layout.is_mine(cell) else MINE
    new_rows = list(layout.rows)
    for index, symbols in changed.items():
        new_rows[index] = "".join(symbols)
    new = Layout(new_rows)
    if new.mines != layout.mines:
        raise IllegalMove(f"the new deal has {new.mines} mines, not {layout.mines}")
    mismatch = first_wrong_digit(rows, new.numbers)
    if mismatch:
        row, column = mismatch
        raise IllegalMove(f"the new deal does not fit the {rows[row][column]} at {Cell(row, column)}")
    return new
