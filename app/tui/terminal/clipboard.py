"""The desktop's clipboard. A terminal never says whether it has copied a text, but these programs do."""

import os
import shutil
import subprocess
from typing import NamedTuple

from app.tui.terminal.environment import is_served

_PATIENCE_SECONDS = 2


class _Copier(NamedTuple):
    command: tuple[str, ...]
    display: str = ""  # the variable that names the desktop, for a program that needs one
    encoding: str = "utf-8"


_COPIERS = (
    _Copier(("pbcopy",)),
    # It reads UTF-8 in the console's code page, and would copy a byte-order mark as part of the text.
    _Copier(("clip.exe",), encoding="utf-16-le"),
    _Copier(("wl-copy",), "WAYLAND_DISPLAY"),
    _Copier(("xclip", "-selection", "clipboard"), "DISPLAY"),
    _Copier(("xsel", "--clipboard", "--input"), "DISPLAY"),
)
# By default tmux ignores a program that sets the clipboard. It passes this on, and is not told the result.
_TMUX = _Copier(("tmux", "load-buffer", "-w", "-"))


def copy_to_desktop(text: str) -> bool:
    """Return whether the text is known to be on the player's clipboard."""
    if is_served():  # the player may be at another machine
        return False
    if os.environ.get("TMUX"):
        _run(_TMUX, text)
    return any(_run(copier, text) for copier in _COPIERS if _reaches_the_player(copier))


def _reaches_the_player(copier: _Copier) -> bool:
    if os.environ.get("SSH_CONNECTION"):  # only a display that ssh forwards, which has a host's name
        return copier.display == "DISPLAY" and bool(os.environ.get("DISPLAY", "").partition(":")[0])
    return not copier.display or bool(os.environ.get(copier.display))


def _run(copier: _Copier, text: str) -> bool:
    if not (program := shutil.which(copier.command[0])):
        return False
    try:
        done = subprocess.run(
            [program, *copier.command[1:]],
            input=text.encode(copier.encoding, "replace"),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"LC_ALL": "en_US.UTF-8"},  # pbcopy takes its encoding from the locale
            timeout=_PATIENCE_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return done.returncode == 0
