"""The history's Charts tab."""

from typing import NamedTuple

from app.jobs import Job
from app.play.past_reviews import review_batch
from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.tui.history.chart import Chart
from app.tui.history.series import CHART_TOPICS, ChartSeries, ChartTopic, charted_games, load_series
from app.tui.history.tab import Tab, tab_items
from app.tui.theme.look import Look
from app.tui.widgets.bar import Bar, BarItem, bar_item, labelled_key
from app.wording.numbers import counted
from app.wording.time_left import TimeLeft


class _Data(NamedTuple):
    series: ChartSeries | None
    empty_message: str
    unreviewed_games: int


class ChartsTab(Tab[ChartTopic, _Data]):
    """One large chart at a time, under a bar that names them all."""

    NAME = "Charts"

    def __init__(self, look: Look, history: History) -> None:
        self._history = history
        self._topic_bar = Bar(look, id="topics")
        self._chart = Chart(look, id="chart")
        self._notes = Bar(look, id="charts-notes")
        self.widgets = (self._topic_bar, self._chart, self._notes)
        self._topic_index = 0
        self._time_left = TimeLeft()

    @property
    def query(self) -> ChartTopic:
        return CHART_TOPICS[self._topic_index]

    def load(self, game_filter: GameFilter, query: ChartTopic) -> _Data:
        unreviewed_games = 0
        if query.needs_reviews:
            games = charted_games(self._history, game_filter)
            unreviewed_games = len(self._history.reviews.pending(games))
        empty_message = "" if unreviewed_games else _empty_message(game_filter, query)
        return _Data(load_series(self._history, game_filter, query), empty_message, unreviewed_games)

    def review_more_games(self, game_filter: GameFilter, query: ChartTopic, job: Job) -> bool:
        if not query.needs_reviews:
            return False
        return review_batch(self._history.reviews, charted_games(self._history, game_filter), job.check)

    def show(self, data: _Data) -> None:
        self._chart.show(data.series, data.empty_message)
        time_left = self._time_left.suffix(data.unreviewed_games)
        progress = f"Reviewing: {counted(data.unreviewed_games, 'game')} to go{time_left}"
        self._notes.show(middle=[bar_item(progress, "warn")])
        self._notes.display = data.unreviewed_games > 0

    def redraw(self, keymap: Keymap) -> None:
        names = [topic.name for topic in CHART_TOPICS]
        topics = tab_items(names, self._topic_index, select_action="select_chart", next_action="next_row")
        self._topic_bar.show(middle=topics)

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        return [labelled_key("↑↓", "Chart", "next_row", 2)]

    def action_select_chart(self, index: int) -> None:
        self._topic_index = index % len(CHART_TOPICS)

    def action_next_row(self) -> None:
        self.action_select_chart(self._topic_index + 1)

    def action_previous_row(self) -> None:
        self.action_select_chart(self._topic_index - 1)


def _empty_message(game_filter: GameFilter, topic: ChartTopic) -> str:
    """Return what to say in place of a chart that has no games."""
    if topic.needs_reviews:
        return "No finished game to chart yet."
    if not game_filter.is_one_size:
        return "Choose one board with ← →."
    if topic.measure == "win_rate":
        return "Only new boards played in Sapper count towards the win rate."
    return "No win to chart yet."
