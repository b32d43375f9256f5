"""`sapper drill`."""

from argparse import Namespace

from app.cli import launch
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder


def run(options: Namespace) -> int:
    launch.need_terminal("drills have no line mode, but sapper review and sapper solve print their proofs")
    in_play = GamesInPlay(data_folder())
    in_play.resume_or_deal()  # for Escape to go back to
    return launch.play_screen(in_play, options, lambda navigator: navigator.drill_screen(timed=options.timed))
