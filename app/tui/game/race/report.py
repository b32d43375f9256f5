"""The dialog that says where a race was won and lost."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from app.tui.widgets.dialog import TextDialog, button_row, dialog_text
from app.tui.widgets.page import Context
from app.wording import race as words
from app.wording.numbers import percent
from core.coach.race.comparison import BoardPart, RaceComparison
from core.coach.race.standing import Race
from core.records.record import Record

_ROOM_FOR_EXTENTS = 76


class RaceDialog(TextDialog):
    """Compares the player's time with the ghost's, by part of the board and by split."""

    HEADING = "Where the race was won and lost"

    def __init__(self, context: Context, race: Race, yours: Record, comparison: RaceComparison) -> None:
        super().__init__()
        self._look = context.look
        self._race = race
        self._yours = yours
        self._comparison = comparison

    def compose_contents(self) -> ComposeResult:
        race = self._race
        comparison = self._comparison
        yield Static(dialog_text(self._look, words.outcome(race, helped=self._yours.helped), "strong"))
        both_won = race.margin_ms is not None
        if any(part.your_ms or part.ghost_ms for part in comparison.parts):
            title = "Time gained in each part of the board"
            if not both_won:
                title += ", on cells that you both revealed"
            yield Static(dialog_text(self._look, title, "muted"), classes="gap")
            yield Static(self._parts_table())
        else:
            yield Static(
                dialog_text(self._look, "The race ended too soon to compare.", "muted"), classes="gap"
            )
        rows = [(f"{percent(each.share)} cleared", each.your_ms, each.ghost_ms) for each in comparison.splits]
        if rows:
            yield Static(self._splits_table(rows), classes="gap")
        yield button_row(cancel="Close")

    def _parts_table(self) -> Table:
        """Return the time gained in each part, laid out as the parts are on the board."""
        parts = self._comparison.parts
        columns = self._comparison.grid.columns
        table = Table.grid(padding=(0, 2), expand=True)
        for first in range(0, len(parts), columns):
            table.add_row(*map(self._part_text, parts[first : first + columns]))
        return table

    def _part_text(self, part: BoardPart) -> Text:
        if part.your_ms or part.ghost_ms:
            gain = self._gain_text(part.gain_ms)
        else:
            gain = dialog_text(self._look, "-", "muted")
        gain.align("right", len("-999.9 s"))
        if self.app.size.width < _ROOM_FOR_EXTENTS:
            return gain
        return Text.assemble(gain, " ", dialog_text(self._look, words.extent(part), "muted"))

    def _splits_table(self, rows: list[tuple[str, int, int]]) -> Table:
        """Return a table of rows that each hold a name, the player's time and the ghost's, in ms."""
        table = Table.grid(padding=(0, 1), expand=True)
        table.add_column(ratio=1)
        for _ in range(3):
            table.add_column(justify="right", width=10 if self.app.size.width >= _ROOM_FOR_EXTENTS else 7)
        headings = ("Along the way", "You", "Ghost", "Gained")
        table.add_row(*(dialog_text(self._look, each, "muted") for each in headings))
        for name, your_ms, ghost_ms in rows:
            table.add_row(name, words.gap(your_ms), words.gap(ghost_ms), self._gain_text(ghost_ms - your_ms))
        return table

    def _gain_text(self, gain_ms: int) -> Text:
        text = words.signed_gap(gain_ms)
        if gain_ms == 0:
            return dialog_text(self._look, text, "text")
        return dialog_text(self._look, text, "good" if gain_ms > 0 else "bad")
