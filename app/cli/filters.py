"""The options that filter the history's games, and suggestions for when none matches."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from app.cli.options import UsageError
from app.store.history.filters import OWN_GAMES, GameFilter, parse_day
from app.store.history.history import History
from app.store.history.rows import player_key
from app.wording.history import NAMELESS, player_name
from app.wording.numbers import listed
from core.errors import InvalidSetting
from core.rules.parsing import parse_3bv
from core.settings import LEVELS


def add_filters(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("filters").add_argument
    add("--level", choices=LEVELS, type=str.lower, help="games of this size, under any rules")
    add("--result", choices=("won", "lost", "unfinished"), type=str.lower)
    add("--style", choices=("flags", "no-flags"), type=str.lower)
    add("--since", metavar="DATE", help="from this day on: 2022-03-14, 2022-03, 2022, today or yesterday")
    add("--until", metavar="DATE", help="up to and including this day")
    add("--3bv", dest="three_bv", metavar="LOW-HIGH", help="as in 150-180, 150- or 150")
    add("--player", metavar="NAME", help="the whole name in imported games; default: your own games")


def game_filter(options: Namespace) -> GameFilter:
    """Return the filter that the options describe, or raise a `UsageError` that names the wrong one."""
    try:
        return GameFilter(
            level=options.level,
            result=options.result,
            style=options.style,
            since=None if options.since is None else parse_day("since", options.since),
            until=None if options.until is None else parse_day("until", options.until),
            three_bv=None if options.three_bv is None else parse_3bv(options.three_bv),
            player="" if options.player == NAMELESS else options.player,
        )
    except InvalidSetting as error:
        raise UsageError(f"--{error}") from None


def suggest_other_filters(wanted: GameFilter, history: History) -> list[str]:
    """Return lines that suggest another level or player, for a filter that matches no game."""
    if wanted.level == "beginner" and history.find(replace(wanted, level="ranked-beginner"), limit=0).total:
        return ["Beginner is 9 x 9 here. --level ranked-beginner shows the games on 8 x 8."]
    if suggestion := suggest_similar_players(wanted.player, history):
        return suggestion
    if history.find(replace(OWN_GAMES, player=wanted.player), limit=0).total:
        return []
    others = history.other_players()
    return [f"--player shows the games of {_any_of(others)}."] if others else []


def suggest_similar_players(name: str | None, history: History) -> list[str]:
    """Return a line that lists the other players whose names contain this one, or no line.

    Players add a number or a town to their name, which splits their games among several.
    """
    key = player_key(name or "")
    if not key:
        return []
    others = history.other_players()
    similar = [other for other in others if key in player_key(other) and key != player_key(other)]
    return [f"There are other games under {_any_of(similar)}."] if similar else []


def _any_of(names: list[str]) -> str:
    return listed([player_name(name) for name in names], "or")
