"""Choosing among today's daily boards."""

from textual.app import ComposeResult
from textual.widgets import Static

from app.jobs import Jobs, JobSlot
from app.play.daily import DailyStatus, daily_status
from app.play.games_in_play import GamesInPlay
from app.play.new_records import utc_now
from app.tui.widgets.dialog import Dialog, button_row
from app.tui.widgets.option_lists import SafeOptionList
from app.wording.game import RANKED_BEGINNER, level_name
from core.settings import LEVELS

_LEVELS = list(LEVELS)


class DailyDialog(Dialog[str]):
    """Lists today's boards with the player's results, and returns the level that is chosen."""

    HEADING = "Daily board"
    KEY_HINTS = ("Enter plays", "Esc cancels")

    def __init__(self, jobs: Jobs, in_play: GamesInPlay) -> None:
        super().__init__()
        self._in_play = in_play
        self._status_job = JobSlot(jobs)

    def compose_contents(self) -> ComposeResult:
        rule = "the same no-guess board for everyone. The first try counts."
        yield Static(f"{utc_now():%Y-%m-%d} (UTC): {rule}", classes="gap")
        yield SafeOptionList(*map(level_name, _LEVELS), compact=True, markup=False, classes="gap")
        if not self.is_narrow:
            yield Static(RANKED_BEGINNER, classes="note gap")
        yield button_row(play="Play", cancel="Cancel")

    def on_mount(self) -> None:
        history = self._in_play.history
        today = utc_now().date()
        level = self._in_play.current.game.settings.level or "beginner"
        self.query_one(SafeOptionList).highlighted = _LEVELS.index(level)
        self._status_job.start(
            lambda _: [daily_status(history, name, today) for name in _LEVELS], self._show_statuses
        )

    def on_unmount(self) -> None:
        self._status_job.cancel()

    def on_option_list_option_selected(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        self.close_with(_LEVELS[self.query_one(SafeOptionList).highlighted or 0])

    def _show_statuses(self, statuses: list[DailyStatus]) -> None:
        for options in self.query(SafeOptionList):
            for index, status in enumerate(statuses):
                options.replace_option_prompt_at_index(index, f"{level_name(status.level):17}{status}")
