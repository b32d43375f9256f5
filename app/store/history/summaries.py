"""The summaries of reviews, which the charts draw. Each is kept until its record changes.

They are saved often and read seldom, so they have a file apart from the index, which every question loads.
"""

import json
import sqlite3
from pathlib import Path

from app.store.history.database import CachedDatabase
from app.store.history.filters import GameFilter
from app.store.history.index import VERSION, game_row
from app.store.history.listing import latest_finished
from app.store.history.rows import GameRow

Summary = dict[str, float]

FILE = f"reviews-{VERSION}.cache"
_TABLES = "CREATE TABLE reviews (game_id TEXT PRIMARY KEY, stamp INTEGER, summary TEXT)"


class Summaries:
    """It is for one thread at a time. Each method takes an index that is up to date."""

    def __init__(self, data_folder: Path) -> None:
        self._database = CachedDatabase(data_folder / FILE, _TABLES)

    def keep(self, index: sqlite3.Connection, game_id: str, summary: Summary) -> None:
        query = "SELECT game_id, stamp FROM everyones_games WHERE game_id = ?"
        if game := index.execute(query, (game_id,)).fetchone():
            with self._database.open() as reviews:
                reviews.execute("REPLACE INTO reviews VALUES (?, ?, ?)", (*game, json.dumps(summary)))
            self._database.save()

    def of_latest(
        self, index: sqlite3.Connection, wanted: GameFilter, limit: int
    ) -> list[tuple[GameRow, Summary | None]]:
        """Return the newest `limit` finished games, newest first, each with its summary if it has one."""
        reviews, games = self._database.open(), latest_finished(index, wanted, limit)
        return [(game_row(game), _summary_of(reviews, game)) for game in games]


def _summary_of(reviews: sqlite3.Connection, game: sqlite3.Row) -> Summary | None:
    """Find the summary that was made from the same state of the same file as this row of the index."""
    query = "SELECT summary FROM reviews WHERE game_id = ? AND stamp = ?"
    row = reviews.execute(query, (game["game_id"], game["stamp"])).fetchone()
    return json.loads(row["summary"]) if row else None
