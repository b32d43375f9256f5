"""An open file that holds a beginning of a text, and is only ever appended to."""

import os
from pathlib import Path

from app.store.games.game_files import BINARY

_APPEND = os.O_RDWR | os.O_APPEND | BINARY
_CHECKED_BYTES = 4096


class GrowingFile:
    """`size` is how much of the text the file holds. Every method may raise `OSError`."""

    def __init__(self, path: Path, descriptor: int, size: int, *, is_new: bool) -> None:
        self.path = path
        self.size = size
        self.is_new = is_new
        self._descriptor = descriptor
        self._identity = os.fstat(descriptor)

    @classmethod
    def create(cls, path: Path) -> "GrowingFile":
        path.parent.mkdir(parents=True, exist_ok=True)
        return cls(path, os.open(path, _APPEND | os.O_CREAT | os.O_EXCL, 0o666), 0, is_new=True)

    @classmethod
    def open(cls, path: Path, size: int) -> "GrowingFile":
        return cls(path, os.open(path, _APPEND), size, is_new=False)

    def is_unchanged(self, text: bytearray) -> bool:
        """Say whether the path still leads to this file, and the file still ends as it was left.

        A copy by rename changes the first, and a copy in place the second. The file's time would not do:
        it moves in steps of up to two seconds, and sync tools set it.
        """
        try:
            if not os.path.samestat(self._identity, self.path.stat()):
                return False
        except FileNotFoundError:
            return False
        start = max(self.size - _CHECKED_BYTES, 0)
        os.lseek(self._descriptor, start, os.SEEK_SET)
        return os.read(self._descriptor, _CHECKED_BYTES + 1) == text[start : self.size]

    def catch_up(self, text: bytearray) -> None:
        """Append the rest of the text."""
        while self.size < len(text):
            self.size += os.write(self._descriptor, text[self.size :])

    def close(self) -> None:
        os.close(self._descriptor)
