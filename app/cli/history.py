"""The history as the commands open it, with the progress of a long rebuild on a terminal."""

from collections.abc import Callable

from app.cli.stderr import ProgressLine, print_notice
from app.store.disk import data_folder
from app.store.history.history import History
from app.wording.history import rebuild_progress
from app.wording.time_left import TimeLeft


def open_history(warn: Callable[[str], None] = print_notice) -> History:
    """Return the player's history. `warn` gets a message for each file that cannot be read."""
    line = ProgressLine()
    time_left = TimeLeft()
    history = History(data_folder(), warn, explain_wait=print_notice)
    history.watch_rebuild = lambda done, total: line.show(rebuild_progress(time_left, done, total))
    return history
