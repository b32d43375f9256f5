"""Running Sapper and the bare baseline in a real pseudo-terminal, for the benchmarks of the screen."""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from core import Cell, Settings
from tests.support.terminal import Terminal

SAPPER = [sys.executable, "-m", "app"]
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
EXPERT = Settings(16, 30, 99, seed=11, start=Cell(8, 15))
HUGE = Settings(1000, 1000, 200_000, seed=11, start=Cell(500, 500))
WINDOW = (80, 24)


def sapper(settings, program=SAPPER):
    board = ["--rows", settings.rows, "--columns", settings.columns, "--mines", settings.mines]
    board += ["--seed", settings.seed]
    if settings.start:
        board += ["--start", settings.start]
    return [*program, *map(str, board)]


@contextmanager
def running(command, **environment):
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, so both sides may write theirs.
        environment |= {"SAPPER_HOME": home, "COLORTERM": "truecolor", "PYTHONDONTWRITEBYTECODE": ""}
        with Terminal(command, WINDOW, environment) as terminal:
            terminal.launched = time.perf_counter()
            yield terminal


def first_frame(command):
    with running(command) as terminal:
        terminal.wait_for_output(b". . . ." if command is BASELINE else b"Quit")
        return time.perf_counter() - terminal.launched
