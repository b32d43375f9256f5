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
    """An imported game is known by its file's name. Any other is played only if its layout comes up."""

    def __init__(self, data_folder: Path, watch: Callable[[], None]) -> None:
        self._files = GameFiles(data_folder)
        self._times_by_digest: defaultdict[str, list[int]] = defaultdict(list)
        self._unplayed_by_layout: defaultdict[str, list[str]] = defaultdict(list)
        self.imported_paths: list[Path] = []
        for path in _records(self._files.folder):
            watch()
            if identity := identity_in_name(path.name):
                self.add(identity)
                self.imported_paths.append(path)
            elif rows := _layout_rows(path):
                game_id = escaped(path.relative_to(self._files.folder).as_posix().removesuffix(SUFFIX))
                self._unplayed_by_layout[layout_digest(rows)].append(game_id)

    def add(self, identity: GameIdentity) -> None:
        self._times_by_digest[identity.digest].append(identity.time_ms)

    def has(self, identity: GameIdentity, layout: str) -> bool:
        """`layout` is the digest of the game's layout."""
        for game_id in self._unplayed_by_layout.pop(layout, ()):
            with suppress(OSError, Malformed):
                if other := identity_of(self._files.load(game_id, track=False)[0]):
                    self.add(other)
        return identity.matches_any_time(self._times_by_digest.get(identity.digest, ()))


def _records(games_folder: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(games_folder):
        inner[:] = (name for name in inner if not name.startswith("."))
        yield from (
            Path(folder, name) for name in names if name.endswith(SUFFIX) and not name.startswith(".")
        )


def _layout_rows(path: Path) -> list[str]:
    with suppress(OSError, Malformed):
        if path.is_file():
            return sapper.layout_rows(own_file_text(read_stored_game(path)) or "")
    return []
