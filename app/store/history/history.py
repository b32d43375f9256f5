"""The player's history. Every answer is true to the records as they stand. See docs/history.md."""

import sqlite3
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import TypeVar

from app.store.games.claims import Claims
from app.store.games.game_files import GameFiles
from app.store.history import statistics
from app.store.history.index import Index, game_row, sealed, unsealed
from app.store.history.refresh import refresh
from app.store.history.rows import Best, BoardKind, BoardStats, GameRow, Point, to_microseconds
from core.settings import LEVELS

T = TypeVar("T")

_NEWEST_FIRST = "ORDER BY date DESC, game_id DESC LIMIT ?"
_MOST_NAMED = 3
_DAY = timedelta(days=1)


class History:
    """For any thread, beside any number of other processes. `warn` is called on the asking thread."""

    def __init__(
        self, folder: Path, warn: Callable[[str], None], *, explain_wait: Callable[[str], None] | None = None
    ) -> None:
        """`explain_wait` gets a line before a long rebuild. By default that goes to `warn` too."""
        self._warn, self._explain_wait = warn, explain_wait or warn
        self._home = folder
        self._files, self._index = GameFiles(self._home), Index(self._home)

    def boards(self) -> list[BoardStats]:
        """Most played first. A board that was only practised has `games` at 0."""
        return self._ask(lambda database: statistics.boards(database, Claims(self._home).ids()))

    def games(self, board: BoardKind | None = None, *, limit: int, offset: int = 0) -> list[GameRow]:
        """Newest first, of every origin."""
        query = f"SELECT * FROM games WHERE {_on(board)} {_NEWEST_FIRST} OFFSET ?"
        return self._select(game_row, query, board and board.key, limit, offset)

    def progress(self, board: BoardKind, *, games: int = 1000, points: int = 60) -> list[Point]:
        """The last `games` counted games, oldest first, in up to `points` runs of about equal length."""
        return self._ask(lambda database: statistics.progress(database, board, games, points))

    def new_bests(self, game_id: str) -> list[Best]:
        """Where this game beats every other on its board."""
        return self._ask(lambda database: statistics.new_bests(database, game_id))

    def last_finished(self) -> str | None:
        query = """SELECT * FROM files CROSS JOIN games USING (game_id) WHERE result != 'unfinished'
            ORDER BY written DESC, date DESC LIMIT 1"""
        return next(iter(self._select(_game_id, query)), None)

    def daily_try(self, level: str, day: date) -> GameRow | None:
        """The first try at that UTC day's board."""
        return self._ask(lambda database: _daily_try(database, level, day))

    def daily_streak(self, level: str, today: date) -> int:
        """Days in a row won at the first try with no help. Today breaks it only once it is finished."""

        def count(database: sqlite3.Connection) -> int:
            first = _daily_try(database, level, today)
            last_day = today - _DAY if first is None or first.result == "unfinished" else today
            days = 0
            while (first := _daily_try(database, level, last_day - days * _DAY)) and first.clean_win:
                days += 1
            return days

        return self._ask(count)

    def save_review(self, game_id: str, summary: dict[str, float]) -> None:
        """Keep a review's summary until the record changes or the index is rebuilt."""

        def save(database: sqlite3.Connection) -> None:
            database.execute("UPDATE games SET review = ? WHERE game_id = ?", (text, game_id))

        text = sealed(summary)
        self._ask(save)

    def reviews(
        self, board: BoardKind | None = None, *, limit: int
    ) -> list[tuple[GameRow, dict[str, float]]]:
        """Newest first."""
        query = f"SELECT * FROM games WHERE {_on(board)} AND review IS NOT NULL {_NEWEST_FIRST}"
        return self._select(
            lambda row: (game_row(row), unsealed(row["review"])), query, board and board.key, limit
        )

    def unreviewed(self, limit: int) -> list[str]:
        """The newest finished games that have no summary."""
        query = f"SELECT * FROM games WHERE result != 'unfinished' AND review IS NULL {_NEWEST_FIRST}"
        return self._select(_game_id, query, limit)

    def unreadable(self) -> list[str]:
        """A line for each file that is left out because it is damaged or from a newer Sapper."""
        query = "SELECT game_id, problem FROM files WHERE problem IS NOT NULL ORDER BY game_id"
        return self._select(lambda row: self._files.problem(*row), query)

    def _slow(self, records: int) -> None:
        self._explain_wait(f"bringing the history up to date with {records:,} records, which takes a while")

    def _select(self, convert: Callable[[sqlite3.Row], T], query: str, *values: object) -> list[T]:
        return self._ask(lambda database: [convert(row) for row in database.execute(query, values)])

    def _ask(self, question: Callable[[sqlite3.Connection], T]) -> T:
        problems: dict[str, str] = {}

        def refresh_and_ask(database: sqlite3.Connection) -> T:
            refresh(database, self._home, problems.__setitem__, self._slow)
            database.execute("BEGIN")  # several queries, one state of the index
            with database:
                return question(database)

        answer = self._index.use(refresh_and_ask)
        for line in abridged([self._files.problem(*problem) for problem in problems.items()]):
            self._warn(line)
        return answer


def abridged(problems: list[str]) -> list[str]:
    """A folder full of damaged files must not bury the screen."""
    if len(problems) <= _MOST_NAMED + 1:
        return problems
    rest = f"cannot read {len(problems) - _MOST_NAMED} more records: sapper stats --json lists them"
    return [*problems[:_MOST_NAMED], rest]


def _on(board: BoardKind | None) -> str:
    """A condition that takes one value either way."""
    return "board = ?" if board else "? IS NULL"


def _game_id(row: sqlite3.Row) -> str:
    return game_row(row).game_id


def _daily_try(database: sqlite3.Connection, level: str, day: date) -> GameRow | None:
    midnight = datetime.combine(day, time(), UTC)
    query = "SELECT * FROM games WHERE origin = 'daily' AND date >= ? AND date < ? ORDER BY date, game_id"
    rows = database.execute(query, (to_microseconds(midnight), to_microseconds(midnight + _DAY))).fetchall()
    return next((game for game in map(game_row, rows) if game.board[:3] == LEVELS[level]), None)
