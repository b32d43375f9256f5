"""The history's Bests tab."""

from dataclasses import replace
from typing import NamedTuple

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.rows import GameRow
from app.store.history.statistics import BestGames
from app.tui.history.table import LoadedRows, format_rows
from app.tui.history.table_tab import TableTab
from app.tui.theme.look import Role
from app.tui.widgets.bar import BarItem, key_item
from app.wording import game_columns
from app.wording.columns import Column
from app.wording.history import board_name, day

_RUNNER_UP_TITLES = ("2nd", "3rd", "4th", "5th")


class _BestRow(NamedTuple):
    title: str  # what the game is best at
    game: GameRow
    role: Role = "good"


def _game_column(column: Column[GameRow]) -> Column[_BestRow]:
    """Return a column of the Games tab, adapted to this tab's rows and not sortable."""
    return Column(column.title, lambda row: column.text_of(row.game), rank=column.rank, left=column.left)


_COLUMNS: tuple[Column[_BestRow], ...] = (
    Column("Best", lambda row: row.title, left=True),
    _game_column(game_columns.TIME),
    _game_column(game_columns.THREE_BV),
    _game_column(game_columns.SPEED),
    _game_column(game_columns.EFFICIENCY),
    _game_column(game_columns.FLAGS),
    Column("When", lambda row: day(row.game.when), rank=7, left=True),
)


class BestsTab(TableTab[_BestRow, None, LoadedRows[_BestRow]]):
    """The best games of each kind on one board, or the fastest game on each of several."""

    NAME = "Bests"

    @property
    def query(self) -> None:
        return None

    @property
    def selected_game(self) -> GameRow | None:
        row = self.table.selected
        return row.game if row else None

    def load(self, game_filter: GameFilter, query: None) -> LoadedRows[_BestRow]:
        if game_filter.is_one_size:
            rows = _rows_for_one_board(self.history.bests(game_filter))
        else:
            rows = self._fastest_on_each_board(game_filter)
        roles = [row.role for row in rows]
        return format_rows(_COLUMNS, rows, roles, empty_message="A win without help sets a best.")

    def show(self, data: LoadedRows[_BestRow]) -> None:
        self.table.show(data)
        self.has_paused_times = any(game_columns.is_marked(row.game) for row in data.subjects)

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        return [key_item(keymap, "open_game", "Watch", rank=2), key_item(keymap, "review_game", rank=4)]

    def _fastest_on_each_board(self, game_filter: GameFilter) -> list[_BestRow]:
        rows = []
        for board in self.history.boards_of(game_filter):
            game = self.history.fastest(replace(game_filter, board=board))
            if game:
                rows.append(_BestRow(board_name(board), game))
        return rows


def _rows_for_one_board(bests: BestGames) -> list[_BestRow]:
    """Return the best game of each kind with its runners-up, and then the fastest at each 3BV."""
    rankings = {
        "Time": bests.times,
        "3BV/s": bests.speed,
        "Efficiency": bests.efficiency,
        "No-flag time": bests.no_flag_times,
        "No-flag 3BV/s": bests.no_flag_speed,
    }
    rows = []
    for title, games in rankings.items():
        if games:
            rows.append(_BestRow(title, games[0]))
        for place, game in zip(_RUNNER_UP_TITLES, games[1:], strict=False):
            rows.append(_BestRow(f"  {place}", game, "text"))
    for game in bests.for_each_3bv:
        rows.append(_BestRow(f"Time at 3BV {game.three_bv}", game, "text"))
    return rows
