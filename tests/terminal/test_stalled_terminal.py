"""A terminal that stops reading, as a frozen ssh connection does."""

import os
import signal
import time

import pytest

from app.store.disk import data_folder
from app.store.history.history import History
from tests.support.terminal import Terminal
from tests.terminal.test_screen import SAPPER, left_clean

CTRL_L = "\x0c"


def wait_without_reading(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


@pytest.fixture
def stalled():
    """A game whose first screen alone is more than the terminal's buffers hold."""
    board = ["--rows", "300", "--columns", "300", "--mines", "18000", "--seed", "1"]
    with Terminal([*SAPPER, *board], (400, 120), {"COLORTERM": "truecolor"}) as terminal:
        terminal.wait_for_output(b"Quit")
        terminal.type(CTRL_L * 20)
        yield terminal


def saved_moves():
    return "".join(path.read_text(encoding="utf-8") for path in data_folder().rglob("*.sapper"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_it_holds_up_neither_a_move_nor_a_signal_and_is_left_clean(stalled, number):
    stalled.type(" ")
    assert wait_without_reading(lambda: "reveal" in saved_moves())
    stalled.signal(number)
    assert wait_without_reading(lambda: os.waitpid(stalled.pid, os.WNOHANG)[0])
    stalled.status = 0
    assert not History(data_folder(), pytest.fail).find(limit=1).games[0].recovered
    stalled.settle()
    assert left_clean(stalled)
