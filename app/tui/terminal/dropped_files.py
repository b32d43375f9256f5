"""Parsing the path of a file that was dropped on the terminal, which types it quoted for a shell."""

import os
import re
import shlex
import sys
from contextlib import suppress
from urllib.parse import unquote

_LONGEST_PATH = 4096  # a longer paste names no file

_FILE_URL = re.compile(r"file://(?P<host>[^/]*)(?P<path>/.*)", re.IGNORECASE)
# PowerShell puts "& " before a quoted path.
_QUOTED_ON_WINDOWS = re.compile(r"""(?:& )?(?:"(?P<double>.*)"|'(?P<single>.*)')""")


def dropped_file(pasted: str) -> str | None:
    """Return the path of the ordinary file that a paste names, or None if it names none."""
    if len(pasted) >= _LONGEST_PATH:
        return None
    path = dropped_path(pasted)
    return path if os.path.isfile(path) else None  # noqa: PTH113 (Path's raises for a long name)


def dropped_path(text: str) -> str:
    """Return the path without its quotes, escapes or URL form. A path that has none is kept as it is."""
    if os.path.lexists(text.strip()):  # a real name may hold quotes or backslashes
        return text.strip()
    on_windows = sys.platform == "win32"
    path = _unquote_windows(text.strip()) if on_windows else _unquote_posix(text)
    url = _FILE_URL.fullmatch(path)
    if not url:
        return path
    url_path = unquote(url["path"], errors="surrogateescape")
    if on_windows:
        return _windows_path(url["host"], url_path)
    return url_path


def _unquote_posix(text: str) -> str:
    if text.lstrip().startswith(("'", '"')):
        with suppress(ValueError):  # the quote is not closed yet
            return " ".join(shlex.split(text))
    # An apostrophe further in is part of a typed name. The last space is the terminal's, unless escaped.
    text = text.lstrip()
    path = text.rstrip()
    backslashes_at_end = len(path) - len(path.rstrip("\\"))
    if backslashes_at_end % 2:
        path += text[len(path) :][:1].strip("\n")
    return re.sub(r"\\(.)", r"\1", path)


def _unquote_windows(text: str) -> str:
    quoted = _QUOTED_ON_WINDOWS.fullmatch(text)
    if not quoted:
        return text
    if quoted["single"] is None:
        return quoted["double"]
    return quoted["single"].replace("''", "'")


def _windows_path(host: str, url_path: str) -> str:
    """Return a file URL's Windows path: one with a drive letter, or a network path if there is a host."""
    if host not in ("", "localhost"):
        url_path = f"//{host}{url_path}"
    return re.sub(r"^/(?=[A-Za-z]:)", "", url_path).replace("/", "\\")
