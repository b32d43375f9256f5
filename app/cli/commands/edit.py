"""`sapper edit`: opens the analysis board."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from app.cli import launch
from app.cli.file_argument import add_file, add_fragment, count_as_help, load_file, refuse_picture_options
from app.cli.options import UsageError, add_display_options
from app.play.games_in_play import GamesInPlay
from app.play.position_draft import PositionDraft
from app.store.disk import data_folder
from app.wording.fragments import how_read
from core.edges import EDGES
from core.grid import Grid

_DEFAULT_GRID = Grid(9, 9)


def add_options(parser: ArgumentParser) -> None:
    add_file(parser, optional=True)
    add_fragment(parser)
    add_display_options(parser)


def run(options: Namespace) -> int:
    if options.file is None and options.board is not None:
        raise UsageError("--board picks one of the boards in a FILE, and none is given")
    document = None
    if options.file is None:
        refuse_picture_options(options)
    else:
        document = load_file(options, fragment=options.fragment)
    if options.file == "-":
        launch.reopen_stdin_from_terminal()
    launch.require_terminal("sapper solve FILE gives the answer as text")
    if document:
        count_as_help(options.file, document)
        draft = PositionDraft.of_document(document)
    else:
        draft = replace(PositionDraft.blank(_DEFAULT_GRID), total=options.mines)
    if options.fragment:
        draft = replace(draft, open_edges=frozenset(EDGES))
    in_play = GamesInPlay(data_folder())
    if document and (note := how_read(document)):
        in_play.warn(note)
    in_play.resume_or_deal()  # for Escape to go back to
    return launch.play_screen(in_play, options, lambda navigator: navigator.analysis_screen(draft))
