"""What the history answers with."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from core.records.record import Origin, Result
from core.settings import FirstClick, Settings, Win

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class BoardKind(NamedTuple):
    """A size and a rule set. Games are compared only within one."""

    rows: int
    columns: int
    mines: int
    first_click: FirstClick = "opening"
    win: Win = "clear"
    no_guess: bool = False

    @classmethod
    def of(cls, settings: Settings) -> "BoardKind":
        return cls(*settings.grid, settings.mines, settings.first_click, settings.win, settings.no_guess)

    @classmethod
    def from_key(cls, key: str) -> "BoardKind":
        rows, columns, mines, first_click, win, no_guess = key.split()
        return cls(int(rows), int(columns), int(mines), first_click, win, no_guess == "True")  # type: ignore[arg-type]

    @property
    def key(self) -> str:
        return " ".join(map(str, self))

    @property
    def level(self) -> str | None:
        return Settings(self.rows, self.columns, self.mines).level


@dataclass(frozen=True, kw_only=True)
class GameRow:
    """A game as it stood at its first ending, or as it stands if it has had none."""

    game_id: str
    date: datetime
    board: BoardKind
    origin: Origin
    result: Result
    over: bool  # whether it stands ended now: a loss that was undone may be in play again
    helped: bool
    recovered: bool  # play went on after a crash
    time_ms: int
    three_bv: int
    solved_3bv: int
    clicks: int
    speed: float | None
    efficiency: float | None

    @property
    def clean_win(self) -> bool:
        return self.result == "won" and not self.helped


class BestTime(NamedTuple):
    time_ms: int
    game_id: str
    date: datetime


@dataclass(frozen=True, kw_only=True)
class BoardStats:
    """All but the last four figures are of counted games alone."""

    board: BoardKind
    games: int
    wins: int
    streak: int
    best_streak: int
    best_times: tuple[BestTime, ...]  # fastest first
    best_speed: float | None
    mean_speed: float | None
    best_efficiency: float | None
    mean_efficiency: float | None
    practice_games: int
    practice_wins: int
    daily_games: int
    daily_wins: int

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None


class Point(NamedTuple):
    """A run of games in a chart. The means are over its wins, and None if it has none."""

    date: datetime  # of its last game
    games: int
    win_rate: float
    time_ms: float | None
    speed: float | None
    efficiency: float | None


class Best(NamedTuple):
    """A best that a game has set. A time is in milliseconds."""

    kind: Literal["time", "speed", "efficiency", "streak"]
    value: float
    previous: float | None  # None where there was none to beat


def to_microseconds(date: datetime) -> int:
    return (date - _EPOCH) // _MICROSECOND


def from_microseconds(microseconds: int) -> datetime:
    return _EPOCH + microseconds * _MICROSECOND
