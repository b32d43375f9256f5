"""Small games to race."""

from dataclasses import replace

from core import Game
from core.coach.race.standing import Race
from tests.support.coached_games import scripted

STRIP = ".*.*.*.*.*.*"  # three parts of four cells, with two lone numbers in each


def timed(moves, layout=STRIP, **fields):
    """`moves` gives each move's cell and its time in seconds, as in `1A@0 1C@1.5`."""
    cells, times = zip(*(word.split("@") for word in moves.split()), strict=True)
    record = scripted(layout, *cells, **fields)
    events = (
        each._replace(at_ms=round(1000 * float(at))) for each, at in zip(record.events, times, strict=True)
    )
    return replace(record, events=tuple(events))


def raced(ghost, yours):
    race = Race(ghost, Game(yours.settings, yours.layout).snapshot)
    for step in yours.steps():
        race.follow(step.after)
    return race


EVEN = timed("1A@0 1C@1 1E@2 1G@3 1I@4 1K@5")
