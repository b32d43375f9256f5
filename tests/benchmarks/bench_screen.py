"""Start-up, click-to-paint, memory and idling, in a real pseudo-terminal beside the bare baseline.

A time runs from writing the bytes until the terminal emulator shows the change. The programs
take turns click by click, so a busy machine slows all alike.
"""

import os
import random
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from textual.geometry import Size

from app.tui.board.viewport import fit
from core import Cell, Game, Settings
from tests.benchmarks.figure import Figure
from tests.support.terminal import LEFT, RIGHT, Terminal

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
EXPERT = Settings(16, 30, 99, seed=11, start=Cell(8, 15))
HUGE = Settings(1000, 1000, 200_000, seed=11, start=Cell(500, 500))
WINDOW, BOARD_ROOM = (80, 24), Size(80, 19)
# The same program, but for its journal, which drops every event.
UNSAVED = "import app.cli, app.store.games.journal as j; j.Journal.append = lambda *_: None; app.cli.main()"


def sapper(settings, *, saving=True):
    board = ["--rows", settings.rows, "--columns", settings.columns, "--mines", settings.mines]
    board += ["--seed", settings.seed, "--start", settings.start]
    return [sys.executable, *(["-m", "app"] if saving else ["-c", UNSAVED]), *map(str, board)]


@contextmanager
def running(command):
    with tempfile.TemporaryDirectory() as home:
        # An installed program has its bytecode, so both sides may write theirs.
        settings = {"SAPPER_HOME": home, "COLORTERM": "truecolor", "PYTHONDONTWRITEBYTECODE": ""}
        with Terminal(command, WINDOW, settings) as terminal:
            terminal.launched = time.perf_counter()
            yield terminal


def wait_for_character(terminal, x, y, wanted):
    deadline = time.monotonic() + 30
    while terminal.screen.buffer[y][x].data != wanted:
        terminal.read(1)
        assert time.monotonic() < deadline, terminal.text


def first_frame(command):
    with running(command) as terminal:
        terminal.wait_for_output(b". . . ." if command is BASELINE else b"Quit")
        return time.perf_counter() - terminal.launched


def clicks_on(settings):
    """Flags on mines and reveals of numbers, all in view, as (x, y, button, what is then shown)."""
    game = Game(settings)
    view = fit(settings.grid, BOARD_ROOM, names=settings is HUGE).centred_on(settings.grid.middle)
    flags, reveals = [], []
    for row in range(view.top, view.top + view.shown.rows):
        for cell in (Cell(row, column) for column in range(view.left, view.left + view.shown.columns)):
            x, y = view.region_of(cell).offset
            number = game.layout.numbers[cell.row][cell.column]
            if game.snapshot[cell] == "#" and number != "0":
                click = (x, y + 1, RIGHT, "⚑") if number == "*" else (x, y + 1, LEFT, number)
                (flags if number == "*" else reveals).append(click)
    for clicks in (flags, reveals):
        random.Random(1).shuffle(clicks)
    return {"flag": flags, "reveal": reveals}


def click_to_paint(terminal, x, y, button, shown):
    """As a hand does it: the pointer arrives first, and then press and release come at once."""
    terminal.move(x, y)
    terminal.settle(quiet=random.uniform(0.02, 0.037))  # at any phase of a 60 Hz timer
    started = time.perf_counter()
    terminal.click(x, y, button)
    wait_for_character(terminal, x, y, shown)
    taken = time.perf_counter() - started
    terminal.settle(quiet=0.005)
    return 1000 * taken


def peak_megabytes(terminal):
    status = Path(f"/proc/{terminal.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run(quick):
    expert = [sys.executable, "-m", "app", "--level", "expert"]
    starts = [(first_frame(expert), first_frame(BASELINE)) for _ in range(7 if quick else 31)]
    ours, bare = (1000 * median(times) for times in zip(*starts, strict=True))
    yield Figure("start to first frame, Expert / baseline", ours, bare, "ms", at_most=1.3)
    yield from clicking(25 if quick else 90)


def clicking(count):
    games = {
        (settings, saving): clicks_on(settings) for settings in (EXPERT, HUGE) for saving in (True, False)
    }
    with ExitStack() as stack:
        bare = stack.enter_context(running(BASELINE))
        terminals = {game: stack.enter_context(running(sapper(game[0], saving=game[1]))) for game in games}
        bare.wait_for(". . .", 30)
        for terminal in terminals.values():
            terminal.wait_for("Quit", 30)
        spots = iter(random.Random(1).sample([(2 * x, y) for x in range(30) for y in range(16)], 480))
        for kind in ("flag", "reveal"):
            times = {game: [] for game in (*games, "bare")}
            for turn in range(count):
                times["bare"].append(click_to_paint(bare, *next(spots), RIGHT, "F"))
                for game, terminal in terminals.items():
                    times[game].append(click_to_paint(terminal, *games[game][kind][turn]))
            took = {game: median(each) for game, each in times.items()}
            expert, huge = took[EXPERT, True], took[HUGE, True]
            yield Figure(f"{kind} to paint, Expert / baseline", expert, took["bare"], "ms", at_most=0.7)
            yield Figure(f"{kind} to paint, 1000 x 1000 / Expert", huge, expert, "ms", at_most=1.25)
            for name, settings in (("Expert", EXPERT), ("1000 x 1000", HUGE)):
                saved, unsaved = took[settings, True], took[settings, False]
                yield Figure(f"{kind} to paint, {name}, saving / not", saved, unsaved, "ms", at_most=1.1)
        if sys.platform == "linux":
            yield from resources(terminals[HUGE, True], terminals[EXPERT, True], bare, seconds=count // 9)


def resources(huge, expert, bare, seconds):
    peaks = peak_megabytes(huge), peak_megabytes(bare)
    yield Figure("peak memory, 1000 x 1000 with 200,000 / baseline", *peaks, "MB", at_most=2.5)
    before = cpu_seconds(expert)
    time.sleep(seconds)
    yield Figure(
        "CPU used with the clock running / time passed",
        cpu_seconds(expert) - before,
        seconds,
        "s",
        at_most=0.01,
    )
