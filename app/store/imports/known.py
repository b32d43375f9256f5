"""Which games the history has already."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from app.store.game_ids import SUFFIX, escaped
from app.store.games.game_files import GameFiles
from app.store.imports.batches import identity_in_name
from app.store.sources.encoding import own_file_text
from app.store.sources.stored_games import read_stored_game
from core.errors import Malformed
from core.formats import sapper
from core.records.identity import GameIdentity, identity_of, layout_digest


class KnownGames:
    """Recognises duplicates of the games in the history.

    An imported game's identity is in its file's name. Finding any other game's means replaying it, so that is
    put off until a game with the same layout is asked about.
    """

    def __init__(self, data_folder: Path, watch: Callable[[], None]) -> None:
        self._files = GameFiles(data_folder)
        self._times_by_digest: defaultdict[str, list[int]] = defaultdict(list)
        self._unidentified_by_layout: defaultdict[str, list[str]] = defaultdict(list)
        self.imported_paths: list[Path] = []
        for path in _record_paths(self._files.folder):
            watch()
            if identity := identity_in_name(path.name):
                self.add(identity)
                self.imported_paths.append(path)
            elif rows := _layout_rows(path):
                game_id = escaped(path.relative_to(self._files.folder).as_posix().removesuffix(SUFFIX))
                self._unidentified_by_layout[layout_digest(rows)].append(game_id)

    def add(self, identity: GameIdentity) -> None:
        self._times_by_digest[identity.digest].append(identity.time_ms)

    def has(self, identity: GameIdentity, layout: str = "") -> bool:
        """Return whether the history has this game. One played here needs `layout`, its digest."""
        for game_id in self._unidentified_by_layout.pop(layout, ()):
            with suppress(OSError, Malformed):
                if other := identity_of(self._files.load(game_id, track=False).record):
                    self.add(other)
        return identity.matches_any_time(self._times_by_digest.get(identity.digest, ()))


def _record_paths(games_folder: Path) -> Iterator[Path]:
    """Yield the path of every record below the folder, leaving out hidden names."""
    for folder, subfolders, names in os.walk(games_folder):
        subfolders[:] = (name for name in subfolders if not name.startswith("."))
        yield from (
            Path(folder, name) for name in names if name.endswith(SUFFIX) and not name.startswith(".")
        )


def _layout_rows(path: Path) -> list[str]:
    """Return the rows of a record's layout, or none if the file cannot be read."""
    with suppress(OSError, Malformed):
        if path.is_file():
            return sapper.layout_rows(own_file_text(read_stored_game(path)) or "")
    return []
