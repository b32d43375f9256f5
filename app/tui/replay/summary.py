"""The whole summary of a review."""

from collections.abc import Mapping

from rich.columns import Columns
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from app.store.config.keys import Keymap
from app.tui.replay.seek_bar import EXTRA_CLICK, MARKS
from app.tui.widgets.dialog import TextDialog, button_row
from app.wording.path import path_summary
from app.wording.review import Summary
from app.wording.timing import time_lines
from core.coach.path import PathStretch
from core.coach.timing.causes import Timing

_NEXT_STEPS = {
    "next_slow_spot": "slow spots",
    "next_extra_click": "extra clicks",
    "race": "race",
}


class SummaryDialog(TextDialog):
    """A review's figures, verdicts, waits and clicks, with a legend of the seek bar's marks."""

    HEADING = "Review"

    def __init__(
        self,
        keymap: Keymap,
        figures: Mapping[str, str],
        summary: Summary,
        timing: Timing | None,
        path: PathStretch | None,
    ) -> None:
        super().__init__()
        self._keymap = keymap
        self._figures = figures
        self._summary = summary
        self._timing = timing
        self._path = path
        self._clicks = Static(markup=False, classes="gap")

    def show_clicks(self, lines: list[str]) -> None:
        """Replace the lines about clicks, since their search may end while the dialog is open."""
        self._clicks.update("\n".join(lines))

    def compose_contents(self) -> ComposeResult:
        summary = self._summary
        totals = [summary.verdicts, summary.survival, summary.wasted_clicks]
        times = time_lines(self._timing) if self._timing else []
        path = [path_summary(self._path)] if self._path else []
        yield Static(", ".join(f"{label} {value}" for label, value in self._figures.items()), markup=False)
        for lines in (totals, times, [*summary.waits, *path]):
            if lines:
                yield Static("\n".join(lines), markup=False, classes="gap")
        yield self._clicks
        marks = {verdict.value: mark for verdict, mark in MARKS.items()} | {"extra click": EXTRA_CLICK}
        yield Static(_legend(*(f"{mark.text} {name}" for name, mark in marks.items())), classes="note gap")
        unit = ", in 3BV a second" if "3BV" in self._figures else ""
        yield Static(f"The curve above the timeline is the pace{unit}.", classes="note")
        keys = []
        next_steps = _NEXT_STEPS | ({"next_detour": "mouse path"} if self._path else {})
        for action, description in next_steps.items():
            if key := self._keymap.key_label(action):
                keys.append(f"{key} {description}")
        yield Static(_legend("In the replay:", *keys), classes="note")
        yield button_row(cancel="Close")


def _legend(*entries: str) -> Columns:
    """Return the entries in columns. Wrapped text would split one, even at a no-break space."""
    return Columns(map(Text, entries), padding=(0, 2))
