"""The desktop's clipboard. A terminal never says whether it has copied a text, and pastes no picture."""

import io
import os
import shutil
import subprocess
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from time import monotonic
from typing import NamedTuple, TypeVar

from app.tui.terminal.environment import is_served
from core.errors import SapperError

Value = TypeVar("Value")

_TIMEOUT_SECONDS = 2
_PICTURE_TIMEOUT_SECONDS = 15  # a large picture may come over a forwarded display
_POLL_SECONDS = 0.05
_NO_PICTURE = "there is no picture on the clipboard. Copy a screenshot first"
_USE_A_FILE = "Save the screenshot, and open its file"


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


def clipboard_picture(while_waiting: Callable[[], None]) -> bytes | str:
    """Return the copied picture as a PNG, or a copied file's path. Raises `SapperError` if there is none.

    `while_waiting` is called again and again until the clipboard answers, and may raise to give up.
    """
    if is_served():
        raise SapperError(f"a browser's clipboard is out of reach. {_USE_A_FILE}")
    if not any(map(_reaches_the_player, _COPY_PROGRAMS)):
        raise SapperError("your clipboard is out of reach over ssh. Copy the file here, and open it")
    from PIL import Image, ImageGrab, UnidentifiedImageError

    png = io.BytesIO()
    try:
        copied = _call_with_timeout(ImageGrab.grabclipboard, while_waiting)
        if isinstance(copied, Image.Image):
            copied.save(png, "PNG", compress_level=0)  # so that it meets the same checks as a file
            return png.getvalue()
    except NotImplementedError:
        raise SapperError("reading the clipboard needs xclip, or on Wayland wl-paste: install it") from None
    except UnidentifiedImageError:
        raise SapperError(_NO_PICTURE) from None
    except (OSError, Image.DecompressionBombError) as error:
        raise SapperError(f"the clipboard was not read ({error}). {_USE_A_FILE}") from None
    if not copied:
        raise SapperError(_NO_PICTURE)
    return copied[0]


def _call_with_timeout(grab: Callable[[], Value], while_waiting: Callable[[], None]) -> Value:
    """Return what `grab` returns, or raise `TimeoutError`. Pillow would wait for ever on a frozen program."""
    answer: Future[Value] = Future()

    def run() -> None:
        try:
            answer.set_result(grab())
        except Exception as error:
            answer.set_exception(error)

    # An executor's thread would be waited for at exit.
    Thread(target=run, name="clipboard", daemon=True).start()
    deadline = monotonic() + _PICTURE_TIMEOUT_SECONDS
    while not wait([answer], _POLL_SECONDS).done:
        if monotonic() > deadline:
            raise TimeoutError("the program that you copied from does not answer")
        while_waiting()
    return answer.result()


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
