"""Textual's names for keys."""

import re

from textual.events import Key
from textual.keys import Keys, _character_to_key

from app.tui.terminal.keys import spellings


def key_named(written: str) -> str | None:
    """Return Textual's name for a key as a player writes it, or None if there is no such key.

    >>> key_named(";"), key_named("Ctrl + R"), key_named("spcae")
    ('semicolon', 'ctrl+r', None)
    """
    if len(written) == 1 and written.isprintable():
        return _character_to_key(written)
    name = written.lower().replace(" ", "")
    known = {key.value for key in Keys} | {_character_to_key(chr(code)) for code in range(32, 127)}
    return name if name in known or re.fullmatch(r"(ctrl|alt)\+[a-z0-9]", name) else None


def key_names(event: Key) -> list[str]:
    """Return Textual's name for each way to read a key, best first."""
    return [
        _character_to_key(name) if len(name) == 1 and name.isascii() else name for name in spellings(event)
    ]
