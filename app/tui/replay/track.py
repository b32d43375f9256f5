"""A replay's timeline: a line in time to click or drag along, with marks on it and the pace above it."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

from app.tui.replay.pace_curve import curve_lines
from app.tui.theme.look import Look, Span
from app.tui.widgets.canvas import Canvas, wheel_direction
from core.coach.clicks.extra import ExtraClick
from core.coach.judgement import Judgement, Verdict
from core.coach.timing.pace import Pace
from core.records.timeline import Timeline

# The gravest comes last, and is the one shown where several fall on one column.
MARKS = {
    Verdict.FORCED_GUESS: Span("◆", "key"),
    Verdict.POOR_GUESS: Span("~", "warn"),
    Verdict.NEEDLESS_GUESS: Span("?", "warn"),
    Verdict.BLUNDER: Span("!", "bad"),
}
EXTRA_CLICK = Span("+", "muted")
MOST_TRACK_LINES = 4  # the line, two of the curve, and the figures above them
_MARGIN = 2


class Track(Canvas):
    """Its last line is the timeline, and any above are the pace curve.

    While the replay stands before a move, the head is on that move and the wait for it is lit.
    """

    DEFAULT_CSS = "Track { height: 1; }"

    @dataclass
    class Moved(Message):
        """The player has picked this place in the game, and perhaps a moment in the wait that follows it."""

        place: int
        time_ms: int | None = None
        is_extra_click: bool = False  # the mark of one was picked

    def __init__(self, look: Look, timeline: Timeline) -> None:
        super().__init__(look)
        self._events = [change.event for change in timeline.changes]
        times = [0, *(change.after.time_ms for change in timeline.changes)]
        self._is_timed = times[-1] > 0  # a game that took no time runs by its moves
        self._moments: Sequence[int] = times if self._is_timed else range(len(times))
        self._place = self._wait_from = self._head = 0  # the last two are moments
        self._judgements: Mapping[int, Judgement] = {}
        self._extra_clicks: Sequence[ExtraClick] = ()
        self._pace: Pace | None = None
        self._curve_height = 0
        self._held = False

    @property
    def dragging(self) -> bool:
        return self._held

    @property
    def curve_height(self) -> int:
        return self._curve_height

    @curve_height.setter
    def curve_height(self, lines: int) -> None:
        if lines != self._curve_height:
            self._curve_height, self.styles.height = lines, lines + 1

    def show(
        self,
        place: int,
        time_ms: int | None,
        judgements: Mapping[int, Judgement],
        pace: Pace | None,
        extra_clicks: Sequence[ExtraClick],
    ) -> None:
        """`time_ms` is None where the replay stands before a move, and not at some moment of the wait."""
        columns, shown = self._wait_columns, (self._judgements, self._pace, self._extra_clicks)
        self._place = place
        if not self._is_timed:
            self._wait_from = self._head = self._moment_of_move(place)
        elif time_ms is None:
            self._wait_from, self._head = self._moments[place], self._moment_of_move(place)
        else:
            self._wait_from = self._head = time_ms
        self._judgements, self._pace, self._extra_clicks = given = judgements, pace, extra_clicks
        is_new = any(one is not other for one, other in zip(shown, given, strict=True))
        if is_new or columns != self._wait_columns:
            self.refresh()

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        if by := wheel_direction(event):
            await self.post_now(self.Moved(self._place + by))
            return
        self._held = isinstance(event, events.MouseDown) or (
            self._held and isinstance(event, events.MouseMove) and bool(event.button)
        )
        if self._held:
            await self.post_now(self._picked(clamp(x - _MARGIN, 0, self._span)))

    def pointer_left(self) -> None:
        self._held = False

    def draw_line(self, y: int) -> list[Segment]:
        spans = self._curve(y) if y < self._curve_height else self._line()
        return [self.segment(" " * _MARGIN), *(self.segment(span.text, span.role) for span in spans)]

    def _line(self) -> list[Span]:
        start, head = self._wait_columns
        spans = [Span("━", "key")] * start + [Span("━", "warn")] * (head - start) + [Span("●", "strong")]
        spans += [Span("─", "muted")] * (self._span - head)
        for column, (_, mark) in self._marked().items():
            if column != head:
                spans[column] = mark
            elif mark is not EXTRA_CLICK:  # those are so many that the head would be lost among them
                spans[column] = mark._replace(role="button")
        return spans

    def _curve(self, y: int) -> list[Span]:
        if self._pace is None or not self._is_timed:
            return []
        paces = [self._pace.at(self._moment_at(column)) for column in range(self._span + 1)]
        line = curve_lines(paces, self._curve_height, plain=self.look.glyphs.ascii)[y]
        played = self._column(self._head) + 1
        return [Span(line[:played], "key"), Span(line[played:], "muted")]

    def _picked(self, column: int) -> Moved:
        if marked := self._marked().get(column):
            return self.Moved(marked[0], is_extra_click=marked[1] is EXTRA_CLICK)
        moment = self._moment_at(column)
        if not self._is_timed:
            return self.Moved(max(moment - 1, 0))
        return self.Moved(bisect_right(self._moments, moment) - 1 if column else 0, moment)

    @property
    def _span(self) -> int:
        return max(self.size.width - 2 * _MARGIN - 1, 1)

    @property
    def _wait_columns(self) -> tuple[int, int]:
        return self._column(self._wait_from), self._column(self._head)

    def _moment_of_move(self, place: int) -> int:
        """Return when the move that follows a place was made, or the end if none does."""
        return self._moments[min(place + 1, len(self._moments) - 1)]

    def _column(self, moment: int) -> int:
        return min(round(moment * self._span / max(self._moments[-1], 1)), self._span)

    def _moment_at(self, column: int) -> int:
        return round(column * self._moments[-1] / self._span)

    def _marked(self) -> dict[int, tuple[int, Span]]:
        """Return the place that each marked column stands for, and its mark."""
        marks = [(bisect_left(self._events, click.event), EXTRA_CLICK) for click in self._extra_clicks]
        for verdict, mark in MARKS.items():
            marks += [(place, mark) for place, move in self._judgements.items() if move.verdict is verdict]
        return {self._column(self._moment_of_move(place)): (place, mark) for place, mark in marks}
