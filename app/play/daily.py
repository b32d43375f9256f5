"""Playing the daily board: the first try counts, and later ones are practice."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from app.play.games_in_play import GamesInPlay
from app.play.new_records import from_settings, utc_now
from app.store.history.history import History
from app.store.history.rows import GameRow
from app.wording.game import level_name
from app.wording.numbers import counted, seconds
from core.dealing.daily import daily_settings
from core.records.record import Record


class DailyStatus(NamedTuple):
    """How the player has done on one level's daily board."""

    level: str
    first_try: GameRow | None
    streak: int

    def __str__(self) -> str:
        streak = f", streak {self.streak}" if self.streak else ""
        return f"{_describe_result(self.first_try)}{streak}"


class DailyStart(NamedTuple):
    """What is needed to start today's board, or to go on with it."""

    record: Record  # for a new try
    unfinished: str | None  # the first try's id, if that should go on instead


def daily_status(history: History, level: str, day: date) -> DailyStatus:
    """Return the first try at that day's board, if any, and the streak."""
    return DailyStatus(level, history.daily_try(level, day), history.daily_streak(level, day))


def daily_start(history: History, level: str) -> DailyStart:
    """Return a new record for today's board, with the id of the first try if that is unfinished."""
    started = utc_now()
    first_try = history.daily_try(level, started.date())
    record = replace(from_settings(daily_settings(level, started.date())), date=started)
    if first_try is None:
        return DailyStart(replace(record, origin="daily"), None)
    unfinished_id = first_try.game_id if first_try.result == "unfinished" else None
    return DailyStart(replace(record, origin="practice"), unfinished_id)


def play_today(in_play: GamesInPlay, level: str) -> None:
    """Make today's board the current game, going on with the first try if that is unfinished."""
    today = daily_start(in_play.history, level)
    if today.unfinished:
        in_play.reopen(today.unfinished)
    else:
        in_play.begin(today.record)


def daily_level_and_day(record: Record) -> tuple[str, date] | None:
    """Return the level and the day if this game is on the daily board of its date, or else None."""
    level = record.settings.level
    if level and record.date and record.settings == daily_settings(level, record.date.date()):
        return level, record.date.date()
    return None


def daily_share_text(history: History, level: str, day: date) -> str:
    """Return a line to share about the day's first try. It gives away no cell, seed or 3BV."""
    today = daily_status(history, level, day)
    command = f"sapper daily --level {level}"
    if today.first_try is None or today.first_try.result == "unfinished":
        return command
    streak = f" Streak: {counted(today.streak, 'day')}." if today.streak else ""
    result = _describe_result(today.first_try)
    return f"Sapper daily {day}, {level_name(level)}: {result}.{streak} Try it: {command}"


def _describe_result(game: GameRow | None) -> str:
    if game is None:
        return "not played yet"
    if game.result == "won":
        with_help = " with help" if game.helped else ""
        return f"cleared in {seconds(game.time_ms)} s{with_help}"
    if game.result == "lost":
        return f"lost at {game.solved_3bv * 100 // game.three_bv}%"
    return "unfinished"
