"""`sapper drill`: starts today's practice, or the drills that are named."""

from argparse import ArgumentParser, Namespace

from app.cli import launch
from app.cli.options import UsageError, add_display_options, add_spoken
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.wording.grades import parse_drill
from core.errors import Malformed


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name",
        nargs="*",
        metavar="NAME",
        help="a chapter such as 1-2-1, or a drill that the report names; default: today's practice",
    )
    parser.add_argument("--timed", action="store_true", help="a minute against the clock")
    add_spoken(parser)
    add_display_options(parser)


def run(options: Namespace) -> int:
    try:
        choice = parse_drill(" ".join(options.name) or "coach")
    except Malformed as error:
        raise UsageError(str(error)) from error
    timed = options.timed
    if not options.spoken:
        launch.require_terminal("sapper drill --spoken works line by line")
    in_play = GamesInPlay(data_folder())
    if options.spoken:
        return launch.play_spoken(in_play, options, lambda loop: loop.begin_drills(choice, timed=timed))
    in_play.resume_or_deal()  # for Escape to go back to
    return launch.play_screen(
        in_play, options, lambda navigator: navigator.drill_screen(course=choice, timed=timed)
    )
