"""The pointer's path from click to click, measured alike for every program.

A terminal reports the pointer by the character and a desktop program by the pixel, so the same movement
gives tracks of different lengths. Both know which cell the pointer is on, so only that is used here.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise, starmap
from math import dist, hypot
from typing import NamedTuple

from core.grid import Cell
from core.moves import CellMove
from core.records.record import Record
from core.records.track import PointerTrack

ON_THE_LINE = 0.71  # a straight line crosses only cells whose middles are within half a diagonal of it
_SMOOTHING = 0.5  # cells; with this, real games measure about as long as they do in pixels
_MIN_POINTED_SHARE = 0.9  # of the clicks; a game with fewer under the pointer was played by keys
_FAR = 4  # cells; a moving pointer is seen at least once on so long a way


class Leg(NamedTuple):
    """The pointer's way from one click to the next. Its times are on the clock of the record's events."""

    event: int  # the click that ends it, as an index into the record's events
    start_ms: int
    end_ms: int
    cells: Sequence[Cell]  # each cell that the pointer was on, from one click's to the other's
    entered_ms: Sequence[int]  # when it came to each

    @property
    def length(self) -> float:
        return route_length(self.cells)


def cells_entered(track: PointerTrack) -> tuple[list[int], list[Cell]]:
    """Return the times at which the pointer entered a new cell, and those cells."""
    size = track.cell_size
    times: list[int] = []
    cells: list[Cell] = []
    row = column = -1
    for at_ms, x, y in track.samples:
        if x // size != column or y // size != row:
            row = y // size
            column = x // size
            times.append(at_ms)
            cells.append(Cell(row, column))
    return times, cells


def legs_of(record: Record) -> list[Leg]:
    """Return the pointer's way between the clicks, or nothing for a game with no track or played by keys."""
    if not record.track:
        return []
    times, cells = cells_entered(record.track)
    legs: list[Leg] = []
    start = None
    start_ms = clicks = 0
    for event, (at_ms, move) in enumerate(record.events):
        if not isinstance(move, CellMove):
            continue
        # Several samples may share the click's time, and any of them may be the click's own.
        first = max(bisect_left(times, at_ms) - 1, start or 0)
        candidates = cells[first : bisect_right(times, at_ms)]
        if start is not None or at_ms:  # flags may be planted before the clock and the track start
            clicks += 1
        if move.cell not in candidates:
            continue
        end = first + candidates.index(move.cell)
        if start is not None:
            legs.append(Leg(event, start_ms, at_ms, cells[start : end + 1], times[start : end + 1]))
        start = end
        start_ms = at_ms
    return legs if len(legs) + 1 >= _MIN_POINTED_SHARE * clicks else []


def comparable_path(record: Record) -> float | None:
    """Return the length of the pointer's path in cells, or None if it cannot be set beside another game's."""
    legs = legs_of(record)
    return sum(leg.length for leg in legs) if shows_movement(legs) else None


def shows_movement(legs: Sequence[Leg]) -> bool:
    """Return whether the pointer was seen between the clicks. On a touch screen it jumps to each."""
    far = [leg for leg in legs if dist(leg.cells[0], leg.cells[-1]) >= _FAR]
    jumps = sum(len(leg.cells) == 2 for leg in far)
    return bool(legs) and 2 * jumps <= len(far)


def route_length(cells: Sequence[Cell], smoothing: float = _SMOOTHING) -> float:
    """Return the length in cells of a movement across these cells.

    >>> route_length([Cell(0, 0), Cell(0, 1), Cell(1, 1)]) == dist((0, 0), (1, 1))
    True
    >>> route_length([Cell(0, 0), Cell(0, 1), Cell(0, 2), Cell(0, 1)])
    3.0
    """
    if len(cells) == 2:  # the commonest leg
        return dist(cells[0], cells[-1])
    return sum(starmap(dist, pairwise(corners(cells, smoothing))))


def corners(cells: Sequence[Cell], smoothing: float = _SMOOTHING) -> Sequence[Cell]:
    """Return the ends of a movement across these cells, and the cells at which it turned.

    A movement that stays on the cells of the straight line has no turn. Any other is simplified by the
    Ramer-Douglas-Peucker algorithm, which drops bends of up to `smoothing` cells.
    """
    last = len(cells) - 1
    if last < 2:
        return cells
    if _furthest_from_line(cells, 0, last)[0] <= ON_THE_LINE:
        return [cells[0], cells[last]]
    kept = [0]
    ends = [last]
    while ends:
        offset, furthest = _furthest_from_line(cells, kept[-1], ends[-1])
        if offset > smoothing:
            ends.append(furthest)
        else:
            kept.append(ends.pop())
    return [cells[index] for index in kept]


def _furthest_from_line(cells: Sequence[Cell], first: int, last: int) -> tuple[float, int]:
    """Return the distance and index of the cell between two others that is furthest from their segment."""
    top, left = cells[first]
    down = cells[last].row - top
    across = cells[last].column - left
    squared_length = down * down + across * across or 1
    furthest = (0.0, first)
    for index in range(first + 1, last):
        row, column = cells[index]
        along = ((row - top) * down + (column - left) * across) / squared_length
        along = min(max(along, 0), 1)
        offset = hypot(row - top - along * down, column - left - along * across)
        if offset > furthest[0]:
            furthest = (offset, index)
    return furthest
