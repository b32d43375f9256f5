"""`sapper stats`: the history as a table, JSON or CSV."""

import json
from argparse import ArgumentParser, Namespace
from typing import Any

from app.cli.formatting import print_csv
from app.cli.history import open_history
from app.cli.options import add_json_or_csv
from app.cli.stderr import print_notice
from app.store.history.history import abridge_problems
from app.store.history.rows import RULE_NAMES, BoardStats
from app.wording.history import PAUSE_NOTE, board_name, iso_date, marked_time, percent, speed

_BOARD_KEYS = ("level", "rows", "columns", "mines", "first_click", "win", "no_guess")
_FIGURES = {
    "games": "games",
    "wins": "wins",
    "win_rate": "win_rate",
    "streak": "streak",
    "best_streak": "best_streak",
    "best_3bv_per_s": "best_speed",
    "mean_3bv_per_s": "mean_speed",
    "best_efficiency": "best_efficiency",
    "mean_efficiency": "mean_efficiency",
    "practice_games": "practice_games",
    "practice_wins": "practice_wins",
    "daily_games": "daily_games",
    "daily_wins": "daily_wins",
}
# These come last, so that no column of an earlier release moves.
_RELEASED_RULES = ("fair", "strict", "flag_from_number", "logic", "mode")
_NEW_RULES = [name for name in RULE_NAMES if name not in _BOARD_KEYS + _RELEASED_RULES]
_LATER_BOARD_KEYS = (*_RELEASED_RULES, *_NEW_RULES)
_COLUMNS = (
    *(*_BOARD_KEYS, *_FIGURES, "best_time_ms", "best_time_game"),
    *("best_time_paused", "best_no_flag_time_ms", "best_no_flag_time_game", "imported_games"),
    *_LATER_BOARD_KEYS,
)
_HEADINGS = (
    ("", "", "", "Win", "Streak", "Best", "3BV/s", "Efficiency"),
    ("Board", "Games", "Wins", "rate", "(best)", "time", "(best)", "(best)"),
)


def add_options(parser: ArgumentParser) -> None:
    add_json_or_csv(parser)


def run(options: Namespace) -> None:
    # Every unreadable file is named below, and not only those that are new.
    history = open_history(warn=lambda _: None)
    boards, unreadable = history.boards_and_unreadable()
    for line in abridge_problems(unreadable):
        print_notice(line)
    if options.json:
        print(json.dumps(_as_json(boards, unreadable)))
    elif options.csv:
        print_csv(_COLUMNS, (_board_values(stats).values() for stats in boards))
    else:
        listed = [stats for stats in boards if stats.games or stats.imported_games]
        print("\n".join([*_table_lines(listed), *_notes(boards)]))
        if not listed and history.other_players():
            print("Other players' games do not count in your figures. sapper games --player NAME lists them.")


def _board_values(stats: BoardStats) -> dict[str, Any]:
    """Return one board's row of CSV, by column, which is also its object in JSON."""
    best = stats.best_times[0] if stats.best_times else None
    no_flag = stats.best_no_flag_time
    return {
        **{key: stats.board.value(key) for key in _BOARD_KEYS},
        **{key: getattr(stats, name) for key, name in _FIGURES.items()},
        "best_time_ms": best and best.time_ms,
        "best_time_game": best and best.game_id,
        "best_time_paused": best and best.paused,
        "best_no_flag_time_ms": no_flag and no_flag.time_ms,
        "best_no_flag_time_game": no_flag and no_flag.game_id,
        "imported_games": stats.imported_games,
        **{key: stats.board.value(key) for key in _LATER_BOARD_KEYS},
    }


def _as_json(boards: list[BoardStats], unreadable: list[str]) -> dict[str, Any]:
    return {
        "games": sum(stats.games for stats in boards),
        "wins": sum(stats.wins for stats in boards),
        "boards": [{**_board_values(stats), "best_times": _best_times(stats)} for stats in boards],
        "unreadable": unreadable,
    }


def _best_times(stats: BoardStats) -> list[dict[str, Any]]:
    return [
        {"time_ms": best.time_ms, "game": best.game_id, "date": iso_date(best.date)}
        for best in stats.best_times
    ]


def _table_lines(boards: list[BoardStats]) -> list[str]:
    if not boards:
        return ["No games count yet. Run sapper to play one."]
    rows = [*_HEADINGS, *map(_table_row, boards)]
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)]) for name, *cells in rows]


def _table_row(stats: BoardStats) -> tuple[str, ...]:
    speeds = f"{speed(stats.mean_speed)} ({speed(stats.best_speed)})"
    efficiencies = f"{percent(stats.mean_efficiency)} ({percent(stats.best_efficiency)})"
    return (
        board_name(stats.board),
        str(stats.games),
        str(stats.wins),
        percent(stats.win_rate),
        f"{stats.streak} ({stats.best_streak})",
        marked_time(stats.best_times[0].time_ms, stats.best_times[0].paused) if stats.best_times else "-",
        speeds if stats.best_speed else "-",
        efficiencies if stats.best_efficiency else "-",
    )


def _notes(boards: list[BoardStats]) -> list[str]:
    """Return the lines under the table: the games that it does not count, and what a pause's mark means."""
    daily = sum(stats.daily_games for stats in boards), sum(stats.daily_wins for stats in boards)
    practice = sum(stats.practice_games for stats in boards), sum(stats.practice_wins for stats in boards)
    lines = [
        f"{kind}: {games} played, {wins} won without help"
        for kind, (games, wins) in (("Daily boards", daily), ("Practice", practice))
        if games
    ]
    if imported := sum(stats.imported_games for stats in boards):
        lines.append(f"Imported: {imported:,}, which set bests but are not counted above")
    if any(stats.best_times[0].paused for stats in boards if stats.best_times):
        lines.append(PAUSE_NOTE)
    return ["", *lines] if lines else []
