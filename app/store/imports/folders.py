"""The folders of earlier imports, in which an import with no path looks for new games."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from app.store.imports.batches import Batch
from app.store.imports.seen import Seen


def followed_folders(batches: Sequence[Batch], seen: Seen) -> dict[str, bool]:
    """Return each folder, and whether its games are the player's own. A folder comes before any around it.

    The last import that added games from a folder decides whose they are. One that added none counts only
    where there is no such import, and only until an import of that folder is taken back.
    """
    owners: dict[str, bool] = {}
    for event in seen.folder_events:
        if event.as_me is None:
            owners.pop(event.folder, None)
        else:
            owners[event.folder] = event.as_me
    logged = {event.folder for event in seen.folder_events if event.as_me is not None}
    for batch in sorted(batches, key=lambda batch: batch.date.timestamp() if batch.date else 0):
        for source in batch.named_sources:
            if source in logged or _is_or_was_folder(source, batch):
                owners[source] = batch.as_me
    return {folder: owners[folder] for folder in sorted(owners, reverse=True)}


def is_present(folder: str) -> bool:
    """Return whether the folder is on this machine. A path of another system is not absolute here."""
    return PurePath(folder).is_absolute() and os.path.isdir(folder)  # noqa: PTH112 (Path's own can raise)


def _is_or_was_folder(source: str, batch: Batch) -> bool:
    """Return whether a source is a folder. Of one that is gone, release 1.1.0 left only the name to go by."""
    if os.path.lexists(source) or batch.logs:
        return is_present(source)
    return not PurePath(source).suffix and PurePath(source).name != "-"


class UnloggedImports:
    """Tells which files release 1.1.0 has read, by their dates, since it kept no list of them."""

    def __init__(self, batches: Sequence[Batch], files: Sequence[str]) -> None:
        self._read_files: set[str] = set()
        for batch in batches:
            if started_ns := batch.unlogged_start_ns():
                for source in batch.sources:
                    inside = [file for file in files if PurePath(file).is_relative_to(source)]
                    self._read_files.update(_there_before(inside, started_ns))

    def have_read(self, file: str) -> bool:
        return file in self._read_files


def _there_before(files: Sequence[str], time_ns: int) -> list[str]:
    """Return the files that were already in their place at that time."""
    modified = []
    in_place = []
    for file in files:
        with suppress(OSError):
            status = Path(file).stat()
            if status.st_mtime_ns <= time_ns:
                modified.append(file)
                if status.st_ctime_ns <= time_ns:  # an old replay that is copied in keeps only its mtime
                    in_place.append(file)
    return in_place or modified  # with none in place, the whole folder has been copied or restored
