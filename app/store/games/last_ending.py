"""Which game ended last. A record says only when its game was set up, so a small file says this."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from app.store.disk import replace_file

_FILE = "last-ending.txt"


class Ending(NamedTuple):
    """The game that ended last, and when."""

    game_id: str
    when: datetime


def note_ending(folder: Path, game_id: str) -> None:
    """Save that this game has just ended. A failure to write is ignored."""
    with suppress(OSError):
        replace_file(folder / _FILE, f"{datetime.now(UTC).isoformat()} {game_id}\n".encode(), durable=False)


def last_ending(folder: Path) -> Ending | None:
    """Return the game that ended last, or None if that cannot be read."""
    with suppress(OSError, ValueError):
        when, game_id = (folder / _FILE).read_text(encoding="utf-8").strip().split(" ", 1)
        return Ending(game_id, datetime.fromisoformat(when))
    return None
