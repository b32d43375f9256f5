"""What the history answers with."""

import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from core.records.record import Origin, Record, Result
from core.settings import LOGIC_GRADES, FirstClick, LogicGrade, Settings, Win

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)
_SWITCHES = ("fair", "strict", "flag_from_number")  # a board's key names those that are on
_BEFORE_MODE = " mode: "


class BoardKind(NamedTuple):
    """A size and a rule set. Games are compared only within one."""

    rows: int
    columns: int
    mines: int
    first_click: FirstClick = "opening"
    win: Win = "clear"
    no_guess: bool = False
    fair: bool = False
    strict: bool = False
    flag_from_number: bool = False
    logic: LogicGrade | None = None
    mode: str | None = None  # another program's, which Sapper does not play

    @classmethod
    def of(cls, record: Record) -> "BoardKind":
        names = (name for name in cls._fields if name not in ("flag_from_number", "mode"))
        rules = {name: getattr(record.settings, name) for name in names}
        return cls(**rules, flag_from_number=record.flags_from_numbers, mode=record.mode or None)

    @classmethod
    def from_key(cls, key: str) -> "BoardKind":
        key, _, mode = key.partition(_BEFORE_MODE)
        rows, columns, mines, *rules = key.split()
        if not rules:
            return cls(int(rows), int(columns), int(mines))
        first_click, win, no_guess, *switched_on = rules
        kind = cls(int(rows), int(columns), int(mines), first_click, win, no_guess == "True")  # type: ignore[arg-type]
        logic = next((grade for grade in LOGIC_GRADES if grade in switched_on), None)
        switches = {name: name in switched_on for name in _SWITCHES}
        return kind._replace(logic=logic, mode=mode or None, **switches)  # type: ignore[arg-type]

    @property
    def key(self) -> str:
        """The usual rules are left out, which keeps the index small."""
        size = self[:3]
        switched_on = [name for name in _SWITCHES if getattr(self, name)]
        if self.logic:
            switched_on.append(self.logic)
        key = " ".join(map(str, size if self == BoardKind(*size) else [*self[:6], *switched_on]))
        return f"{key}{_BEFORE_MODE}{self.mode}" if self.mode else key

    @property
    def for_imports(self) -> "BoardKind":
        """The board under which imported games stand. Each program has a first-click rule of its own."""
        return self._replace(first_click="opening")

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def level(self) -> str | None:
        return Settings(self.rows, self.columns, self.mines).level


@dataclass(frozen=True, kw_only=True)
class GameRow:
    """A game as it stood at its first ending, or as it stands if it has had none."""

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
    time_ms: int
    three_bv: int
    solved_3bv: int
    clicks: int
    speed: float | None
    efficiency: float | None

    @property
    def clean_win(self) -> bool:
        return self.result == "won" and not self.helped

    @property
    def can_go_on(self) -> bool:
        return not self.over and self.origin != "imported"

    @property
    def hides_3bv(self) -> bool:
        """Whether it could still be won, so that a figure made from 3BV would tell how much is left."""
        return self.can_go_on and self.result == "unfinished"

    @property
    def when(self) -> datetime | None:
        return self.date and on_the_clock(self.date)


class BestTime(NamedTuple):
    time_ms: int
    game_id: str
    date: datetime | None
    paused: bool


@dataclass(frozen=True, kw_only=True)
class BoardStats:
    """Games, wins and streaks are of counted games. Bests and means take in your imported games too."""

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


class Best(NamedTuple):
    """A best that a game has set. A time is in milliseconds."""

    kind: Literal["time", "no_flag_time", "speed", "efficiency", "streak"]
    value: float
    previous: float | None  # None where there was none to beat
    paused: bool = False  # whether a pause may have helped it


class Placing(NamedTuple):
    """Where a game stands among the player's timed wins on its board, imported ones included."""

    rank: int | None  # from 1, shared by equal times; None for a game that sets no time, such as a loss
    wins: int  # with this game, if it has a rank
    best_time_ms: int | None  # of the other wins
    recent_mean_ms: float | None  # of the latest other wins
    recent_wins: int  # how many that mean is over


def on_the_clock(date: datetime) -> datetime:
    """Return what the player's clock showed, with no zone. A date that has none is already that."""
    if date.tzinfo:
        with suppress(OverflowError, OSError, ValueError):  # a year that the system's clock does not reach
            date = date.astimezone()
    return date.replace(tzinfo=None)


def to_microseconds(date: datetime) -> int:
    """A date with no zone is counted as if it were in UTC."""
    return ((date if date.tzinfo else date.replace(tzinfo=UTC)) - _EPOCH) // _MICROSECOND


def from_microseconds(microseconds: int, *, zoned: bool = True) -> datetime:
    date = _EPOCH + microseconds * _MICROSECOND
    return date if zoned else date.replace(tzinfo=None)


def player_key(name: str) -> str:
    """Return what is the same in every spelling of a name, whatever its letter case and spacing.

    >>> player_key(" Ann  LEE") == player_key("annlee")
    True
    """
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
