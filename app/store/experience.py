"""How new a player is, from a glance at the data folder that takes the same time however much it holds."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from app.store.game_ids import GAMES_FOLDER

DRILL_LOG = "drills.jsonl"
FIRST_GAMES = 10


def is_first_launch(folder: Path) -> bool:
    """Whether the player has yet to make a move, in a game or in a drill."""
    return not any(entry.name in (GAMES_FOLDER, DRILL_LOG) for entry in _entries(folder))


def is_newcomer(folder: Path) -> bool:
    """Whether no more than the first few games have been saved."""
    return len(list(islice(_files(folder / GAMES_FOLDER), FIRST_GAMES + 1))) <= FIRST_GAMES


def _files(folder: Path) -> Iterator[Path]:
    for entry in _entries(folder):
        if entry.is_dir(follow_symlinks=False):
            yield from _files(Path(entry))
        else:
            yield Path(entry)


def _entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        yield from entries
