"""Running totals. Each game in the index carries those of its board, up to and including itself.

So a board's statistics are in its last row, a new game costs one row, and only a change to an
old game has the games after it added up again.
"""

import sqlite3
from dataclasses import dataclass

from app.store.history.index import game_row, sealed, unsealed
from app.store.history.rows import GameRow
from app.store.history.scoring import is_win, rates_efficiency, rates_time


@dataclass
class Totals:
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    speeds: int = 0
    speed_sum: float = 0
    efficiencies: int = 0
    efficiency_sum: float = 0
    practice_games: int = 0
    practice_wins: int = 0
    daily_games: int = 0
    daily_wins: int = 0

    @classmethod
    def of(cls, row: sqlite3.Row | None) -> "Totals":
        return cls(*unsealed(row["totals"])) if row else cls()

    def add(self, game: GameRow) -> None:
        if game.origin == "practice":
            self.practice_games += 1
            self.practice_wins += game.clean_win
        elif game.origin == "daily":
            self.daily_games += 1
            self.daily_wins += game.clean_win
        else:
            self.games += 1
            self.wins += is_win(game)
            self.streak = self.streak + 1 if is_win(game) else 0
            self.best_streak = max(self.best_streak, self.streak)
        if rates_time(game) and game.speed is not None:
            self.speeds += 1
            self.speed_sum += game.speed
        if rates_efficiency(game) and game.efficiency is not None:
            self.efficiencies += 1
            self.efficiency_sum += game.efficiency


def latest(database: sqlite3.Connection, board: str) -> Totals:
    query = "SELECT totals FROM games WHERE board = ? ORDER BY date DESC, game_id DESC LIMIT 1"
    return Totals.of(database.execute(query, (board,)).fetchone())


def before(database: sqlite3.Connection, board: str, date: int, game_id: str = "") -> Totals:
    query = """SELECT totals FROM games WHERE board = ? AND (date, game_id) < (?, ?)
        ORDER BY date DESC, game_id DESC LIMIT 1"""
    return Totals.of(database.execute(query, (board, date, game_id)).fetchone())


def add_up(database: sqlite3.Connection, board: str, since: int) -> None:
    totals = before(database, board, since)
    query = "SELECT * FROM games WHERE board = ? AND date >= ? ORDER BY date, game_id"
    for row in database.execute(query, (board, since)).fetchall():
        totals.add(game_row(row))
        text = sealed(list(vars(totals).values()))
        database.execute("UPDATE games SET totals = ? WHERE game_id = ?", (text, row["game_id"]))
