"""The line of a replay's running figures."""

from collections.abc import Mapping

from rich.segment import Segment

from app.tui.theme.look import Look
from app.tui.widgets.canvas import Canvas

_GAP = "  "


class FigureLine(Canvas):
    """It shows as many as fit, from the first. Values come padded, so that they stay still as they change."""

    DEFAULT_CSS = "FigureLine { height: 1; }"

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._figures: Mapping[str, str] = {}

    def show(self, figures: Mapping[str, str]) -> None:
        if figures != self._figures:
            self._figures = figures
            self.refresh()

    def draw_line(self, y: int) -> list[Segment]:
        segments: list[Segment] = []
        spare = self.outer_size.width + len(_GAP)
        for name, value in self._figures.items():
            label, figure = f"{name} ", value + _GAP
            if len(label + figure) > spare:
                break
            segments += [self.segment(label, "muted"), self.segment(figure, "strong")]
            spare -= len(label + figure)
        return [self.segment(" " * (spare // 2)), *segments]
