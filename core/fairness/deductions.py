"""What the numbers prove on a whole board, or in a window round one cell."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.bitboard import indices, mask_showing
from core.budget import Budget, OutOfBudget
from core.fairness.known_cells import KnownCells
from core.fairness.placements import MineRange, Placements, placements_by_component
from core.fairness.totals import has_fixed_total, leeway, possible_totals
from core.geometry import CellMask
from core.grid import Cell
from core.layout import Layout
from core.snapshot import Snapshot
from core.symbols import MINE

_WINDOW_RADIUS = 20  # from a cell to the edge of the window round it
_MAX_NUMBERS = 10_000  # beside cells that single numbers leave unknown
_MAX_LEEWAY = 600  # between the fewest and the most mines that those cells can hold


class Deductions:
    """Proves cells safe or mined, on a whole board or in a window `around` a cell, into `known`.

    Sets of cells are bit masks of `known.frame`. A window uses neither the mine count nor the numbers on an
    edge where it was cut. Work past the budget or the limits raises `OutOfBudget`.
    """

    def __init__(self, snapshot: Snapshot, budget: Budget, *, around: Cell | None = None) -> None:
        self.budget = budget
        self.is_whole = around is None
        height, width = snapshot.grid
        self._rows = range(height)
        self._columns = range(width)
        if around is not None:
            self._rows = _window_span(around.row, height)
            self._columns = _window_span(around.column, width)
            snapshot = replace(snapshot, rows=self._crop(snapshot.rows))
        self.known = KnownCells(snapshot.position)
        self._cut_edges = 0 if self.is_whole else self.mask(self._cells_on_cuts(height, width))
        self.known.opened &= ~self._cut_edges
        self._pass_cost = 8 + self.known.frame.size // 500

    def mask(self, cells: Iterable[Cell]) -> CellMask:
        """Return the mask of these cells of the board."""
        frame = self.known.frame
        top = self._rows.start
        left = self._columns.start
        return frame.mask([frame.index(Cell(row - top, column - left)) for row, column in cells])

    def cells(self, mask: CellMask) -> list[Cell]:
        """Return the board's cells that are in a mask, in reading order."""
        in_window = map(self.known.frame.cell, indices(mask))
        return [Cell(row + self._rows.start, column + self._columns.start) for row, column in in_window]

    def mines_of(self, layout: Layout) -> CellMask:
        """Return the mask of the layout's mines."""
        return mask_showing(self.known.frame.text(self._crop(layout.rows)), MINE)

    def prove(self, wanted: CellMask) -> None:
        """Prove all that can be proved, but stop early once the `wanted` cells are settled."""
        known = self.known
        while wanted & known.unknown and known.settle_once():
            self.budget.spend(self._pass_cost)
        if not wanted & known.unknown:
            return
        parts = self.count_placements()
        interior = known.interior
        possible = [part.totals for part in parts]
        if self.is_whole:
            possible, in_interior = possible_totals(parts, interior.bit_count(), known.mines_left)
            if in_interior == [0]:
                known.learn(safe=interior, mined=0)
            elif in_interior == [interior.bit_count()]:
                known.learn(safe=0, mined=interior)
        proofs = [part.certain_cells(totals) for part, totals in zip(parts, possible, strict=True)]
        known.learn(
            known.frame.mask([cell for safe, _ in proofs for cell in safe]),
            known.frame.mask([cell for _, mined in proofs for cell in mined]),
        )

    def count_placements(self, *more: MineRange) -> list[Placements]:
        """Return the placements for each component of unknown cells, under the numbers and `more`."""
        if self.known.live_numbers.bit_count() > _MAX_NUMBERS:
            raise OutOfBudget
        constraints = [MineRange(cells, need, need) for cells, need in self.known.constraints(self.budget)]
        parts = placements_by_component([*constraints, *more], self.budget)
        if leeway(parts) > _MAX_LEEWAY + len(more):
            raise OutOfBudget
        return parts

    def sealed_region(self, cell: CellMask) -> CellMask:
        """Return the region of this cell if it is sealed, or else 0. Call `prove` first.

        A sealed region has no safe cell, and as many mines in every layout: see docs/solver.md. A window
        finds only the regions that lie well within it, and that are sealed whatever the mine count.
        """
        known = self.known
        region = self._region_of(cell)
        if not region:
            return 0
        in_region = known.frame.digits(region)
        parts = self.count_placements()  # with the proven mines out, no component reaches into two regions
        inside = [part for part in parts if in_region[part.cells[0]] == "1"]
        outside = [part for part in parts if in_region[part.cells[0]] == "0"]
        interior_inside = (known.interior & region).bit_count()
        if self.is_whole:
            interior_outside = known.interior.bit_count() - interior_inside
            is_sealed = has_fixed_total(inside, interior_inside, outside, interior_outside, known.mines_left)
        else:
            is_sealed = not interior_inside and not leeway(inside)
        return region if is_sealed else 0

    def _region_of(self, cell: CellMask) -> CellMask:
        """Return the covered cells joined to a cell by touching or by sharing a number, without the mines.

        Return 0 as soon as they include a safe cell or come near a cut, since they cannot then be sealed.
        """
        known = self.known
        spread = known.frame.spread
        members = known.unknown | known.safe
        unsealing = known.safe | spread(self._cut_edges)
        region = cell
        before = 0
        while region != before:
            self.budget.spend(self._pass_cost // 8)
            if region & unsealing:
                return 0
            before = region
            numbers = spread(region) & known.opened
            region = spread(region | numbers) & members
        return region

    def _crop(self, rows: Sequence[str]) -> tuple[str, ...]:
        """Return the part of a board's rows that lies in the window."""
        return tuple(rows[row][self._columns.start : self._columns.stop] for row in self._rows)

    def _cells_on_cuts(self, height: int, width: int) -> list[Cell]:
        """Return the cells on each edge of the window that is not an edge of the board."""
        rows = self._rows
        columns = self._columns
        cut_rows = {rows[0], rows[-1]} - {0, height - 1}
        cut_columns = {columns[0], columns[-1]} - {0, width - 1}
        across = [Cell(row, column) for row in cut_rows for column in columns]
        return across + [Cell(row, column) for column in cut_columns for row in rows]


def _window_span(centre: int, length: int) -> range:
    """Return the rows, or the columns, that a window round `centre` takes in."""
    return range(max(centre - _WINDOW_RADIUS, 0), min(centre + _WINDOW_RADIUS + 1, length))
