"""The widget that shows a chart."""

from rich.segment import Segment
from textual.geometry import Size

from app.tui.history.plot import plot
from app.tui.history.series import Series
from app.tui.theme.look import Look, Span
from app.tui.widgets.canvas import Canvas


class Chart(Canvas):
    def __init__(self, look: Look, *, id: str) -> None:
        super().__init__(look, id=id)
        self._series: Series | None = None
        self._if_empty = ""
        self._lines: list[list[Span]] = []
        self._plotted_for: Size | None = None

    def show(self, series: Series | None, if_empty: str = "") -> None:
        if (series, if_empty) != (self._series, self._if_empty):
            self._series, self._if_empty, self._plotted_for = series, if_empty, None
            self.refresh()

    def draw_line(self, y: int) -> list[Segment]:
        width, height = self.size
        if self._series is None:
            return [self.segment(self._if_empty.center(width), "muted")] if y == height // 2 else []
        if self._plotted_for != self.size:
            self._lines, self._plotted_for = plot(self._series, width, height), self.size
        return list(Segment.simplify(self.segment(span.text, span.role) for span in self._lines[y]))
