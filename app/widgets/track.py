"""A replay's timeline: a line to click or drag along, marked where the verdicts fall."""

from collections.abc import Callable, Mapping

from rich.segment import Segment
from textual import events
from textual.geometry import clamp

from app.looks.look import Span
from app.widgets.base import Pointable
from core.judgement import Verdict

# The gravest comes last, and is the one shown where several fall on one column.
MARKS = {
    Verdict.FORCED_GUESS: Span("◆", "key"),
    Verdict.POOR_GUESS: Span("~", "warn"),
    Verdict.NEEDLESS_GUESS: Span("?", "warn"),
    Verdict.BLUNDER: Span("!", "bad"),
}
_MARGIN = 2


class Track(Pointable):
    DEFAULT_CSS = "Track { height: 1; }"

    def __init__(self, last: int, seek: Callable[[int], None]) -> None:
        super().__init__()
        self._last, self._seek = max(last, 1), seek
        self._place = 0
        self._verdicts: Mapping[int, Verdict] = {}
        self._held = False

    @property
    def dragging(self) -> bool:
        return self._held

    def show(self, place: int, verdicts: Mapping[int, Verdict]) -> None:
        if place != self._place or verdicts is not self._verdicts:
            self._place, self._verdicts = place, verdicts
            self.refresh()

    async def point(self, event: events.MouseEvent, x: int, y: int) -> None:
        if isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._seek(self._place + (1 if isinstance(event, events.MouseScrollDown) else -1))
            return
        self._held = isinstance(event, events.MouseDown) or (
            self._held and isinstance(event, events.MouseMove) and bool(event.button)
        )
        if self._held:
            column = clamp(x - _MARGIN, 0, self._span)
            self._seek(self._marked().get(column, round(column * self._last / self._span)))

    def pointer_left(self) -> None:
        self._held = False

    def draw_line(self, y: int) -> list[Segment]:
        head = self._column(self._place)
        spans = [
            Span("━", "key") if column < head else Span("─", "muted") for column in range(self._span + 1)
        ]
        spans[head] = Span("●", "strong")
        for column, place in self._marked().items():
            mark = MARKS[self._verdicts[place]]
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
            for gravity in MARKS
            for place, verdict in self._verdicts.items()
            if verdict is gravity
        }
