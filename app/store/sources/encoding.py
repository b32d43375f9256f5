"""From bytes to text, in whatever encoding a file was saved."""

import re
from contextlib import suppress

from core.formats.lines import clean_text

_CODE_PAGES = ("cp1252", "gb18030")
_ENCODINGS = (
    *("utf-8", "utf-8-sig"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    *_CODE_PAGES,
)
_PLAYER_NAME = re.compile(rb"player[ \t]*+:([^\r\n]*)", re.IGNORECASE)
_HEADER_BYTES = 4096


def decode(data: bytes) -> str:
    """Return the bytes as text, with U+FFFD for any that do not fit the likeliest encoding."""
    return data.decode(_likeliest_encoding(data), "replace")


def _likeliest_encoding(data: bytes) -> str:
    import chardet

    # It names no encoding for what looks binary, and a small board with colour codes does.
    return chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False)["encoding"] or "utf-8"


def _decode_board(data: bytes) -> str:
    """Return a file's text, in the code page that makes a board's rows of it, if either does.

    chardet tells code pages apart by the language of the words, and a board of symbols has none.
    """
    from core.formats.notation.signs import count_drawn_rows

    encoding = _likeliest_encoding(data)
    if encoding in _CODE_PAGES:
        head = data[:_HEADER_BYTES]
        encoding = max(
            encoding, *_CODE_PAGES, key=lambda each: count_drawn_rows(head.decode(each, "replace"))
        )
    return data.decode(encoding, "replace")


def decode_file(data: bytes) -> str:
    """Return a file's text. A player's name is decoded by itself, as converters keep its old code page."""
    name = _PLAYER_NAME.search(data, 0, _HEADER_BYTES)
    if name is None or name[1].isascii():
        return _decode_board(data)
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
