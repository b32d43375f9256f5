"""The types that the history's queries return, and the index's encodings of dates and names."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, Literal, NamedTuple

from core.records.record import Origin, Record, Result
from core.settings import BOARD_OPTIONS, RANKED_OPTIONS, Settings

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)

# All that tells two boards of one size apart.
RULE_NAMES = (*(option.name for option in RANKED_OPTIONS), "flag_from_number", "mode")

# A key gives these three by position, and then a word for each other option that is set.
_POSITIONAL = ("first_click", "win", "no_guess")
_WORDED = [option for option in RANKED_OPTIONS if option.name not in _POSITIONAL]
_MODE_SEPARATOR = " mode: "


class BoardKind(NamedTuple):
    """A board's size and rules. Games are compared only with others of the same kind."""

    rows: int
    columns: int
    mines: int
    options: tuple[tuple[str, Any], ...] = ()  # each that is not at its default; set by `with_options`
    flag_from_number: bool = False
    mode: str | None = None  # another program's mode, which Sapper does not play

    @classmethod
    def of(cls, record: Record) -> "BoardKind":
        """Return the kind of board that a game was played on."""
        settings = record.settings
        kind = cls(
            settings.rows,
            settings.columns,
            settings.mines,
            flag_from_number=record.flags_from_numbers,
            mode=record.mode or None,
        )
        return kind.with_options(**{option.name: getattr(settings, option.name) for option in RANKED_OPTIONS})

    @staticmethod
    @cache
    def from_key(key: str) -> "BoardKind":
        """Return the kind whose `key` this is."""
        key, _, mode = key.partition(_MODE_SEPARATOR)
        rows, columns, mines, *rules = key.split()
        kind = BoardKind(int(rows), int(columns), int(mines), mode=mode or None)
        if not rules:
            return kind
        first_click, win, no_guess, *words = rules
        values: dict[str, Any] = {"first_click": first_click, "win": win, "no_guess": no_guess == "True"}
        for option in _WORDED:
            if option.name in words:
                values[option.name] = True
            for choice in option.choices:
                if choice in words:
                    values[option.name] = choice
        return kind._replace(flag_from_number="flag_from_number" in words).with_options(**values)

    @property
    def key(self) -> str:
        """The text that stands for this kind in the index. Default rules are left out, to keep it small.

        >>> BoardKind(9, 9, 10).key, BoardKind(9, 9, 10).with_options(fair=True).key
        ('9 9 10', '9 9 10 opening clear False fair')
        """
        words = [self.rows, self.columns, self.mines]
        if not (self.options or self.flag_from_number or self.mode):
            return " ".join(map(str, words))
        changed = dict(self.options)
        others = [option for option in _WORDED if option.name in changed]
        rules = [self.value(name) for name in _POSITIONAL]
        rules += [option.name for option in others if option.is_switch]
        if self.flag_from_number:
            rules.append("flag_from_number")
        rules += [changed[option.name] for option in others if not option.is_switch]
        key = " ".join(map(str, words + rules))
        return f"{key}{_MODE_SEPARATOR}{self.mode}" if self.mode else key

    def with_options(self, **values: Any) -> "BoardKind":
        """Return a copy with these board options changed."""
        values = dict(self.options) | values
        options = []
        for option in RANKED_OPTIONS:
            value = values.get(option.name, option.default)
            if value != option.default:
                options.append((option.name, value))
        return self._replace(options=tuple(options))

    def value(self, name: str) -> Any:
        """Return the value of a board option, or else of the attribute with this name."""
        if name in BOARD_OPTIONS:
            return dict(self.options).get(name, BOARD_OPTIONS[name].default)
        return getattr(self, name)

    @property
    def for_imports(self) -> "BoardKind":
        """The kind that imported games are filed under, as each program has its own first-click rule."""
        return self.with_options(first_click="opening")

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def level(self) -> str | None:
        return Settings(self.rows, self.columns, self.mines).level


