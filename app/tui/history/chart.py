"""A bar chart of a few lines."""

from collections.abc import Callable, Sequence

from rich.segment import Segment

from app.tui.theme.look import Look, Span
from app.tui.widgets.canvas import Canvas

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LABEL_WIDTH = 8
_WIDEST_BAR = 4


class Chart(Canvas):
    def __init__(self, look: Look) -> None:
        super().__init__(look, id="chart")
        self._values: Sequence[float | None] = ()
        self._spell: Callable[[float], str] = str

    def show(self, values: Sequence[float | None], spell: Callable[[float], str]) -> None:
        """Draw a bar for each value but None. The oldest comes first."""
        if (values, spell) != (self._values, self._spell):
            self._values, self._spell = values, spell
            self.refresh()

    def draw_line(self, y: int) -> list[Segment]:
        width, height = self.size
        room = max(width - _LABEL_WIDTH - 2, 1)
        values = [value for value in self._values if value is not None][-room:]
        if not values:
            spans = [Span("Nothing to chart yet.".center(width) if y == height // 2 else "", "muted")]
        else:
            top = max(values) or 1
            label = self._spell(top) if y == 0 else self._spell(0) if y == height - 1 else ""
            pitch = min(room // len(values), _WIDEST_BAR)
            cells = (_piece(value, top, height, height - 1 - y) for value in values)
            bars = "".join((piece * max(pitch - 1, 1)).ljust(pitch) for piece in cells)
            spans = [Span(f"{label:>{_LABEL_WIDTH - 1}} │", "muted"), Span(bars, "key")]
        return [self.written(*span) for span in spans]


def _piece(value: float, top: float, height: int, level: int) -> str:
    """The part of a bar that falls on one line. Even a zero gets a sliver."""
    eighths = max(round(8 * height * value / top), 1)
    return _EIGHTHS[min(max(eighths - 8 * level, 0), 8)]
