"""A line of items to read and to click, such as the status bar or the key bar."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message

from app.store.config.keys import ACTIONS, Keymap
from app.tui.theme.colours import blend
from app.tui.theme.look import Look, Role, Span
from app.tui.widgets.canvas import DirectCanvas

_HELP_RANK = -1
_HOVER_TINT = 0.15
_CACHED_ITEMS = 256  # a page asks for its items again after every input


class BarItem(NamedTuple):
    """A piece of text in a bar, and the action of the page that a click on it performs."""

    spans: tuple[Span, ...]
    action: str = ""
    rank: int = 0  # when the bar is too narrow, the items with the highest rank are left out first
    arguments: tuple[object, ...] = ()  # for the action's method

    @property
    def width(self) -> int:
        return sum(cell_len(span.text) for span in self.spans)


BarGroups = tuple[list[BarItem], list[BarItem], list[BarItem]]  # left, middle and right


@lru_cache(_CACHED_ITEMS)
def bar_item(
    text: str, role: Role = "text", *, action: str = "", arguments: tuple[object, ...] = (), rank: int = 0
) -> BarItem:
    """Return an item with a space on each side, which is part of what can be clicked."""
    return BarItem((Span(f" {text} ", role),), action, rank, arguments)


def flag_mode_items(is_on: bool, *, rank: int) -> list[BarItem]:
    """Return a status bar's tag for flag mode, which a click turns off, or nothing while it is off."""
    return [bar_item("flag mode", "key", action="flag_mode", rank=rank)] if is_on else []


@lru_cache(_CACHED_ITEMS)
def key_item(keymap: Keymap, action: str, label: str = "", *, rank: int = 0) -> BarItem:
    """Return a key bar's item for an action: its first key, and its usual label unless one is given."""
    if action == "help":  # the last to be left out, since it lists all the other keys
        rank = _HELP_RANK
    return labelled_key(keymap.key_label(action), label or ACTIONS[action].label, action, rank)


def key_items(keymap: Keymap, *actions: str) -> list[BarItem]:
    """Return a key bar's items for these actions, ranked so that the last is left out first."""
    return [key_item(keymap, action, rank=rank) for rank, action in enumerate(actions, 1)]


def labelled_key(key: str, label: str, action: str, rank: int = 0) -> BarItem:
    """Return a key bar's item that shows any text as its key, such as `↑↓`."""
    return BarItem((Span(f" {key}", "key"), Span(f" {label} ")), action, rank)


class Bar(DirectCanvas):
    """One line with items at its left, in its middle and at its right."""

    @dataclass
    class Clicked(Message):
        """An item that has an action was clicked."""

        action: str
        arguments: tuple[object, ...] = ()

    def __init__(self, look: Look, *, id: str) -> None:
        super().__init__(look, id=id)
        self._groups: tuple[Sequence[BarItem], ...] = ((), (), ())
        self._placed_items: list[tuple[int, BarItem]] = []
        self._placed_for_width: int | None = None
        self._hovered: Bar.Clicked | None = None  # what a click at the pointer would send

    @property
    def background_colour(self) -> str:
        return self.look.palette.bar

    def show(
        self, left: Sequence[BarItem] = (), middle: Sequence[BarItem] = (), right: Sequence[BarItem] = ()
    ) -> None:
        """Replace the items, and repaint if they differ from the last."""
        if (left, middle, right) != self._groups:
            self._groups = (left, middle, right)
            self._placed_for_width = None
            self._repaint_line()

    def items_that_fit(self, *groups: Sequence[BarItem]) -> list[BarItem]:
        """Return the items of the three groups that the window has room for."""
        return [item for _, item in _place_items(groups, self.app.size.width)]

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        message = self._message_at(x)
        self._set_hovered(message)
        if self.is_click(event, message) and message:
            await self.post_now(message)

    def pointer_left(self) -> None:
        super().pointer_left()
        self._set_hovered(None)

    def draw_line(self, y: int) -> list[Segment]:
        segments = []
        end = 0
        for x, item in self._visible_items():
            background = self.background_colour
            if self._is_hovered(item):
                background = blend(background, self.look.palette.text, _HOVER_TINT)
            if x > end:
                segments.append(self.segment(" " * (x - end)))
            for span in item.spans:
                segments.append(Segment(span.text, self.look.role_style(span.role, background)))
            end = x + item.width
        return segments

    def _visible_items(self) -> list[tuple[int, BarItem]]:
        """Return the x of each item that fits, with the item."""
        width = self.outer_size.width
        if self._placed_for_width != width:
            self._placed_for_width = width
            self._placed_items = _place_items(self._groups, width)
        return self._placed_items

    def _message_at(self, x: int) -> Clicked | None:
        """Return the message that a click at `x` would send, or None if it would do nothing."""
        for start, item in self._visible_items():
            if item.action and start <= x < start + item.width:
                return self.Clicked(item.action, item.arguments)
        return None

    def _is_hovered(self, item: BarItem) -> bool:
        """Return whether the pointer is on this item, or on another that does the same."""
        if self._hovered is None:
            return False
        return item.action == self._hovered.action and item.arguments == self._hovered.arguments

    def _set_hovered(self, message: Clicked | None) -> None:
        if message != self._hovered:
            self._hovered = message
            self._repaint_line()

    def _repaint_line(self) -> None:
        self.repaint(Region(0, 0, self.outer_size.width, 1))


def _place_items(groups: Sequence[Sequence[BarItem]], width: int) -> list[tuple[int, BarItem]]:
    """Return the x of each item of the left, middle and right groups that fits, with the item."""
    kept = _drop_until_fitting([item for group in groups for item in group], width)
    left, middle, right = ([item for item in group if item in kept] for group in groups)
    right_x = width - _total_width(right)
    middle_width = _total_width(middle)
    centred_x = (width - middle_width) // 2
    middle_x = min(centred_x, right_x - middle_width)
    middle_x = max(middle_x, _total_width(left))
    placed = []
    for x, group in ((0, left), (middle_x, middle), (max(right_x, 0), right)):
        for item in group:
            placed.append((x, item))
            x += item.width
    return placed


def _drop_until_fitting(items: list[BarItem], width: int) -> list[BarItem]:
    """Return the items that are left once the highest ranks are dropped to fit. One item is always left."""
    kept = sorted(items, key=lambda item: item.rank)
    while len(kept) > 1 and _total_width(kept) > width:
        highest_rank = kept[-1].rank
        lower_ranked = [item for item in kept if item.rank < highest_rank]
        if lower_ranked and highest_rank > 0:
            kept = lower_ranked  # a rank goes as a whole, as an arrow is no use without its pair
        else:
            kept.pop()  # the main items go one by one
    return kept


def _total_width(items: Iterable[BarItem]) -> int:
    return sum(item.width for item in items)
