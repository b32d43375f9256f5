"""From bytes to text, in whatever encoding a file was saved."""

import re
from contextlib import suppress

from core.formats.lines import clean_text

_ENCODINGS = (
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "gb18030"),
)
_PLAYER_NAME = re.compile(rb"player[ \t]*+:([^\r\n]*)", re.IGNORECASE)
_HEADER_BYTES = 4096


def decode(data: bytes) -> str:
    """Return the bytes as text, with U+FFFD for any that do not fit the likeliest encoding."""
    import chardet

    # It names no encoding for what looks binary, and a small board with colour codes does.
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    return data.decode(encoding, "replace")


def decode_file(data: bytes) -> str:
    """Return a file's text. A player's name is decoded by itself, as converters keep its old code page."""
    name = _PLAYER_NAME.search(data, 0, _HEADER_BYTES)
    if name is None or name[1].isascii():
        return decode(data)
    start, end = name.span(1)
    return decode(data[:start]) + decode(name[1]) + decode(data[end:])


def own_file_text(data: bytes) -> str | None:
    """Return the cleaned text of a record or of the preferences, or None if the file is not text.

    Sapper writes UTF-8, so only a file that an editor has saved in another way has to wait for chardet.
    """
    if b"\0" not in data[:2]:  # UTF-16 can pass for UTF-8
        with suppress(UnicodeDecodeError):
            return clean_text(data.decode())
    return clean_text(decode_file(data))
