"""What a racer is given, so that no race is decided by the luck of finding an opening."""

from typing import NamedTuple

from core.coach.opening_hunt import is_hunting, shows_opening
from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Reveal, Undo
from core.records.record import Record
from core.rules.ruling import STANDS
from core.settings import Settings
from core.symbols import DIGITS, UNOPENED


class Given(NamedTuple):
    """One of the ghost's early reveals, which the racer gets for free so that luck decides no race."""

    time_ms: int  # on the ghost's clock
    cell: Cell


def hunt_for_the_opening(record: Record, settings: Settings, layout: Layout) -> tuple[Given, ...]:
    """Return the reveals that follow a game's first, up to its first opening, each at its time on the clock.

    They fit a game on these settings and this layout. There are none if the game began with an opening or a
    given start, or if no opening came early and left something to race for.
    """
    if settings.start is not None:
        return ()
    racer = Game(settings, layout)
    reveals = []
    for _, (_, move), before, after in record.changes():
        if after.over or isinstance(move, Undo) or not is_hunting(before):
            break
        cells: list[Cell] = []
        if isinstance(move, Reveal):
            cells = [move.cell]
        elif isinstance(move, Chord):  # the ghost's flags may be wrong, so the racer gets only the cells
            cells = [cell for cell in settings.grid.around(move.cell) if after[cell] in DIGITS]
        for cell in cells:
            if racer.snapshot[cell] in UNOPENED:
                racer.apply(Reveal(cell), after.time_ms, ruling=STANDS)
                reveals.append(Given(after.time_ms, cell))
        if shows_opening(after):
            return tuple(reveals[1:])
    return ()
