"""A replay's seek bar: a line in time to click or drag along, with marks on it and the pace above it."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import clamp
from textual.message import Message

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
MAX_SEEK_BAR_LINES = 4  # the line, two of the curve, and the figures above them
_MARGIN = 2

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_PLAIN_EIGHTHS = " __..::##"


class SeekBar(Canvas):
    """The replay's timeline on its last line, and the pace curve on any lines above.

    While the replay stands before a move, the head is on that move and the wait for it is highlighted. A
    moment is a time in ms or, in a game that took no time, a count of moves.
    """

    DEFAULT_CSS = "SeekBar { height: 1; }"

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
        self._place = 0
        self._wait_from = 0
        self._head = 0  # the last two are moments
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
            self._curve_height = lines
            self.styles.height = lines + 1

    def show(
        self,
        place: int,
        time_ms: int | None,
        judgements: Mapping[int, Judgement],
        pace: Pace | None,
        extra_clicks: Sequence[ExtraClick],
    ) -> None:
        """Update the bar. `time_ms` is None if the replay stands before a move, and not within its wait."""
        columns = self._wait_columns
        shown = (self._judgements, self._pace, self._extra_clicks)
        self._place = place
        if not self._is_timed:
            self._wait_from = self._head = self._moment_of_move(place)
        elif time_ms is None:
            self._wait_from = self._moments[place]
            self._head = self._moment_of_move(place)
        else:
            self._wait_from = self._head = time_ms
        self._judgements = judgements
        self._pace = pace
        self._extra_clicks = extra_clicks
        given = (judgements, pace, extra_clicks)
        is_new = any(one is not other for one, other in zip(shown, given, strict=True))
        if is_new or columns != self._wait_columns:
            self.refresh()

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        if steps := wheel_direction(event):
            await self.post_now(self.Moved(self._place + steps))
            return
        is_drag = self._held and isinstance(event, events.MouseMove) and bool(event.button)
        self._held = is_drag or isinstance(event, events.MouseDown)
        if self._held:
            await self.post_now(self._message_for_click(clamp(x - _MARGIN, 0, self._last_column)))

    def pointer_left(self) -> None:
        self._held = False

    def draw_line(self, y: int) -> list[Segment]:
        spans = self._curve_spans(y) if y < self._curve_height else self._timeline_spans()
        return [self.segment(" " * _MARGIN), *(self.segment(span.text, span.role) for span in spans)]

    def _timeline_spans(self) -> list[Span]:
        start, head = self._wait_columns
        spans = [Span("━", "key")] * start + [Span("━", "warn")] * (head - start) + [Span("●", "strong")]
        spans += [Span("─", "muted")] * (self._last_column - head)
        for column, (_, mark) in self._marks_by_column().items():
            if column != head:
                spans[column] = mark
            elif mark is not EXTRA_CLICK:  # those are so many that the head would be lost among them
                spans[column] = mark._replace(role="button")
        return spans

    def _curve_spans(self, y: int) -> list[Span]:
        if self._pace is None or not self._is_timed:
            return []
        paces = [self._pace.at(self._moment_at(column)) for column in range(self._last_column + 1)]
        line = curve_lines(paces, self._curve_height, plain=self.look.glyphs.ascii)[y]
        played = self._column(self._head) + 1
        return [Span(line[:played], "key"), Span(line[played:], "muted")]

    def _message_for_click(self, column: int) -> Moved:
        """Return where a click on this column leads: to the move that is marked there, or to its moment."""
        if marked := self._marks_by_column().get(column):
            place, mark = marked
            return self.Moved(place, is_extra_click=mark is EXTRA_CLICK)
        moment = self._moment_at(column)
        if not self._is_timed:
            return self.Moved(max(moment - 1, 0))
        if column == 0:
            return self.Moved(0, moment)
        return self.Moved(bisect_right(self._moments, moment) - 1, moment)

    @property
    def _last_column(self) -> int:
        return max(self.size.width - 2 * _MARGIN - 1, 1)

    @property
    def _wait_columns(self) -> tuple[int, int]:
        """The columns at which the highlighted wait starts and the head stands."""
        return self._column(self._wait_from), self._column(self._head)

    def _moment_of_move(self, place: int) -> int:
        """Return when the move that follows a place was made, or the end if none does."""
        return self._moments[min(place + 1, len(self._moments) - 1)]

    def _column(self, moment: int) -> int:
        return min(round(moment * self._last_column / max(self._moments[-1], 1)), self._last_column)

    def _moment_at(self, column: int) -> int:
        return round(column * self._moments[-1] / self._last_column)

    def _marks_by_column(self) -> dict[int, tuple[int, Span]]:
        """Return the place that each marked column stands for, and its mark."""
        marks = [(bisect_left(self._events, click.event), EXTRA_CLICK) for click in self._extra_clicks]
        for verdict, mark in MARKS.items():
            marks += [(place, mark) for place, move in self._judgements.items() if move.verdict is verdict]
        return {self._column(self._moment_of_move(place)): (place, mark) for place, mark in marks}


def curve_lines(values: Sequence[float], height: int, *, plain: bool = False) -> list[str]:
    """Draw a column for each value, from 0 up to the largest. Only a 0 is blank.

    >>> curve_lines([0, 1, 8, 12, 16], 2)
    ['   ▄█', ' ▁███']
    """
    characters = _PLAIN_EIGHTHS if plain else _EIGHTHS
    largest = max(values, default=0)
    levels = [max(round(8 * height * value / largest), 1) if value else 0 for value in values]
    return [
        "".join(characters[min(max(level - 8 * line, 0), 8)] for level in levels)
        for line in reversed(range(height))
    ]
