"""Playing what a file holds, or else looking at it."""

from dataclasses import replace

from app.play import new_records
from app.play.games_in_play import GamesInPlay, Prepared
from app.store.sources.names import path_of
from core.formats.document import Document
from core.game import settings_for
from core.records.timeline import Timeline
from core.settings import Settings
from core.snapshot import Snapshot

Viewable = Timeline | Snapshot


def prepare_document(
    source: str, document: Document, in_play: GamesInPlay, rules: Settings | None = None
) -> Prepared | None:
    """Get a layout or an unfinished game ready to play. Return None for what can only be looked at.

    Play goes on in the document's own `game`, so that a long one is not played through again.
    """
    record, game = document.record, document.game
    if document.kind == "layout" and document.layout:
        settings = rules or settings_for(document.layout, document.start)
        return in_play.prepare(new_records.laid_out(settings, document.layout))
    if record is None or game is None or record.origin == "imported" or game.snapshot.over:
        return None
    if game_id := in_play.saves.id_of(path_of(source)):
        return in_play.fetch(game_id, played=(record, game))
    copy = new_records.laid_out(record.settings, record.layout)  # it goes on, and the file stays as it is
    return in_play.prepare(
        replace(copy, events=record.events, track=record.track, pencil=record.pencil), game
    )


def viewable(document: Document) -> Viewable:
    return Timeline(document.record) if document.record else document.last_view()
