"""The one entry point to the player's history. See docs/history.md."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from sys import intern

from app.store.games.claims import Claims
from app.store.games.last_ending import last_ending
from app.store.history import listing, statistics, tallies
from app.store.history.database import CachedDatabase
from app.store.history.filters import OWN_GAMES, GameFilter, where_clause
from app.store.history.index import INDEX_FILE, INDEX_TABLES, game_from_row
from app.store.history.listing import NEWEST_FIRST, GameList, SortOrder
from app.store.history.refresh import add_game, refresh
from app.store.history.review_cache import (
    FinishedGame,
    ReviewCache,
    finished_game,
    finished_games,
    finished_games_among,
)
from app.store.history.rows import (
    BoardKind,
    BoardStats,
    GameRow,
    NewBest,
    Ranking,
    from_microseconds,
    to_local_time,
    to_microseconds,
)
from app.store.history.statistics import BestGames
from app.store.history.tallies import DayTally, GameTally, Measure, ProgressSeries
from core.coach.report.played import PlayedGame
from core.settings import LEVELS

_MAX_PROBLEMS_SHOWN = 3
_LATEST = "ORDER BY date DESC, written DESC LIMIT 1"
_DAY = timedelta(days=1)
# After the date, these are in the order of `PlayedGame`.
_SELECT_PLAYED = """SELECT game_id, board, date, zoned, is_practice, origin = 'imported',
    result = 'won', helped,
    counts_for_time, time_ms, three_bv, solved_3bv, clicks, effective_clicks, right_clicks, chords, no_flag,
    path_cells FROM everyones_games WHERE result != 'unfinished' AND NOT lost_in_hunt"""


class History:
    """Answers queries about saved games, updating its index from the files before each one.

    Thread-safe, and safe beside other processes. `warn` gets a message for each unreadable file, once,
    on the calling thread. `explain_wait`, which defaults to `warn`, gets one before a long rebuild,
    and `watch_rebuild` is then told how many records have been read, of how many.
    """

    def __init__(
        self, folder: Path, warn: Callable[[str], None], *, explain_wait: Callable[[str], None] | None = None
    ) -> None:
        self._warn = warn
        self._explain_wait = explain_wait or warn
        self.watch_rebuild: Callable[[int, int], object] = lambda _done, _total: None
        self._data_folder = folder
        self._index = CachedDatabase(folder / INDEX_FILE, INDEX_TABLES)
        self.reviews = ReviewCache(folder)
        self._lock = threading.Lock()
        self._problems: list[str] = []  # the unreadable files that `warn` has been told of

    @contextmanager
    def watching_rebuild(self, watch: Callable[[int, int], object]) -> Iterator[None]:
        """Use another `watch_rebuild` within the block."""
        usual = self.watch_rebuild
        self.watch_rebuild = watch
        try:
            yield
        finally:
            self.watch_rebuild = usual

    def add(self, path: Path, game: GameRow) -> None:
        """Index the record that has just been written at this path. That only saves reading it back."""
        with self._lock:
            add_game(self._index, self._data_folder, path, game)

    def unload_index(self) -> None:
        """Free the index's memory, which grows with the history. The next query loads it again."""
        with self._lock:
            self._index.close()

    def boards(self) -> list[BoardStats]:
        """Return each board's statistics, most played first. One that was only practised has 0 `games`."""
        return self.boards_and_unreadable()[0]

    def board(self, board: BoardKind) -> BoardStats:
        """Return the player's statistics on one kind of board."""
        with self._fresh_index() as index:
            return statistics.board_stats(index, board.key, Claims(self._data_folder).ids())

    def boards_and_unreadable(self) -> tuple[list[BoardStats], list[str]]:
        """Return the boards played, and a message for each file or folder that could not be read."""
        with self._fresh_index() as index:
            return statistics.boards(index, Claims(self._data_folder).ids()), self._problems

    def find(
        self,
        game_filter: GameFilter = OWN_GAMES,
        order: SortOrder = NEWEST_FIRST,
        *,
        limit: int | None = None,
        offset: int = 0,
        fold_restarts: bool = False,
    ) -> GameList:
        """Return a page of the matching games. `fold_restarts` leaves out the quick restarts."""
        with self._fresh_index() as index:
            in_play = Claims(self._data_folder).ids()
            return listing.find(
                index,
                game_filter,
                order,
                limit=limit,
                offset=offset,
                fold_restarts=fold_restarts,
                in_play=in_play,
            )

    def finished_games(
        self, game_filter: GameFilter = OWN_GAMES, *, limit: int | None = None
    ) -> list[FinishedGame]:
        """Return the games that have had an ending, oldest first. `limit` keeps only the newest."""
        with self._fresh_index() as index:
            return finished_games(index, game_filter, limit)

    def finished_games_among(self, game_ids: Iterable[str]) -> list[FinishedGame]:
        """Return the games with these ids that have had an ending, oldest first."""
        with self._fresh_index() as index:
            return finished_games_among(index, game_ids)

    def played_games(self, game_filter: GameFilter) -> list[PlayedGame]:
        """Return the figures of each finished game that had got under way, oldest first."""
        with self._fresh_index() as index:
            return _played_games(index, game_filter)

    def finished_game(self, game_id: str) -> FinishedGame | None:
        """Return the game with this id, or None if there is none or it has had no ending."""
        with self._fresh_index() as index:
            return finished_game(index, game_id)

    def boards_of(self, game_filter: GameFilter) -> list[BoardKind]:
        """Return the boards of the matching games, the one with the most wins first."""
        with self._fresh_index() as index:
            return listing.boards_of(index, game_filter)

    def other_players(self) -> list[str]:
        """Return the names in other people's imported games. One may be empty."""
        with self._fresh_index() as index:
            return listing.other_players(index)

    def tally(self, game_filter: GameFilter) -> GameTally:
        """Return the totals of the matching games."""
        with self._fresh_index() as index:
            return tallies.tally(index, game_filter)

    def days(
        self, game_filter: GameFilter, order: SortOrder = NEWEST_FIRST, *, limit: int, offset: int = 0
    ) -> tuple[list[DayTally], int]:
        """Return one page of totals by day and board, and the number of rows on all pages."""
        with self._fresh_index() as index:
            return tallies.days(index, game_filter, order, limit, offset)

    def bests(self, game_filter: GameFilter) -> BestGames:
        """Return the games that hold each best. The filter should name a board."""
        with self._fresh_index() as index:
            return statistics.bests(index, game_filter)

    def fastest(self, game_filter: GameFilter) -> GameRow | None:
        """Return the matching game with the best time, or None if no game has set one."""
        with self._fresh_index() as index:
            return statistics.fastest(index, game_filter)

    def progress(self, game_filter: GameFilter, measure: Measure) -> ProgressSeries:
        """Return one measure of each matching game, oldest first, for a chart."""
        with self._fresh_index() as index:
            return tallies.progress(index, game_filter, measure)

    def new_bests(self, game_id: str) -> list[NewBest]:
        """Return the personal bests that a game sets, measured against all other games on its board."""
        with self._fresh_index() as index:
            return statistics.new_bests(index, game_id)

    def ranking(self, game_id: str) -> Ranking | None:
        """Return a game's rank among the player's wins, or None if it is not the player's own game."""
        with self._fresh_index() as index:
            return statistics.ranking(index, game_id)

    def last_finished(self) -> str | None:
        """Return the id of the game that was last won or lost here, or None. Imported games do not count."""
        finished = "SELECT * FROM games WHERE result != 'unfinished' AND origin != 'imported'"
        now = to_microseconds(datetime.now(UTC))
        last_end = last_ending(self._data_folder)
        with self._fresh_index() as index:
            # A game from a machine whose clock is ahead comes last.
            newest = index.execute(f"{finished} AND date <= ? {_LATEST}", (now,)).fetchone()
            newest = newest or index.execute(f"{finished} {_LATEST}").fetchone()
            if newest is None:
                return None
            # An old game that was resumed ends later than its date says, and none began after it was written.
            began = min(newest["date"], newest["written"])
            if last_end and (began <= to_microseconds(last_end.when) or newest["date"] > now):
                newest = (
                    index.execute(f"{finished} AND game_id = ?", (last_end.game_id,)).fetchone() or newest
                )
            return str(newest["game_id"])

    def daily_try(self, level: str, day: date) -> GameRow | None:
        """Return the first attempt at that UTC day's daily board, or None if there was none."""
        with self._fresh_index() as index:
            return _first_daily_attempt(index, level, day)

    def daily_streak(self, level: str, today: date) -> int:
        """Count the days in a row won at the first try with no help. Today counts once it is finished."""
        with self._fresh_index() as index:
            day = today
            game = _first_daily_attempt(index, level, day)
            if game is None or game.result == "unfinished":
                day -= _DAY
                game = _first_daily_attempt(index, level, day)
            streak = 0
            while game and game.clean_win:
                streak += 1
                day -= _DAY
                game = _first_daily_attempt(index, level, day)
            return streak

    @contextmanager
    def _fresh_index(self) -> Iterator[sqlite3.Connection]:
        """Lock and refresh the index, and yield it. Afterwards, warn of any newly unreadable files."""
        with self._lock:
            index, problems = refresh(self._index, self._data_folder, self._explain_wait, self.watch_rebuild)
            reported = set(self._problems)
            self._problems = problems
            yield index
        for line in abridge_problems([problem for problem in problems if problem not in reported]):
            self._warn(line)


