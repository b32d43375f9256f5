"""Each finished game's figures for the report, kept until its record changes."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from app.store.history.database import CachedDatabase
from app.store.history.filters import GameFilter, condition
from app.store.history.index import date_of
from app.store.history.rows import on_the_clock
from core.coach.report.figures import GameFigures, ReviewedGame
from core.coach.timing.causes import CAUSES, cause_key

# Raise the number with any change to how a game is judged or timed.
FILE = "report-2.cache"
# The checksum covers this text, so a file that was made for other figures or causes is not used.
_TABLES = f"""CREATE TABLE figures (game_id TEXT PRIMARY KEY, stamp INTEGER, figures TEXT);
    -- {" ".join([*GameFigures._fields, *map(cause_key, CAUSES)])}"""


class Finished(NamedTuple):
    """What the report needs of a game's row. These load several times quicker than whole rows."""

    game_id: str
    stamp: int
    board: str  # a `BoardKind.key`
    practice: bool
    imported: bool
    row: sqlite3.Row

    def played(self, figures: GameFigures) -> ReviewedGame:
        date = date_of(self.row)
        return ReviewedGame(self.board, date and on_the_clock(date), self.practice, self.imported, figures)


def finished(index: sqlite3.Connection, wanted: GameFilter) -> list[Finished]:
    """Return the games that pass a filter and have had an ending, oldest first."""
    where, values = condition(wanted)
    query = f"""SELECT game_id, stamp, board, is_practice, origin = 'imported', date, zoned
        FROM everyones_games WHERE {where} AND result != 'unfinished' ORDER BY date, game_id"""
    return [Finished(row[0], row[1], row[2], row[3], row[4], row) for row in index.execute(query, values)]


class KeptFigures:
    """It is for one thread at a time."""

    def __init__(self, data_folder: Path) -> None:
        self._database = CachedDatabase(data_folder / FILE, _TABLES)

    def of(self, games: Sequence[Finished]) -> dict[str, GameFigures]:
        """Return the figures of those games that have them, by id."""
        stamps = {game.game_id: game.stamp for game in games}
        rows = self._database.open().execute("SELECT game_id, stamp, figures FROM figures")
        current = {game_id: text for game_id, stamp, text in rows if stamps.get(game_id) == stamp}
        lists = json.loads(f"[{','.join(current.values())}]")  # one long text parses quicker than many short
        return dict(zip(current, map(GameFigures._make, lists), strict=True))

    def keep(self, studied: Iterable[tuple[Finished, GameFigures]]) -> None:
        rows = [(game.game_id, game.stamp, json.dumps(each, separators=(",", ":"))) for game, each in studied]
        if rows:
            with self._database.open() as database:
                database.executemany("REPLACE INTO figures VALUES (?, ?, ?)", rows)
            self._database.save()
