"""The log that each run of an import keeps: which files it read, and which records it wrote.

A log has a name that no other run on any machine has, and no later run changes it. So merging two data
folders overwrites no log, and copying one back loses no line. docs/importing.md gives the format.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

from app.store.imports.finding import SourceFile

_NAME = re.compile(r"import-([0-9a-f]{12})-[0-9a-f]{8}\.jsonl")


class LogWriter:
    """Writes one run's log. A run that adds no game to a new import leaves no file."""

    def __init__(self, folder: Path, import_id: str, label: dict[str, Any]) -> None:
        self._path = folder / f"import-{import_id}-{os.urandom(4).hex()}.jsonl"
        self._pending = [label]

    def add_game(self, source: SourceFile, name: str, text: bytes) -> None:
        """Log a record before it is written, so that a crash leaves none that cannot be taken back."""
        self._pending.append({**source._asdict(), "name": name, "checksum": checksum(text)})
        self._flush()

    def add_duplicate(self, source: SourceFile, name: str) -> None:
        self._pending.append({**source._asdict(), "duplicate": name})

    def finish(self) -> None:
        """Log that the run came to its end, so that the next import does not continue it."""
        self._pending.append({"finished": True})
        self._flush()

    def _flush(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.writelines(f"{json.dumps(entry)}\n".encode() for entry in self._pending)
        self._pending.clear()


def new_import_id() -> str:
    return os.urandom(6).hex()


def import_id_in(name: str) -> str | None:
    """Return the id of the import that a log of this name belongs to, or None if it is no log's name."""
    found = _NAME.fullmatch(name)
    return found[1] if found else None


def read_log(path: Path) -> Iterator[dict[str, Any]]:
    """Yield each entry that can be read. A crash may have cut the last one off."""
    with suppress(OSError):
        for line in path.read_bytes().splitlines():
            with suppress(ValueError, RecursionError):
                entry = json.loads(line)
                if isinstance(entry, dict):
                    yield entry


def checksum(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
