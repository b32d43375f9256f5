"""Games made from the movements of a pointer."""

from math import dist

from core.game import settings_for
from core.grid import Cell
from core.layout import Layout
from core.moves import Reveal
from core.records.record import Event, Record
from core.records.track import PointerTrack

MS_A_CELL = 48
CLICK_MS = 100
# Every safe cell is beside a mine, so each needs a click of its own.
LAYOUT = Layout(["..........", "*..*..*..*", ".........."] * 4)


def pointed(*steps):
    """Return a game in which the pointer goes straight to each cell in turn, at a steady speed.

    A step is a cell's name, with `!` after it for a click there, or a number of milliseconds to rest.
    """
    events = []
    samples = []
    now = 0
    here = None
    for step in steps:
        if isinstance(step, int):
            now += step
            continue
        cell = Cell.parse(step.rstrip("!"))
        here = here or cell
        pixels = round(16 * dist(here, cell))
        for pixel in range(pixels + 1):
            share = pixel / (pixels or 1)
            x = 16 * (here.column + share * (cell.column - here.column)) + 8
            y = 16 * (here.row + share * (cell.row - here.row)) + 8
            samples.append((now + pixel * MS_A_CELL // 16, int(x), int(y)))
        now = samples[-1][0]
        here = cell
        if step.endswith("!"):
            now += CLICK_MS if events else 0
            events.append(Event(now, Reveal(cell)))
    track = PointerTrack(tuple(samples))
    return Record(settings=settings_for(LAYOUT), layout=LAYOUT, events=tuple(events), track=track)
