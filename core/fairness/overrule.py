"""Where fair or strict play overrules the layout, and the new deal that it makes.

A new deal is uniform among the layouts that fit the numbers, the mine count and the ruling. A small board is
dealt afresh. On a big one that would move 100,000 mines and write them all in the record, so there the mines
that the ruling has no bearing on stay. They were laid uniformly and nobody has seen them, so the outcome is
uniform too.
"""

from collections.abc import Sequence
from itertools import islice

from core.bitboard import first_index, indices
from core.budget import Budget, OutOfBudget
from core.errors import Watch
from core.fairness.classify import ClassifiedMove, MoveKind, classify_move, is_big
from core.fairness.deductions import Deductions
from core.fairness.placements import MineRange
from core.fairness.totals import draw_totals
from core.fairness.weighted_rng import WeightedRng
from core.geometry import CellMask
from core.grid import Cell
from core.layout import Layout
from core.moves import Deal
from core.rules.ruling import STANDS, Ruling
from core.settings import Settings
from core.snapshot import Snapshot

_DEAL_STEPS = 3_000_000
_CELLS_BETWEEN_WATCHES = 10_000


def overrule(
    settings: Settings,
    snapshot: Snapshot,
    layout: Layout,
    cells: Sequence[Cell],
    watch: Watch | None = None,
) -> Ruling:
    """Return the ruling on a move that opens these cells, and is not the first reveal.

    Fair play rescues a forced guess that hits a mine. Strict play punishes a needless guess that misses.
    """
    hits_mine = any(map(layout.is_mine, cells))
    if not (settings.fair if hits_mine else settings.strict):
        return STANDS
    move = classify_move(snapshot, cells, watch)
    if move.kind is MoveKind.TOO_HARD:
        return Ruling("too hard")
    if move.kind is not (MoveKind.FORCED if hits_mine else MoveKind.NEEDLESS):
        return STANDS
    deductions = move.deductions
    assert deductions, "a guess comes with its deductions"
    # The numbers and the layout stand for the moves so far. Flags, times and undone moves play no part.
    guessed = map(str, deductions.cells(move.guessed))
    rng = WeightedRng(" ".join([str(settings.seed or 0), *guessed, *snapshot.position.rows, *layout.rows]))
    try:
        deal = _new_deal(move, deductions, layout, rng)
    except OutOfBudget:
        return Ruling("too hard")
    return Ruling("rescued" if hits_mine else "punished", deal)


def _new_deal(guess: ClassifiedMove, deductions: Deductions, layout: Layout, rng: WeightedRng) -> Deal:
    """Return a deal that makes a forced guess safe, or puts a mine under a needless one."""
    deductions.budget = Budget(_DEAL_STEPS, deductions.budget.watch)
    known = deductions.known
    old_mines = deductions.mines_of(layout)
    cells = tuple(indices(guess.guessed))
    if guess.kind is MoveKind.FORCED:
        parts = deductions.count_placements(MineRange(cells, fewest=0, most=0))
    else:
        parts = deductions.count_placements(MineRange(cells, fewest=1, most=len(cells)))
    if deductions.is_whole:
        dealt = known.unknown
        interior = known.interior & ~guess.guessed
        totals = draw_totals(parts, interior.bit_count(), known.mines_left, rng, deductions.budget)
        kept = old_mines & interior if is_big(layout.grid) else 0
        new_mines = _interior_mines(known.mines_left - sum(totals), kept, interior, deductions, rng)
    else:
        # A window rules only on a sealed region, whose components each have just one total.
        dealt = guess.sealed
        parts = [part for part in parts if (dealt >> part.cells[0]) & 1]
        totals = [first_index(part.totals) for part in parts]
        new_mines = 0
    drawn = [cell for part, total in zip(parts, totals, strict=True) for cell in part.draw(total, rng)]
    new_mines |= known.frame.mask(drawn)
    changed = (old_mines ^ new_mines) & dealt
    return Deal(tuple(deductions.cells(changed)))


def _interior_mines(
    count: int, kept: CellMask, interior: CellMask, deductions: Deductions, rng: WeightedRng
) -> CellMask:
    """Return a mask of `count` mines in the `interior`, by adding random ones to `kept` or removing some."""
    missing = count - kept.bit_count()
    candidates = interior & ~kept if missing > 0 else kept
    chosen_ranks = set(islice(rng.shuffled_range(candidates.bit_count()), abs(missing)))
    last_rank = max(chosen_ranks, default=-1)
    changed = []
    for rank, cell in enumerate(islice(indices(candidates), last_rank + 1)):
        if rank % _CELLS_BETWEEN_WATCHES == 0:
            deductions.budget.check()
        if rank in chosen_ranks:
            changed.append(cell)
    return kept ^ deductions.known.frame.mask(changed)
