"""The history in words. A figure that does not exist is a dash."""

from collections.abc import Callable
from datetime import date, datetime

from app.store.history.filters import GameFilter
from app.store.history.rows import BoardKind, GameRow, NewBest
from app.store.sources.names import printable
from app.wording import numbers
from app.wording.game import level_name
from app.wording.time_left import TimeLeft
from core.settings import BOARD_OPTIONS

PAUSE_NOTE = "* made with a pause"
NAMELESS = "(no name)"


def board_name(board: BoardKind) -> str:
    """Return a board's name, with those of its rules that are not the usual ones.

    >>> board_name(BoardKind(16, 30, 99)), board_name(BoardKind(5, 7, 6).with_options(first_click="safe"))
    ('Expert', '5x7/6, safe start')
    """
    level = board.level
    parts = [level_name(level) if level else f"{board.rows}x{board.columns}/{board.mines}"]
    for name, value in board.options:
        if name != "no_guess" or not board.value("logic"):  # a grade of logic implies it
            parts.append(BOARD_OPTIONS[name].tags[value])
    if board.flag_from_number:
        parts.append("number flags")
    if board.mode:
        parts.append(board.mode)
    return ", ".join(parts)


def boards_in_words(wanted: GameFilter) -> str:
    """Return a name for the boards that a filter lets through."""
    if wanted.board:
        return board_name(wanted.board)
    return f"{level_name(wanted.level)}, any rules" if wanted.level else "All boards"


def filter_in_words(wanted: GameFilter) -> str:
    """Return what a filter asks for, apart from the board.

    >>> filter_in_words(GameFilter(result="won", style="no-flags", since=date(2022, 1, 1)))
    'won, no flags, since 2022-01-01'
    """
    if wanted.since and wanted.since == wanted.until:
        days = [f"on {wanted.since}"]
    else:
        days = [
            f"since {wanted.since}" if wanted.since else "",
            f"until {wanted.until}" if wanted.until else "",
        ]
    parts = [
        wanted.result,
        {None: "", "flags": "with flags", "no-flags": "no flags"}[wanted.style],
        *days,
        f"3BV {wanted.three_bv}" if wanted.three_bv else "",
        "" if wanted.player is None else f"by {player_name(wanted.player)}",
    ]
    return ", ".join(filter(None, parts))


def outcome(row: GameRow) -> str:
    """Return how a game ended, as in "won", "won, helped" or "lost, practice"."""
    if row.is_practice:
        return f"{row.result}, practice"
    if row.helped and row.result == "won":
        return "won, helped"
    return row.result if row.origin == "fresh" else f"{row.result}, {row.origin}"


def brief_outcome(row: GameRow) -> str:
    """Return how a game ended in one word, which is "won" only for a win that could set a best."""
    if row.result == "won" and row.is_practice:
        return "practice"
    return "helped" if row.result == "won" and row.helped else row.result


def player_name(name: str, nameless: str = NAMELESS) -> str:
    """Return a player's name with only printable characters, or `nameless` if it is empty."""
    return printable(name) or nameless


def day(when: date | None) -> str:
    """Return a date such as "2024-05-31", or a dash."""
    return "-" if when is None else when.isoformat()[:10]


def moment(when: datetime | None) -> str:
    """Return a date and time to the minute, or a dash."""
    return "-" if when is None else when.isoformat(" ", "minutes")


def iso_date(when: datetime | None) -> str | None:
    """Return a date and time in ISO 8601, to the second, or None."""
    return None if when is None else when.isoformat(timespec="seconds")


def marked_time(time_ms: float | None, paused: bool) -> str:
    """Return a time in seconds, with * if paused. The mark goes first, so that decimals line up."""
    return f"*{seconds(time_ms)}" if paused else seconds(time_ms)


def seconds(time_ms: float | None) -> str:
    """Return milliseconds as seconds with no unit, or a dash."""
    return "-" if time_ms is None else numbers.seconds(int(time_ms))


def duration(time_ms: int) -> str:
    """Return a length of time, roughly.

    >>> duration(42_000), duration(600_000), duration(3_900_000)
    ('42 s', '10 min', '1 h 05')
    """
    minutes = time_ms // 60_000
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60:02}"
    return f"{minutes} min" if minutes else f"{time_ms // 1000} s"


def speed(three_bv_a_second: float | None) -> str:
    """Return 3BV/s to two decimals, or a dash."""
    return "-" if three_bv_a_second is None else f"{three_bv_a_second:.2f}"


def percent(share: float | None) -> str:
    """Return a share as a whole percentage, or a dash."""
    return "-" if share is None else f"{share:.0%}"


def celebration(bests: list[NewBest]) -> str:
    """Return one short line on the new bests, or "" if there are none.

    >>> celebration([NewBest("time", 8420, 9100), NewBest("speed", 2.5, 2.25)])
    'New best time: 8.42 s (was 9.10). Best 3BV/s too!'
    """
    if not bests:
        return ""
    first, *others = bests
    if first.kind == "time" and first.previous is None:
        return "Your first win on this board!"
    line = f"New best {_BEST_NAMES[first.kind]}: {_best_value(first)}"
    names = [_BEST_NAMES[best.kind] for best in others]
    return f"{line}. Best {numbers.listed(names)} too!" if names else f"{line}!"


def _best_value(best: NewBest) -> str:
    """Return a new best's value, with the one that it beat."""
    format_value, unit = _FORMATS_AND_UNITS[best.kind]
    figure = format_value(best.value) + unit + (" with a pause" if best.paused else "")
    if best.previous is None:
        return figure
    if format_value(best.value) == format_value(best.previous):  # "2.50 (was 2.50)" would read like a mistake
        return f"{figure}, by a hair"
    return f"{figure} (was {format_value(best.previous)})"


_BEST_NAMES = {
    "time": "time",
    "no_flag_time": "no-flag time",
    "speed": "3BV/s",
    "efficiency": "efficiency",
    "streak": "streak",
}
_FORMATS_AND_UNITS: dict[str, tuple[Callable[[float], str], str]] = {
    "time": (seconds, " s"),
    "no_flag_time": (seconds, " s"),
    "speed": (speed, ""),
    "efficiency": (percent, ""),
    "streak": ("{:.0f}".format, " wins"),
}


def rebuild_progress(time_left: TimeLeft, done: int, total: int) -> str:
    """Return how far the rebuilding of the index has come, or nothing once it has ended."""
    return time_left.progress("Reading your games", done, total, "record") if done < total else ""
