"""One large chart at a time."""

from typing import NamedTuple

from app.jobs import Job
from app.play.past_reviews import review_batch
from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.tui.history.bars import choice_items
from app.tui.history.chart import Chart
from app.tui.history.series import Series
from app.tui.history.tab import Tab
from app.tui.history.topics import TOPICS, Topic, charted_games, series_of, why_empty
from app.tui.theme.look import Look
from app.tui.widgets.bar import Bar, BarItem, bar_item, labelled_key
from app.wording.numbers import counted


class ChartAnswer(NamedTuple):
    series: Series | None
    if_empty: str
    unreviewed: int


class ChartsTab(Tab[Topic, ChartAnswer]):
    NAME = "Charts"

    def __init__(self, look: Look, history: History) -> None:
        self._history = history
        self._names, self._chart = Bar(look, id="topics"), Chart(look, id="chart")
        self._notes = Bar(look, id="charts-notes")
        self.widgets = (self._names, self._chart, self._notes)
        self._place = self._unreviewed = 0

    @property
    def question(self) -> Topic:
        return TOPICS[self._place]

    def answer(self, wanted: GameFilter, question: Topic) -> ChartAnswer:
        unreviewed = 0
        if question.measure is None:
            unreviewed = len(self._history.reviews.pending(charted_games(self._history, wanted)))
        if_empty = "" if unreviewed else why_empty(wanted, question)
        return ChartAnswer(series_of(self._history, wanted, question), if_empty, unreviewed)

    def find_out_more(self, wanted: GameFilter, question: Topic, job: Job) -> bool:
        if question.measure is not None:
            return False
        return review_batch(self._history.reviews, charted_games(self._history, wanted), job.check)

    def take(self, answer: ChartAnswer) -> None:
        self._chart.show(answer.series, answer.if_empty)
        self._unreviewed = answer.unreviewed
        self._notes.display = answer.unreviewed > 0

    def redraw(self, keymap: Keymap) -> None:
        self._notes.show(middle=[bar_item(f"Reviewing: {counted(self._unreviewed, 'game')} to go", "warn")])
        names = [topic.name for topic in TOPICS]
        self._names.show(middle=choice_items(names, self._place, go_to="chart", go_on="next_row"))

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        return [labelled_key("↑↓", "Chart", "next_row", 2)]

    def action_chart(self, place: int) -> None:
        self._place = place % len(TOPICS)

    def action_next_row(self) -> None:
        self.action_chart(self._place + 1)

    def action_previous_row(self) -> None:
        self.action_chart(self._place - 1)
