"""The command line's grammar."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from app.store.config.preferences import AIDS, THEMES
from app.store.sources.names import printable
from core.dealing.limits import check_dealable
from core.errors import SapperError, quoted
from core.grid import Cell
from core.rules.parsing import parse_3bv, parse_mines, parse_seed, parse_side, parse_whole
from core.settings import FIRST_CLICKS, LEVELS, LOGIC_GRADES, WINS, Settings, check_grid, mines_at_density

_BOARD_OPTIONS = (
    "level",
    "rows",
    "columns",
    "mines",
    "seed",
    "first_click",
    "start",
    "no_guess",
    "win",
    "marks",
    "fair",
    "strict",
    "logic",
    "three_bv",
)

RULE_KEYS = ("first_click", "win", "no_guess", "logic", "fair", "strict", "flag_from_number")
# The keys of a game in JSON, which are its columns in CSV and the keys to sort by.
GAME_KEYS = (
    *("id", "date", "player", "origin", "level", "rows", "columns", "mines", "result", "time_ms", "3bv"),
    *("solved_3bv", "3bv_per_second", "efficiency", "clicks", "no_flag"),
    *("helped", "paused", "practice", "own"),
    *RULE_KEYS,
)

_SOLVE_EXAMPLE = """\
example:
  sapper solve '3 01##/01##/12##/####'

That is the total, and then the rows. A file has them on lines of their own:
  mines: 3     this line may be left out
  01##         0 to 8  an open cell
  01##         # or ?  a covered cell
  12##         F       a flag, which may be wrong
  ####         *       a known mine

Boards from forums, chat, Markdown, spreadsheets and programs are read too."""


class UsageError(Exception):
    """The options are wrong."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{printable(message)} (see {self.prog} --help)")


