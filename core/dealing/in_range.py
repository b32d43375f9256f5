"""Dealing until the 3BV is in a range. Every layout in the range keeps the odds that it had."""

from collections.abc import Callable
from dataclasses import replace

from core.dealing.limits import is_3bv_out_of_reach
from core.dealing.rng import Rng
from core.errors import NoBoardFound, ProgressWatch
from core.layout import Layout
from core.metrics import three_bv
from core.settings import Settings, board_name

_MOST_DEALS, _FEWEST_DEALS = 30_000, 3
_CELLS_DEALT = 12_000_000  # in all, where the boards are ordinary
_NO_GUESS_COST = 10  # the ordinary deals that one search takes as long as
_GRADED_COSTS = {"basic": 40, "patterns": 20, "hard": 200}
_SEEDS = 2**53  # as many as one draw can tell apart

_Dealer = Callable[[Settings, ProgressWatch], Layout]


def deal_in_range(settings: Settings, deal: _Dealer, seeds: Rng, watch: ProgressWatch) -> Layout:
    """Return the first layout in `settings.three_bv`: that of the seed, or of one drawn from `seeds`."""
    wanted, seed, safe_cells = settings.three_bv, settings.seed, settings.safe_cells
    low, high = wanted or (None, None)
    board = board_name(settings.grid, settings.mines)
    if is_3bv_out_of_reach(settings):
        raise NoBoardFound(f"the 3BV of {board} cannot be {wanted}: it is always from 1 to {safe_cells}")
    deals, seen = _deals_allowed(settings), set()
    for done in range(deals):

        def watch_this_deal(share: float, done: int = done) -> None:
            watch((done + share) / deals)

        watch_this_deal(0)
        layout = deal(replace(settings, seed=seed, three_bv=None), watch_this_deal)
        found = three_bv(layout)
        if (low or 0) <= found <= (high or safe_cells):
            return layout
        seen.add(found)
        seed = seeds.below(_SEEDS)
    found_instead = f"they ran from {min(seen)} to {max(seen)}"
    raise NoBoardFound(f"none of {deals:,} deals of {board} had a 3BV of {wanted}: {found_instead}")


def _deals_allowed(settings: Settings) -> int:
    cost = 1
    if settings.logic:
        cost = _GRADED_COSTS[settings.logic]
    elif settings.no_guess:
        cost = _NO_GUESS_COST
    return max(min(_CELLS_DEALT // settings.grid.area, _MOST_DEALS) // cost, _FEWEST_DEALS)
