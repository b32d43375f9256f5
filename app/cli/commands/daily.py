"""`sapper daily`."""

from argparse import Namespace

from app.cli import launch
from app.play.daily import look_up
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder


def run(options: Namespace) -> int:
    if not options.text:
        launch.need_terminal("sapper daily --text plays line by line")
    in_play = GamesInPlay(data_folder())
    today = look_up(in_play.history, options.level)
    if today.unfinished:
        in_play.reopen(today.unfinished)
    else:
        in_play.begin(today.record)
    return launch.play_lines(in_play, options) if options.text else launch.play_screen(in_play, options)
