"""The player's preferences, and the TOML file that keeps them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from app.folders import config_folder
from app.keys import BINDABLE, PRESETS, Keymap
from app.options import THEMES
from app.writing import replace_file
from core.errors import Malformed, quoted

MAX_BYTES = 100_000
_YES_OR_NO = (False, True)


@dataclass(frozen=True)
class Preferences:
    theme: str = "dark"
    glyphs: str = "unicode"
    cell_size: str = "large"
    names: bool = False
    confirm_quit: bool = True
    left_chords: bool = True
    key_preset: str = "default"
    own_keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def keymap(self) -> Keymap:
        return Keymap(self.key_preset, self.own_keys)


# Each preference: its table in the file, its name there, and its values.
CHOICES: dict[str, tuple[str, str, tuple[str | bool, ...]]] = {
    "theme": ("", "theme", THEMES),
    "glyphs": ("", "glyphs", ("unicode", "ascii", "emoji")),
    "cell_size": ("", "cell_size", ("small", "medium", "large")),
    "names": ("", "names", _YES_OR_NO),
    "confirm_quit": ("", "confirm_quit", _YES_OR_NO),
    "left_chords": ("mouse", "left_chords", _YES_OR_NO),
    "key_preset": ("keys", "preset", tuple(PRESETS)),
}


def preferences_path() -> Path:
    return config_folder() / "config.toml"


def load_preferences() -> Preferences:
    """Raises Malformed, with the line, if the file is broken."""
    return _parse(_read())


def save_preferences(changes: Mapping[str, Any]) -> None:
    """Change only these, so that comments and another Sapper's changes stay. A broken file is left alone."""
    import tomlkit  # slow to import, and only needed here

    text = _read()
    _parse(text)
    document = tomlkit.parse(text)
    for preference, value in changes.items():
        table, name, _ = CHOICES[preference]
        (document.setdefault(table, {}) if table else document)[name] = value
    try:
        replace_file(preferences_path(), tomlkit.dumps(document).encode())
    except OSError as error:
        raise Malformed(f"{preferences_path()} cannot be written: {error.strerror}") from None


def _read() -> str:
    try:
        with preferences_path().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise Malformed(f"{preferences_path()} cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise Malformed(f"{preferences_path()} is over {MAX_BYTES:,} bytes")
    from core.formats.decoding import decode  # not needed where there is no file

    text = decode(data)
    if text is None:
        raise Malformed(f"{preferences_path()} is not a text file")
    return text


def _parse(text: str) -> Preferences:
    if not text:
        return Preferences()
    import tomllib

    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).partition(" (at ")
        line = re.search(r"line (\d+)", place)
        number = line[1] if line else len(text.rstrip().splitlines())
        raise Malformed(f"{preferences_path()}, line {number}: {reason[0].lower()}{reason[1:]}") from None
    except (RecursionError, ValueError):
        raise Malformed(f"{preferences_path()} holds a value that is too large") from None
    preferences = Preferences()
    for table, name, value in _entries(document):
        try:
            preferences = _with_entry(preferences, table, name, value)
        except Malformed as error:
            raise Malformed(f"{preferences_path()}, line {_line_of(name, text)}: {error}") from None
    return preferences


def _entries(document: dict[str, Any]) -> list[tuple[str, str, Any]]:
    entries = []
    for name, value in document.items():
        if name in ("mouse", "keys") and isinstance(value, dict):
            entries += [(name, inner, setting) for inner, setting in value.items()]
        else:
            entries.append(("", name, value))
    return entries


def _with_entry(preferences: Preferences, table: str, name: str, value: Any) -> Preferences:
    for preference, (its_table, its_name, allowed) in CHOICES.items():
        if (its_table, its_name) == (table, name):
            choice = value.strip().lower() if isinstance(value, str) else value
            if type(choice) is not type(allowed[0]) or choice not in allowed:
                *others, last = (str(each).lower() for each in allowed)
                raise Malformed(f"{name} must be {', '.join(others)} or {last}, not {quoted(value)}")
            change: dict[str, Any] = {preference: choice}
            return replace(preferences, **change)
    if table == "keys" and name in BINDABLE:
        keys = tuple(_key(each) for each in (value if isinstance(value, list) else [value]))
        for other, its_keys in preferences.own_keys.items():
            if shared := sorted(set(keys) & set(its_keys)):
                raise Malformed(f"the key {quoted(shared[0])} is given to both {other} and {name}")
        return replace(preferences, own_keys={**preferences.own_keys, name: keys})
    known = [its_name for its_table, its_name, _ in CHOICES.values() if its_table == table]
    known += {"keys": list(BINDABLE), "": ["[mouse]", "[keys]"]}.get(table, [])
    raise Malformed(f"{quoted(name)} is not a preference here: choose from {', '.join(known)}")


def _key(value: Any) -> str:
    from textual.keys import Keys, _character_to_key

    if isinstance(value, str):
        if len(value) == 1 and value.isprintable():
            return _character_to_key(value)
        name = value.lower().replace(" ", "")
        punctuation = {_character_to_key(chr(code)) for code in range(32, 127)}
        if name in {key.value for key in Keys} | punctuation or re.fullmatch(r"(ctrl|alt)\+[a-z0-9]", name):
            return name
    raise Malformed(f'{quoted(value)} is not a key: write one like "f", "space", "f2" or "ctrl+r"')


def _line_of(name: str, text: str) -> int:
    entry = re.compile(rf"""(^|[.{{,\[])\s*["']?{re.escape(name)}["']?\s*[=.\]]""")
    return next((number for number, line in enumerate(text.split("\n"), 1) if entry.search(line)), 1)
