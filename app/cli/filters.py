"""The options that choose among the games of the history."""

from argparse import ArgumentParser, Namespace

from app.cli.options import UsageError
from app.store.history.filters import GameFilter, parse_day
from app.wording.history import NAMELESS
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
    """Return the games that the options ask for, or raise a `UsageError` that names the wrong one."""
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
