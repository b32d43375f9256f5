"""What the numbers prove on a whole board, or on the part of it round one cell."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.fairness.component import Component, Demand, components
from core.fairness.known_cells import KnownCells
from core.fairness.totals import holds_one_total, leeway, possible_totals
from core.grid import Cell
from core.layout import Layout
from core.snapshot import Snapshot
from core.solver.budget import Budget, OutOfBudget
from core.solver.counting.planes import indices, showing
from core.symbols import MINE

_REACH = 20  # from a cell to the edge of the part round it
_MOST_NUMBERS = 10_000  # beside cells that single numbers leave unknown
_MOST_LEEWAY = 600  # between the fewest and the most mines that those cells can hold


class Field:
    """Masks of cells are those of `known.frame`. Work past the budget or the limits raises `OutOfBudget`.

    A part knows nothing of the mine count, nor of the numbers on an edge where it was cut.
    """

    def __init__(self, seen: Snapshot, budget: Budget, *, around: Cell | None = None) -> None:
        self.budget, self.is_whole = budget, around is None
        height, width = seen.grid
        self._rows, self._columns = range(height), range(width)
        if around is not None:
            self._rows = self._rows[max(around.row - _REACH, 0) : around.row + _REACH + 1]
            self._columns = self._columns[max(around.column - _REACH, 0) : around.column + _REACH + 1]
            seen = replace(seen, rows=self._cut(seen.rows))
        self.known = KnownCells(seen.position)
        self._cut_edges = 0 if self.is_whole else self.mask(self._cells_on_cuts(height, width))
        self.known.opened &= ~self._cut_edges
        self._pass_cost = 8 + self.known.frame.size // 500

    def mask(self, cells: Iterable[Cell]) -> int:
        frame, top, left = self.known.frame, self._rows.start, self._columns.start
        return frame.mask([frame.index(Cell(row - top, column - left)) for row, column in cells])

    def cells(self, mask: int) -> list[Cell]:
        places = map(self.known.frame.cell, indices(mask))
        return [Cell(row + self._rows.start, column + self._columns.start) for row, column in places]

    def mines_of(self, layout: Layout) -> int:
        return showing(self.known.frame.text(self._cut(layout.rows)), MINE)

    def prove(self, wanted: int) -> None:
        """Prove all that can be proved, but stop early once the `wanted` cells are settled."""
        known = self.known
        while wanted & known.unknown and known.settle_once():
            self.budget.spend(self._pass_cost)
        if not wanted & known.unknown:
            return
        parts, interior = self.count(), known.interior
        possible = [part.totals for part in parts]
        if self.is_whole:
            possible, in_interior = possible_totals(parts, interior.bit_count(), known.mines_left)
            if in_interior == [0]:
                known.learn(safe=interior, mined=0)
            elif in_interior == [interior.bit_count()]:
                known.learn(safe=0, mined=interior)
        proofs = [part.proven(totals) for part, totals in zip(parts, possible, strict=True)]
        known.learn(
            known.frame.mask([cell for safe, _ in proofs for cell in safe]),
            known.frame.mask([cell for _, mined in proofs for cell in mined]),
        )

    def count(self, *more: Demand) -> list[Component]:
        """Return the components of the cells that are still unknown, with these demands as well."""
        if self.known.live_numbers.bit_count() > _MOST_NUMBERS:
            raise OutOfBudget
        demands = [Demand(cells, need, need) for cells, need in self.known.constraints(self.budget)]
        parts = components([*demands, *more], self.budget)
        if leeway(parts) > _MOST_LEEWAY + len(more):
            raise OutOfBudget
        return parts

    def sealed_region(self, cell: int) -> int:
        """Return the region of this cell if it is sealed, or else 0. Call `prove` first.

        A part finds only the regions that lie well within it, and that are sealed whatever the mine count.
        """
        known, region = self.known, self._region(cell)
        if not region:
            return 0
        in_region = known.frame.digits(region)
        parts = self.count()  # with the proven mines out, no component reaches into two regions
        inside = [part for part in parts if in_region[part.cells[0]] == "1"]
        outside = [part for part in parts if in_region[part.cells[0]] == "0"]
        free = (known.interior & region).bit_count()
        if self.is_whole:
            free_outside = known.interior.bit_count() - free
            return region if holds_one_total(inside, free, outside, free_outside, known.mines_left) else 0
        return 0 if free or leeway(inside) else region

    def _region(self, cell: int) -> int:
        """Return the region of a cell, or 0 as soon as it meets a safe cell or comes near a cut."""
        known, grow = self.known, self.known.frame.spread
        members, spoilers = known.unknown | known.safe, known.safe | grow(self._cut_edges)
        region, before = cell, 0
        while region != before:
            self.budget.spend(self._pass_cost // 8)
            if region & spoilers:
                return 0
            before, region = region, grow(region | grow(region) & known.opened) & members
        return region

    def _cut(self, rows: Sequence[str]) -> tuple[str, ...]:
        return tuple(rows[row][self._columns.start : self._columns.stop] for row in self._rows)

    def _cells_on_cuts(self, height: int, width: int) -> list[Cell]:
        rows, columns = self._rows, self._columns
        cut_rows = {rows[0], rows[-1]} - {0, height - 1}
        cut_columns = {columns[0], columns[-1]} - {0, width - 1}
        across = [Cell(row, column) for row in cut_rows for column in columns]
        return across + [Cell(row, column) for column in cut_columns for row in rows]
