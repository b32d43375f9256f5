"""The options that choose a board, and the settings that they give."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence

from app.cli.options import Parser, as_usage_error
from core.dealing.limits import check_dealable
from core.grid import MAX_SIDE, Cell
from core.rules.parsing import parse_3bv, parse_mines, parse_seed, parse_side
from core.settings import FIRST_CLICKS, LEVELS, LOGIC_GRADES, WINS, Settings, check_grid, mines_at_density

_NAMES = (
    *("level", "rows", "columns", "mines", "seed", "first_click", "start", "no_guess", "logic", "three_bv"),
    *("fair", "strict", "win", "marks"),
)


def add_board(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("board").add_argument
    add("--level", choices=LEVELS, type=str.lower, help="default: beginner")
    add("--rows", metavar="N", help=f"1 to {MAX_SIDE}; default: the level's")
    add("--columns", metavar="N", help=f"1 to {MAX_SIDE}; default: the level's")
    add("--mines", metavar="N|P%", help="a count or a percentage; default: the level's density")
    add("--seed", metavar="N", help="0 to 2^63 - 1; default: one is drawn")
    add("--first-click", choices=FIRST_CLICKS, help="what the first reveal is sure to be; default: opening")
    add("--start", metavar="CELL", help="make the first reveal there, as in 5E")
    add("--no-guess", action="store_true", help="a board that logic alone can clear")
    add("--logic", choices=LOGIC_GRADES, type=str.lower, help="a no-guess board that needs just this logic")
    add("--3bv", dest="three_bv", metavar="LOW-HIGH", help="a practice board with its 3BV in this range")
    add_rules(add)


def add_rules(add: Callable[..., object]) -> None:
    """Add the options that suit a layout from a file too."""
    add("--fair", action="store_true", help="a forced guess never loses")
    add("--strict", action="store_true", help="a needless guess always loses")
    add("--win", choices=WINS, help="with flags, flagging just the mines wins too; default: clear")
    add("--question-marks", dest="marks", action="store_true", help="a flag turns into a ? before it goes")


def parse_board(words: Sequence[str]) -> Namespace:
    """Read board options as a player types them in a game, where dashes and `--level` may be left out."""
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
    return any(getattr(options, name) not in (None, False) for name in _NAMES)


def board_settings(options: Namespace) -> Settings:
    """What is left out takes the fixed default, so a command means the same on every machine."""
    level = LEVELS[options.level or "beginner"]
    with as_usage_error():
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


def check_before_playing(settings: Settings) -> None:
    """Refuse now what would otherwise be refused only at the first reveal."""
    if settings.start is None:
        with as_usage_error():
            check_dealable(settings)
