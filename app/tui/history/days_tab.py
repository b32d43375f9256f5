"""The history's Days tab."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.listing import SortOrder
from app.store.history.tallies import DayTally
from app.tui.history.table import LoadedRows, RowRange, format_rows
from app.tui.history.table_tab import TableTab, no_games_message
from app.tui.theme.look import Role
from app.tui.widgets.bar import BarItem, key_item
from app.wording import history as words
from app.wording.columns import Column


def _format_date(day: DayTally) -> str:
    return "Today" if day.day == date.today() else words.day(day.day)


def _format_count(number: int) -> str:
    """Return a count, or nothing for zero, so that a column of zeros is left out."""
    return f"{number:,}" if number else ""


def _format_wins(day: DayTally) -> str:
    tally = day.tally
    if not tally.games:
        return ""
    return f"{tally.wins:,} ({words.percent(tally.wins / tally.games)})"


def _format_best_time(day: DayTally) -> str:
    return words.marked_time(day.tally.best_time_ms, day.tally.best_was_paused)


_BOARD: Column[DayTally] = Column("Board", lambda day: words.board_name(day.board), "board", 2, left=True)
_COLUMNS: tuple[Column[DayTally], ...] = (
    Column("Day", _format_date, "date", left=True),
    _BOARD,
    Column("Games", lambda day: _format_count(day.tally.games), "games", 1),
    Column("Won", _format_wins, "wins", 3),
    Column("Practice", lambda day: _format_count(day.tally.practice_and_daily), "practice_and_daily", 8),
    Column("Imported", lambda day: _format_count(day.tally.imported), "imported", 5),
    Column("Best", _format_best_time, "best_time_ms", 1),
    Column("Mean", lambda day: words.seconds(day.tally.mean_time_ms), "mean_time_ms", 4),
    Column("3BV/s", lambda day: words.speed(day.tally.mean_speed), "mean_speed", 6),
    Column("Played", lambda day: words.duration(day.tally.played_ms), "played_ms", 7),
)


class _Query(NamedTuple):
    order: SortOrder
    row_range: RowRange


class _Data(NamedTuple):
    rows: LoadedRows[DayTally]
    filled_columns: Sequence[Column[DayTally]]


class DaysTab(TableTab[DayTally, _Query, _Data]):
    """A row of totals for each day and board."""

    NAME = "Days"
    DEFAULT_ORDERS = tuple(
        SortOrder(key, descending=True)
        for key in ("date", "games", "wins", "practice_and_daily", "imported", "mean_speed", "played_ms")
    )

    @property
    def query(self) -> _Query:
        return _Query(self.order, self.table.needed_rows)

    def load(self, game_filter: GameFilter, query: _Query) -> _Data:
        offset, limit = query.row_range
        days, total = self.history.days(game_filter, query.order, limit=limit, offset=offset)
        columns = list(_COLUMNS)
        if game_filter.board:
            columns.remove(_BOARD)
        roles: list[Role] = ["muted" if day.tally.best_time_ms is None else "text" for day in days]
        empty_message = no_games_message(game_filter)
        rows = format_rows(
            columns, days, roles, offset=offset, total=total, order=query.order, empty_message=empty_message
        )
        filled_columns = [column for column in columns if any(column.text_of(day) for day in days)]
        return _Data(rows, filled_columns)

    def show(self, data: _Data) -> None:
        self.table.show(data.rows)
        self.sortable_columns = data.filled_columns
        self.has_paused_times = any(day.tally.best_was_paused for day in data.rows.subjects)

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        return [key_item(keymap, "open_game", "Games", rank=2), key_item(keymap, "next_order", rank=3)]
