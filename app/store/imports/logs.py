"""The logs that each run of an import keeps, as a line of JSON for each entry.

A log has a name that no other run on any machine has, and no later run changes it. So merging two data
folders overwrites no log, and copying one back loses no line. docs/reference.md gives the format.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

_NAME = re.compile(r"import-([0-9a-f]{12})-[0-9a-f]{8}\.jsonl")


class LogWriter:
    """Appends entries to a log, which is made when the first is written."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def write(self, *entries: dict[str, Any]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("ab") as file:
            file.writelines(f"{json.dumps(entry)}\n".encode() for entry in entries)


def new_log_name(import_id: str) -> str:
    return f"import-{import_id}-{os.urandom(4).hex()}.jsonl"


def new_import_id() -> str:
    return os.urandom(6).hex()


def import_id_in(name: str) -> str | None:
    """Return the id of the import that a log of this name belongs to, or None if it is no log's name."""
    found = _NAME.fullmatch(name)
    return found[1] if found else None


def read_log(path: Path) -> Iterator[dict[str, Any]]:
    """Yield each entry that can be read. A crash may have cut the last one off."""
    with suppress(OSError), path.open("rb") as file:
        for line in file:
            with suppress(ValueError, RecursionError):
                entry = json.loads(line)
                if isinstance(entry, dict):
                    yield entry


def checksum(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
