"""The FILTERS that several commands share. `options.py` declares them, with `_add_filters`."""

from argparse import Namespace

from app.cli.options import UsageError
from app.store.history.filters import GameFilter, parse_day
from app.wording.history import NAMELESS
from core.errors import InvalidSetting
from core.rules.parsing import parse_3bv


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
