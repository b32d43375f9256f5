"""Imported games, written straight into the history."""

from dataclasses import replace

from app.store.disk import data_folder
from app.store.games.game_files import new_id
from core.formats import sapper
from tests.support.saved_games import file_of, record

FLAGGED_WIN = "1A -1B 1C 1E"


def imported(moves, *, pace=1000, minute=0, as_me=True, **fields):
    """Put a game into the history as an import would, and return its id. `fields` are the record's."""
    game = replace(record(moves, pace=pace, minute=minute, origin="imported"), as_me=as_me, **fields)
    game_id = new_id(game.date)
    path = file_of(data_folder(), game_id)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(sapper.write(game), encoding="utf-8")
    return game_id
