"""`sapper daily`: plays today's board."""

from argparse import ArgumentParser, Namespace

from app.cli import launch
from app.cli.options import add_aids, add_display_options, add_text_or_spoken
from app.play.daily import play_today
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from core.settings import LEVELS


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", choices=LEVELS, type=str.lower, default="beginner", help="default: beginner")
    add_text_or_spoken(parser)
    add_display_options(parser)
    add_aids(parser)


def run(options: Namespace) -> int:
    if not (options.text or options.spoken):
        launch.require_terminal("sapper daily --text plays line by line")
    in_play = GamesInPlay(data_folder())
    play_today(in_play, options.level)
    if options.spoken:
        return launch.play_spoken(in_play, options)
    if options.text:
        return launch.play_lines(in_play, options)
    return launch.play_screen(in_play, options)
