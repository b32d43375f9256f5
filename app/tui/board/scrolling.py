"""Scrolling a board with the mouse: the wheel, and dragging a scroll bar."""

from typing import Literal

from textual import events

from app.tui.board.viewport import Viewport

ScrollBar = Literal["side", "bottom"]

_WHEEL = {
    events.MouseScrollUp: (-3, 0),
    events.MouseScrollDown: (3, 0),
    events.MouseScrollLeft: (0, -3),
    events.MouseScrollRight: (0, 3),
}


def wheeled(view: Viewport, event: events.MouseEvent) -> Viewport:
    """Return the view after a turn of the wheel. It goes across with Shift, and where every row shows."""
    if type(event) not in _WHEEL:
        return view
    down, across = _WHEEL[type(event)]
    if event.shift or (down and view.shown.rows == view.grid.rows):
        down, across = across, down
    return view.scrolled_to(view.top + down, view.left + across)


def scroll_bar_at(view: Viewport, x: int, y: int) -> ScrollBar | None:
    region = view.region
    if view.shown.rows < view.grid.rows and x == region.right and y in region.line_range:
        return "side"
    if view.shown.columns < view.grid.columns and y == region.bottom and x in region.column_range:
        return "bottom"
    return None


def dragged(view: Viewport, bar: ScrollBar, x: int, y: int) -> Viewport:
    """Return the view with this bar's thumb under the pointer."""
    region = view.region
    if bar == "side":
        top = (y - region.y) * (view.grid.rows - view.shown.rows) // max(region.height - 1, 1)
        return view.scrolled_to(top, view.left)
    left = (x - region.x) * (view.grid.columns - view.shown.columns) // max(region.width - 1, 1)
    return view.scrolled_to(view.top, left)
