"""The odds, a few cells at a time in place of a heat map."""

from collections.abc import Iterator
from itertools import compress, count

from app.wording.numbers import listed, percent
from app.wording.odds import risk
from core.grid import Cell
from core.rules.frontier import frontier_row, remote_cell
from core.snapshot import Snapshot
from core.solver.probability import analyse

ODDS_AT_A_TIME = 3
_CELLS_A_LINE = 8


def odds_of(seen: Snapshot, cells: list[Cell]) -> str:
    analysis = analyse(seen.position)
    chances = ((cell, analysis.chance(cell)) for cell in cells)
    return " ".join(
        f"{cell} {'is open.' if chance is None else risk(chance, exact=analysis.exact)}"
        for cell, chance in chances
    )


def odds_lines(seen: Snapshot) -> Iterator[str]:
    """Yield the unflagged cells by their risk, the safest first."""
    analysis = analyse(seen.position)
    if not analysis.exact:
        yield "This board is too hard to count in full, so these are estimates."
    beside_numbers = [
        Cell(row, column)
        for row in range(seen.grid.rows)
        for column in compress(count(), frontier_row(seen, row))
    ]
    remote, by_risk = remote_cell(seen), dict[str, list[str]]()
    cells = beside_numbers + ([remote] if remote else [])
    for chance, cell in sorted((analysis.chance(cell) or 0.0, cell) for cell in cells):
        label = {0.0: "Safe", 1.0: "Certain mines"}.get(chance, f"{percent(chance)} risk")
        by_risk.setdefault(label, []).append(
            "any cell that touches no number" if cell == remote else str(cell)
        )
    for label, names in by_risk.items():
        for start in range(0, len(names), _CELLS_A_LINE):
            yield f"{label}: {listed(names[start : start + _CELLS_A_LINE], most=_CELLS_A_LINE)}."
