"""`sapper learn`: opens the course."""

from argparse import ArgumentParser, Namespace

from app.cli import launch
from app.cli.options import add_display_options, add_spoken
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder


def add_options(parser: ArgumentParser) -> None:
    add_spoken(parser)
    add_display_options(parser)


def run(options: Namespace) -> int:
    if not options.spoken:
        launch.require_terminal("sapper learn --spoken works line by line")
    in_play = GamesInPlay(data_folder())
    if options.spoken:
        return launch.play_spoken(in_play, options, lambda loop: loop.begin_course())
    in_play.resume_or_deal()  # for Escape to go back to
    return launch.play_screen(in_play, options, lambda navigator: navigator.course_screen())