def abridge_problems(problems: list[str]) -> list[str]:
    """Return the first few messages and a count of the rest, so that they do not flood the screen."""
    if len(problems) <= _MAX_PROBLEMS_SHOWN + 1:
        return problems
    rest = f"cannot read {len(problems) - _MAX_PROBLEMS_SHOWN} more records: sapper stats --json lists them"
    return [*problems[:_MAX_PROBLEMS_SHOWN], rest]


def _first_daily_attempt(index: sqlite3.Connection, level: str, day: date) -> GameRow | None:
    midnight = datetime.combine(day, time(), UTC)
    query = "SELECT * FROM games WHERE origin = 'daily' AND date >= ? AND date < ? ORDER BY date, game_id"
    rows = index.execute(query, (to_microseconds(midnight), to_microseconds(midnight + _DAY)))
    return next((game for game in map(game_from_row, rows) if game.board[:3] == LEVELS[level]), None)


def _played_games(index: sqlite3.Connection, game_filter: GameFilter) -> list[PlayedGame]:
    """Return the finished games that pass a filter, oldest first, but for those lost before an opening."""
    where, values = where_clause(game_filter)
    rows = index.execute(f"{_SELECT_PLAYED} AND {where} ORDER BY date, game_id", values)
    games = []
    for game_id, board, microseconds, zoned, *figures in rows:
        when = None
        if microseconds is not None:
            when = to_local_time(from_microseconds(microseconds, zoned=zoned))
        games.append(PlayedGame(game_id, intern(board), when, *figures))
    return games
