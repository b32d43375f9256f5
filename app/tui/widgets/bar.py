"""One line of things to read and to click. The status bar and the key bar are both bars."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message

from app.tui.theme.colours import blend
from app.tui.theme.look import Look, Role, Span
from app.tui.widgets.canvas import DirectCanvas


class Item(NamedTuple):
    spans: tuple[Span, ...]
    action: str = ""  # the page's action that a click runs
    rank: int = 0  # where there is not room for all, the highest go first

    @property
    def width(self) -> int:
        return sum(cell_len(span.text) for span in self.spans)


Groups = tuple[list[Item], list[Item], list[Item]]  # at the left of a bar, in the middle and at the right


def item(text: str, role: Role = "text", *, action: str = "", rank: int = 0) -> Item:
    """Return an item with a space on each side, which is part of what can be clicked."""
    return Item((Span(f" {text} ", role),), action, rank)


class Bar(DirectCanvas):
    @dataclass
    class Clicked(Message):
        """An item that has an action was clicked."""

        action: str

    def __init__(self, look: Look, *, id: str) -> None:
        super().__init__(look, id=id)
        self._groups: tuple[Sequence[Item], ...] = ((), (), ())
        self._placed: list[tuple[int, Item]] = []
        self._placed_for = -1
        self._hovered = ""

    @property
    def placed(self) -> list[tuple[int, Item]]:
        """Each item that fits, with its x."""
        if self._placed_for != self.outer_size.width:
            self._placed_for = self.outer_size.width
            self._placed = _arrange(*self._groups, width=self.outer_size.width)
        return self._placed

    def show(
        self, left: Sequence[Item] = (), middle: Sequence[Item] = (), right: Sequence[Item] = ()
    ) -> None:
        if (left, middle, right) != self._groups:
            self._groups, self._placed_for = (left, middle, right), -1
            self.repaint(Region(0, 0, self.outer_size.width, 1))

    def fitting(self, *groups: Sequence[Item]) -> list[Item]:
        """Return the items of the three groups that the window has room for."""
        return [each for _, each in _arrange(*groups, width=self.app.size.width)]

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        action = next((each.action for start, each in self.placed if start <= x < start + each.width), "")
        self._hover(action)
        if self.is_click(event, action):
            await self.announce(self.Clicked(action))

    def pointer_left(self) -> None:
        super().pointer_left()
        self._hover("")

    @property
    def ground(self) -> str:
        return self.look.palette.bar

    def draw_line(self, y: int) -> list[Segment]:
        look, segments, end = self.look, [], 0
        for x, each in self.placed:
            hovered = each.action and each.action == self._hovered
            ground = blend(self.ground, look.palette.text, 0.15) if hovered else self.ground
            if x > end:
                segments.append(self.written(" " * (x - end)))
            segments += [Segment(span.text, look.role_style(span.role, ground)) for span in each.spans]
            end = x + each.width
        return segments

    def _hover(self, action: str) -> None:
        if action != self._hovered:
            self._hovered = action
            self.repaint(self.outer_size.region)


def _arrange(*groups: Sequence[Item], width: int) -> list[tuple[int, Item]]:
    """Place the left, middle and right groups, leaving out the highest ranks until the rest fit."""
    kept = sorted((each for group in groups for each in group), key=lambda each: each.rank)
    while len(kept) > 1 and sum(each.width for each in kept) > width:
        # Items of one rank go together, as an arrow is no use without its pair. The main ones go singly.
        highest = kept[-1].rank
        lower = [each for each in kept if each.rank < highest]
        kept = lower if lower and highest > 0 else kept[:-1]
    left, middle, right = ([each for each in group if each in kept] for group in groups)
    left_width, middle_width, right_width = (
        sum(each.width for each in group) for group in (left, middle, right)
    )
    centre = max(min((width - middle_width) // 2, width - right_width - middle_width), left_width)
    placed = []
    for x, group in ((0, left), (centre, middle), (max(width - right_width, 0), right)):
        for each in group:
            placed.append((x, each))
            x += each.width
    return placed
