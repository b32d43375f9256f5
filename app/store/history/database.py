"""A SQLite database that is worked on in memory, and cached in a file under one checksum.

SQLite would pass on a changed byte as a wrong figure, so it never reads the file itself. The file is
replaced whole, so nothing is locked: where two processes save at once, either one's work stays.
"""

import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from app.store.disk import replace_file

_CHECKSUM_BYTES = 4


class CachedDatabase:
    """An in-memory database with a cache file, for data that can be rebuilt. Not thread-safe."""

    def __init__(self, path: Path, schema: str) -> None:
        self._path = path
        self._schema = schema
        self._connection: sqlite3.Connection | None = None
        self._last_checksum = b""  # what the file began with when it was last loaded or saved

    def open(self) -> sqlite3.Connection:
        """Return the database, loaded again if something else has replaced or deleted the file.

        A file that is missing, damaged or made for another schema gives an empty database.
        """
        if self._connection is not None and self._read(_CHECKSUM_BYTES) == self._last_checksum:
            return self._connection
        self.close()
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        self._connection.row_factory = sqlite3.Row
        content = memoryview(self._read())  # a view spares copying megabytes
        self._last_checksum = bytes(content[:_CHECKSUM_BYTES])
        data = content[_CHECKSUM_BYTES:]
        if data and self._checksum(data) == self._last_checksum:
            with suppress(OSError, sqlite3.OperationalError):
                _deserialize(self._connection, data)
                return self._connection
        self._connection.executescript(self._schema)
        return self._connection

    def save(self) -> None:
        """Write the cache file. A failure is ignored, as the database in memory still works."""
        assert self._connection is not None, "the database has not been opened"
        with suppress(OSError, sqlite3.OperationalError):
            data = _serialize(self._connection)
            checksum = self._checksum(data)
            replace_file(self._path, checksum, data, durable=False)
            self._last_checksum = checksum

    def close(self) -> None:
        """Free the database's memory, with anything unsaved. `open` loads it again."""
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _read(self, size: int = -1) -> bytes:
        """Return up to `size` bytes from the start of the file, or none if it cannot be read."""
        try:
            with self._path.open("rb") as file:
                return file.read(size)
        except OSError:
            return b""

    def _checksum(self, data: bytes | memoryview) -> bytes:
        """Return a checksum of the data and the schema, so that a change to either invalidates the file."""
        return zlib.crc32(data, zlib.crc32(self._schema.encode())).to_bytes(_CHECKSUM_BYTES)


# Before version 3.36, SQLite is usually built without these two calls. A temporary file gives the same bytes.
def _serialize(connection: sqlite3.Connection) -> bytes:
    if hasattr(connection, "serialize"):
        return connection.serialize()
    with TemporaryDirectory() as folder:
        path = Path(folder, "database")
        with closing(sqlite3.connect(path)) as copy:
            connection.backup(copy)
        return path.read_bytes()


def _deserialize(connection: sqlite3.Connection, data: memoryview) -> None:
    if hasattr(connection, "deserialize"):
        connection.deserialize(data)
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "database")
        path.write_bytes(data)
        with closing(sqlite3.connect(path)) as copy:
            copy.backup(connection)