class _Version(argparse.Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import

        print("sapper", version("sapper"))
        parser.exit()


def parse(arguments: Sequence[str]) -> Namespace:
    """Only the command that is asked for gets a parser, since building them all delays the first frame."""
    name, *rest = arguments or [""]
    if name in _COMMANDS:
        summary, add_options = _COMMANDS[name]
        parser = _Parser(prog=f"sapper {name}", description=summary, allow_abbrev=False)
        add_options(parser)
        return parser.parse_args(rest, Namespace(command=name))
    if name and not name.startswith("-"):
        raise UsageError(f"{quoted(name)} is not a command: choose from {', '.join(_COMMANDS)}")
    if late := next((word for word in rest if word in _COMMANDS), None):
        raise UsageError(f"the command goes before its options, as in: sapper {late} ...")
    parser = _Parser(
        prog="sapper",
        usage="sapper [options]\n       sapper COMMAND [options]",
        description="Minesweeper for the terminal. With no board option it resumes the unfinished game,\n"
        "or starts one like the last.",
        epilog="commands (each has its own --help):\n"
        + "\n".join(f"  {name:10}{summary}" for name, (summary, _) in _COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    _play_options(parser)
    return parser.parse_args(arguments, Namespace(command="play"))


def parse_board(words: Sequence[str]) -> Namespace:
    """Read board options as a player types them in a game, where dashes and `--level` may be left out."""
    parser = _Parser(prog="sapper", add_help=False, allow_abbrev=False)
    _add_board(parser)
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
    return any(getattr(options, name) not in (None, False) for name in _BOARD_OPTIONS)


def board_settings(options: Namespace) -> Settings:
    """What is left out takes the fixed default, so a command means the same on every machine."""
    level = LEVELS[options.level or "beginner"]
    try:
        grid = check_grid(
            level.rows if options.rows is None else parse_side("rows", options.rows),
            level.columns if options.columns is None else parse_side("columns", options.columns),
        )
        return Settings(
            *grid,
            mines_at_density(level, grid) if options.mines is None else parse_mines(options.mines, grid),
            None if options.seed is None else parse_seed(options.seed),
            first_click=options.first_click or "opening",
            win=options.win or "clear",
            no_guess=options.no_guess,
            question_marks=options.marks,
            fair=options.fair,
            strict=options.strict,
            logic=options.logic,
            three_bv=None if options.three_bv is None else parse_3bv(options.three_bv),
            start=None if options.start is None else Cell.parse(options.start),
        )
    except SapperError as error:
        raise UsageError(str(error)) from None


def check_before_playing(settings: Settings) -> None:
    """Refuse now what would otherwise be refused only at the first reveal."""
    try:
        if settings.start is None:
            check_dealable(settings)
    except SapperError as error:
        raise UsageError(str(error)) from None


def _add_number(parser: ArgumentParser, name: str, low: int, high: int, **details: Any) -> None:
    def convert(text: str) -> int:
        try:
            return parse_whole(name, text, low, high)
        except SapperError as error:
            raise UsageError(str(error)) from None

    parser.add_argument(f"--{name}", type=convert, **details)


def _add_board(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("board").add_argument
    add("--level", choices=LEVELS, type=str.lower, help="default: beginner")
    add("--rows", metavar="N", help="1 to 1000")
    add("--columns", metavar="N", help="1 to 1000")
    add("--mines", metavar="N|P%", help="a count or a percentage; default: the level's density")
    add("--seed", metavar="N", help="0 to 2^63 - 1; default: one is drawn")
    add("--first-click", choices=FIRST_CLICKS, help="what the first reveal is sure to be; default: opening")
    add("--start", metavar="CELL", help="make the first reveal there, as in 5E")
    add("--no-guess", action="store_true", help="a board that logic alone can clear")
    add("--logic", choices=LOGIC_GRADES, type=str.lower, help="a no-guess board that needs just this logic")
    add("--3bv", dest="three_bv", metavar="LOW-HIGH", help="a practice board with its 3BV in this range")
    _add_fairness(add)
    add("--win", choices=WINS, help="with flags, flagging just the mines wins too; default: clear")
    add("--question-marks", dest="marks", action="store_true", help="a flag turns into a ? before it goes")


def _add_filters(parser: ArgumentParser) -> None:
    """`app.cli.filters` reads them."""
    add = parser.add_argument_group("filters").add_argument
    add("--level", choices=LEVELS, type=str.lower, help="under any rules")
    add("--result", choices=("won", "lost", "unfinished"), type=str.lower)
    add("--style", choices=("flags", "no-flags"), type=str.lower)
    add("--since", metavar="DATE", help="from this day on: 2022-03-14, 2022-03, 2022, today or yesterday")
    add("--until", metavar="DATE", help="up to and including this day")
    add("--3bv", dest="three_bv", metavar="LOW-HIGH", help="as in 150-180, 150- or 150")
    add("--player", metavar="NAME", help="the name in imported games; default: your own games")


def _add_fairness(add: Callable[..., object]) -> None:
    add("--fair", action="store_true", help="a forced guess never loses")
    add("--strict", action="store_true", help="a needless guess always loses")


def _add_looks(parser: ArgumentParser) -> None:
    parser.add_argument("--ascii", action="store_true", help="draw the board in plain ASCII")
    parser.add_argument("--theme", choices=THEMES, help="the colours, for this run")


def _add_text(parser: ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--text", action="store_true", help="line by line, for pipes and dumb terminals")
    _add_spoken(form)


def _add_spoken(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--spoken", action="store_true", help="in words alone, for screen readers")


def _add_aids(parser: ArgumentParser) -> None:
    names = [aid.replace("_", "-") for aid in AIDS]
    explanation = f"turn on an aid for this run: {', '.join(names)}"
    parser.add_argument("--aid", action="append", choices=names, metavar="AID", help=explanation)


def aids_asked_for(options: Namespace) -> list[str]:
    """Return the preferences that `--aid` turns on. A command that plays no game has none."""
    return [name.replace("-", "_") for name in getattr(options, "aid", None) or ()]


def _add_json(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _add_file(parser: ArgumentParser, *, optional: bool = False) -> None:
    explanation = (
        "a file, a board, - for standard input, a game's id in the history, or a game ID of Tatham's Mines"
    )
    parser.add_argument("file", metavar="FILE", nargs="?" if optional else None, help=explanation)
    _add_number(parser, "board", 1, 10**9, metavar="K", help="which of several, from 1")
    _add_number(parser, "mines", 0, 10**6, metavar="N", help="a position's total")


def _play_options(parser: ArgumentParser) -> None:
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    _add_text(parser)
    parser.add_argument("--resume", action="store_true", help="continue the unfinished game")
    _add_looks(parser)
    _add_aids(parser)
    _add_board(parser)


def _open_options(parser: ArgumentParser) -> None:
    _add_file(parser)
    _add_text(parser)
    _add_looks(parser)
    _add_aids(parser)
    parser.add_argument("--start", metavar="CELL", help="a layout's first reveal")
    parser.add_argument("--win", choices=WINS, help="how a layout is won; default: clear")
    parser.add_argument("--question-marks", dest="marks", action="store_true", help="allow them on a layout")
    _add_fairness(parser.add_argument)


def _drill_options(parser: ArgumentParser) -> None:
    parser.add_argument("--timed", action="store_true", help="a minute against the clock")
    _add_spoken(parser)
    _add_looks(parser)


def _race_options(parser: ArgumentParser) -> None:
    explanation = "a replay, a record, - for standard input, or a game's id in the history"
    parser.add_argument("file", metavar="FILE", help=explanation)
    _add_looks(parser)


def _generate_options(parser: ArgumentParser) -> None:
    _add_number(parser, "count", 1, 10**9, metavar="N", default=1, help="default: 1")
    _add_board(parser)


def _solve_options(parser: ArgumentParser) -> None:
    _add_file(parser, optional=True)
    _add_json(parser)
    parser.add_argument("--batch", action="store_true", help="a position a line in, a JSON line out")
    _add_fragment(parser)
    parser.epilog, parser.formatter_class = _SOLVE_EXAMPLE, argparse.RawDescriptionHelpFormatter


def _add_fragment(parser: ArgumentParser) -> None:
    explanation = "it is a piece of a larger board: all four edges are open, and the total is unknown"
    parser.add_argument("--fragment", action="store_true", help=explanation)


def _edit_options(parser: ArgumentParser) -> None:
    _add_file(parser, optional=True)
    _add_fragment(parser)
    _add_looks(parser)


def _autoplay_options(parser: ArgumentParser) -> None:
    _add_number(parser, "games", 1, 10**9, metavar="N", default=100, help="default: 100")
    _add_number(parser, "jobs", 1, 256, metavar="N", help="default: all cores")
    _add_json(parser)
    _add_board(parser)


def _fewest_options(parser: ArgumentParser) -> None:
    _add_file(parser)
    _add_json(parser)


def _info_options(parser: ArgumentParser) -> None:
    _add_file(parser)
    _add_json(parser)
    parser.add_argument("--zini", action="store_true", help="count ZiNi on a huge board too: it is slow")


def _convert_options(parser: ArgumentParser) -> None:
    _add_file(parser)
    parser.add_argument("out", metavar="OUT", help="ends in .txt, .mbf, .mine, .rawvf or .sapper")
    parser.add_argument("--force", action="store_true", help="overwrite OUT")


def _review_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="default: the last game finished")
    form = parser.add_mutually_exclusive_group()
    _add_json(form)
    _add_spoken(form)


def _stats_options(parser: ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    _add_json(form)
    form.add_argument("--csv", action="store_true", help="print CSV")


def _import_options(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a replay, a record, or a folder to search")
    parser.add_argument("--as-me", action="store_true", help="they are your own games")
    _add_json(parser)
    add = parser.add_argument_group("earlier imports").add_mutually_exclusive_group().add_argument
    add("--list", action="store_true", help="list them")
    add("--undo", metavar="N", nargs="?", const="", help="take one back; default: the last")


def _games_options(parser: ArgumentParser) -> None:
    keys = f"ascending, by one of: {', '.join(GAME_KEYS)}; default: newest first"
    parser.add_argument("--sort", choices=GAME_KEYS, type=str.lower, metavar="KEY", help=keys)
    parser.add_argument("--reverse", action="store_true", help="turn the order round")
    _add_number(parser, "limit", 0, 10**9, metavar="N", help="default: 20 in the table, all in JSON and CSV")
    _stats_options(parser)
    _add_filters(parser)


def _report_options(parser: ArgumentParser) -> None:
    _add_json(parser)
    _add_filters(parser)


def _daily_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--level", choices=LEVELS, type=str.lower, default="beginner", help="default: beginner"
    )
    _add_text(parser)
    _add_looks(parser)
    _add_aids(parser)


_COMMANDS: dict[str, tuple[str, Callable[[ArgumentParser], None]]] = {
    "daily": ("Play today's no-guess board, the same for everyone", _daily_options),
    "drill": ("Practise patterns, and your own mistakes", _drill_options),
    "race": ("Play a game's board against its ghost", _race_options),
    "review": ("Judge each decision of a game", _review_options),
    "fewest": ("Find the fewest clicks that clear a layout, and the moves", _fewest_options),
    "report": ("Say what costs you wins and time, and what has changed", _report_options),
    "stats": ("Show your history", _stats_options),
    "import": ("Add replays to your history", _import_options),
    "games": ("List your games, sorted and filtered", _games_options),
    "open": ("Play a layout, continue a game, analyse a position or watch a replay", _open_options),
    "edit": ("Type, click or paste a position, and see what follows from it", _edit_options),
    "solve": ("Say what is certain in a position, and the odds of the rest", _solve_options),
    "autoplay": ("Let the solver play", _autoplay_options),
    "generate": ("Print layouts", _generate_options),
    "info": ("Describe a file", _info_options),
    "convert": ("Convert a file, by OUT's extension", _convert_options),
}
