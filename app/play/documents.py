"""Turning an opened file into a game to play, or into a replay or position to view."""

from dataclasses import replace

from app.play import new_records
from app.play.games_in_play import GamesInPlay, PreparedGame
from app.store.sources.names import path_of
from core.formats.document import Document
from core.game import settings_for
from core.records.timeline import Timeline
from core.settings import Settings

Viewable = Timeline | Document


def prepare_document(
    source: str, document: Document, in_play: GamesInPlay, rules: Settings | None = None
) -> PreparedGame | None:
    """Return a layout or an unfinished game ready to play, or None if the file can only be viewed.

    Play goes on in the document's own `game`, so that a long one is not played through again.
    """
    if document.kind == "layout" and document.layout:
        settings = rules or settings_for(document.layout, document.start)
        return in_play.prepare(new_records.practice_on_layout(settings, document.layout))
    record = document.record
    game = document.game
    if record is None or game is None or record.origin == "imported" or game.snapshot.over:
        return None
    if game_id := in_play.saves.id_of(path_of(source)):
        return in_play.fetch(game_id, played=(record, game))
    # A file from outside the history stays as it is: play goes on in a practice copy.
    practice = new_records.practice_on_layout(record.settings, record.layout)
    practice = replace(practice, events=record.events, track=record.track, pencil=record.pencil)
    return in_play.prepare(practice, game)


def viewable(document: Document) -> Viewable:
    """Return the timeline of a file that holds a game, or else the document of its position."""
    return Timeline(document.record) if document.record else document
