"""What the environment says of the terminal. Textual reads it on import, so this must not import Textual."""

import os
import re
import sys

_FIRST_TRUECOLOR_XTERM = 331
_TEXTUALS_WEB_DRIVER = "textual.drivers.web_driver:WebDriver"
_WEB_DRIVER = "app.tui.compat.web_driver:CarefulWebDriver"
_POSIX_DRIVER = "app.tui.compat.posix_driver:PosixDriver"
_WINDOWS_DRIVER = "app.tui.compat.windows_driver:CarefulWindowsDriver"


def is_served() -> bool:
    """Whether the terminal is a browser's, by way of `textual serve`."""
    return os.environ.get("TEXTUAL_DRIVER") in (_TEXTUALS_WEB_DRIVER, _WEB_DRIVER)


def locale_is_plain() -> bool:
    """Whether the player has asked for the C locale. Python turns that into UTF-8, but a terminal may not."""
    if is_served():  # a browser takes UTF-8, whatever the server's locale
        return False
    if everything := os.environ.get("LC_ALL"):
        return everything in ("C", "POSIX")
    return bool(sys.flags.utf8_mode) and os.environ.get("LANG") in ("C", "POSIX")


def can_suspend() -> bool:
    """Whether there is a shell that can take the terminal back for a while."""
    return sys.platform != "win32" and not is_served()


def prepare_environment() -> None:
    if is_served():
        os.environ["TEXTUAL_DRIVER"] = _WEB_DRIVER
    else:
        os.environ.setdefault("TEXTUAL_DRIVER", _WINDOWS_DRIVER if sys.platform == "win32" else _POSIX_DRIVER)
        for size in ("COLUMNS", "LINES"):  # they would outvote the window's real size
            os.environ.pop(size, None)
    os.environ.setdefault("TEXTUAL_FPS", "500")  # a full repaint waits for the next tick; idling has none
    os.environ.setdefault("ESCDELAY", "25")
    _settle_colours()


def _settle_colours() -> None:
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # empty means unset, but not to Textual
    term = os.environ.get("TERM", "")
    xterm = re.fullmatch(r"XTerm\((\d+)\)", os.environ.get("XTERM_VERSION", ""))
    if os.environ.get("STY"):  # GNU screen inherits this from the terminal outside, and garbles such colours
        os.environ.pop("COLORTERM", None)
    elif xterm and int(xterm[1]) >= _FIRST_TRUECOLOR_XTERM and term.startswith("xterm"):
        os.environ.setdefault("COLORTERM", "truecolor")  # xterm has it, but does not say so
