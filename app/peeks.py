"""Commands that show the solver's view of a file, which may be a game that the player has yet to finish."""

from collections.abc import Callable

from app.files import blaming, path_of
from app.sessions import Sessions
from core.record import Record


def count_as_help(source: str, record: Record, warn: Callable[[str], None]) -> None:
    """Marks an unfinished game of the history as helped. Refuses one that another Sapper is playing."""
    sessions = Sessions()
    sessions.on_warning = warn
    game_id = sessions.saves.id_of(path_of(source))
    if game_id is None or record.play().snapshot.state != "playing":
        return
    # Writing to any game lets go of the one that `sapper` would come back to, unless that one is held.
    sessions.resume()
    try:
        with blaming(source):
            sessions.note_peek(game_id)
    finally:
        sessions.leave()
    warn("that game is unfinished, so this counts as help")
