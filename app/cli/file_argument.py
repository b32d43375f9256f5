"""A command's FILE argument: its options, reading it, and counting a look at an unfinished game as help."""

from argparse import ArgumentParser, Namespace

from app.cli.options import MAX_COUNT, UsageError, add_number_option, as_usage_error
from app.cli.stderr import print_notice
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.sources.loading import NOTHING_SAID, load
from app.store.sources.names import SourceError, name_of, path_of
from app.store.sources.screenshots import BoardNotFound, PictureOptions, ScreenshotDocument
from core.errors import SapperError
from core.formats.document import Document
from core.grid import MAX_SIDE
from core.settings import check_grid
from core.snapshot import FragmentSnapshot

PLAYED_ELSEWHERE = "another Sapper is playing that game: finish it or leave it first"
_PICTURE_FLAGS = "--rows, --columns, --mines-left and --whole are for a picture"


def add_file(parser: ArgumentParser, *, optional: bool = False, pictures: bool = True) -> None:
    """Add the FILE argument, with `--board` and `--mines`, and the options for a picture if it may be one."""
    explanation = (
        f"a file, {'a screenshot, ' if pictures else ''}a board, - for standard input, "
        "a game's id in the history, or a game ID of Tatham's Mines"
    )
    parser.add_argument("file", metavar="FILE", nargs="?" if optional else None, help=explanation)
    add_number_option(
        parser, "board", 1, MAX_COUNT, metavar="K", help="which board, from 1, if the file holds several"
    )
    add_number_option(parser, "mines", 0, 10**6, help="how many mines a position has in all")
    if pictures:
        group = parser.add_argument_group("for a screenshot (PNG, JPEG, WebP, GIF or BMP)")
        for side in ("rows", "columns"):
            add_number_option(group, side, 1, MAX_SIDE, help=f"how many {side} it shows, if that is misread")
        add_number_option(group, "mines-left", 0, 10**6, help="the mines that are not yet flagged")
        group.add_argument("--whole", action="store_true", help="it shows the whole board: no edge is open")


def add_fragment(parser: ArgumentParser) -> None:
    explanation = "it is a piece of a larger board: all four edges are open, and the total is unknown"
    parser.add_argument("--fragment", action="store_true", help=explanation)


def load_file(options: Namespace, *, fragment: bool = False) -> Document:
    """Return the document that the options of `add_file` name."""
    picture = _picture_options(options)
    source = options.file
    try:
        document = load(source, board=options.board, mines=options.mines, fragment=fragment, picture=picture)
    except SourceError as failure:
        if isinstance(failure.error, BoardNotFound) and picture.size is None:
            raise SapperError(f"{failure}. Crop it closer, or give --rows and --columns") from None
        raise
    if picture != NOTHING_SAID and not isinstance(document, ScreenshotDocument):
        raise UsageError(f"{_PICTURE_FLAGS}, and {name_of(source)} is not one")
    return document


def refuse_picture_options(options: Namespace) -> None:
    """Raise `UsageError` if an option for a picture is given to a command that reads none this time."""
    if _picture_options(options) != NOTHING_SAID:
        raise UsageError(f"{_PICTURE_FLAGS}, and none is given")


def _picture_options(options: Namespace) -> PictureOptions:
    if (options.rows is None) != (options.columns is None):
        raise UsageError("give --rows and --columns together")
    if options.mines is not None and options.mines_left is not None:
        raise UsageError("give --mines or --mines-left, not both")
    if options.whole and getattr(options, "fragment", False):
        raise UsageError("give --whole or --fragment, not both")
    size = None
    if options.rows is not None:
        with as_usage_error():
            size = check_grid(options.rows, options.columns)
    return PictureOptions(size, options.mines_left, options.whole)


def read_file(options: Namespace, *, fragment: bool = False) -> Document:
    """Return the document as `load_file` does, and say on standard error what was guessed or skipped."""
    document = load_file(options, fragment=fragment)
    _print_notes(options.file, document)
    is_total_given = options.mines is not None or options.mines_left is not None
    view = document.view
    has_open_edge = isinstance(view, FragmentSnapshot) and view.open_edges
    if isinstance(document, ScreenshotDocument) and is_total_given and has_open_edge and not fragment:
        print_notice("if the picture shows the whole board, give --whole")
    return document


def read_source(source: str, *, board: int | None = None, mines: int | None = None) -> Document:
    """Return a source's document as `read_file` does, for a command to which a picture is of no use."""
    document = load(source, board=board, mines=mines, picture=None)
    _print_notes(source, document)
    return document


def _print_notes(source: str, document: Document) -> None:
    if document.notes:
        print_notice(f"{name_of(source)}: {document.how_read}")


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
