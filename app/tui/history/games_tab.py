"""The history's Games tab."""

from collections.abc import Sequence
from typing import NamedTuple

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.listing import NEWEST_FIRST, SortOrder
from app.store.history.rows import GameRow
from app.tui.history.chart import Chart
from app.tui.history.series import WIN_TIME, ChartSeries, load_series
from app.tui.history.table import LoadedRows, RowRange, format_rows
from app.tui.history.table_tab import TableTab, no_games_message
from app.tui.theme.look import Look, Role
from app.tui.widgets.bar import BarItem, key_item
from app.wording import game_columns
from app.wording.columns import Column
from app.wording.numbers import counted

_MIN_WINS_FOR_A_CHART = 3


class _Query(NamedTuple):
    order: SortOrder
    row_range: RowRange
    folds_restarts: bool  # whether games that were restarted at once are left out


class _Data(NamedTuple):
    rows: LoadedRows[GameRow]
    columns: Sequence[Column[GameRow]]
    quick_restarts: int
    win_times: ChartSeries | None


class GamesTab(TableTab[GameRow, _Query, _Data]):
    """The list of games, under a small chart of the times of the wins."""

    NAME = "Games"
    # A loss is short and can be fast, so by these figures the wins come first.
    DEFAULT_ORDERS = (
        NEWEST_FIRST,
        SortOrder("result", descending=True),
        SortOrder("time_ms", wins_first=True),
        SortOrder("3bv_per_second", descending=True, wins_first=True),
        SortOrder("efficiency", descending=True, wins_first=True),
        SortOrder("clicks", wins_first=True),
    )

    def __init__(self, look: Look, history: History) -> None:
        super().__init__(look, history)
        self._chart = Chart(look, id="small-chart")
        self.widgets = (self._chart, *self.widgets)
        self._folds_restarts = True
        self._quick_restarts = 0

    @property
    def query(self) -> _Query:
        return _Query(self.order, self.table.needed_rows, self._folds_restarts)

    @property
    def selected_game(self) -> GameRow | None:
        return self.table.selected

    def load(self, game_filter: GameFilter, query: _Query) -> _Data:
        offset, limit = query.row_range
        found = self.history.find(
            game_filter, query.order, limit=limit, offset=offset, fold_restarts=query.folds_restarts
        )
        columns = list(game_columns.LISTED)
        if game_filter.board:
            columns.remove(game_columns.BOARD)
        empty_message = no_games_message(game_filter)
        if found.quick_restarts:
            empty_message = "There are only quick restarts here."
        rows = format_rows(
            columns,
            found.games,
            [_row_role(game) for game in found.games],
            offset=offset,
            total=found.total,
            order=query.order,
            empty_message=empty_message,
        )
        win_times = load_series(self.history, game_filter, WIN_TIME)
        return _Data(rows, columns, found.quick_restarts, win_times)

    def show(self, data: _Data) -> None:
        self.table.show(data.rows)
        self.sortable_columns = data.columns
        self._quick_restarts = data.quick_restarts
        self.has_paused_times = any(game_columns.is_marked(game) for game in data.rows.subjects)
        self._chart.show(data.win_times)
        wins = data.win_times.games if data.win_times else 0
        self._chart.set_class(wins >= _MIN_WINS_FOR_A_CHART, "filled")

    def middle_notes(self, keymap: Keymap) -> list[BarItem]:
        if not self._quick_restarts:
            return []
        verb = "Show" if self._folds_restarts else "Fold"
        return [key_item(keymap, "fold_restarts", f"{verb} {counted(self._quick_restarts, 'quick restart')}")]

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        game = self.selected_game
        open_label = "Continue" if game and game.can_continue else "Watch"
        return [
            key_item(keymap, "open_game", open_label, rank=2),
            key_item(keymap, "review_game", rank=4),
            key_item(keymap, "next_order", rank=3),
        ]

    def action_fold_restarts(self) -> None:
        """Show or hide the games that were restarted at once."""
        self._folds_restarts = not self._folds_restarts
        self.table.select(0)


def _row_role(game: GameRow) -> Role:
    """Return a row's style: a win that counts stands out, and a loss fades."""
    if game.clean_win and not game.is_practice:
        return "good"
    return "muted" if game.result == "lost" else "text"
