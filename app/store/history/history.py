"""The player's history. Every answer is true to the records as they stand. See docs/history.md."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from app.store.games.claims import Claims
from app.store.games.last_ending import last_ending
from app.store.history import kept_figures, listing, statistics, tallies
from app.store.history.bests import Bests, bests, fastest
from app.store.history.database import CachedDatabase
from app.store.history.filters import OWN_GAMES, GameFilter
from app.store.history.index import INDEX_FILE, INDEX_TABLES, game_row
from app.store.history.listing import NEWEST_FIRST, Listing, Order
from app.store.history.progress import Measure, ProgressSeries, progress
from app.store.history.refresh import refresh
from app.store.history.rows import Best, BoardKind, BoardStats, GameRow, Placing, to_microseconds
from app.store.history.summaries import Summaries, Summary
from app.store.history.tallies import Day, GameTally
from core.settings import LEVELS

_MOST_NAMED = 3
_LATEST = "ORDER BY date DESC, written DESC LIMIT 1"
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
        self._summaries = Summaries(folder)
        self._lock = threading.Lock()
        self._problems: list[str] = []  # each is told once

    def boards(self) -> list[BoardStats]:
        """Return each board's figures, most played first. One that was only practised has `games` at 0."""
        return self.boards_and_unreadable()[0]

    def board(self, board: BoardKind) -> BoardStats:
        with self._up_to_date() as index:
            return statistics.board_stats(index, board.key, Claims(self._data_folder).ids())

    def boards_and_unreadable(self) -> tuple[list[BoardStats], list[str]]:
        """Also return a line for each file or folder that is left out, as it cannot be read."""
        with self._up_to_date() as index:
            return statistics.boards(index, Claims(self._data_folder).ids()), self._problems

    def latest_finished(self, wanted: GameFilter = OWN_GAMES, *, limit: int) -> list[GameRow]:
        """Return the newest games that have had an ending, however many were abandoned among them."""
        with self._up_to_date() as index:
            return [game_row(row) for row in listing.latest_finished(index, wanted, limit)]

    def find(
        self,
        wanted: GameFilter = OWN_GAMES,
        order: Order = NEWEST_FIRST,
        *,
        limit: int | None = None,
        offset: int = 0,
        fold_restarts: bool = False,
    ) -> Listing:
        """Return the games that pass a filter. `fold_restarts` leaves out the quick restarts."""
        with self._up_to_date() as index:
            in_play = Claims(self._data_folder).ids()
            return listing.find(
                index, wanted, order, limit=limit, offset=offset, fold_restarts=fold_restarts, in_play=in_play
            )

    def finished(self, wanted: GameFilter) -> list[kept_figures.Finished]:
        """Return the games that a report is on, oldest first."""
        with self._up_to_date() as index:
            return kept_figures.finished(index, wanted)

    def boards_of(self, wanted: GameFilter) -> list[BoardKind]:
        """Return the boards that have such games, the one with the most wins first."""
        with self._up_to_date() as index:
            return listing.boards_of(index, wanted)

    def other_players(self) -> list[str]:
        """Return the names under which other people's games stand. One may be empty."""
        with self._up_to_date() as index:
            return listing.other_players(index)

    def tally(self, wanted: GameFilter) -> GameTally:
        with self._up_to_date() as index:
            return tallies.tally(index, wanted)

    def days(
        self, wanted: GameFilter, order: Order = NEWEST_FIRST, *, limit: int, offset: int = 0
    ) -> tuple[list[Day], int]:
        """Return a summary for each day and board, and how many there are in all."""
        with self._up_to_date() as index:
            return tallies.days(index, wanted, order, limit, offset)

    def bests(self, wanted: GameFilter) -> Bests:
        """Return the games that hold each best. The filter should name a board."""
        with self._up_to_date() as index:
            return bests(index, wanted)

    def fastest(self, wanted: GameFilter) -> GameRow | None:
        """Return the game that holds the best time."""
        with self._up_to_date() as index:
            return fastest(index, wanted)

    def progress(self, wanted: GameFilter, measure: Measure) -> ProgressSeries:
        with self._up_to_date() as index:
            return progress(index, wanted, measure)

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
        finished = "SELECT * FROM games WHERE result != 'unfinished' AND origin != 'imported'"
        now = to_microseconds(datetime.now(UTC))
        noted = last_ending(self._data_folder)
        with self._up_to_date() as index:
            # A game from a machine whose clock is ahead comes last.
            newest = index.execute(f"{finished} AND date <= ? {_LATEST}", (now,)).fetchone()
            newest = newest or index.execute(f"{finished} {_LATEST}").fetchone()
            if newest is None:
                return None
            # An old game that was resumed ends later than its date says, and none began after it was written.
            began = min(newest["date"], newest["written"])
            if noted and (began <= to_microseconds(noted.when) or newest["date"] > now):
                newest = index.execute(f"{finished} AND game_id = ?", (noted.game_id,)).fetchone() or newest
            return str(newest["game_id"])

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
        with self._up_to_date() as index:
            self._summaries.keep(index, game_id, summary)

    def reviews(self, wanted: GameFilter = OWN_GAMES, *, limit: int) -> list[tuple[GameRow, Summary]]:
        """Return those of the newest `limit` finished games that have a summary, newest first."""
        with self._up_to_date() as index:
            latest = self._summaries.of_latest(index, wanted, limit)
        return [(game, summary) for game, summary in latest if summary is not None]

    def unreviewed(self, limit: int, wanted: GameFilter = OWN_GAMES) -> list[str]:
        """Return the ids of those of the newest `limit` finished games that have no summary."""
        with self._up_to_date() as index:
            latest = self._summaries.of_latest(index, wanted, limit)
        return [game.game_id for game, summary in latest if summary is None]

    @contextmanager
    def _up_to_date(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            index, problems = refresh(self._index, self._data_folder, self._explain_wait)
            told, self._problems = set(self._problems), problems
            yield index
        for line in abridged([problem for problem in problems if problem not in told]):
            self._warn(line)


def abridged(problems: list[str]) -> list[str]:
    """Name only the first few, so that a folder full of damaged files does not bury the screen."""
    if len(problems) <= _MOST_NAMED + 1:
        return problems
    rest = f"cannot read {len(problems) - _MOST_NAMED} more records: sapper stats --json lists them"
    return [*problems[:_MOST_NAMED], rest]


def _daily_try(index: sqlite3.Connection, level: str, day: date) -> GameRow | None:
    midnight = datetime.combine(day, time(), UTC)
    query = "SELECT * FROM games WHERE origin = 'daily' AND date >= ? AND date < ? ORDER BY date, game_id"
    rows = index.execute(query, (to_microseconds(midnight), to_microseconds(midnight + _DAY)))
    return next((game for game in map(game_row, rows) if game.board[:3] == LEVELS[level]), None)
