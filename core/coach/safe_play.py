"""Playing on from a position with safe moves alone, to see how far logic would have led."""

from collections.abc import Iterator, Sequence

from core.budget import Budget
from core.coach.judgement import Judgement, Verdict, judge
from core.grid import Cell
from core.layout import Layout
from core.moves import Reveal
from core.position import Position
from core.rules.flood import flood
from core.snapshot import Snapshot
from core.solver.probability import Analysis, analyse


def play_safe_moves(position: Position, layout: Layout, budget: Budget) -> Iterator[Analysis]:
    """Yield the analysis of this position, and of each that follows from opening all its safe cells."""
    while True:
        budget.check()
        analysis = analyse(position, budget=budget.copy())
        yield analysis
        if not analysis.safe:
            return
        position = _with_open_cells(position, layout, analysis.safe)


def logic_settles(position: Position, layout: Layout, cells: Sequence[Cell], budget: Budget) -> bool:
    """Return whether safe moves alone would have shown, for each of these cells, if it is a mine."""
    for analysis in play_safe_moves(position, layout, budget):
        if not any(is_unknown(analysis, cell) for cell in cells):
            return True
    return False


def judge_after_safe_moves(
    losing: Judgement, before: Snapshot, layout: Layout, budget: Budget
) -> Judgement | None:
    """Return the judgement of a losing needless guess, had it been made after every safe move.

    Returns None if those moves show its mine, if strict play punished it, and for any other verdict.
    """
    if losing.verdict is not Verdict.NEEDLESS_GUESS or losing.by_rule:
        return None
    mines = list(filter(layout.is_mine, before.targets(losing.move)))
    if not mines:
        return None
    for analysis in play_safe_moves(before.position, layout, budget):
        if not all(is_unknown(analysis, mine) for mine in mines):
            return None
    later = Snapshot(rows=tuple(analysis.position.rows), mines=before.mines, state="playing")
    return judge(later, Reveal(mines[0]), budget=budget)


def is_unknown(analysis: Analysis, cell: Cell) -> bool:
    """Return whether the cell is covered, and proven neither safe nor a mine."""
    return 0 < (analysis.chance(cell) or 0) < 1


def _with_open_cells(position: Position, layout: Layout, cells: Sequence[Cell]) -> Position:
    """Return the position with these safe cells open, and the openings that they lead to."""
    changed = flood(list(position.rows), layout.numbers, cells)
    return Position((changed.get(index, row) for index, row in enumerate(position.rows)), position.mines)
