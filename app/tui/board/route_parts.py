"""A route cut up by cell, so that each tile's picture can show its own part."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from app.tui.board.route import CELLS_BETWEEN_ARROWS, INEFFECTIVE_CLICK, Route, click_letter
from core.grid import Cell

# A place is a complex number, in cells: its real part is across, and its imaginary part is down.
Stroke = tuple[complex, complex]

_REACH = 0.2  # in cells: no ink lies further than this from a stroke's line
_CORNERS = [complex(x, y) * _REACH for x in (-1, 1) for y in (-1, 1)]
_DOTS_IN_A_CELL = 3
_BARB = complex(-0.26, 0.22)  # from the tip of an arrow that points right


class RoutePart(NamedTuple):
    """What a route draws on one cell. Places are measured from the cell's middle."""

    path: tuple[Stroke, ...] = ()
    direct: tuple[Stroke, ...] = ()  # dots, which are strokes of no length
    sign: str = ""


@lru_cache(maxsize=4)
def route_parts(route: Route) -> Mapping[Cell, RoutePart]:
    """Return the part of each cell that the route touches."""
    legs = _legs(route.corners)
    path = _by_cell([*legs, *_arrowheads(legs)])
    direct = _by_cell([(dot, dot) for leg in _legs(route.clicks) for dot in _along(leg, _DOTS_IN_A_CELL)])
    signs = dict.fromkeys(route.ineffective_clicks, INEFFECTIVE_CLICK.text)
    signs |= {cell: click_letter(index).text for index, cell in enumerate(route.clicks)}
    return {
        cell: RoutePart(path.get(cell, ()), direct.get(cell, ()), signs.get(cell, ""))
        for cell in {*path, *direct, *signs}
    }


def _middle(cell: Cell) -> complex:
    return complex(cell.column, cell.row)


def _legs(cells: Sequence[Cell]) -> list[Stroke]:
    return [(_middle(start), _middle(end)) for start, end in pairwise(cells) if start != end]


def _along(stroke: Stroke, per_cell: int) -> list[complex]:
    """Return evenly spaced places from a stroke's start to its end."""
    start, end = stroke
    steps = max(ceil(abs(end - start) * per_cell), 1)
    return [start + (end - start) * step / steps for step in range(steps + 1)]


def _arrowheads(legs: Sequence[Stroke]) -> Iterator[Stroke]:
    """Yield the barbs of arrows along the legs. None is at a corner, where a letter may cover it."""
    cells_since_arrow = CELLS_BETWEEN_ARROWS / 2
    for leg in legs:
        for here, there in pairwise(_along(leg, 1)):
            length = abs(there - here)
            cells_since_arrow += length
            if cells_since_arrow >= CELLS_BETWEEN_ARROWS:
                direction = (there - here) / length
                tip = here + (there - here) * 0.62
                yield tip, tip + direction * _BARB
                yield tip, tip + direction * _BARB.conjugate()
                cells_since_arrow = 0


def _by_cell(strokes: Sequence[Stroke]) -> dict[Cell, tuple[Stroke, ...]]:
    """Return the strokes that come near each cell, measured from its middle."""
    found: dict[Cell, tuple[Stroke, ...]] = defaultdict(tuple)
    for start, end in strokes:
        near = [place + corner for place in _along((start, end), 8) for corner in _CORNERS]
        for cell in {Cell(round(place.imag), round(place.real)) for place in near}:
            found[cell] += ((start - _middle(cell), end - _middle(cell)),)
    return found
