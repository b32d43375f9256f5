"""Reading the files of the player's own history, to which no limit of size applies."""

import os
from pathlib import Path

from app.store.disk import MAX_BYTES, TOO_LARGE, data_folder
from app.store.game_ids import GAMES_FOLDER, SUFFIX
from app.store.sources.encoding import own_file_text
from core.errors import Malformed
from core.formats import sapper

_HEAD_BYTES = 8192


def is_stored_game(path: Path) -> bool:
    """Say whether the path leads to a record in the player's own history."""
    real = Path(os.path.realpath(path))
    games = os.path.realpath(data_folder() / GAMES_FOLDER)
    return real.name.endswith(SUFFIX) and real.is_relative_to(games) and real.is_file()


def read_stored_game(path: Path) -> bytes:
    """Return the bytes of a file in the history. A record may be of any size, but a stray file may not."""
    with path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_BYTES:
            head = own_file_text(file.read(_HEAD_BYTES))
            if head is None or not sapper.is_record(head):
                raise Malformed(TOO_LARGE)
            file.seek(0)
        return file.read()
