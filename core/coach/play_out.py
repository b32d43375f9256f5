"""A game that begins at a given position, on a layout drawn from those that fit it."""

from collections.abc import Callable, Iterator
from itertools import islice

from core.bitboard import indices
from core.budget import Budget, OutOfBudget
from core.edges import with_cells_beyond
from core.errors import SapperError
from core.fairness.placements import MineRange, Placements, placements_by_component
from core.fairness.totals import draw_totals
from core.fairness.weighted_rng import WeightedRng
from core.game import Game, settings_for
from core.layout import Layout
from core.moves import Flag, Move, Reveal
from core.position import Position
from core.records.record import Event, Record
from core.snapshot import FragmentSnapshot, Snapshot
from core.solver.counting.constraints import PositionMasks
from core.solver.counting.odds import CELLS_PER_MINE, MineOdds
from core.symbols import COVERED, DIGITS, FLAG, MINE

_MAX_CELLS = 10_000  # the game opens the position cell by cell
_BUDGET_STEPS = 5_000_000
_MAX_ATTEMPTS = 20


def play_out(snapshot: Snapshot, seed: int, watch: Callable[[], None] | None = None) -> Record:
    """Return a game whose first moves lead to the position. An open edge gets one more line of cells.

    Raises a `SapperError` that says why, if there is no such game.
    """
    if snapshot.grid.area > _MAX_CELLS:
        raise SapperError(f"a position of more than {_MAX_CELLS:,} cells is too large to play out")
    if isinstance(snapshot, FragmentSnapshot):
        snapshot = FragmentSnapshot.of(with_cells_beyond(snapshot.rows, snapshot.open_edges))
    rng = WeightedRng(str(seed))
    for _ in range(_MAX_ATTEMPTS):  # some layouts leave nothing to play
        layout = random_fitting_layout(snapshot.position, rng, watch)
        if 0 < layout.mines < layout.grid.area:
            game = Game.on(layout)
            events = tuple(Event(0, move) for move in _moves_to(snapshot, game))
            if not game.snapshot.over:
                return Record(settings=settings_for(layout, None), layout=layout, events=events)
    raise SapperError("nothing is left to play: a game needs a mine, and a safe cell that is still covered")


def random_fitting_layout(
    position: Position, rng: WeightedRng, watch: Callable[[], None] | None = None
) -> Layout:
    """Return a random layout that fits a position with no open edges. Raises `SapperError` if too hard.

    If the position has a mine count, every layout that fits is equally likely.
    """
    known = PositionMasks.of(position)
    budget = Budget(_BUDGET_STEPS, watch)
    odds = MineOdds(known, budget.copy())
    try:
        if odds.estimate:
            raise OutOfBudget
        demands = [MineRange(cells, need, need) for cells, need in known.constraints(budget)]
        frontier_components = placements_by_component(demands, budget)
        interior = list(indices(known.interior))
    except OutOfBudget:
        raise SapperError("this position is too hard to find a layout for") from None
    if known.has_total:
        totals = draw_totals(frontier_components, len(interior), known.mines_left, rng, budget)
        interior_mines = known.mines_left - sum(totals)
    else:
        totals = [_draw_mine_count(component, rng) for component in frontier_components]
        interior_mines = sum(rng.below(CELLS_PER_MINE) == 0 for _ in interior)
    mines = list(indices(known.mined))
    mines += [interior[rank] for rank in islice(rng.shuffled_range(len(interior)), interior_mines)]
    for component, total in zip(frontier_components, totals, strict=True):
        mines += component.draw(total, rng)
    grid = position.grid
    mine_cells = map(known.frame.cell, mines)
    return Layout.from_indices(grid, (row * grid.columns + column for row, column in mine_cells))


def _draw_mine_count(component: Placements, rng: WeightedRng) -> int:
    """Return a random number of mines for a component, weighted as on a board of Expert's density."""
    totals = list(component.ways)
    most = max(component.ways)
    weights = [ways * (CELLS_PER_MINE - 1) ** (most - total) for total, ways in component.ways.items()]
    return totals[rng.pick(weights)]


def _moves_to(snapshot: Snapshot, game: Game) -> Iterator[Move]:
    """Make and yield the moves that open the position's numbers, zeros first, and flag its mines."""
    for symbol in DIGITS + FLAG + MINE:
        for cell in snapshot.cells_showing(symbol):
            if game.snapshot[cell] == COVERED and not game.snapshot.over:
                move = Reveal(cell) if symbol in DIGITS else Flag(cell)
                game.apply(move)
                yield move
