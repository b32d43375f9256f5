"""`sapper race`: plays a game's board against its ghost."""

from argparse import ArgumentParser, Namespace

from app.cli import launch
from app.cli.file_argument import PLAYED_ELSEWHERE, count_as_help, read_source
from app.cli.options import add_display_options
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.sources.names import naming_errors
from core.coach.race.ghost import Ghost
from core.errors import SapperError


def add_options(parser: ArgumentParser) -> None:
    explanation = "a replay, a record, - for standard input, or a game's id in the history"
    parser.add_argument("file", metavar="FILE", help=explanation)
    add_display_options(parser)


def run(options: Namespace) -> int:
    document = read_source(options.file)
    with naming_errors(options.file):
        if document.record is None:
            raise SapperError(f"this is a {document.kind}, and a race needs a game: sapper open takes it")
        ghost = Ghost(document.record)
    if options.file == "-":
        launch.reopen_stdin_from_terminal()
    launch.require_terminal("a race has no line mode")
    if not count_as_help(options.file, document):
        raise SapperError(PLAYED_ELSEWHERE)
    in_play = GamesInPlay(data_folder())
    in_play.begin_race(ghost)
    return launch.play_screen(in_play, options)
