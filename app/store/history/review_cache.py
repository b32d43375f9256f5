"""The cache of finished games' reviews, which the charts, the report and the drills all read.

It is saved often and read seldom, so it has a file apart from the index, which every query loads.
"""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from math import inf
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any, NamedTuple

from app.store.history.database import CachedDatabase
from app.store.history.filters import GameFilter, where_clause
from app.store.history.rows import BoardKind, from_microseconds
from core.coach.report.figures import GameFigures
from core.coach.timing.causes import CAUSES, cause_key

# Raise this with any change to `CachedReview`, or to how a game is judged or timed.
VERSION = 9
CACHE_FILE = f"reviews-{VERSION}.cache"
# The checksum covers this text, so a file that was made for other figures or causes is not used.
_TABLES = f"""
    CREATE TABLE reviews (game_id TEXT PRIMARY KEY, stamp INTEGER, has_figures INTEGER, review TEXT);
    -- {" ".join([*GameFigures._fields, *map(cause_key, CAUSES)])}"""

_MAX_CELLS = 10_000  # a larger game is reviewed only when it is asked for by name
_SAVE_SECONDS = 5
_SELECT_FINISHED = """SELECT game_id, stamp, board, is_practice, origin = 'imported', over, date, zoned
    FROM everyones_games WHERE result != 'unfinished'"""


class FinishedGame(NamedTuple):
    """The few columns of the index that reviews need. These load several times quicker than a `GameRow`."""

    game_id: str
    stamp: int  # changes when the record does
    board: str  # a `BoardKind.key`
    practice: bool
    imported: bool
    over: bool  # false if the ending was undone, and play can go on
    microseconds: int | None
    zoned: bool

    @property
    def date(self) -> datetime | None:
        if self.microseconds is None:
            return None
        return from_microseconds(self.microseconds, zoned=self.zoned)

    @property
    def too_large(self) -> bool:
        """Whether the board is too large to be reviewed in the background."""
        return is_too_large(self.board)


class CachedReview(NamedTuple):
    """What one game's review found."""

    summary: dict[str, float]  # of the whole game, for the charts
    risky_events: list[int] | None = None  # the moves not proved safe; later work need solve no others
    figures: GameFigures | None = None  # for the report; they are slow, so they are added only when it asks


# A game with its review, or with None if its record could not be read.
ReviewResult = tuple[FinishedGame, CachedReview | None]


def finished_games(
    index: sqlite3.Connection, game_filter: GameFilter, limit: int | None
) -> list[FinishedGame]:
    """Return the games that pass a filter and have had an ending, oldest first. `limit` keeps the newest."""
    where, values = where_clause(game_filter)
    query = f"{_SELECT_FINISHED} AND {where} ORDER BY date DESC, game_id DESC LIMIT :limit"
    rows = index.execute(query, values | {"limit": -1 if limit is None else limit}).fetchall()
    return list(map(FinishedGame._make, reversed(rows)))


def finished_games_among(index: sqlite3.Connection, game_ids: Iterable[str]) -> list[FinishedGame]:
    """Return the games with these ids that have had an ending, oldest first."""
    query = f"{_SELECT_FINISHED} AND game_id IN (SELECT value FROM json_each(?)) ORDER BY date, game_id"
    return list(map(FinishedGame._make, index.execute(query, (json.dumps(list(game_ids)),))))


def finished_game(index: sqlite3.Connection, game_id: str) -> FinishedGame | None:
    """Return the game with this id, or None if there is none or it has had no ending."""
    row = index.execute(f"{_SELECT_FINISHED} AND game_id = ?", (game_id,)).fetchone()
    return FinishedGame._make(row) if row else None


class ReviewCache:
    """Caches each finished game's review until its record changes. Thread-safe.

    Each method takes the games that the caller has chosen: the latest, a sample, or all.
    """

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder
        self._database = CachedDatabase(data_folder / CACHE_FILE, _TABLES)
        self._lock = Lock()
        self._unreadable: set[FinishedGame] = set()

    def get(self, games: Sequence[FinishedGame]) -> dict[FinishedGame, CachedReview]:
        """Return the reviews of those games that have one, in the order of `games`."""
        texts = self._select("review", games)
        parsed = json.loads(f"[{','.join(texts.values())}]")  # one long text parses quicker than many short
        reviews = {}
        for game, (summary, risky_events, figures) in zip(texts, parsed, strict=True):
            reviews[game] = CachedReview(summary, risky_events, figures and GameFigures._make(figures))
        return reviews

    def figures(self, games: Sequence[FinishedGame]) -> dict[str, GameFigures]:
        """Return the report's figures of those games that have them cached, by game id."""
        return {game.game_id: review.figures for game, review in self.get(games).items() if review.figures}

    def pending(self, games: Sequence[FinishedGame], *, with_figures: bool = False) -> list[FinishedGame]:
        """Return the games that still need a review, last first, but for the too large and the unreadable."""
        has_figures = self._select("has_figures", games)
        done = {game for game in has_figures if has_figures[game] or not with_figures}
        skipped = done | self._unreadable
        return [game for game in reversed(games) if game not in skipped and not game.too_large]

    def fill(self, results: Iterable[ReviewResult], *, seconds: float = inf) -> None:
        """Store the results as they come, until they end or `seconds` have passed.

        They are saved every few seconds, and also when an error or a cancellation stops the work.
        """
        started_at = saved_at = monotonic()
        unsaved: dict[FinishedGame, CachedReview] = {}
        try:
            for game, review in results:
                if review is None:
                    self._unreadable.add(game)
                else:
                    unsaved[game] = review
                if monotonic() - started_at >= seconds:
                    break
                if monotonic() - saved_at >= _SAVE_SECONDS:
                    self._save(unsaved)
                    unsaved = {}
                    saved_at = monotonic()
        finally:
            self._save(unsaved)

    def _select(self, column: str, games: Sequence[FinishedGame]) -> dict[FinishedGame, Any]:
        """Return one column's value for each game that was reviewed as its record now stands."""
        query = f"SELECT {column} FROM reviews WHERE game_id = ? AND stamp = ?"
        values = {}
        with self._lock:
            database = self._database.open()
            for game in games:
                row = database.execute(query, (game.game_id, game.stamp)).fetchone()
                if row:
                    values[game] = row[0]
        return values

    def _save(self, reviews: dict[FinishedGame, CachedReview]) -> None:
        if not reviews:
            return
        with self._lock:
            with self._database.open() as database:
                for game, review in reviews.items():
                    text = json.dumps(review, separators=(",", ":"))
                    row = (game.game_id, game.stamp, review.figures is not None, text)
                    database.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?)", row)
            self._database.save()


@cache
def is_too_large(board_key: str) -> bool:
    """Return whether a board is too large for its games to be reviewed in the background."""
    return BoardKind.from_key(board_key).area > _MAX_CELLS
