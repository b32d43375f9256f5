"""Choosing among today's daily boards."""

from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from app.daily import Standing, standing
from app.new_records import now
from app.screens.dialog import Dialog, buttons
from app.store.history import History
from app.wording.game import level_name
from core.settings import LEVELS

_LEVELS = list(LEVELS)


class DailyDialog(Dialog[str]):
    HEADING = "Daily board"
    FOOTING = "Enter plays · Esc cancels"

    def contents(self) -> ComposeResult:
        yield Static(
            f"{now():%Y-%m-%d} (UTC): the same no-guess board for everyone. The first try counts.",
            classes="gap",
        )
        yield OptionList(*map(level_name, _LEVELS), compact=True, markup=False, classes="gap")
        yield buttons(play="Play", cancel="Cancel")

    def on_mount(self) -> None:
        history, today = History(self.sapper.sessions.warn), now().date()
        self.query_one(OptionList).highlighted = _LEVELS.index(
            self.sapper.sessions.current.game.settings.level or "beginner"
        )
        self._job = self.sapper.jobs.start(
            lambda _: [standing(history, each, today) for each in _LEVELS], self._show
        )

    def on_unmount(self) -> None:
        self._job.cancel()

    def on_option_list_option_selected(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        self.answer(_LEVELS[self.query_one(OptionList).highlighted or 0])

    def _show(self, standings: list[Standing]) -> None:
        for options in self.query(OptionList):
            for index, each in enumerate(standings):
                options.replace_option_prompt_at_index(index, f"{level_name(each.level):17}{each}")
