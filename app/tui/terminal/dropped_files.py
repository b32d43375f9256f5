"""The path of a file that was dropped on the terminal, which types it as a shell would want it."""

import os
import re
import shlex
import sys
from contextlib import suppress
from urllib.parse import unquote

_FILE_URL = re.compile(r"file://(?P<host>[^/]*)(?P<path>/.*)", re.IGNORECASE)
# PowerShell puts "& " before a quoted path.
_QUOTED_ON_WINDOWS = re.compile(r"""(?:& )?(?:"(?P<double>.*)"|'(?P<single>.*)')""")


def dropped_path(text: str) -> str:
    """Return the path without its quotes, escapes or URL form. A path that has none is kept as it is."""

    if os.path.lexists(text.strip()):  # a real name may hold quotes or backslashes
        return text.strip()
    on_windows = sys.platform == "win32"
    path = _without_windows_quotes(text.strip()) if on_windows else _without_shell_quoting(text)
    if url := _FILE_URL.fullmatch(path):
        path = unquote(url["path"], errors="surrogateescape")
        return _windows_path(url["host"], path) if on_windows else path
    return path


def _without_shell_quoting(text: str) -> str:
    if text.lstrip().startswith(("'", '"')):
        with suppress(ValueError):  # the quote is not closed yet
            return " ".join(shlex.split(text))
    # An apostrophe further in is part of a typed name. The last space is the terminal's, unless escaped.
    return re.sub(r"\\(.)|^\s+|\s+$", lambda found: found[1] or "", text)


def _without_windows_quotes(text: str) -> str:
    quoted = _QUOTED_ON_WINDOWS.fullmatch(text)
    if not quoted:
        return text
    return quoted["double"] if quoted["single"] is None else quoted["single"].replace("''", "'")


def _windows_path(host: str, url_path: str) -> str:
    if host not in ("", "localhost"):
        url_path = f"//{host}{url_path}"
    return re.sub(r"^/(?=[A-Za-z]:)", "", url_path).replace("/", "\\")
