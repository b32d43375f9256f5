"""Giving a board to a friend."""

import os
import shutil
import subprocess
from contextlib import suppress

from app.play.daily import daily_of, shared_result
from app.play.new_records import repeatable
from app.store.history.history import History
from app.wording.game import rule_options, seed_command
from core.formats.tatham import game_id
from core.records.record import Record

# Each copier, with the variable that says it has somewhere to copy to.
_COPIERS = (
    (("tmux", "load-buffer", "-w", "-"), "TMUX"),
    (("pbcopy",), None),
    (("wl-copy",), "WAYLAND_DISPLAY"),
    (("xclip", "-selection", "clipboard"), "DISPLAY"),
    (("xsel", "--clipboard", "--input"), "DISPLAY"),
    (("clip.exe",), None),
)


def text_to_share(record: Record, history: History) -> str:
    """The command that deals this board, or for a daily board the result."""
    if daily := daily_of(record):
        return shared_result(history, *daily)
    settings = repeatable(record)
    if settings.seed is not None or record.layout is None:
        return seed_command(settings)
    return " ".join(["sapper open", game_id(record.layout, settings.start), *rule_options(settings)])


def copy_with_desktop_tool(text: str) -> None:
    """Some terminals ignore the escape code that sets the clipboard, so the desktop is asked too."""
    for command, needs in _COPIERS:
        if (needs is None or os.environ.get(needs)) and shutil.which(command[0]):
            with suppress(OSError, subprocess.TimeoutExpired):
                quiet = subprocess.DEVNULL
                subprocess.run(
                    command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=2, check=False
                )
