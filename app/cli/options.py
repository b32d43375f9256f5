"""Parsing the command line: finding the command, and the options that several commands have."""

import argparse
import glob
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

from app.store.config.preferences import AIDS, GRAPHICS, THEMES
from app.store.sources.names import plain_path, printable
from core.errors import SapperError, quoted
from core.rules.parsing import parse_whole

MAX_COUNT = 10**9  # the limit of a count that needs none

_COMMANDS = {
    "daily": "Play today's no-guess board, the same for everyone",
    "learn": "Open the course, from the first click to expert logic",
    "drill": "Start today's practice, or the drills that you name",
    "puzzle": "Solve a numbered puzzle by logic alone",
    "race": "Play a game's board against its ghost",
    "review": "Review each move of a game",
    "fewest": "Find the fewest clicks that clear a layout, and the moves",
    "report": "Say what costs you wins and time, and what has changed",
    "stats": "Show your wins, streaks and bests on each board",
    "import": "Add replays to your history",
    "games": "List your games, sorted and filtered",
    "open": "Play a layout, continue a game, study a position or watch a replay",
    "edit": "Type, click or paste a position, and see what follows from it",
    "solve": "Say what is certain in a position, and the odds of the rest",
    "autoplay": "Let the solver play many games, and count its wins",
    "generate": "Deal boards, and print where their mines are",
    "info": "Describe the board or the game in a file",
    "convert": "Write a board or a game in another format",
}


class UsageError(Exception):
    """A mistake on the command line. It gives exit status 2."""


class Parser(ArgumentParser):
    """An argument parser that raises `UsageError` instead of exiting."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{printable(message)} (see {self.prog} --help)")


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Turn any `SapperError` that the block raises into a `UsageError`."""
    try:
        yield
    except SapperError as error:
        raise UsageError(str(error)) from None


def parse(arguments: Sequence[str]) -> Namespace:
    """Return the options, with the name of their `command`. With no command, that is "play"."""
    name, *rest = arguments or [""]
    if name in _COMMANDS:
        parser = Parser(prog=f"sapper {name}", description=_COMMANDS[name], allow_abbrev=False)
        return _parse_command(name, parser, rest)
    if name and not name.startswith("-"):
        if os.path.isfile(name):  # noqa: PTH113 (Path's raises for a long name)
            raise UsageError(f"{quoted(name)} is a file, not a command: put open before it")
        raise UsageError(f"{quoted(name)} is not a command: choose from {', '.join(_COMMANDS)}")
    for word in rest:
        if word in _COMMANDS:
            raise UsageError(f"the command goes before its options, as in: sapper {word} ...")
    parser = Parser(
        prog="sapper",
        usage="sapper [options]\n       sapper COMMAND [options]",
        description="Minesweeper for the terminal. With no board option it resumes the unfinished\n"
        "game, or starts one like the last.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {name:10}{summary}" for name, summary in _COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    return _parse_command("play", parser, arguments)


def _parse_command(command: str, parser: Parser, arguments: Sequence[str]) -> Namespace:
    """Return the parsed arguments of one command, whose module is imported only now."""
    import_module(f"app.cli.commands.{command}").add_options(parser)
    options = parser.parse_args(arguments, Namespace(command=command))
    if "paths" in options:  # the argument of any command that takes several files
        options.paths = [path for pattern in options.paths for path in _expand_wildcards(pattern)]
    return options


def _expand_wildcards(pattern: str) -> list[str]:
    """Return the paths that `*` and `?` match, or else the pattern itself. Windows shells expand neither."""
    if set(pattern).isdisjoint("*?") or not pattern.isprintable() or os.path.lexists(pattern):
        return [pattern]
    escaped = str(plain_path(pattern)).replace("[", "[[]")  # on Windows a bracket is just part of a name
    return sorted(glob.glob(escaped)) or [pattern]  # noqa: PTH207 (Path.glob takes no absolute pattern)


def add_number_option(
    parser: argparse._ActionsContainer, name: str, low: int, high: int, **details: Any
) -> None:
    """Add the option `--name`, which takes a whole number from `low` to `high`."""

    def convert(text: str) -> int:
        with as_usage_error():
            return parse_whole(name, text, low, high)

    parser.add_argument(f"--{name}", type=convert, **{"metavar": "N", **details})


def add_display_options(parser: ArgumentParser) -> None:
    """Add `--ascii`, `--theme` and `--graphics`."""
    parser.add_argument("--ascii", action="store_true", help="draw the board in plain ASCII")
    parser.add_argument("--theme", choices=THEMES, help="the colours, for this run")
    parser.add_argument("--graphics", choices=GRAPHICS, help="how to show tiles as pictures, for this run")


def add_text_or_spoken(parser: ArgumentParser, more_on_text: str = "") -> None:
    exclusive = parser.add_mutually_exclusive_group()
    explanation = f"play line by line, for pipes and dumb terminals{more_on_text}"
    exclusive.add_argument("--text", action="store_true", help=explanation)
    add_spoken(exclusive)


def add_spoken(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--spoken", action="store_true", help="use words only, for screen readers")


def add_aids(parser: ArgumentParser) -> None:
    names = [aid.replace("_", "-") for aid in AIDS]
    explanation = f"turn on an aid for this run: {', '.join(names)}"
    parser.add_argument("--aid", action="append", choices=names, metavar="AID", help=explanation)


def aids_asked_for(options: Namespace) -> list[str]:
    """Return the preferences that `--aid` turns on. A command that plays no game has none."""
    return [name.replace("-", "_") for name in getattr(options, "aid", None) or ()]


def add_json(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_json_or_csv(parser: ArgumentParser) -> None:
    exclusive = parser.add_mutually_exclusive_group()
    add_json(exclusive)
    exclusive.add_argument("--csv", action="store_true", help="print CSV")
