"""Textual's names for keys."""

import re

from textual.events import Key
from textual.keys import Keys, _character_to_key

from app.tui.terminal.keys import key_aliases


def parse_key(written: str) -> str | None:
    """Return Textual's name for a key as a player writes it, or None if there is no such key.

    >>> parse_key(";"), parse_key("Ctrl + R"), parse_key("spcae")
    ('semicolon', 'ctrl+r', None)
    """
    if len(written) == 1 and written.isprintable():
        return _character_to_key(written)
    name = written.lower().replace(" ", "")
    known = {key.value for key in Keys} | {_character_to_key(chr(code)) for code in range(32, 127)}
    if name in known or re.fullmatch(r"(ctrl|alt)\+[a-z0-9]", name):
        return name
    return None


def key_names(event: Key) -> list[str]:
    """Return Textual's names under which a key may be bound, best first."""
    names = []
    for alias in key_aliases(event):
        if len(alias) == 1 and alias.isascii():
            alias = _character_to_key(alias)
        names.append(alias)
    return names
