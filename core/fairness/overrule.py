"""Where fair or strict play overrules the layout."""

from collections.abc import Sequence

from core.errors import Watch
from core.fairness.chance import Chance
from core.fairness.even_deal import even_deal
from core.fairness.finding import Kind, find
from core.grid import Cell
from core.layout import Layout
from core.rules.ruling import STANDS, Ruling
from core.settings import Settings
from core.snapshot import Snapshot
from core.solver.budget import OutOfBudget


def overrule(
    settings: Settings,
    seen: Snapshot,
    layout: Layout,
    cells: Sequence[Cell],
    watch: Watch | None = None,
) -> Ruling:
    """Rule on a move that opens these cells, and is not the first reveal."""
    hits = any(map(layout.is_mine, cells))
    if not (settings.fair if hits else settings.strict):
        return STANDS
    finding = find(seen, cells, watch)
    if finding.kind is Kind.TOO_HARD:
        return Ruling("too hard")
    if finding.kind is not (Kind.FORCED if hits else Kind.NEEDLESS):
        return STANDS
    assert finding.field
    # The numbers and the layout stand for the moves so far. Flags, times and undone moves play no part.
    guessed = map(str, finding.field.cells(finding.guessed))
    chance = Chance(" ".join([str(settings.seed or 0), *guessed, *seen.position.rows, *layout.rows]))
    try:
        return Ruling("rescued" if hits else "punished", even_deal(finding, layout, chance))
    except OutOfBudget:
        return Ruling("too hard")
