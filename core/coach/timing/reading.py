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

_REACH = 8  # cells round a move that are read on a large board
_PROOF_STEPS = 30_000


def pattern_read(before: Snapshot, cells: Sequence[Cell], layout: Layout, budget: Budget) -> Pattern | None:
    """Return the simplest pattern that settles the hardest of these cells, or None if one stays unproved.

    Right flags count as known, since the reading that found them has been paid for already.
    """
    cells = [cell for cell in cells if not _by_one_number(before, cell, layout)]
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


def _by_one_number(seen: Snapshot, cell: Cell, layout: Layout) -> bool:
    """Settle the commonest case from the cell's surroundings, at a fraction of the prover's cost."""
    rows, around = seen.rows, seen.grid.around

    def closed_around(number: Cell) -> list[Cell]:
        return [other for other in around(number) if not rows[other.row][other.column].isdigit()]

    def numbers_around(closed: Cell) -> list[Cell]:
        return [other for other in around(closed) if rows[other.row][other.column].isdigit()]

    def is_shown(mine: Cell) -> bool:
        return any(len(closed_around(number)) == int(seen[number]) for number in numbers_around(mine))

    def is_met(number: Cell) -> bool:
        mines = filter(layout.is_mine, closed_around(number))
        return all(seen[mine] == FLAG or is_shown(mine) for mine in mines)

    return is_shown(cell) if layout.is_mine(cell) else any(map(is_met, numbers_around(cell)))


def _position_near(seen: Snapshot, cell: Cell, layout: Layout) -> tuple[Position, Cell]:
    """Return the board, or the part of a large one round the cell, and where its corner lies."""
    if seen.grid.area <= LARGEST_SOLVED_WHOLE:
        rows = map(_with_known_mines, seen.rows, layout.rows)
        return Position(rows, seen.mines), Cell(0, 0)

    def part(row: int, columns: slice) -> str:
        return _with_known_mines(seen.rows[row][columns], layout.rows[row][columns])

    return surroundings(seen.grid, cell, _REACH, part)


def _with_known_mines(shown: str, truth: str) -> str:
    if FLAG in shown:
        pairs = zip(shown, truth, strict=True)
        shown = "".join(MINE if pair == (FLAG, MINE) else pair[0] for pair in pairs)
    return shown.replace(FLAG, COVERED).replace(MARK, COVERED)
