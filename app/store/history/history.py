"""The player's history. Every answer is true to the records as they stand. See docs/history.md."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from pathlib import Path

from app.store.games.claims import Claims
from app.store.games.game_files import GameFiles
from app.store.history import statistics
from app.store.history.database import CachedDatabase
from app.store.history.index import INDEX_FILE, INDEX_TABLES, REVIEWS_FILE, REVIEWS_TABLES, game_row
from app.store.history.refresh import refresh
from app.store.history.rows import Best, BoardKind, BoardStats, GameRow, Placing, Point, to_microseconds
from core.settings import LEVELS

Summary = dict[str, float]

_ON_BOARD = "(:board IS NULL OR board = :board)"
_NEWEST_FIRST = "ORDER BY date DESC, game_id DESC"
_MOST_NAMED = 3
_DAY = timedelta(days=1)


class History:
    """Any thread may ask, beside any number of other processes. `warn` is called on the asking thread."""

    def __init__(
        self, folder: Path, warn: Callable[[str], None], *, explain_wait: Callable[[str], None] | None = None
    ) -> None:
        """`explain_wait` gets a line before a long rebuild. By default that goes to `warn` too."""
        self._warn, self._explain_wait = warn, explain_wait or warn
        self._data_folder = folder
        self._index = CachedDatabase(folder / INDEX_FILE, INDEX_TABLES)
        self._reviews = CachedDatabase(folder / REVIEWS_FILE, REVIEWS_TABLES)
        self._lock = threading.Lock()

    def boards(self) -> list[BoardStats]:
        """Return each board's figures, most played first. One that was only practised has `games` at 0."""
        return self.boards_and_unreadable()[0]

    def boards_and_unreadable(self) -> tuple[list[BoardStats], list[str]]:
        """Also return a line for each file that is left out because it is damaged or from a newer Sapper."""
        query = "SELECT game_id, problem FROM files WHERE problem IS NOT NULL ORDER BY game_id"
        files = GameFiles(self._data_folder)
        with self._up_to_date() as index:
            unreadable = [files.problem(game_id, problem) for game_id, problem in index.execute(query)]
            return statistics.boards(index, Claims(self._data_folder).ids()), unreadable

    def games(self, board: BoardKind | None = None, *, limit: int, offset: int = 0) -> list[GameRow]:
        """Return the player's own games of every origin, newest first."""
        query = f"SELECT * FROM games WHERE {_ON_BOARD} {_NEWEST_FIRST} LIMIT :limit OFFSET :offset"
        with self._up_to_date() as index:
            rows = index.execute(query, {"board": board and board.key, "limit": limit, "offset": offset})
            return [game_row(row) for row in rows]

    def progress(self, board: BoardKind, *, games: int = 1000, points: int = 60) -> list[Point]:
        """Return the last `games` counted games, oldest first, in up to `points` even runs."""
        with self._up_to_date() as index:
            return statistics.progress(index, board, games, points)

    def new_bests(self, game_id: str) -> list[Best]:
        """Return the figures in which this game beats every other on its board."""
        with self._up_to_date() as index:
            return statistics.new_bests(index, game_id)

    def placing(self, game_id: str) -> Placing | None:
        """Say where a game stands among the player's wins. It is None unless the game is the player's own."""
        with self._up_to_date() as index:
            return statistics.placing(index, game_id)

    def last_finished(self) -> str | None:
        """Return the id of the game that was last played to an end here. An imported game never is."""
        query = """SELECT game_id FROM games WHERE result != 'unfinished' AND origin != 'imported'
            ORDER BY written DESC, date DESC"""
        with self._up_to_date() as index:
            row = index.execute(query).fetchone()
            return row["game_id"] if row else None

    def daily_try(self, level: str, day: date) -> GameRow | None:
        """Return the first try at that UTC day's board."""
        with self._up_to_date() as index:
            return _daily_try(index, level, day)

    def daily_streak(self, level: str, today: date) -> int:
        """Count the days in a row won at the first try with no help. Today counts once it is finished."""
        with self._up_to_date() as index:
            first = _daily_try(index, level, today)
            last_day = today - _DAY if first is None or first.result == "unfinished" else today
            days = 0
            while (first := _daily_try(index, level, last_day - days * _DAY)) and first.clean_win:
                days += 1
            return days

    def save_review(self, game_id: str, summary: Summary) -> None:
        """Keep a review's summary until the record changes."""
        query = "SELECT game_id, stamp, date, board FROM games WHERE game_id = ?"
        with self._up_to_date() as index:
            if game := index.execute(query, (game_id,)).fetchone():
                with self._reviews.open() as reviews:
                    reviews.execute(
                        "REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", (*game, json.dumps(summary))
                    )
                self._reviews.save()

    def reviews(self, board: BoardKind | None = None, *, limit: int) -> list[tuple[GameRow, Summary]]:
        """Return the games that have a summary, newest first."""
        query = f"SELECT * FROM reviews WHERE {_ON_BOARD} {_NEWEST_FIRST}"
        with self._up_to_date() as index:
            reviewed = (
                (game_row(game), json.loads(review["summary"]))
                for review in self._reviews.open().execute(query, {"board": board and board.key})
                if (game := _same_record(index, "games", review))
            )
            return list(islice(reviewed, limit))

    def unreviewed(self, limit: int) -> list[str]:
        """Return the ids of the newest finished games that have no summary."""
        query = f"SELECT game_id, stamp FROM games WHERE result != 'unfinished' {_NEWEST_FIRST}"
        with self._up_to_date() as index:
            reviews = self._reviews.open()
            waiting = (game for game in index.execute(query) if not _same_record(reviews, "reviews", game))
            return [game["game_id"] for game in islice(waiting, limit)]

    @contextmanager
    def _up_to_date(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            index, problems = refresh(self._index, self._data_folder, self._explain_wait)
            yield index
        for line in abridged(problems):
            self._warn(line)


def abridged(problems: list[str]) -> list[str]:
    """Name only the first few, so that a folder full of damaged files does not bury the screen."""
    if len(problems) <= _MOST_NAMED + 1:
        return problems
    rest = f"cannot read {len(problems) - _MOST_NAMED} more records: sapper stats --json lists them"
    return [*problems[:_MOST_NAMED], rest]


def _same_record(database: sqlite3.Connection, table: str, row: sqlite3.Row) -> sqlite3.Row | None:
    """Find the row of `table` that was made from the same state of the same file as `row`."""
    query = f"SELECT * FROM {table} WHERE game_id = ? AND stamp = ?"
    return next(database.execute(query, (row["game_id"], row["stamp"])), None)


def _daily_try(index: sqlite3.Connection, level: str, day: date) -> GameRow | None:
    midnight = datetime.combine(day, time(), UTC)
    query = "SELECT * FROM games WHERE origin = 'daily' AND date >= ? AND date < ? ORDER BY date, game_id"
    rows = index.execute(query, (to_microseconds(midnight), to_microseconds(midnight + _DAY)))
    return next((game for game in map(game_row, rows) if game.board[:3] == LEVELS[level]), None)
