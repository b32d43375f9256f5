"""Replacing the records that release 1.1.0 imported wrongly, when their files are imported again.

That release misread some programs' rules, clicks and names. Such a record may hold other moves than the
right one, so it is found by what no rule changes: the layout, date and program, and the timed clicks.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.store.disk import MAX_BYTES, replace_file
from app.store.game_ids import GAMES_FOLDER
from app.store.imports.batches import Batch, identity_in_name, new_aside_folder, record_name
from app.store.imports.converting import ConvertedGame
from app.store.imports.known import KnownGames
from core.errors import Malformed
from core.formats import sapper
from core.grid import Cell
from core.moves import Chord, Miss, Reveal
from core.records.record import Record

_FIRST_LINE_OF_1_1 = b"sapper 2\n"
_DATE_OR_PROGRAM = re.compile(r"\n(?:date|local-date|program): .*")


class Corrections:
    """The records that release 1.1.0 imported, ready to be matched with games that are imported now."""

    def __init__(self, data_folder: Path, known: KnownGames, watch: Callable[[], None]) -> None:
        self._data_folder = data_folder
        self._known = known
        self._old_paths: defaultdict[int, list[Path]] = defaultdict(list)
        self.aside: Path | None = None  # where the replaced records are, once there are any
        for path in known.imported_paths:
            watch()
            if data := _read_if_old(path):
                self._old_paths[_match_key(data)].append(path)

    def correct(self, game: ConvertedGame) -> bool:
        """Put a game in place of any wrong record of it, and say whether there was one."""
        if not self._old_paths:
            return False
        paths = self._old_paths.get(_match_key(game.text), [])
        corrected = [self._correct(path, game) for path in paths]
        return any(corrected)

    def _correct(self, path: Path, game: ConvertedGame) -> bool:
        """Replace one old record if it is a wrong reading of this game, and return whether it was."""
        data = _read_if_old(path)
        if not data or data.partition(b"\n")[2] == game.text.partition(b"\n")[2]:
            return False
        try:
            old = sapper.read(data.decode(), track=False, own=True)
        except (Malformed, UnicodeDecodeError):
            return False
        new = replace(sapper.read(game.text.decode(), own=True), as_me=old.as_me)
        if not _is_wrong(old, new) or not _is_same_play(old, new):
            return False
        self._keep_copy(path, data)
        # The old record goes last, so a crash leaves both, and the next import finishes the work.
        text = sapper.write(new).encode()
        if _is_named_for(path, game):
            replace_file(path, text)
            return True
        if not self._known.has(game.identity, game.layout_digest):
            replace_file(path.with_name(record_name(game.identity)), text)
            self._known.add(game.identity)
        path.unlink()
        return True

    def _keep_copy(self, path: Path, data: bytes) -> None:
        """Keep the old record, since nothing shows whether the player has edited it."""
        if self.aside is None:
            self.aside = new_aside_folder(self._data_folder, "corrected")
        replace_file(self.aside / path.relative_to(self._data_folder / GAMES_FOLDER), data)


def old_records_changed_ns(batches: Sequence[Batch]) -> int:
    """Return when a record of release 1.1.0 last came or changed. A file read before then may correct it."""
    latest_ns = 0
    for batch in batches:
        if not batch.logs:
            for name in batch.checksums:
                with suppress(OSError):
                    status = (batch.folder / name).stat()
                    latest_ns = max(latest_ns, status.st_ctime_ns)
    return latest_ns


def _read_if_old(path: Path) -> bytes | None:
    """Return a record's bytes if it is of the version that 1.1.0 wrote."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_BYTES:
            with path.open("rb") as file:
                if file.read(len(_FIRST_LINE_OF_1_1)) == _FIRST_LINE_OF_1_1:
                    return _FIRST_LINE_OF_1_1 + file.read()
    return None


def _match_key(data: bytes) -> int:
    """Return a hash of a record's layout, date and program, without the cost of parsing it."""
    text = data.decode(errors="replace")
    header = text.partition("\nevents:")[0]
    return hash((*sapper.layout_rows(text), *sorted(_DATE_OR_PROGRAM.findall(header))))


def _is_named_for(path: Path, game: ConvertedGame) -> bool:
    """Return whether the old record already has the file name that the right one would get."""
    named = identity_in_name(path.name)
    assert named, "imported records are found by their names"
    return named.digest == game.identity.digest and game.identity.matches_any_time([named.time_ms])


def _is_wrong(old: Record, new: Record) -> bool:
    """Say whether the records differ in more than the pointer's track or a plain change of name."""
    if old.player.isascii():
        new = replace(new, player=old.player)
    return replace(new, track=old.track) != old


def _is_same_play(old: Record, new: Record) -> bool:
    """Say whether the clicks are the same, up to where the rules of one record ended the game."""
    if old.layout != new.layout:
        return False
    old_clicks = _timed_clicks(old)
    new_clicks = _timed_clicks(new)
    if len(old_clicks) < len(new_clicks):
        return old_clicks == new_clicks[: len(old_clicks)] and old.play().snapshot.over
    if len(new_clicks) < len(old_clicks):
        return new_clicks == old_clicks[: len(new_clicks)] and new.play().snapshot.over
    return old_clicks == new_clicks


def _timed_clicks(record: Record) -> list[tuple[int, Cell | None]]:
    """Return the clicks from the first reveal on, but no right click, whose time depends on the board."""
    first = record.first_reveal_step()
    events = record.events[first.event_index :] if first else record.events
    clicks: list[tuple[int, Cell | None]] = []
    for at_ms, action in events:
        if isinstance(action, Reveal | Chord):
            clicks.append((at_ms, action.cell))
        elif isinstance(action, Miss):
            clicks.append((at_ms, None))
    return clicks
