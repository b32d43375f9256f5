"""Filters that select games from the history, their SQL, and a parser for their dates."""

import re
import unicodedata
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal

from app.store.history.index import SHOWS_3BV
from app.store.history.rows import BoardKind, player_key, to_microseconds
from core.errors import InvalidSetting
from core.records.record import Result
from core.settings import LEVELS, Range3BV

Style = Literal["flags", "no-flags"]

_DAYS_AGO = {"today": 0, "yesterday": 1}


@dataclass(frozen=True, kw_only=True)
class GameFilter:
    """Selects games. A field that is None matches any game, but no `player` means the player's own games."""

    board: BoardKind | None = None  # with the imported games that are ranked on it
    level: str | None = None  # under any rules
    result: Result | None = None
    style: Style | None = None
    since: date | None = None  # both days are included, on the player's clock
    until: date | None = None
    three_bv: Range3BV | None = None
    player: str | None = None

    def __post_init__(self) -> None:
        if self.since and self.until and self.until < self.since:
            raise InvalidSetting("until", self.until, f"{self.since} or later")

    @property
    def is_narrowed(self) -> bool:
        """Whether any field besides `board` is set."""
        return replace(self, board=None) != OWN_GAMES

    @property
    def is_one_size(self) -> bool:
        """Whether all matching games have one size, so that their times can be compared."""
        return bool(self.board or self.level)


OWN_GAMES = GameFilter()


def where_clause(game_filter: GameFilter) -> tuple[str, dict[str, Any]]:
    """Return the filter as an SQL condition on `everyones_games`, and the values of its parameters."""
    terms = ["is_own"]
    values: dict[str, Any] = {"result": game_filter.result}
    if game_filter.player is not None:
        name = game_filter.player.encode(errors="replace").decode()  # a command line may hold any bytes
        values["player"] = player_key(name)
        terms = ["player_key = :player AND (player_key != '' OR NOT is_own)"]
    if game_filter.board:
        terms.append("(board = :board OR board = :imports AND origin = 'imported')")
        values |= {"board": game_filter.board.key, "imports": game_filter.board.for_imports.key}
    if game_filter.level:
        terms.append("(board = :size OR board GLOB :sized)")
        size = BoardKind(*LEVELS[game_filter.level]).key
        values |= {"size": size, "sized": f"{size} *"}
    if game_filter.result:
        terms.append("result = :result")
    if game_filter.style:
        terms.append("no_flag" if game_filter.style == "no-flags" else "NOT no_flag")
    if game_filter.since:
        terms.append(f"date >= {_start_of(game_filter.since)}")
    if game_filter.until and game_filter.until < date.max:
        terms.append(f"date < {_start_of(game_filter.until + timedelta(days=1))}")
    if game_filter.three_bv:
        terms.append(f"{SHOWS_3BV} AND three_bv BETWEEN coalesce(:low, 0) AND coalesce(:high, three_bv)")
        values |= game_filter.three_bv._asdict()
    return " AND ".join(terms), values


def _start_of(day: date) -> str:
    """Return SQL for a day's first microsecond: local midnight, or plain midnight for a zoneless game."""
    midnight = datetime.combine(day, time.min)
    naive = to_microseconds(midnight)
    zoned = naive
    with suppress(OverflowError, OSError, ValueError):  # a year that the system's clock does not reach
        # Where the clocks change at midnight, it comes twice or is skipped.
        moments = [midnight.replace(fold=fold).astimezone(UTC) for fold in (0, 1)]
        zoned = to_microseconds(min(moment for moment in moments if moment.astimezone().date() >= day))
    return f"CASE WHEN zoned THEN {zoned} ELSE {naive} END"


def parse_day(field: Literal["since", "until"], text: str) -> date:
    """Parse a date. A month or a year means its first day for "since", and its last for "until".

    >>> str(parse_day("since", "2024")), str(parse_day("until", "2024-02"))
    ('2024-01-01', '2024-02-29')
    """
    normalized = unicodedata.normalize("NFKC", text).strip().lower()
    if normalized in _DAYS_AGO:
        return date.today() - timedelta(days=_DAYS_AGO[normalized])
    if match := re.fullmatch(r"([0-9]{4})(?:[-/.]([0-9]{1,2})(?:[-/.]([0-9]{1,2}))?)?", normalized):
        year = int(match[1])
        with suppress(ValueError):
            if field == "since":
                return date(year, int(match[2] or 1), int(match[3] or 1))
            month = int(match[2] or 12)
            _, last_day = monthrange(year, month)
            return date(year, month, int(match[3] or last_day))
    raise InvalidSetting(field, text, "a date such as 2022-03-14, 2022-03, 2022 or today")
