"""Commands that show the solver's view of a file, which may be a game that the player has yet to finish."""

from contextlib import suppress

from app.files import path_of
from app.remarks import remark
from app.sessions import Sessions
from core.errors import SapperError
from core.record import Record


def count_as_help(source: str, record: Record) -> None:
    """Marks an unfinished game of the history as helped, unless another Sapper is writing to it."""
    sessions = Sessions()
    sessions.on_warning = remark
    game_id = sessions.saves.id_of(path_of(source))
    if game_id is None or record.play().snapshot.state != "playing":
        return
    # Writing to any game lets go of the one that `sapper` would come back to, unless that one is held.
    sessions.resume()
    with suppress(SapperError):
        sessions.note_peek(game_id)
        remark("that game is unfinished, so this counts as help")
    sessions.leave()
