"""A file with a line of JSON for each entry, which is only ever appended to.

So damage costs only the lines that it touches, and two Sappers can write to it at once. Lines are known
by their text and not by their place, since a sync tool may put another file in this one's place.
"""

import json
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from app.store.disk import cause
from app.store.sources.names import name_of

Entry = TypeVar("Entry")

_PARSE_ERRORS = (ValueError, TypeError, KeyError, AttributeError, RecursionError)


class LineLog(Generic[Entry]):
    """Reads and appends entries. Not thread-safe. No method raises: `warn` is told of any failure."""

    def __init__(
        self,
        path: Path,
        subject: str,
        version: int,
        parse: Callable[[dict[str, Any]], Entry],
        warn: Callable[[str], None],
    ) -> None:
        """`subject` is what a warning says goes on unsaved. `parse` is given lines up to this `version`."""
        self._path = path
        self._subject = subject
        self._version = version
        self._parse = parse
        self._warn = warn
        self._name = name_of(path)
        self._known_lines: Counter[bytes] = Counter()  # all that were read or added
        self._own_lines: Counter[bytes] = Counter()  # those of them that were added
        self._size: int | None = None  # of the file, when it last had all of those

    def read_new(self) -> list[Entry]:
        """Return the entries that were neither added here nor returned before, such as another Sapper's."""
        try:
            lines = self._read_lines()
        except OSError as error:
            self._warn(f"cannot read {self._name}: {cause(error)}")
            return []
        entries = [self._parse_line(line) for line in self._new_among(lines)]
        with suppress(OSError):  # `add` gives the warning
            self._append_missing(lines)
        return [entry for entry in entries if entry is not None]

    def add(self, fields: dict[str, Any]) -> None:
        """Append a line, and any earlier ones of this log's that a replaced file lacks."""
        line = json.dumps(fields).encode()
        self._known_lines[line] += 1
        self._own_lines[line] += 1
        try:
            has_changed = self._size_on_disk() != self._size
            self._append(line)
            if has_changed:
                self._append_missing(self._read_lines())
            self._size = self._size_on_disk()
        except OSError as error:
            self._warn(f"cannot keep progress in {self._name}: {cause(error)}. {self._subject} go on unsaved")

    def _new_among(self, lines: list[bytes]) -> list[bytes]:
        """Return the lines that are not yet known. One may rightly occur many times, so each is tallied."""
        in_file: Counter[bytes] = Counter()
        new_lines = []
        for line in lines:
            in_file[line] += 1
            if in_file[line] > self._known_lines[line]:
                self._known_lines[line] += 1
                new_lines.append(line)
        return new_lines

    def _append_missing(self, lines: list[bytes]) -> None:
        """Write those of this log's own lines that are not among the file's."""
        missing = self._own_lines & (self._known_lines - Counter(lines))
        for line in missing.elements():
            self._append(line)
        self._size = self._size_on_disk()

    def _size_on_disk(self) -> int:
        return self._path.stat().st_size if self._path.exists() else 0

    def _append(self, line: bytes) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            was_cut = file.read(1) not in (b"", b"\n")
            if was_cut:
                line = b"\n" + line
            file.write(line + b"\n")

    def _read_lines(self) -> list[bytes]:
        """Return the file's complete lines, stripped. A missing file has none."""
        try:
            data = self._path.read_bytes().removeprefix(BOM_UTF8)
        except (FileNotFoundError, NotADirectoryError):
            return []
        *lines, last = data.replace(b"\r", b"\n").split(b"\n")
        # An editor may have dropped the last newline. A line that is cut, or still being written, waits.
        with suppress(*_PARSE_ERRORS):
            json.loads(last)
            lines.append(last)
        return [line.strip() for line in lines if line.strip()]

    def _parse_line(self, line: bytes) -> Entry | None:
        """Return a line's entry, or warn and return None if it is damaged or too new."""
        try:
            fields = json.loads(line)
            if fields["version"] in range(1, self._version + 1):
                return self._parse(fields)
            trouble = "from a newer Sapper" if fields["version"] > self._version else "damaged"
        except _PARSE_ERRORS:
            trouble = "damaged"
        self._warn(f"some lines of {self._name} are {trouble}, and are passed over")
        return None
