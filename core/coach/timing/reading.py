"""The pattern that a player had to read for a move."""

from collections.abc import Sequence

from core.coach.surroundings import LARGEST_SOLVED_WHOLE, surroundings
from core.grid import Cell
from core.layout import Layout
from core.position import Position
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.solver.proofs.proof import Pattern
from core.solver.proofs.prover import Prover
from core.symbols import COVERED, FLAG, MARK, MINE

_RADIUS = 8  # cells round a move that are read on a large board
_PROOF_STEPS = 30_000


def pattern_read(before: Snapshot, cells: Sequence[Cell], layout: Layout, budget: Budget) -> Pattern | None:
    """Return the simplest pattern that settles the hardest of these cells, or None if one stays unproved.

    Right flags count as known, since the reading that found them has been paid for already.
    """
    cells = [cell for cell in cells if not _one_number_proves(before, cell, layout)]
    if not cells:
        return Pattern.ONE_NUMBER
    position, corner = _position_near(before, cells[0], layout)
    prover = Prover(position, Budget(_PROOF_STEPS, budget.watch))
    patterns = []
    for cell in cells:
        proof = prover.prove(Cell(cell.row - corner.row, cell.column - corner.column))
        if proof is None:
            return None
        patterns.append(proof.pattern)
    return max(patterns, key=lambda pattern: pattern.difficulty)


def _one_number_proves(snapshot: Snapshot, cell: Cell, layout: Layout) -> bool:
    """Return whether a single number settles the cell.

    This is the commonest case, and far cheaper than a proof.
    """
    rows = snapshot.rows
    around = snapshot.grid.around

    def covered_around(number: Cell) -> list[Cell]:
        return [other for other in around(number) if not rows[other.row][other.column].isdigit()]

    def numbers_around(covered: Cell) -> list[Cell]:
        return [other for other in around(covered) if rows[other.row][other.column].isdigit()]

    def is_obvious(mine: Cell) -> bool:
        return any(len(covered_around(number)) == int(snapshot[number]) for number in numbers_around(mine))

    def is_satisfied(number: Cell) -> bool:
        mines = filter(layout.is_mine, covered_around(number))
        return all(snapshot[mine] == FLAG or is_obvious(mine) for mine in mines)

    return is_obvious(cell) if layout.is_mine(cell) else any(map(is_satisfied, numbers_around(cell)))


def _position_near(snapshot: Snapshot, cell: Cell, layout: Layout) -> tuple[Position, Cell]:
    """Return the board, or the part of a large one round the cell, and where its corner lies."""
    if snapshot.grid.area <= LARGEST_SOLVED_WHOLE:
        rows = map(_with_known_mines, snapshot.rows, layout.rows)
        return Position(rows, snapshot.mines), Cell(0, 0)

    def read_row(row: int, columns: slice) -> str:
        return _with_known_mines(snapshot.rows[row][columns], layout.rows[row][columns])

    return surroundings(snapshot.grid, cell, _RADIUS, read_row)


def _with_known_mines(shown: str, layout_row: str) -> str:
    """Return a row in which right flags are known mines, and other flags and marks are covered cells."""
    if FLAG in shown:
        pairs = zip(shown, layout_row, strict=True)
        shown = "".join(MINE if symbol == FLAG and truth == MINE else symbol for symbol, truth in pairs)
    return shown.replace(FLAG, COVERED).replace(MARK, COVERED)
