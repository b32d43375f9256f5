"""A summary of each day's play."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.listing import Order
from app.store.history.tallies import Day
from app.tui.history.table import Rows, Stretch, rows_of
from app.tui.history.table_tab import TableTab, why_no_games
from app.tui.theme.look import Role
from app.tui.widgets.bar import BarItem, key_item
from app.wording import history as words
from app.wording.columns import Column


def _count(number: int) -> str:
    """A nought is left blank, so that a column that has nothing else is left out."""
    return f"{number:,}" if number else ""


def _wins(day: Day) -> str:
    games, wins = day.tally.games, day.tally.wins
    return f"{wins:,} ({words.percent(wins / games)})" if games else ""


def _best(day: Day) -> str:
    return words.marked_time(day.tally.best_time_ms, day.tally.best_was_paused)


_BOARD: Column[Day] = Column("Board", lambda day: words.board_name(day.board), "board", 2, left=True)
_COLUMNS: tuple[Column[Day], ...] = (
    Column("Day", lambda day: "Today" if day.day == date.today() else words.day(day.day), "date", left=True),
    _BOARD,
    Column("Games", lambda day: _count(day.tally.games), "games", 1),
    Column("Won", _wins, "wins", 3),
    Column("Practice", lambda day: _count(day.tally.practice_and_daily), "practice_and_daily", 8),
    Column("Imported", lambda day: _count(day.tally.imported), "imported", 5),
    Column("Best", _best, "best_time_ms", 1),
    Column("Mean", lambda day: words.seconds(day.tally.mean_time_ms), "mean_time_ms", 4),
    Column("3BV/s", lambda day: words.speed(day.tally.mean_speed), "mean_speed", 6),
    Column("Played", lambda day: words.duration(day.tally.played_ms), "played_ms", 7),
)


class DaysQuestion(NamedTuple):
    order: Order
    stretch: Stretch


class DaysAnswer(NamedTuple):
    rows: Rows[Day]
    columns: Sequence[Column[Day]]


class DaysTab(TableTab[Day, DaysQuestion, DaysAnswer]):
    NAME = "Days"
    FIRST_ORDERS = tuple(
        Order(key, descending=True)
        for key in ("date", "games", "wins", "practice_and_daily", "imported", "mean_speed", "played_ms")
    )

    @property
    def question(self) -> DaysQuestion:
        return DaysQuestion(self.order, self.table.stretch)

    def answer(self, wanted: GameFilter, question: DaysQuestion) -> DaysAnswer:
        order, (offset, limit) = question
        days, total = self.history.days(wanted, order, limit=limit, offset=offset)
        columns = [each for each in _COLUMNS if not (wanted.board and each is _BOARD)]
        roles: list[Role] = ["muted" if day.tally.best_time_ms is None else "text" for day in days]
        if_empty = why_no_games(wanted)
        rows = rows_of(columns, days, roles, offset=offset, total=total, order=order, if_empty=if_empty)
        return DaysAnswer(rows, [column for column in columns if any(map(column.spell, days))])

    def take(self, answer: DaysAnswer) -> None:
        self.table.show(answer.rows)
        self.sortable = answer.columns
        self.has_marks = any(day.tally.best_was_paused for day in answer.rows.subjects)

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        return [key_item(keymap, "open_game", "Its games", rank=2), key_item(keymap, "next_order", rank=3)]
