"""From a seed and a first reveal to a layout. A seed gives the same board for ever."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, islice

from core.dealing.limits import is_3bv_out_of_reach
from core.dealing.rng import Rng
from core.errors import InvalidSetting, NoBoardFound, ProgressWatch
from core.grid import Cell
from core.layout import Layout
from core.metrics import three_bv
from core.settings import Settings, check_start, describe_size

# The limits of the search for a 3BV.
_MAX_DEALS = 30_000
_MIN_DEALS = 3
_MAX_CELLS_DEALT = 12_000_000  # in all, where the boards are ordinary
_NO_GUESS_COST = 10  # the ordinary deals that one no-guess board takes as long as
_GRADED_COSTS = {"basic": 40, "patterns": 20, "hard": 200}
_SEED_RANGE = 2**53  # as many as one random float can tell apart


def generate(settings: Settings, first: Cell, *, watch: ProgressWatch | None = None) -> Layout:
    """Return the layout for a game whose first reveal is `first`.

    A search, for a no-guess board or for a 3BV, calls `watch` now and then with its progress from 0 to 1,
    and raises `NoBoardFound` where it gives up.
    """
    if settings.seed is None:
        raise InvalidSetting("seed", None, "given in order to generate a layout")
    check_start(first, settings.grid)
    watch = watch or _ignore_progress
    rng = Rng(settings.seed)
    if settings.three_bv:
        return _generate_in_3bv_range(settings, first, rng, watch)
    if settings.no_guess:
        from core.dealing.no_guess import NoGuessSearch  # imported late, for a quick start

        return NoGuessSearch(settings, first, rng, watch).run()
    return Layout.from_indices(settings.grid, _mine_indices(settings, first, rng))


def _mine_indices(settings: Settings, first: Cell, rng: Rng) -> Iterator[int]:
    """Return where the mines go. The shuffle, at four bytes a cell, is freed as soon as they are all out."""
    # The seed orders all the cells, so two players with one seed get all but the same board.
    order = rng.shuffled_range(settings.grid.area)
    allowed = filterfalse(safe_zone(settings, first).__contains__, order)
    return islice(allowed, settings.mines)


def _ignore_progress(_progress: float) -> None:
    pass


def safe_zone(settings: Settings, first: Cell) -> set[int]:
    """Return the indices, in reading order, of the cells that the first-click rule keeps free of mines."""
    if settings.first_click == "any":
        return set()
    zone = [first, *settings.grid.around(first)]
    if settings.first_click == "safe" or settings.mines > settings.grid.area - len(zone):
        zone = [first]
    return {cell.row * settings.columns + cell.column for cell in zone}


def _generate_in_3bv_range(settings: Settings, first: Cell, seeds: Rng, watch: ProgressWatch) -> Layout:
    """Return the first layout whose 3BV is in range: that of the seed, or of a seed drawn from `seeds`.

    This is rejection sampling, so every layout in the range keeps the odds that it had.
    """
    wanted = settings.three_bv
    low, high = wanted or (None, None)
    safe_cells = settings.safe_cells
    board = describe_size(settings.grid, settings.mines)
    if is_3bv_out_of_reach(settings):
        raise NoBoardFound(f"the 3BV of {board} cannot be {wanted}: it is always from 1 to {safe_cells}")
    deals = _deals_allowed(settings)
    seed = settings.seed
    rejected = set()
    for done in range(deals):

        def watch_this_deal(share: float, done: int = done) -> None:
            watch((done + share) / deals)

        watch_this_deal(0)
        layout = generate(replace(settings, seed=seed, three_bv=None), first, watch=watch_this_deal)
        found = three_bv(layout)
        if (low or 0) <= found <= (high or safe_cells):
            return layout
        rejected.add(found)
        seed = seeds.below(_SEED_RANGE)
    found_instead = f"they ran from {min(rejected)} to {max(rejected)}"
    raise NoBoardFound(f"none of {deals:,} deals of {board} had a 3BV of {wanted}: {found_instead}")


def _deals_allowed(settings: Settings) -> int:
    """Return how many layouts the search for a 3BV may try: fewer where each takes longer."""
    cost = 1
    if settings.logic:
        cost = _GRADED_COSTS[settings.logic]
    elif settings.no_guess:
        cost = _NO_GUESS_COST
    ordinary_deals = min(_MAX_CELLS_DEALT // settings.grid.area, _MAX_DEALS)
    return max(ordinary_deals // cost, _MIN_DEALS)
