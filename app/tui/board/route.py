"""The pointer's path and the direct one, drawn over a board that is dimmed behind them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Size
from textual.strip import Strip

from app.tui.theme.colours import blend
from app.tui.theme.look import Look, Span
from core.grid import Cell

if TYPE_CHECKING:
    from core.coach.path import PathStretch

PATH = Span("━━", "warn")
DIRECT = Span("••", "good")
INEFFECTIVE_CLICK = Span("✗", "bad")

_LEFT = 1
_RIGHT = 2
_UP = 4
_DOWN = 8
_SIDES = {Offset(-1, 0): _LEFT, Offset(1, 0): _RIGHT, Offset(0, -1): _UP, Offset(0, 1): _DOWN}
_LINES = " ━━━┃┛┗┻┃┓┏┳┃┫┣╋"  # by the sum of the sides that the line leaves by
_ARROWS = {_LEFT: "◀", _RIGHT: "▶", _UP: "▲", _DOWN: "▼"}
CELLS_BETWEEN_ARROWS = 3
DIMMING = 0.62  # how far the board's colours go towards the page's
_DIRECT_TINT = 0.25


class Route(NamedTuple):
    """A path to draw. Give it to any board as `Overlay(route=Route.of(stretch))`."""

    corners: tuple[Cell, ...]  # the pointer went straight from each to the next
    clicks: tuple[Cell, ...]  # the direct path joins them, and they are lettered from A
    ineffective_clicks: tuple[Cell, ...] = ()

    @classmethod
    def of(cls, stretch: "PathStretch") -> "Route":
        return cls(tuple(stretch.route), tuple(stretch.clicks), tuple(stretch.ineffective_clicks))


class _Mark(NamedTuple):
    column: int
    span: Span
    is_direct: bool  # whether the direct path runs here, perhaps under the other


def route_legend(stretch: "PathStretch") -> list[Span]:
    """Return a line that names the marks in the drawing of a stretch, and gives both lengths."""
    last = len(stretch.clicks) - 1
    legend = [click_letter(0), Span(" to "), click_letter(last)]
    legend += [Span("  "), PATH, Span(f" path, {stretch.total:,.0f} cells")]
    legend += [Span("  "), DIRECT, Span(f" straight, {stretch.direct:,.0f}")]
    return legend


def click_letter(index: int) -> Span:
    """Return the mark on a route's click. The first has the index 0."""
    return Span(ascii_uppercase[index % len(ascii_uppercase)], "lit")


def with_route(line: list[Segment], corner: Offset, route: Route, cell: Size, look: Look) -> list[Segment]:
    """Return part of a line of the board with the route over it.

    `corner` is where that part begins, in characters from the board's top left corner.
    """
    strip = Strip([Segment(text, _dimmed(style, look)) for text, style, _ in line])
    drawn: list[Segment] = []
    done = 0
    for mark in _marks(route, cell, margin=not look.has_shades).get(corner.y, ()):
        x = mark.column - corner.x
        if 0 <= x < strip.cell_length:
            drawn += strip.crop(done, x)
            drawn.append(Segment(mark.span.text, _mark_style(mark, look)))
            done = x + 1
    return [*drawn, *strip.crop(done)]


@lru_cache(maxsize=256)
def _dimmed(style: Style | None, look: Look) -> Style:
    if not (look.has_shades and style and style.color and style.bgcolor):
        return (style or Style()) + Style(dim=True, bold=False, reverse=False)
    page = look.palette.page
    ink = blend(style.color.get_truecolor().hex, page, DIMMING)
    ground = blend(style.bgcolor.get_truecolor().hex, page, DIMMING)
    return look.style(ink, ground, shape=True)


def _mark_style(mark: _Mark, look: Look) -> Style:
    ground = look.palette.page
    if look.has_shades and mark.is_direct and mark.span.role == PATH.role:
        ground = blend(ground, look.palette.good, _DIRECT_TINT)
    return look.role_style(mark.span.role, ground)


@lru_cache(maxsize=4)
def _marks(route: Route, cell: Size, *, margin: bool) -> dict[int, list[_Mark]]:
    """Return the characters of a route by line, from left to right.

    A `margin` of blanks sets the route off where the board cannot be dimmed enough.
    """
    clicks = [_middle(each, cell) for each in route.clicks]
    direct = {place for start, end in pairwise(clicks) for place in _dots(start, end)}
    marks = dict.fromkeys(direct, DIRECT._replace(text=DIRECT.text[0]))
    for place, character in _line([_middle(each, cell) for each in route.corners], cell).items():
        marks[place] = PATH._replace(text=character)
    for each in route.ineffective_clicks:
        marks[_middle(each, cell)] = INEFFECTIVE_CLICK
    for index, place in enumerate(clicks):
        marks[place] = click_letter(index)
        if cell.width >= 3:  # there is room to make it stand out
            for x in (place.x - 1, place.x + 1):
                marks[Offset(x, place.y)] = Span(" ", "lit")
    if margin:
        marks = {place + side: Span(" ") for place in marks for side in _SIDES} | marks
    lines = defaultdict(list)
    for place, mark in sorted(marks.items()):
        lines[place.y].append(_Mark(place.x, mark, place in direct))
    return lines


def _middle(cell: Cell, size: Size) -> Offset:
    x = cell.column * size.width + (size.width - 1) // 2
    y = cell.row * size.height + (size.height - 1) // 2
    return Offset(x, y)


def _dots(start: Offset, end: Offset) -> Iterator[Offset]:
    """Yield the characters on the straight line between two others."""
    steps = max(abs(end.x - start.x), abs(end.y - start.y))
    for step in range(1, steps):
        yield Offset(*(round(a + (b - a) * step / steps) for a, b in zip(start, end, strict=True)))


def _line(corners: Sequence[Offset], cell: Size) -> dict[Offset, str]:
    """Return the characters of an unbroken line through the corners, with arrows to show its direction."""
    places = list(corners[:1])
    for start, end in pairwise(corners):
        places += _steps(start, end)
    sides: dict[Offset, int] = defaultdict(int)
    for here, there in pairwise(places):
        sides[here] |= _SIDES[there - here]
        sides[there] |= _SIDES[here - there]
    characters = {place: _LINES[joined] for place, joined in sides.items()}
    cells_since_arrow = CELLS_BETWEEN_ARROWS / 2
    for here, there in pairwise(places):
        cells_since_arrow += 1 / cell.width if here.y == there.y else 1 / cell.height
        is_straight = sides[here] in (_LEFT | _RIGHT, _UP | _DOWN)
        if is_straight and cells_since_arrow >= CELLS_BETWEEN_ARROWS:
            characters[here] = _ARROWS[_SIDES[there - here]]
            cells_since_arrow = 0
    return characters


def _steps(start: Offset, end: Offset) -> Iterator[Offset]:
    """Yield the characters after `start` on the way to `end`, each sharing a side with the one before."""
    here = start
    for place in (*_dots(start, end), end):
        if place.x != here.x and place.y != here.y:
            yield Offset(place.x, here.y)
        if place != here:
            yield place
        here = place
