"""Playing the daily board: the first try counts, and later ones are practice."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from app.play.games_in_play import GamesInPlay
from app.play.new_records import dealt, now
from app.store.history.history import History
from app.store.history.rows import GameRow
from app.wording.game import level_name
from app.wording.numbers import counted, seconds
from core.dealing.daily import daily_settings
from core.records.record import Record


class Standing(NamedTuple):
    level: str
    first_try: GameRow | None
    streak: int

    def __str__(self) -> str:
        streak = f", streak {self.streak}" if self.streak else ""
        return f"{_outcome(self.first_try)}{streak}"


class Today(NamedTuple):
    record: Record  # for a new try
    unfinished: str | None  # the first try's id, if that should go on instead


def standing(history: History, level: str, day: date) -> Standing:
    return Standing(level, history.daily_try(level, day), history.daily_streak(level, day))


def look_up(history: History, level: str) -> Today:
    moment = now()
    first_try = history.daily_try(level, moment.date())
    record = dealt(daily_settings(level, moment.date()))
    unfinished = first_try.game_id if first_try and first_try.result == "unfinished" else None
    return Today(replace(record, origin="practice" if first_try else "daily", date=moment), unfinished)


def play_today(in_play: GamesInPlay, level: str) -> None:
    """Make today's board the current game, going on with the first try if that is unfinished."""
    today = look_up(in_play.history, level)
    if today.unfinished:
        in_play.reopen(today.unfinished)
    else:
        in_play.begin(today.record)


def daily_of(record: Record) -> tuple[str, date] | None:
    """The level and the day, if this game is on the daily board of its date."""
    level = record.settings.level
    if level and record.date and record.settings == daily_settings(level, record.date.date()):
        return level, record.date.date()
    return None


def shared_result(history: History, level: str, day: date) -> str:
    """It names no cell, seed or 3BV, so it gives nothing away. Practice shares the first try's result."""
    today = standing(history, level, day)
    command = f"sapper daily --level {level}"
    if today.first_try is None or today.first_try.result == "unfinished":
        return command
    streak = f" Streak: {counted(today.streak, 'day')}." if today.streak else ""
    return f"Sapper daily {day}, {level_name(level)}: {_outcome(today.first_try)}.{streak} Try it: {command}"


def _outcome(game: GameRow | None) -> str:
    if game is None:
        return "not played yet"
    if game.result == "won":
        return f"cleared in {seconds(game.time_ms)} s{' with help' if game.helped else ''}"
    return f"lost at {game.solved_3bv * 100 // game.three_bv}%" if game.result == "lost" else "unfinished"
