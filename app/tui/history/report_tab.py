"""What costs the player most, and the drills that help."""

from typing import NamedTuple

from app.jobs import Job
from app.play.past_reviews import review_batch
from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.tui.history.report_view import ReportView
from app.tui.history.tab import Tab
from app.tui.theme.look import Look, Span
from app.tui.widgets.bar import BarItem, key_item, labelled_key
from app.wording.findings import Remedy, drill_name
from app.wording.report import Paragraph, paragraphs, still_reviewing
from core.coach.report.report import build_report


class ReportAnswer(NamedTuple):
    paragraphs: list[Paragraph]
    is_whole: bool


class ReportTab(Tab[None, ReportAnswer]):
    """The games are reviewed newest first, and the report is shown as far as they go."""

    NAME = "Report"

    def __init__(self, look: Look, history: History) -> None:
        self._history = history
        self._view = ReportView(look)
        self.widgets = (self._view,)
        self._is_whole = False

    @property
    def question(self) -> None:
        return None

    @property
    def chosen_drill(self) -> Remedy | None:
        return self._view.chosen.drill if self._view.chosen else None

    def answer(self, wanted: GameFilter, question: None) -> ReportAnswer:
        games = self._history.finished_games(wanted)
        report = build_report(self._history.reviews.for_report(games))
        waiting = len(self._history.reviews.pending(games, with_figures=True))
        if waiting:
            shown = still_reviewing(report, waiting)
        else:
            too_large = sum(game.too_large for game in games)
            shown = paragraphs(report, too_large, filtered=wanted.is_narrowed)
        return ReportAnswer(list(shown), is_whole=not waiting)

    def find_out_more(self, wanted: GameFilter, question: None, job: Job) -> bool:
        if self._is_whole:
            return False
        games = self._history.finished_games(wanted)
        return review_batch(self._history.reviews, games, job.check, with_figures=True)

    def take(self, answer: ReportAnswer) -> None:
        self._is_whole = answer.is_whole
        self._view.show(answer.paragraphs)

    def start_over(self) -> None:
        self._view.to_start()

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        drill = self.chosen_drill
        drills = []
        if drill:  # a narrow bar leaves out the drill's name, which the report gives too
            drills = [
                key_item(keymap, "drills", "Drill"),
                BarItem((Span(f"{drill_name(drill)} "),), "drills", 2),
            ]
        return [*drills, labelled_key("↑↓", "Read on", "rows_down", 3)]

    def action_next_row(self) -> None:
        self._view.move(1)

    def action_previous_row(self) -> None:
        self._view.move(-1)

    def action_rows_down(self) -> None:
        self._view.roll(self._view.page_size)

    def action_rows_up(self) -> None:
        self._view.roll(-self._view.page_size)

    def action_first_row(self) -> None:
        self._view.to_start()

    def action_last_row(self) -> None:
        self._view.to_end()
