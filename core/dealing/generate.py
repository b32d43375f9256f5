"""From a seed and a first reveal to a layout. A seed gives the same board for ever."""

from itertools import filterfalse, islice

from core.dealing.rng import Rng
from core.errors import InvalidSetting, ProgressWatch
from core.grid import Cell
from core.layout import Layout
from core.settings import Settings, check_start


def generate(settings: Settings, first: Cell, *, watch: ProgressWatch | None = None) -> Layout:
    """Return the layout for a game whose first reveal is `first`.

    A search, for a no-guess board or for a 3BV, calls `watch` now and then with its progress from 0 to 1,
    and raises `NoBoardFound` where it gives up.
    """
    if settings.seed is None:
        raise InvalidSetting("seed", None, "given in order to generate a layout")
    check_start(first, settings.grid)
    watch, rng = watch or _unwatched, Rng(settings.seed)
    if settings.three_bv:
        from core.dealing.in_range import deal_in_range

        return deal_in_range(settings, lambda each, watch: generate(each, first, watch=watch), rng, watch)
    if settings.no_guess:
        from core.dealing.no_guess import LayoutSearch  # most games never need it, and start-up is dear

        return LayoutSearch(settings, first, rng, watch).run()
    # The seed orders all the cells, so two players with one seed get all but the same board.
    order = rng.order(settings.grid.area)
    allowed = filterfalse(safe_zone(settings, first).__contains__, order)
    return Layout.from_indices(settings.grid, islice(allowed, settings.mines))


def _unwatched(_progress: float) -> None:
    pass


def safe_zone(settings: Settings, first: Cell) -> set[int]:
    """The cells, by their place in reading order, that the first-click rule keeps free of mines."""
    if settings.first_click == "any":
        return set()
    zone = [first, *settings.grid.around(first)]
    if settings.first_click == "safe" or settings.mines > settings.grid.area - len(zone):
        zone = [first]
    return {cell.row * settings.columns + cell.column for cell in zone}
