"""The odds, a few cells at a time in place of a heat map."""

from collections.abc import Iterator
from itertools import compress, count

from app.wording.fragments import ASSUMED_RISKS
from app.wording.numbers import listed, percent
from app.wording.odds import risk
from core.grid import Cell
from core.rules.frontier import frontier_row, interior_cell
from core.snapshot import FragmentSnapshot, Snapshot
from core.solver.probability import analyse
from core.symbols import FLAG

ODDS_AT_A_TIME = 3
_CELLS_A_LINE = 8


def odds_of(seen: Snapshot, cells: list[Cell]) -> str:
    analysis = analyse(seen.position)
    chances = ((cell, analysis.chance(cell)) for cell in cells)
    risks = " ".join(
        f"{cell} {'is open.' if chance is None else risk(chance, exact=analysis.exact)}"
        for cell, chance in chances
    )
    return f"{risks} {ASSUMED_RISKS}" if isinstance(seen, FragmentSnapshot) else risks


def odds_lines(seen: Snapshot) -> Iterator[str]:
    """Yield the cells by their risk, the safest first. A flag that must be right is left out."""
    analysis = analyse(seen.position)
    if isinstance(seen, FragmentSnapshot):
        yield ASSUMED_RISKS
    if not analysis.exact:
        yield "This board is too hard to count in full, so these are estimates."
    beside_numbers = [
        Cell(row, column)
        for row in range(seen.grid.rows)
        for column in compress(count(), frontier_row(seen, row))
    ]
    names = {cell: str(cell) for cell in beside_numbers}
    names |= {cell: f"the flag on {cell}" for cell in seen.cells_showing(FLAG) if analysis.chance(cell) != 1}
    if remote := interior_cell(seen):
        names[remote] = "any cell that touches no number"
    if not names:
        yield "No covered cell is left without a flag."
    by_risk: dict[str, list[str]] = {}
    for cell in sorted(names, key=lambda cell: analysis.chance(cell) or 0.0):
        chance = analysis.chance(cell) or 0.0
        label = {0.0: "Safe", 1.0: "Certain mines"}.get(chance, f"{percent(chance)} risk")
        by_risk.setdefault(label, []).append(names[cell])
    for label, alike in by_risk.items():
        for start in range(0, len(alike), _CELLS_A_LINE):
            yield f"{label}: {listed(alike[start : start + _CELLS_A_LINE], most=_CELLS_A_LINE)}."
