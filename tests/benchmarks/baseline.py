"""The yardstick: a bare Textual app with an Expert grid, where a press puts an F in a cell."""

from rich.segment import Segment
from textual.app import App
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

ROWS, COLUMNS = 16, 30


class BareGrid(Widget):
    def __init__(self):
        super().__init__()
        self.lines = [". " * COLUMNS] * ROWS

    def render_line(self, y):
        return Strip([Segment(line, self.rich_style) for line in self.lines[y : y + 1]])

    def on_mouse_down(self, event):
        if event.y < ROWS and event.x < 2 * COLUMNS:
            line, x = self.lines[event.y], event.x & ~1
            self.lines[event.y] = f"{line[:x]}F{line[x + 1 :]}"
            self.refresh(Region(0, event.y, len(line), 1))


class Baseline(App):
    def compose(self):
        yield BareGrid()


if __name__ == "__main__":
    Baseline().run()
