"""Playing what a file holds."""

from dataclasses import replace

from app.play import new_records
from app.play.games_in_play import GamesInPlay
from app.store.sources.names import path_of
from core.formats.document import Document
from core.game import settings_for
from core.settings import Settings


def play_document(
    source: str, document: Document, in_play: GamesInPlay, rules: Settings | None = None
) -> bool:
    """Make a layout or an unfinished game the current game. Return False for what can only be looked at."""
    record = document.record
    if document.kind == "layout" and document.layout:
        settings = rules or settings_for(document.layout, document.start)
        in_play.begin(new_records.laid_out(settings, document.layout))
    elif record is None or record.origin == "imported" or record.play().snapshot.over:
        return False
    elif game_id := in_play.saves.id_of(path_of(source)):
        in_play.reopen(game_id)
    else:  # a copy goes on, so that the file stays as it is
        copy = new_records.laid_out(record.settings, record.layout)
        in_play.begin(replace(copy, events=record.events, track=record.track))
    return True
