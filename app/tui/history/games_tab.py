"""The list of games, under a small chart of the times of the wins."""

from collections.abc import Sequence
from typing import NamedTuple

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.listing import NEWEST_FIRST, Order
from app.store.history.rows import GameRow
from app.tui.history.chart import Chart
from app.tui.history.series import Series
from app.tui.history.table import Rows, Stretch, rows_of
from app.tui.history.table_tab import TableTab, why_no_games
from app.tui.history.topics import TIME, series_of
from app.tui.theme.look import Look, Role
from app.tui.widgets.bar import BarItem, key_item
from app.wording import game_columns
from app.wording.columns import Column
from app.wording.numbers import counted

_FEWEST_CHARTED = 3


class GamesQuestion(NamedTuple):
    order: Order
    stretch: Stretch
    folds_restarts: bool


class GamesAnswer(NamedTuple):
    rows: Rows[GameRow]
    columns: Sequence[Column[GameRow]]
    quick_restarts: int
    times: Series | None


class GamesTab(TableTab[GameRow, GamesQuestion, GamesAnswer]):
    NAME = "Games"
    # A loss is short and can be fast, so by these figures the wins come first.
    FIRST_ORDERS = (
        NEWEST_FIRST,
        Order("result", descending=True),
        Order("time_ms", wins_first=True),
        Order("3bv_per_second", descending=True, wins_first=True),
        Order("efficiency", descending=True, wins_first=True),
        Order("clicks", wins_first=True),
    )

    def __init__(self, look: Look, history: History) -> None:
        super().__init__(look, history)
        self._chart = Chart(look, id="small-chart")
        self.widgets = (self._chart, *self.widgets)
        self._folds_restarts = True
        self._quick_restarts = 0

    @property
    def question(self) -> GamesQuestion:
        return GamesQuestion(self.order, self.table.stretch, self._folds_restarts)

    @property
    def chosen_game(self) -> GameRow | None:
        return self.table.chosen

    def answer(self, wanted: GameFilter, question: GamesQuestion) -> GamesAnswer:
        order, (offset, limit), folds = question
        found = self.history.find(wanted, order, limit=limit, offset=offset, fold_restarts=folds)
        columns = [each for each in game_columns.LISTED if not (wanted.board and each is game_columns.BOARD)]
        if_empty = "There are only quick restarts here." if found.quick_restarts else why_no_games(wanted)
        roles = [_role(game) for game in found.games]
        rows = rows_of(
            columns, found.games, roles, offset=offset, total=found.total, order=order, if_empty=if_empty
        )
        return GamesAnswer(rows, columns, found.quick_restarts, series_of(self.history, wanted, TIME))

    def take(self, answer: GamesAnswer) -> None:
        self.table.show(answer.rows)
        self.sortable, self._quick_restarts = answer.columns, answer.quick_restarts
        self.has_marks = any(map(game_columns.is_marked, answer.rows.subjects))
        self._chart.show(answer.times)
        self._chart.set_class(answer.times is not None and answer.times.games >= _FEWEST_CHARTED, "filled")

    def middle_notes(self, keymap: Keymap) -> list[BarItem]:
        if not self._quick_restarts:
            return []
        verb = "Show" if self._folds_restarts else "Fold"
        return [key_item(keymap, "fold_restarts", f"{verb} {counted(self._quick_restarts, 'quick restart')}")]

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        game = self.chosen_game
        return [
            key_item(keymap, "open_game", "Continue" if game and game.can_go_on else "Watch", rank=2),
            key_item(keymap, "review_game", rank=4),
            key_item(keymap, "next_order", rank=3),
        ]

    def action_fold_restarts(self) -> None:
        self._folds_restarts = not self._folds_restarts
        self.table.choose(0)


def _role(game: GameRow) -> Role:
    if game.clean_win and not game.is_practice:
        return "good"
    return "muted" if game.result == "lost" else "text"
