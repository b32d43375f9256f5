"""The whole summary of a review."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.screens.dialog import Reading, buttons
from app.widgets.track import MARKS


class SummaryDialog(Reading):
    HEADING = "Review"

    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self._lines = lines

    def contents(self) -> ComposeResult:
        for place, line in enumerate(self._lines):
            yield Static(line, markup=False, classes="gap" if place in (0, 1, 4) else "")
        legend = "   ".join(
            f"{mark.text} {verdict.value}".replace(" ", "\xa0") for verdict, mark in MARKS.items()
        )
        yield Static(legend, markup=False, classes="note gap")
        yield buttons(cancel="Close")
