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


def describe_odds(snapshot: Snapshot, cells: list[Cell]) -> str:
    """Return a sentence on the risk of each of these cells."""
    analysis = analyse(snapshot.position)
    sentences = []
    for cell in cells:
        chance = analysis.chance(cell)
        if cell in snapshot.doubtful:
            sentences.append(f"{cell} could not be read for sure.")
        elif chance is None:
            sentences.append(f"{cell} is open.")
        else:
            sentences.append(f"{cell} {risk(chance, exact=analysis.exact)}")
    if isinstance(snapshot, FragmentSnapshot):
        sentences.append(ASSUMED_RISKS)
    return " ".join(sentences)


def odds_lines(snapshot: Snapshot) -> Iterator[str]:
    """Yield lines that group the cells by risk, the safest first. A flag that must be right is left out."""
    analysis = analyse(snapshot.position)
    if isinstance(snapshot, FragmentSnapshot):
        yield ASSUMED_RISKS
    if not analysis.exact:
        yield "This board is too hard to count in full, so these are estimates."
    frontier = [
        Cell(row, column)
        for row in range(snapshot.grid.rows)
        for column in compress(count(), frontier_row(snapshot, row))
    ]
    names = {cell: str(cell) for cell in frontier}
    names |= {
        cell: f"the flag on {cell}" for cell in snapshot.cells_showing(FLAG) if analysis.chance(cell) != 1
    }
    if interior := interior_cell(snapshot):
        names[interior] = "any cell that touches no number"
    names = {cell: name for cell, name in names.items() if cell not in snapshot.doubtful}
    if not names:
        yield "No covered cell is left without a flag."
    by_risk: dict[str, list[str]] = {}
    for cell in sorted(names, key=lambda cell: analysis.chance(cell) or 0.0):
        chance = analysis.chance(cell) or 0.0
        label = {0.0: "Safe", 1.0: "Certain mines"}.get(chance, f"{percent(chance)} risk")
        by_risk.setdefault(label, []).append(names[cell])
    for label, group in by_risk.items():
        for start in range(0, len(group), _CELLS_A_LINE):
            yield f"{label}: {listed(group[start : start + _CELLS_A_LINE], most=_CELLS_A_LINE)}."
