"""A lock on a file, which dies with its process."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from app.store.games.game_files import BINARY, is_same_file

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            raise BlockingIOError from None

    def _unlock(descriptor: int) -> None:
        """Closing the file unlocks it too, but Windows may take its time over that."""
        with suppress(OSError):  # the file system has no locks
            msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _unlock(descriptor: int) -> None:
        """Closing the file unlocks it at once."""


def _try_lock(descriptor: int) -> bool:
    try:
        _lock(descriptor)
    except BlockingIOError:
        return False
    except OSError:
        pass  # on a file system that has no locks, saving without one beats not saving
    return True


def _close(descriptor: int) -> None:
    _unlock(descriptor)
    os.close(descriptor)


class Lock:
    def __init__(self, path: Path, descriptor: int) -> None:
        self._path, self._descriptor = path, descriptor

    @classmethod
    def take(cls, path: Path, *, create: bool) -> "Lock | None":
        """Take the lock without waiting. Return None if it is held already."""
        while True:
            descriptor = _open(path, create)
            if not _try_lock(descriptor):
                os.close(descriptor)
                return None
            if is_same_file(descriptor, path):
                return cls(path, descriptor)
            _close(descriptor)  # its last holder removed it just now, so this lock keeps nobody out

    def release(self) -> None:
        _close(self._descriptor)

    def remove(self) -> None:
        """Release the lock and delete its file."""
        if sys.platform == "win32":  # which cannot delete a file that anyone has open
            self.release()
        with suppress(OSError):
            self._path.unlink()
        if sys.platform != "win32":
            self.release()


def _open(path: Path, create: bool) -> int:
    try:
        return os.open(path, os.O_RDWR | BINARY | (os.O_CREAT if create else 0), 0o666)
    except OSError:
        if not os.access(path, os.R_OK):
            raise
        return os.open(path, os.O_RDONLY | BINARY)  # a read-only folder's game can still be resumed
