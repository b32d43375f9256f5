"""A command's answer about an unfinished game of the history is help, as a hint would be."""

from app.cli.stderr import remark
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.sources.names import path_of
from core.errors import SapperError
from core.formats.document import Document

PLAYED_ELSEWHERE = "another Sapper is playing that game: finish it or leave it first"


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
    in_play.send_warnings_to(remark)
    # Writing to any game lets go of the one that `sapper` would come back to, unless that one is held.
    in_play.resume()
    try:
        in_play.count_as_help(in_play.fetch(game_id, played=(record, game)))
    except SapperError:
        return False
    finally:
        in_play.leave()
    remark("that game is unfinished, so this counts as help")
    return True
