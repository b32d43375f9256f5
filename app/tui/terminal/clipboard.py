"""The desktop's clipboard. A terminal never says whether it has copied a text, but these programs do."""

import os
import shutil
import subprocess
from typing import NamedTuple

from app.tui.terminal.environment import is_served

_TIMEOUT_SECONDS = 2


class _CopyProgram(NamedTuple):
    command: tuple[str, ...]
    display_variable: str = ""  # for a program that needs a desktop
    encoding: str = "utf-8"


_COPY_PROGRAMS = (
    _CopyProgram(("pbcopy",)),
    # It reads UTF-8 in the console's code page, and would copy a byte-order mark as part of the text.
    _CopyProgram(("clip.exe",), encoding="utf-16-le"),
    _CopyProgram(("wl-copy",), "WAYLAND_DISPLAY"),
    _CopyProgram(("xclip", "-selection", "clipboard"), "DISPLAY"),
    _CopyProgram(("xsel", "--clipboard", "--input"), "DISPLAY"),
)
# By default tmux ignores a program that sets the clipboard. It passes this on, and is not told the result.
_TMUX = _CopyProgram(("tmux", "load-buffer", "-w", "-"))


def copy_to_desktop(text: str) -> bool:
    """Copy the text, and return whether it is known to be on the player's clipboard."""
    if is_served():  # the player may be at another machine
        return False
    if os.environ.get("TMUX"):
        _run(_TMUX, text)
    return any(_run(program, text) for program in _COPY_PROGRAMS if _reaches_the_player(program))


def _reaches_the_player(program: _CopyProgram) -> bool:
    """Return whether the program copies to the desktop that the player sits at."""
    if os.environ.get("SSH_CONNECTION"):  # only a display that ssh forwards, which has a host's name
        display_host = os.environ.get("DISPLAY", "").partition(":")[0]
        return program.display_variable == "DISPLAY" and bool(display_host)
    return not program.display_variable or bool(os.environ.get(program.display_variable))


def _run(program: _CopyProgram, text: str) -> bool:
    """Pipe the text into the program, and return whether it succeeded."""
    executable = shutil.which(program.command[0])
    if not executable:
        return False
    try:
        result = subprocess.run(
            [executable, *program.command[1:]],
            input=text.encode(program.encoding, "replace"),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"LC_ALL": "en_US.UTF-8"},  # pbcopy takes its encoding from the locale
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return result.returncode == 0
