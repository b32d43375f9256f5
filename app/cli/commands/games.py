"""`sapper games`: the games of the history, one a row."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from shutil import get_terminal_size
from typing import Any

from app.cli.filters import add_filters, game_filter, suggest_other_filters, suggest_similar_players
from app.cli.formatting import print_csv
from app.cli.history import open_history
from app.cli.options import MAX_COUNT, add_json_or_csv, add_number_option
from app.store.history.listing import NEWEST_FIRST, GameList, SortOrder
from app.store.history.rows import RULE_NAMES, GameRow
from app.wording import game_columns
from app.wording.columns import Column, fit_columns, format_table
from app.wording.history import PAUSE_NOTE, iso_date, player_name
from app.wording.numbers import counted

_TABLE_ROWS = 20
_MIN_WIDTH = 80

_RELEASED_RULES = ("first_click", "win", "no_guess", "logic", "fair", "strict", "flag_from_number", "mode")
_LATER_RULES = tuple(name for name in RULE_NAMES if name not in _RELEASED_RULES)


def _rules(names: Sequence[str]) -> dict[str, Callable[[GameRow], Any]]:
    return {name: partial(_rule, name) for name in names}


def _rule(name: str, game: GameRow) -> Any:
    return game.board.value(name)


# Released columns never move, so each new one goes at the end.
_VALUES: dict[str, Callable[[GameRow], Any]] = {
    "id": lambda game: game.game_id,
    "date": lambda game: iso_date(game.date),
    "player": lambda game: game.player or None,
    "origin": lambda game: game.origin,
    "level": lambda game: game.board.level,
    "rows": lambda game: game.board.rows,
    "columns": lambda game: game.board.columns,
    "mines": lambda game: game.board.mines,
    "result": lambda game: game.result,
    "time_ms": lambda game: game.time_ms,
    "3bv": lambda game: game.three_bv,
    "solved_3bv": lambda game: game.solved_3bv,
    "3bv_per_second": lambda game: game.speed,
    "efficiency": lambda game: game.efficiency,
    "clicks": lambda game: game.clicks,
    "no_flag": lambda game: game.no_flag,
    "helped": lambda game: game.helped,
    "paused": lambda game: game.paused,
    "practice": lambda game: game.is_practice,
    "own": lambda game: game.is_own,
    **_rules(_RELEASED_RULES),
    "stnb": lambda game: game.stnb,
    "path": lambda game: game.path,
    "left": lambda game: game.left_clicks,
    "right": lambda game: game.right_clicks,
    "chord": lambda game: game.chords,
    **_rules(_LATER_RULES),
}
GAME_KEYS = tuple(_VALUES)  # a game's keys in JSON, its columns in CSV, and the keys to sort by
_MADE_FROM_3BV = ("3bv", "solved_3bv", "3bv_per_second", "efficiency", "stnb")
_ID: Column[GameRow] = Column("Id", lambda game: game.game_id, key="id", rank=9, left=True)
_PLAYER: Column[GameRow] = Column(
    "Player", lambda game: player_name(game.player, ""), key="player", rank=8, left=True
)


def add_options(parser: ArgumentParser) -> None:
    keys = f"ascending, by one of: {', '.join(GAME_KEYS)}; default: newest first"
    parser.add_argument("--sort", choices=GAME_KEYS, type=str.lower, metavar="KEY", help=keys)
    parser.add_argument("--reverse", action="store_true", help="reverse the order")
    limit = f"how many to list; default: {_TABLE_ROWS} in the table, all in JSON and CSV"
    add_number_option(parser, "limit", 0, MAX_COUNT, help=limit)
    add_json_or_csv(parser)
    add_filters(parser)


def run(options: Namespace) -> None:
    wanted = game_filter(options)
    order = SortOrder(options.sort) if options.sort else NEWEST_FIRST
    order = order._replace(descending=order.descending != options.reverse)
    limit = options.limit
    if limit is None and not (options.json or options.csv):
        limit = _TABLE_ROWS
    history = open_history()
    found = history.find(wanted, order, limit=limit)
    if options.json:
        print(json.dumps({"games": [_game_values(game) for game in found.games]}))
    elif options.csv:
        print_csv(GAME_KEYS, (_game_values(game).values() for game in found.games))
    elif found.total:
        print(*_table_lines(found, order), *suggest_similar_players(wanted.player, history), sep="\n")
    else:
        print("No game matches." if wanted.is_narrowed else "There are no games of yours yet.")
        for line in suggest_other_filters(wanted, history):
            print(line)


def _game_values(game: GameRow) -> dict[str, Any]:
    """Return a game's values by key. Those made from 3BV are None while they would give a hint."""
    hidden = _MADE_FROM_3BV if game.hides_3bv else ()
    return {key: None if key in hidden else value(game) for key, value in _VALUES.items()}


def _table_lines(found: GameList, order: SortOrder) -> list[str]:
    """Return the lines of the table, with the columns that fit the terminal, and any notes under it."""
    count = f"{len(found.games):,} of {counted(found.total, 'game')}. --limit shows more."
    if not found.games:
        return [count]
    columns: Sequence[Column[GameRow]] = (*game_columns.LISTED, _PLAYER, _ID)
    table = format_table(columns, found.games)
    layout = fit_columns(table, max(get_terminal_size().columns, _MIN_WIDTH), keep=order.key)
    lines = [layout.line(cells) for cells in (table.titles, *table.rows)]
    notes = [PAUSE_NOTE] if any(map(game_columns.is_marked, found.games)) else []
    if len(found.games) < found.total:
        notes.append(count)
    if columns.index(_ID) not in layout.indices:
        notes.append("--csv has every column, and the ids that other commands take.")
    return [*lines, "", *notes] if notes else lines
