"""Handing a game to the screen or to line mode, and saving it on every way out."""

import gc
import os
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from app import new_records
from app.last_choice import load_choice
from app.remarks import remark
from app.sessions import Sessions
from core.errors import SapperError

if TYPE_CHECKING:
    from app.opening import PageMaker

_TRUECOLOR_XTERM = 331
_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT") if hasattr(signal, name)
]


def need_terminal(instead: str = "sapper --text plays line by line") -> None:
    """Call it before any game is touched."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise SapperError(f"the full screen needs a terminal: {instead}")
    if os.environ.get("TERM") == "dumb":
        raise SapperError(f"this terminal cannot show the full screen: {instead}")


def resume_or_deal(sessions: Sessions) -> None:
    if not sessions.resume():
        sessions.begin(new_records.dealt(load_choice().settings))


def play_lines(sessions: Sessions) -> int:
    from app.line_mode import LineMode

    for warning in sessions.warnings:
        remark(warning)
    sessions.on_warning = remark
    if sys.stdin:
        sys.stdin.reconfigure(errors="replace", newline=None)  # type: ignore[union-attr]
    handlers = _handle_signals(lambda number: sys.exit(128 + number))
    try:
        LineMode(sessions.current, sessions.warn).play()
    finally:
        sessions.leave()
        for number, handler in handlers.items():
            signal.signal(number, handler)
    return 0


def play_screen(sessions: Sessions, options: Namespace, first_page: "PageMaker | None" = None) -> int:
    # Start-up makes little garbage, and looking for it among all that is imported takes a tenth of the time.
    gc.disable()
    _tune_textual()
    from app.application import SapperApp

    overrides: dict[str, Any] = {"theme": options.theme} if options.theme else {}
    if options.ascii or not sys.stdout.encoding.lower().startswith("utf"):
        overrides["glyphs"] = "ascii"
    app = SapperApp(sessions, overrides=overrides, first_page=first_page, driver_class=_driver_class())
    app.call_after_refresh(_resume_collecting)
    _handle_signals(app.end_on_signal)
    try:
        app.run()
    finally:
        sessions.leave()
    for warning in sessions.warnings:
        remark(warning)
    return app.return_code or 0


def _tune_textual() -> None:
    """Textual reads these as it is imported."""
    os.environ.setdefault("TEXTUAL_FPS", "500")  # a full repaint waits for the next tick; idling has none
    os.environ.setdefault("ESCDELAY", "25")
    if not os.environ.get("NO_COLOR"):
        os.environ.pop("NO_COLOR", None)  # empty means unset, but not to Textual
    xterm = re.fullmatch(r"XTerm\((\d+)\)", os.environ.get("XTERM_VERSION", ""))
    if xterm and int(xterm[1]) >= _TRUECOLOR_XTERM and os.environ.get("TERM", "").startswith("xterm"):
        os.environ.setdefault("COLORTERM", "truecolor")  # xterm has it, but does not say so
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]  # asyncio does without, and starts sooner
    sys.setswitchinterval(0.001)  # so that a click need not wait long for the job thread


def _driver_class() -> Any:
    if os.name != "posix":
        return None
    from app.posix_driver import PosixDriver

    return PosixDriver


def _resume_collecting() -> None:
    gc.freeze()
    gc.enable()


def _handle_signals(handler: Callable[[int], object]) -> dict[int, Any]:
    """Returns the handlers that were there."""
    return {number: signal.signal(number, lambda number, _: handler(number)) for number in _ENDING_SIGNALS}
