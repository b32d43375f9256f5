"""A lock on a file, which dies with its process."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from app.store.games.game_files import BINARY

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
    """Lock an open file, and return False if someone else has locked it."""
    try:
        _lock(descriptor)
    except BlockingIOError:
        return False
    except OSError:
        pass  # on a file system that has no locks, saving without one beats not saving
    return True


def _is_same_file(descriptor: int, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), path.stat())
    except FileNotFoundError:
        return False


def _close(descriptor: int) -> None:
    _unlock(descriptor)
    os.close(descriptor)


class Lock:
    """An exclusive lock on a file, shared between processes. Get one from `acquire`."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self._path = path
        self._descriptor = descriptor

    @classmethod
    def acquire(cls, path: Path, *, create: bool) -> "Lock | None":
        """Return the lock without waiting, or None if it is held already. Raises `OSError`."""
        while True:
            descriptor = _open(path, create)
            if not _try_lock(descriptor):
                os.close(descriptor)
                return None
            if _is_same_file(descriptor, path):
                return cls(path, descriptor)
            _close(descriptor)  # its last holder removed it just now, so this lock keeps nobody out

    @property
    def is_in_place(self) -> bool:
        """Whether the locked file still has its name. A sync tool may have deleted or replaced it."""
        return _is_same_file(self._descriptor, self._path)

    def write_label(self, label: str) -> None:
        """Put a text in the file, after the first byte, which Windows lets nobody else read."""
        try:
            os.write(self._descriptor, f"\n{label}".encode())
        finally:
            os.lseek(self._descriptor, 0, os.SEEK_SET)  # Windows unlocks the byte at this position

    def release(self) -> None:
        _close(self._descriptor)

    def remove(self) -> None:
        """Release the lock and delete its file."""
        if sys.platform == "win32":  # which cannot delete or replace a file that anyone has open
            self.release()
        with suppress(OSError):
            if sys.platform == "win32" or self.is_in_place:
                self._path.unlink()
        if sys.platform != "win32":
            self.release()


def read_label(path: Path) -> str:
    """Return the label of a lock's file, whether or not it is locked. Raises `OSError`."""
    with path.open("rb", buffering=0) as file:
        file.seek(1)
        return file.read().decode(errors="replace")


def _open(path: Path, create: bool) -> int:
    flags = os.O_RDWR | BINARY
    if create:
        flags |= os.O_CREAT
    try:
        return os.open(path, flags, 0o666)
    except OSError:
        if not os.access(path, os.R_OK):
            raise
        return os.open(path, os.O_RDONLY | BINARY)  # a read-only folder's game can still be resumed
