"""The pointer's path beside the direct one, and the time that the difference cost.

The direct path joins the effective clicks by straight lines, in the order in which they were made.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from math import dist

from core.coach.timing.movement import REST_MS
from core.game import Game
from core.grid import Cell
from core.moves import Flag
from core.records.path import ON_THE_LINE, Leg, corners, legs_of, route_length
from core.records.record import Record
from core.records.scorecard import effective_events

_NATURAL_CURVE = 1.1  # a hand that is this much longer than the straight line has lost nothing
_MIN_DETOUR = 1  # cells; a smaller one cannot be told from the grid's rounding
_MAX_OVERSHOOT = 3  # cells; a pointer that heads further from its next click was looking for a move
_MAX_DASH_MS = 600  # an aimed movement takes no longer, even across the board
_MIN_SHOWN = 3  # cells that a stretch must lose to be worth a look
_MAX_STRETCHES = 5
_MAX_HOPS = 3  # in a stretch; the drawing of more is a tangle


@dataclass(frozen=True)
class PathStretch:
    """The pointer's way through one or more effective clicks. Lengths are in cells.

    A hop is the legs from one effective click to the next. It has several if ineffective clicks lie between.
    """

    hops: tuple[tuple[Leg, ...], ...]

    @cached_property
    def legs(self) -> list[Leg]:
        return [leg for hop in self.hops for leg in hop]

    @cached_property
    def clicks(self) -> list[Cell]:
        """Where the stretch began, and then each effective click."""
        return [self.legs[0].cells[0], *(hop[-1].cells[-1] for hop in self.hops)]

    @property
    def ineffective_clicks(self) -> list[Cell]:
        return [leg.cells[-1] for hop in self.hops for leg in hop[:-1]]

    @property
    def route(self) -> list[Cell]:
        """Where the pointer began, and then each cell at which it turned or clicked."""
        return [self.clicks[0], *(cell for leg in self.legs for cell in corners(leg.cells, ON_THE_LINE)[1:])]

    @cached_property
    def total(self) -> float:
        return sum(leg.length for leg in self.legs)

    @property
    def direct(self) -> float:
        return sum(starmap(dist, pairwise(self.clicks)))

    @property
    def extra(self) -> float:
        return self.total - self.direct

    @property
    def lost_ms(self) -> int:
        """The time lost to overshoots and swerves. A hop with an ineffective click is that click's cost."""
        return round(sum(_lost_ms(hop[0]) for hop in self.hops if len(hop) == 1))


def review_path(record: Record) -> PathStretch | None:
    """Return the whole game as one stretch, or None if it has no track or was played by keys."""
    legs = legs_of(record)
    if not legs:
        return None
    game = Game(record.settings, record.layout)
    targets = {*effective_events(record, game), legs[-1].event}
    if not game.snapshot.over:  # the direct path must not tell which flags are right
        targets.update(place for place, (_, move) in enumerate(record.events) if isinstance(move, Flag))
    return PathStretch(tuple(_hops(legs, targets)))


def worst_stretches(game: PathStretch) -> list[PathStretch]:
    """Return the few stretches in which most was lost: the costliest in time first, and then the longest.

    None overlaps another. The longest detours are mostly made while reading, so the two that cost most time
    are always among them.
    """
    hops = [PathStretch((hop,)) for hop in game.hops]
    unused = {index for index, hop in enumerate(hops) if hop.extra >= _MIN_SHOWN}
    longest = sorted(unused, key=lambda index: (-hops[index].extra, index))
    costly = [index for index in longest if hops[index].lost_ms]
    costly.sort(key=lambda index: -hops[index].lost_ms)
    found: list[PathStretch] = []
    for index in (*costly[:2], *longest):
        if index not in unused or len(found) == _MAX_STRETCHES:
            continue
        first = last = index
        while last - first + 1 < _MAX_HOPS and {first - 1, last + 1} & unused:
            if first - 1 in unused:
                first -= 1
            else:
                last += 1
        unused.difference_update(range(first, last + 1))
        found.append(PathStretch(game.hops[first : last + 1]))
    return sorted(found, key=lambda stretch: (-stretch.lost_ms, -stretch.extra))


def _hops(legs: Sequence[Leg], targets: set[int]) -> Iterator[tuple[Leg, ...]]:
    start = 0
    for end, leg in enumerate(legs, 1):
        if leg.event in targets:
            yield tuple(legs[start:end])
            start = end


def _lost_ms(leg: Leg) -> float:
    """Return the time that the last dash to the click spent on a detour.

    Only then was the hand sure to be holding the player up. Before it, they may have been reading.
    """
    start = _start_of_last_dash(leg)
    dash = leg.cells[start:]
    length = route_length(dash, ON_THE_LINE)  # no bend that the grid could have made is charged for
    detour = length - _NATURAL_CURVE * dist(dash[0], dash[-1])
    if detour < _MIN_DETOUR:
        return 0
    return (leg.entered_ms[-1] - leg.entered_ms[start + 1]) * detour / length


def _start_of_last_dash(leg: Leg) -> int:
    """Return the index of the cell from which the pointer made for the click, with no rest or search."""
    cells = leg.cells
    target = cells[-1]
    for index in reversed(range(1, len(cells) - 1)):
        cells_away = dist(cells[index], target)
        has_rested = leg.entered_ms[index + 1] - leg.entered_ms[index] > REST_MS
        was_searching = cells_away > max(_MAX_OVERSHOOT, dist(cells[index - 1], target))
        is_too_early = leg.entered_ms[-1] - leg.entered_ms[index] > _MAX_DASH_MS
        if has_rested or was_searching or is_too_early:
            return index
    return 0