@dataclass(frozen=True, kw_only=True)
class GameRow:
    """A game's result and figures at its first ending, or so far if it has not ended."""

    game_id: str
    date: datetime | None  # in UTC; an imported game has it as written, so perhaps with no zone or not at all
    board: BoardKind
    origin: Origin
    player: str  # the name in an imported file
    is_own: bool
    is_practice: bool
    result: Result
    over: bool  # whether it stands ended now: a loss that was undone may be in play again
    helped: bool
    recovered: bool  # play went on after a crash
    paused: bool
    no_flag: bool
    lost_in_hunt: bool  # before its first opening
    time_ms: int
    three_bv: int
    solved_3bv: int
    clicks: int
    effective_clicks: int
    left_clicks: int
    right_clicks: int
    chords: int
    speed: float | None  # 3BV/s
    efficiency: float | None
    stnb: float | None
    path: float | None  # as its program saw it, at 16 units a cell
    path_cells: float | None  # measured alike for every program, so this is the one to compare

    @property
    def clean_win(self) -> bool:
        """Whether the game was won without help."""
        return self.result == "won" and not self.helped

    @property
    def counts_as_win(self) -> bool:
        """Whether the game adds to the win rate and the streak."""
        return self.origin == "fresh" and self.clean_win

    @property
    def counts_for_bests(self) -> bool:
        """Whether the game can set a best. A win at the first click cannot: its time of 0 is unbeatable."""
        is_imported_win = self.origin == "imported" and self.clean_win and not self.is_practice
        return (self.counts_as_win or is_imported_win) and self.time_ms > 0

    @property
    def counts_for_time(self) -> bool:
        """Whether the game can set a best time or speed. After a crash, some of its time may be missing."""
        return self.counts_for_bests and not self.recovered

    @property
    def can_continue(self) -> bool:
        """Whether the player can continue the game."""
        return not self.over and self.origin != "imported"

    @property
    def hides_3bv(self) -> bool:
        """Whether figures based on 3BV must be hidden, as they would show how much is left to clear."""
        return self.can_continue and self.result == "unfinished"

    @property
    def when(self) -> datetime | None:
        """The date and time on the player's clock, with no zone."""
        return self.date and to_local_time(self.date)


class BestTime(NamedTuple):
    """One of a board's fastest wins."""

    time_ms: int
    game_id: str
    date: datetime | None
    paused: bool


@dataclass(frozen=True, kw_only=True)
class BoardStats:
    """The player's statistics on one kind of board.

    Games, wins and streaks count only games on fresh boards. Bests and means include own imported games.
    """

    board: BoardKind
    games: int
    wins: int
    streak: int
    best_streak: int
    best_times: tuple[BestTime, ...]  # fastest first
    best_no_flag_time: BestTime | None
    best_speed: float | None
    mean_speed: float | None
    best_efficiency: float | None
    mean_efficiency: float | None
    practice_games: int
    practice_wins: int
    daily_games: int
    daily_wins: int
    imported_games: int

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None


class NewBest(NamedTuple):
    """A personal best that a game has just set. A time is in milliseconds."""

    kind: Literal["time", "no_flag_time", "speed", "efficiency", "streak"]
    value: float
    previous: float | None  # None where there was none to beat
    paused: bool = False  # whether a pause may have helped it


class Ranking(NamedTuple):
    """A game's rank by time among the player's wins on its board, imported ones included."""

    rank: int | None  # from 1, shared by equal times; None for a game that sets no time, such as a loss
    wins: int  # with this game, if it has a rank
    best_time_ms: int | None  # of the other wins
    recent_mean_ms: float | None  # of the latest other wins
    recent_wins: int  # how many that mean is over


def to_local_time(date: datetime) -> datetime:
    """Return the date in local time, with no zone. A date that has no zone is returned as it is."""
    if date.tzinfo:
        with suppress(OverflowError, OSError, ValueError):  # a year that the system's clock does not reach
            date = date.astimezone()
    return date.replace(tzinfo=None)


def to_microseconds(date: datetime) -> int:
    """Return the microseconds since 1970. A date with no zone is counted as if it were in UTC."""
    if date.tzinfo is None:
        date = date.replace(tzinfo=UTC)
    return (date - _EPOCH) // _MICROSECOND


def from_microseconds(microseconds: int, *, zoned: bool = True) -> datetime:
    """Return the date that `to_microseconds` encoded: in UTC if `zoned`, or else with no zone."""
    date = _EPOCH + microseconds * _MICROSECOND
    return date if zoned else date.replace(tzinfo=None)


def player_key(name: str) -> str:
    """Return a player's name normalised for comparison, ignoring letter case and spaces.

    >>> player_key(" Ann  LEE") == player_key("annlee")
    True
    """
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
