"""Dealing the hidden mines again: from a `Deal` to the new layout."""

from collections.abc import Sequence

from core.errors import IllegalMove
from core.grid import Cell
from core.layout import Layout
from core.masks import wrong_digit
from core.moves import Deal
from core.symbols import MINE, SAFE


def dealt_again(layout: Layout, deal: Deal, seen: Sequence[str]) -> Layout:
    """Return the layout after the deal. Raise unless it fits the mine count and the rows that are `seen`."""
    if len(set(deal.cells)) != len(deal.cells) or not deal.cells:
        raise IllegalMove("a new deal must name each cell that changes, once")
    changed: dict[int, list[str]] = {}
    for cell in deal.cells:
        layout.grid.check(cell)
        if cell.row not in changed:
            changed[cell.row] = list(layout.rows[cell.row])
        changed[cell.row][cell.column] = SAFE if layout.is_mine(cell) else MINE
    new = Layout("".join(changed[at]) if at in changed else row for at, row in enumerate(layout.rows))
    if new.mines != layout.mines:
        raise IllegalMove(f"the new deal has {new.mines} mines, not {layout.mines}")
    if place := wrong_digit(seen, new.numbers):
        row, column = place
        raise IllegalMove(f"the new deal does not fit the {seen[row][column]} at {Cell(row, column)}")
    return new
