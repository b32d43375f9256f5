"""Loads and saves `config.toml`. The TOML libraries are imported late, for a quick start."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.store.config.keys import BINDABLE
from app.store.config.preferences import ENTRIES, Preferences
from app.store.disk import cause, replace_file
from app.store.sources.encoding import own_file_text
from core.errors import Malformed, quoted

MAX_BYTES = 100_000
_TABLES = ("mouse", "aids", "keys")


class PreferencesFile:
    """The `config.toml` in a folder.

    `parse_key` returns Textual's name for a key as the player wrote it, or None if there is no such key.
    """

    def __init__(self, folder: Path, parse_key: Callable[[str], str | None]) -> None:
        self.path = folder / "config.toml"
        self._parse_key = parse_key

    def load(self, defaults: Preferences | None = None) -> Preferences:
        """Return the defaults overridden by the file. Raise `Malformed`, with the line, if it is invalid."""
        return self._parse(self._decode(self._read()), defaults or Preferences())

    def save(self, changes: Mapping[str, Any]) -> None:
        """Write just these preferences, so that comments and another Sapper's changes stay.

        Raise `Malformed`, and leave the file alone, if it is invalid or cannot be written.
        """
        import tomlkit

        data = self._read()
        text = self._decode(data)
        self._parse(text, Preferences())
        document = tomlkit.parse(text)
        for preference, value in changes.items():
            table, name, _ = ENTRIES[preference]
            section = document.setdefault(table, {}) if table else document
            section[name] = value
        try:
            replace_file(self.path, tomlkit.dumps(document).encode(), expected=data)
        except OSError as error:
            raise Malformed(f"{self.path} cannot be written: {cause(error)}") from None

    def _read(self) -> bytes:
        """Return the file's bytes, which are empty if there is no file."""
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            raise Malformed(f"{self.path} cannot be read: {cause(error)}") from None
        if len(data) > MAX_BYTES:
            raise Malformed(f"{self.path} is over {MAX_BYTES:,} bytes")
        return data

    def _decode(self, data: bytes) -> str:
        text = own_file_text(data)
        if text is None:
            raise Malformed(f"{self.path} is not a text file")
        return text.replace("\u00a0", " ")  # lines copied from a web page have no-break spaces

    def _parse(self, text: str, preferences: Preferences) -> Preferences:
        """Return `preferences` with every entry in the text applied."""
        if not text:
            return preferences
        for table, name, value in self._entries(text):
            try:
                preferences = self._with_entry(preferences, table, name, value)
            except Malformed as error:
                raise Malformed(f"{self.path}, line {_line_of(name, text)}: {error}") from None
        return preferences

    def _entries(self, text: str) -> list[tuple[str, str, Any]]:
        """Return each entry's table, name and value."""
        import tomllib

        try:
            document = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:  # it gives the line only in its message
            reason, _, place = str(error).partition(" (at ")
            line = re.search(r"line (\d+)", place)
            number = line[1] if line else len(text.rstrip().splitlines())
            raise Malformed(f"{self.path}, line {number}: {reason[0].lower()}{reason[1:]}") from None
        except (RecursionError, ValueError):
            raise Malformed(f"{self.path} holds a value that is too large") from None
        entries = []
        for name, value in document.items():
            if name in _TABLES and isinstance(value, dict):
                entries += [(name, inner, setting) for inner, setting in value.items()]
            else:
                entries.append(("", name, value))
        return entries

    def _with_entry(self, preferences: Preferences, table: str, name: str, value: Any) -> Preferences:
        """Return `preferences` with one entry applied, or raise `Malformed` if the entry is invalid."""
        for preference, entry in ENTRIES.items():
            if (entry.table, entry.name) == (table, name):
                return replace(preferences, **{preference: _one_of(entry.values, name, value)})
        if table == "keys" and name in BINDABLE:
            written = value if isinstance(value, list) else [value]
            keys = tuple(map(self._checked_key, written))
            for other, other_keys in preferences.own_keys.items():
                if shared := sorted(set(keys) & set(other_keys)):
                    raise Malformed(f"the key {quoted(shared[0])} is given to both {other} and {name}")
            return replace(preferences, own_keys={**preferences.own_keys, name: keys})
        known = [entry.name for entry in ENTRIES.values() if entry.table == table]
        if table == "keys":
            known += BINDABLE
        elif not table:
            known += [f"[{each}]" for each in _TABLES]
        raise Malformed(f"{quoted(name)} is not a preference here: choose from {', '.join(known)}")

    def _checked_key(self, value: Any) -> str:
        """Return Textual's name for a key from the file, or raise `Malformed`."""
        if isinstance(value, str) and (key := self._parse_key(value)):
            return key
        raise Malformed(f'{quoted(value)} is not a key: write one like "f", "space", "f2" or "ctrl+r"')


def _one_of(allowed: tuple[str | bool, ...], name: str, value: Any) -> Any:
    """Return the value, in lower case if it is text. Raise `Malformed` unless it is allowed."""
    choice = value.strip().lower() if isinstance(value, str) else value
    if type(choice) is not type(allowed[0]) or choice not in allowed:
        *others, last = (str(each).lower() for each in allowed)
        raise Malformed(f"{name} must be {', '.join(others)} or {last}, not {quoted(value)}")
    return choice


def _line_of(name: str, text: str) -> int:
    """Return the number of the first line that sets this name, or 1 if none is found."""
    entry = re.compile(rf"""(^|[.{{,\[])\s*["']?{re.escape(name)}["']?\s*[=.\]]""")
    return next((number for number, line in enumerate(text.split("\n"), 1) if entry.search(line)), 1)
