"""Running the full screen, line mode or spoken mode, and saving the game on every way out."""

import gc
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from app.cli.options import aids_asked_for
from app.cli.signals import exit_on_signal, signal_handler
from app.cli.stderr import print_notice
from app.play.games_in_play import GamesInPlay
from app.tui.terminal.environment import is_served, prepare_environment
from core.errors import SapperError

if TYPE_CHECKING:
    from app.cli.spoken.command_loop import SpokenCommandLoop
    from app.tui.navigator import PageMaker

_ENDING_SIGNALS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT") if hasattr(signal, name)
]


def require_terminal(instead: str = "sapper --text plays line by line") -> None:
    """Raise an error that suggests `instead` if the full screen cannot be shown.

    Call this before any game is touched.
    """
    if is_served():
        return
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise SapperError(f"the full screen needs a terminal: {instead}")
    if os.environ.get("TERM") == "dumb":
        raise SapperError(f"this terminal cannot show the full screen: {instead}")


def reopen_stdin_from_terminal() -> None:
    """Point standard input at the terminal, if there is one, after a piped file has used it up."""
    if sys.stdout.isatty():
        with suppress(OSError):
            if sys.platform == "win32":
                name = "CONIN$"
            else:
                name = os.ttyname(sys.stdout.fileno())
            terminal = os.open(name, os.O_RDWR)
            os.dup2(terminal, 0)
            os.close(terminal)


def play_lines(in_play: GamesInPlay, options: Namespace) -> int:
    """Play the current game in line mode, and return the exit status."""
    from app.cli.line_mode import LineMode

    return run_and_save(in_play, lambda: LineMode(in_play, aids_asked_for(options)).play())


def play_spoken(
    in_play: GamesInPlay, options: Namespace, begin: Callable[["SpokenCommandLoop"], str] | None = None
) -> int:
    """Run spoken mode, and return the exit status.

    To start somewhere other than the current game, give a `begin` that goes there and returns the first
    reply.
    """
    from app.cli.spoken.command_loop import SpokenCommandLoop

    return run_and_save(in_play, lambda: SpokenCommandLoop(in_play, aids_asked_for(options)).run(begin))


def run_and_save(in_play: GamesInPlay, play: Callable[[], None]) -> int:
    """Call `play`, and save the games however it ends."""
    in_play.send_warnings_to(print_notice)
    if sys.stdin:
        sys.stdin.reconfigure(errors="replace", newline=None)  # type: ignore[union-attr]
    with signal_handler(exit_on_signal, *_ENDING_SIGNALS):
        try:
            play()
        finally:
            in_play.leave()
    return 0


def play_screen(in_play: GamesInPlay, options: Namespace, first_page: "PageMaker | None" = None) -> int:
    """Run the full screen, on the current game or on `first_page`, and return the exit status."""
    # Start-up makes little garbage, and looking for it among all that is imported takes a tenth of the time.
    gc.disable()
    sys.setswitchinterval(0.001)  # so that a click need not wait long for the job thread
    prepare_environment()
    from app.application import SapperApp

    overrides: dict[str, Any] = {}
    if options.theme:
        overrides["theme"] = options.theme
    if options.graphics:
        overrides["graphics"] = options.graphics
    if options.ascii or not sys.stdout.encoding.lower().startswith("utf"):
        overrides["glyphs"] = "ascii"
    overrides |= dict.fromkeys(aids_asked_for(options), True)
    app = SapperApp(in_play, overrides=overrides, first_page=first_page)
    app.call_after_refresh(_resume_garbage_collection)
    with signal_handler(lambda number, _frame: app.end_on_signal(number), *_ENDING_SIGNALS):
        try:
            app.run()
        finally:
            in_play.leave()
    if not app.return_code:  # after a signal the terminal may not be reading
        for warning in in_play.warnings:
            print_notice(warning)
    return app.return_code or 0


def _resume_garbage_collection() -> None:
    gc.freeze()
    gc.enable()
