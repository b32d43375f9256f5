"""The numbers by which a player names imports.

An import has the number of its folder. Merging data folders can put two imports in one, and then the
newcomer gets a free number. The choice is saved, so that a number goes on meaning the same import.
"""

import json
import os
import platform
from contextlib import suppress
from pathlib import Path

from app.store.disk import replace_file
from app.store.imports.logs import checksum


class ImportNumbers:
    """This machine's saved numbering of the imports."""

    def __init__(self, data_folder: Path) -> None:
        # Each machine has a file of its own, in case the whole data folder is synced.
        place = checksum(os.fsencode(f"{platform.node()} {os.path.realpath(data_folder)}"))
        self._path = data_folder / f"import-numbers-{place[:8]}.json"

    def assign(self, folders: dict[str, int]) -> dict[str, int]:
        """Return a number for each import's key, given its folder's number. Earlier keys choose first."""
        saved = self._load()
        numbers = {key: saved[key] for key in folders if key in saved}
        for key, folder in folders.items():
            if key not in numbers and folder not in numbers.values():
                numbers[key] = folder
        for key in folders:
            if key not in numbers:
                numbers[key] = max(numbers.values()) + 1
        if numbers != saved:
            with suppress(OSError):  # a data folder that cannot be written can still be listed
                self._save(numbers)
        return numbers

    def add(self, key: str, number: int) -> None:
        self._save(self._load() | {key: number})

    def _load(self) -> dict[str, int]:
        try:
            saved = json.loads(self._path.read_bytes())
            return {key: int(number) for key, number in saved.items()}
        except (OSError, ValueError, TypeError, AttributeError, OverflowError):
            return {}

    def _save(self, numbers: dict[str, int]) -> None:
        replace_file(self._path, json.dumps(numbers).encode(), b"\n")
