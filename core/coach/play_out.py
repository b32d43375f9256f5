"""A game that begins at a given position, on a layout drawn from those that fit it."""

from collections.abc import Callable, Iterator
from itertools import islice

from core.edges import with_cells_beyond
from core.errors import SapperError
from core.fairness.chance import Chance
from core.fairness.component import Component, Demand, components
from core.fairness.totals import draw_totals
from core.game import Game, settings_for
from core.layout import Layout
from core.moves import Flag, Move, Reveal
from core.position import Position
from core.records.record import Event, Record
from core.snapshot import FragmentView, Snapshot
from core.solver.budget import Budget, OutOfBudget
from core.solver.counting.constraints import Knowledge
from core.solver.counting.planes import indices
from core.solver.counting.survey import CELLS_A_MINE, Survey
from core.symbols import COVERED, DIGITS, FLAG, MINE

_MOST_CELLS = 10_000  # the game opens the position cell by cell
_STEPS = 5_000_000
_MOST_DRAWS = 20


def play_out(seen: Snapshot, seed: int, watch: Callable[[], None] | None = None) -> Record:
    """Return a game whose first moves lead to the position. An open edge gets one more line of cells.

    Raises a `SapperError` that says why, if there is no such game.
    """
    if seen.grid.area > _MOST_CELLS:
        raise SapperError(f"a position of more than {_MOST_CELLS:,} cells is too large to play out")
    if isinstance(seen, FragmentView):
        seen = FragmentView.of(with_cells_beyond(seen.rows, seen.open_edges))
    chance = Chance(str(seed))
    for _ in range(_MOST_DRAWS):  # some layouts leave nothing to play
        layout = fitting_layout(seen.position, chance, watch)
        if 0 < layout.mines < layout.grid.area:
            game = Game.on(layout)
            events = tuple(Event(0, move) for move in _moves_to(seen, game))
            if not game.snapshot.over:
                return Record(settings=settings_for(layout, None), layout=layout, events=events)
    raise SapperError("nothing is left to play: a game needs a mine, and a safe cell that is still covered")


def fitting_layout(position: Position, chance: Chance, watch: Callable[[], None] | None = None) -> Layout:
    """Draw a layout for a position with walls. With a total, each that fits is as likely as any other."""
    known, budget = Knowledge.of(position), Budget(_STEPS, watch)
    survey = Survey(known, budget.copy())
    try:
        if survey.estimate:
            raise OutOfBudget
        demands = [Demand(cells, need, need) for cells, need in known.constraints(budget)]
        parts, free = components(demands, budget), list(indices(known.interior))
    except OutOfBudget:
        raise SapperError("this position is too hard to find a layout for") from None
    if known.has_total:
        totals = draw_totals(parts, len(free), known.mines_left, chance, budget)
        in_free = known.mines_left - sum(totals)
    else:
        totals = [_usual_total(part, chance) for part in parts]
        in_free = sum(chance.below(CELLS_A_MINE) == 0 for _ in free)
    mines = [*indices(known.mined), *(free[rank] for rank in islice(chance.order(len(free)), in_free))]
    mines += [index for part, total in zip(parts, totals, strict=True) for index in part.draw(total, chance)]
    grid = position.grid
    return Layout.from_indices(grid, (row * grid.columns + at for row, at in map(known.frame.cell, mines)))


def _usual_total(part: Component, chance: Chance) -> int:
    totals, most = list(part.ways), max(part.ways)
    weights = [ways * (CELLS_A_MINE - 1) ** (most - total) for total, ways in part.ways.items()]
    return totals[chance.pick(weights)]


def _moves_to(seen: Snapshot, game: Game) -> Iterator[Move]:
    """Make and yield the moves that open the position's numbers, zeros first, and flag its mines."""
    for symbol in DIGITS + FLAG + MINE:
        for cell in seen.cells_showing(symbol):
            if game.snapshot[cell] == COVERED and not game.snapshot.over:
                move = Reveal(cell) if symbol in DIGITS else Flag(cell)
                game.apply(move)
                yield move
