"""The whole summary of a review."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.tui.replay.track import MARKS
from app.tui.widgets.dialog import TextDialog, buttons
from app.wording.game import Figures
from app.wording.review import Summary
from app.wording.timing import time_lines
from core.coach.timing.causes import Timing


class SummaryDialog(TextDialog):
    HEADING = "Review"

    def __init__(self, figures: Figures | None, summary: Summary, timing: Timing | None) -> None:
        super().__init__()
        self._figures, self._summary, self._timing = figures, summary, timing

    def contents(self) -> ComposeResult:
        summary = self._summary
        totals = [summary.verdicts, summary.survival, summary.wasted_clicks]
        times = time_lines(self._timing) if self._timing else []
        for lines in ([str(self._figures or "")], totals, times, summary.pauses):
            if lines:
                yield Static("\n".join(lines), markup=False, classes="gap")
        legend = "   ".join(
            f"{mark.text} {verdict.value}".replace(" ", "\xa0") for verdict, mark in MARKS.items()
        )
        yield Static(legend, markup=False, classes="note gap")
        yield Static("The curve above the timeline is the pace, in 3BV a second.", classes="note")
        yield buttons(cancel="Close")
