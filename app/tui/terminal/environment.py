"""The terminal's environment variables. Textual reads them on import, so this must not import Textual."""

import os
import re
import sys

_FIRST_TRUECOLOR_XTERM = 331
_STOCK_WEB_DRIVER = "textual.drivers.web_driver:WebDriver"
_WEB_DRIVER = "app.tui.compat.web_driver:SapperWebDriver"
_POSIX_DRIVER = "app.tui.compat.posix_driver:SapperPosixDriver"
_WINDOWS_DRIVER = "app.tui.compat.windows_driver:SapperWindowsDriver"


def is_served() -> bool:
    """Return whether the terminal is a browser's, by way of `textual serve`."""
    return os.environ.get("TEXTUAL_DRIVER") in (_STOCK_WEB_DRIVER, _WEB_DRIVER)


def is_c_locale() -> bool:
    """Return whether the player has asked for the C locale. Python makes that UTF-8; a terminal may not."""
    if is_served():  # a browser takes UTF-8, whatever the server's locale
        return False
    if os.environ.get("LC_ALL"):
        return os.environ["LC_ALL"] in ("C", "POSIX")
    return bool(sys.flags.utf8_mode) and os.environ.get("LANG") in ("C", "POSIX")


def can_suspend() -> bool:
    """Return whether there is a shell to go back to on Ctrl+Z."""
    return sys.platform != "win32" and not is_served()


def prepare_environment() -> None:
    """Set the variables that choose Textual's driver, timing and colours. Call before importing Textual."""
    if is_served():
        os.environ["TEXTUAL_DRIVER"] = _WEB_DRIVER
    else:
        driver = _WINDOWS_DRIVER if sys.platform == "win32" else _POSIX_DRIVER
        os.environ.setdefault("TEXTUAL_DRIVER", driver)
        for variable in ("COLUMNS", "LINES"):  # they would override the window's real size
            os.environ.pop(variable, None)
    os.environ.setdefault("TEXTUAL_FPS", "500")  # a full repaint waits for the next tick; idling has none
    os.environ.setdefault("ESCDELAY", "25")
    _correct_colour_variables()


def _correct_colour_variables() -> None:
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # empty means unset, but not to Textual
    term = os.environ.get("TERM", "")
    xterm = re.fullmatch(r"XTerm\((\d+)\)", os.environ.get("XTERM_VERSION", ""))
    if os.environ.get("STY"):  # GNU screen inherits this from the terminal outside, and garbles such colours
        os.environ.pop("COLORTERM", None)
    elif xterm and int(xterm[1]) >= _FIRST_TRUECOLOR_XTERM and term.startswith("xterm"):
        os.environ.setdefault("COLORTERM", "truecolor")  # xterm has it, but does not say so
