"""A replay's timeline: a line to click or drag along, marked where the verdicts fall."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from app.tui.theme.look import Look, Span
from app.tui.widgets.canvas import Canvas
from core.coach.judgement import Judgement, Verdict

# The gravest comes last, and is the one shown where several fall on one column.
MARKS = {
    Verdict.FORCED_GUESS: Span("◆", "key"),
    Verdict.POOR_GUESS: Span("~", "warn"),
    Verdict.NEEDLESS_GUESS: Span("?", "warn"),
    Verdict.BLUNDER: Span("!", "bad"),
}
_MARGIN = 2


class Track(Canvas):
    DEFAULT_CSS = "Track { height: 1; }"

    @dataclass
    class Moved(Message):
        """The player has picked this place in the game."""

        place: int

    def __init__(self, look: Look, last: int) -> None:
        super().__init__(look)
        self._last = max(last, 1)
        self._place = 0
        self._judgements: Mapping[int, Judgement] = {}
        self._held = False

    @property
    def dragging(self) -> bool:
        return self._held

    def show(self, place: int, judgements: Mapping[int, Judgement]) -> None:
        if place != self._place or judgements is not self._judgements:
            self._place, self._judgements = place, judgements
            self.refresh()

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            by = 1 if isinstance(event, events.MouseScrollDown) else -1
            await self.announce(self.Moved(self._place + by))
            return
        self._held = isinstance(event, events.MouseDown) or (
            self._held and isinstance(event, events.MouseMove) and bool(event.button)
        )
        if self._held:
            column = clamp(x - _MARGIN, 0, self._span)
            place = self._marked().get(column, round(column * self._last / self._span))
            await self.announce(self.Moved(place))

    def pointer_left(self) -> None:
        self._held = False

    def draw_line(self, y: int) -> list[Segment]:
        head = self._column(self._place)
        spans = [
            Span("━", "key") if column < head else Span("─", "muted") for column in range(self._span + 1)
        ]
        spans[head] = Span("●", "strong")
        for column, place in self._marked().items():
            mark = MARKS[self._judgements[place].verdict]
            spans[column] = mark._replace(role="button") if column == head else mark
        return [self.written(" " * _MARGIN), *(self.written(*span) for span in spans)]

    @property
    def _span(self) -> int:
        return max(self.size.width - 2 * _MARGIN - 1, 1)

    def _column(self, place: int) -> int:
        return round(place * self._span / self._last)

    def _marked(self) -> dict[int, int]:
        """The place that each marked column stands for."""
        return {
            self._column(place): place
            for verdict in MARKS
            for place, judgement in self._judgements.items()
            if judgement.verdict is verdict
        }
