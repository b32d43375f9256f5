"""`sapper race`."""

from argparse import Namespace

from app.cli import launch
from app.cli.reading import read_source
from app.cli.stderr import remark
from app.play.games_in_play import GamesInPlay, count_file_as_help
from app.play.races import begin_race
from app.store.disk import data_folder
from app.store.sources.names import naming_errors, path_of
from core.coach.race.ghost import Ghost
from core.errors import SapperError


def run(options: Namespace) -> int:
    document = read_source(options.file)
    with naming_errors(options.file):
        if document.record is None:
            raise SapperError(f"this is a {document.kind}, and a race needs a game: sapper open takes it")
        ghost = Ghost(document.record)
    if options.file == "-":
        launch.take_back_the_keyboard()
    launch.need_terminal("a race has no line mode")
    if not count_file_as_help(data_folder(), path_of(options.file), ghost.record, remark):
        raise SapperError("another Sapper is playing that game: finish it or leave it first")
    in_play = GamesInPlay(data_folder())
    begin_race(in_play, ghost)
    return launch.play_screen(in_play, options)
