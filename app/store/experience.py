"""Tells how new a player is, in the same short time however much the data folder holds."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from app.store.game_ids import GAMES_FOLDER

DRILL_LOG = "drills.jsonl"
FIRST_GAMES = 10
_HELP_WARNING_FILE = "warned-of-help"


def is_first_launch(folder: Path) -> bool:
    """Return whether the player has yet to make a move, in a game or in a drill."""
    return not any(entry.name in (GAMES_FOLDER, DRILL_LOG) for entry in _entries(folder))


def is_newcomer(folder: Path) -> bool:
    """Return whether no more than `FIRST_GAMES` games have been saved."""
    return len(list(islice(_files(folder / GAMES_FOLDER), FIRST_GAMES + 1))) <= FIRST_GAMES


def was_warned_of_help(folder: Path) -> bool:
    """Return whether the player has been told that a hint or the solver counts as help."""
    return any(entry.name == _HELP_WARNING_FILE for entry in _entries(folder))


def note_warned_of_help(folder: Path) -> None:
    """Remember that warning. If that cannot be written, the next run only warns again."""
    with suppress(OSError):
        (folder / _HELP_WARNING_FILE).touch()


def _files(folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_dir(follow_symlinks=False):
            yield from _files(Path(entry))
        else:
            yield Path(entry)


def _entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Yield a folder's entries, or none if it cannot be read."""
    with suppress(OSError), os.scandir(folder) as entries:
        yield from entries
