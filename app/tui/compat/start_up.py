"""Textual's settings. It reads them as it is imported, so this module must not import it."""

import os
import re

_FIRST_TRUECOLOR_XTERM = 331


def prepare_environment() -> None:
    os.environ.setdefault("TEXTUAL_FPS", "500")  # a full repaint waits for the next tick; idling has none
    os.environ.setdefault("ESCDELAY", "25")
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # empty means unset, but not to Textual
    xterm = re.fullmatch(r"XTerm\((\d+)\)", os.environ.get("XTERM_VERSION", ""))
    if xterm and int(xterm[1]) >= _FIRST_TRUECOLOR_XTERM and os.environ.get("TERM", "").startswith("xterm"):
        os.environ.setdefault("COLORTERM", "truecolor")  # xterm has it, but does not say so
