"""A command's FILE argument: its options, reading it, and counting a look at an unfinished game as help."""

from argparse import ArgumentParser, Namespace

from app.cli.options import MAX_COUNT, add_number_option
from app.cli.stderr import print_notice
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.sources.loading import load
from app.store.sources.names import name_of, path_of
from core.errors import SapperError
from core.formats.document import Document

PLAYED_ELSEWHERE = "another Sapper is playing that game: finish it or leave it first"


def add_file(parser: ArgumentParser, *, optional: bool = False) -> None:
    """Add the FILE argument, with `--board` and `--mines`."""
    explanation = (
        "a file, a board, - for standard input, a game's id in the history, or a game ID of Tatham's Mines"
    )
    parser.add_argument("file", metavar="FILE", nargs="?" if optional else None, help=explanation)
    add_number_option(
        parser, "board", 1, MAX_COUNT, metavar="K", help="which board, from 1, if the file holds several"
    )
    add_number_option(parser, "mines", 0, 10**6, help="how many mines a position has in all")


def add_fragment(parser: ArgumentParser) -> None:
    explanation = "it is a piece of a larger board: all four edges are open, and the total is unknown"
    parser.add_argument("--fragment", action="store_true", help=explanation)


def read_file(options: Namespace, *, fragment: bool = False) -> Document:
    """Return the document that the options of `add_file` name."""
    return read_source(options.file, board=options.board, mines=options.mines, fragment=fragment)


def read_source(
    source: str, *, board: int | None = None, mines: int | None = None, fragment: bool = False
) -> Document:
    """Return a source's document. If anything was guessed or skipped, say so on standard error."""
    document = load(source, board=board, mines=mines, fragment=fragment)
    if document.notes:
        print_notice(f"{name_of(source)}: {document.how_read}")
    return document


def count_as_help(source: str, document: Document) -> bool:
    """Mark the file's game as helped, if it is an unfinished game of the history.

    A command's answer about such a game is help, as a hint would be. Return False if the game cannot be
    marked because another Sapper is playing it, and True in every other case.
    """
    record = document.record
    game = document.game
    if record is None or game is None or record.origin == "imported" or game.snapshot.state != "playing":
        return True
    in_play = GamesInPlay(data_folder())
    game_id = in_play.saves.id_of(path_of(source))
    if game_id is None:
        return True
    in_play.send_warnings_to(print_notice)
    # Writing to any game lets go of the one that `sapper` would come back to, unless that one is held.
    in_play.resume()
    try:
        in_play.count_as_help(in_play.fetch(game_id, played=(record, game)))
    except SapperError:
        return False
    finally:
        in_play.leave()
    print_notice("that game is unfinished, so this counts as help")
    return True
