"""The options that choose a board, and the settings that they give."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from app.cli.options import Parser, as_usage_error
from core.dealing.limits import check_dealable
from core.grid import MAX_SIDE, Cell
from core.rules.parsing import parse_3bv, parse_mines, parse_seed, parse_side
from core.settings import (
    BOARD_OPTIONS,
    LEVELS,
    PLAY_OPTIONS,
    BoardOption,
    Settings,
    check_grid,
    mines_at_density,
)

_TYPED_OPTIONS = ("level", "rows", "columns", "mines", "seed", "start", "three_bv")


def add_board(parser: ArgumentParser) -> None:
    """Add every option that chooses a board or its rules."""
    add = parser.add_argument_group("board").add_argument
    add("--level", choices=LEVELS, type=str.lower, help="default: beginner")
    add("--rows", metavar="N", help=f"1 to {MAX_SIDE}; default: the level's")
    add("--columns", metavar="N", help=f"1 to {MAX_SIDE}; default: the level's")
    add("--mines", metavar="N|P%", help="a count or a percentage; default: the level's density")
    add("--seed", metavar="N", help="0 to 2^63 - 1; default: random")
    _add_option(add, BOARD_OPTIONS["first_click"])
    add("--start", metavar="CELL", help="make the first reveal there, as in 5E")
    for option in BOARD_OPTIONS.values():
        if option.affects_deal and option.name != "first_click":
            _add_option(add, option)
    add("--3bv", dest="three_bv", metavar="LOW-HIGH", help="a practice board with its 3BV in this range")
    add_rules(add)


def add_rules(add: Callable[..., object]) -> None:
    """Add the options that suit a layout from a file too."""
    for option in PLAY_OPTIONS:
        _add_option(add, option)


def _add_option(add: Callable[..., object], option: BoardOption) -> None:
    if option.is_switch:
        add(f"--{option.key}", action="store_true", help=option.help)
    else:
        add(f"--{option.key}", choices=option.choices, type=str.lower, help=option.help)


def option_values(arguments: Namespace, options: Iterable[BoardOption]) -> dict[str, Any]:
    """Return each option's value by name: the one on the command line, or else the default."""
    return {option.name: getattr(arguments, option.name) or option.default for option in options}


def parse_board(words: Sequence[str]) -> Namespace:
    """Return the board options typed in a game, where dashes and `--level` may be left out."""
    parser = Parser(prog="sapper", add_help=False, allow_abbrev=False)
    add_board(parser)
    names = [name.removeprefix("--") for name in parser._option_string_actions]
    text = " ".join(words).lower()
    for name in (*names, *LEVELS):
        text = text.replace(name.replace("-", " "), name)
    arguments: list[str] = []
    for word in text.split():
        if word in LEVELS and arguments[-1:] != ["--level"]:
            arguments.append("--level")
        arguments.append(f"--{word}" if word in names else word)
    return parser.parse_args(arguments)


def has_board_options(options: Namespace) -> bool:
    """Return whether any board option was given."""
    return any(getattr(options, name) not in (None, False) for name in (*_TYPED_OPTIONS, *BOARD_OPTIONS))


def board_settings(options: Namespace) -> Settings:
    """Return the settings that the options describe, or raise a `UsageError`.

    An option that is left out takes a fixed default, so a command means the same on every machine.
    """
    level = LEVELS[options.level or "beginner"]
    with as_usage_error():
        grid = check_grid(
            level.rows if options.rows is None else parse_side("rows", options.rows),
            level.columns if options.columns is None else parse_side("columns", options.columns),
        )
        mines = mines_at_density(level, grid) if options.mines is None else parse_mines(options.mines, grid)
        return Settings(
            *grid,
            mines,
            None if options.seed is None else parse_seed(options.seed),
            three_bv=None if options.three_bv is None else parse_3bv(options.three_bv),
            start=None if options.start is None else Cell.parse(options.start),
            **option_values(options, BOARD_OPTIONS.values()),
        )


def check_before_playing(settings: Settings) -> None:
    """Raise a `UsageError` now for settings that would otherwise fail only at the first reveal."""
    if settings.start is None:
        with as_usage_error():
            check_dealable(settings)
