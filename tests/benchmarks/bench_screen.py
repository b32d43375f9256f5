"""Start-up, click-to-paint, memory and idling, in a real pseudo-terminal beside the bare baseline.

A time runs from writing the bytes until the terminal emulator shows the change. The programs
take turns click by click, so a busy machine slows all alike.
"""

import os
import random
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import median

from textual.geometry import Size

from app.store.config.preferences import Preferences
from app.tui.board.viewport import cell_sizes, fit
from core import Cell, Game
from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import BASELINE, EXPERT, HUGE, SAPPER, first_frame, running, sapper
from tests.support.terminal import LEFT, RIGHT

BOARD_ROOM = Size(80, 19)
# The same program, but for its journal, which drops every event.
NO_JOURNAL = (
    "import app.cli, app.store.games.journal as j; j.Journal.append = lambda *_: None; app.cli.main()"
)
UNSAVED = [sys.executable, "-c", NO_JOURNAL]
SPARSE = replace(HUGE, mines=50_000)  # one opening covers most of it
MIDDLE = (40, 10)


def clicks_on(settings):
    """Flags on mines and reveals of numbers, all in view, as (x, y, button, what is then shown)."""
    game = Game(settings)
    sizes = cell_sizes(Preferences().cell_size, figures=True)
    view = fit(settings.grid, BOARD_ROOM, sizes, names=settings is HUGE).centred_on(settings.grid.middle)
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
    return {"flag": flags, "reveal": reveals, "move and reveal": reveals[::-1]}


def rest(terminal):
    terminal.settle(quiet=random.uniform(0.02, 0.037))  # so that a click comes at any phase of a 60 Hz timer


def click_to_paint(terminal, x, y, button, shown, *, with_move=False):
    """The pointer arrives first, and then press and release come at once. Returns milliseconds."""
    if not with_move:
        terminal.move(x, y)
    rest(terminal)
    started = time.perf_counter()
    if with_move:
        terminal.move(x, y)
    terminal.click(x, y, button)
    while terminal.screen.buffer[y][x].data != shown:
        terminal.read(1)
        assert time.perf_counter() - started < 30, terminal.text
    taken = time.perf_counter() - started
    terminal.settle(quiet=0.005)
    return 1000 * taken


def opening_to_paint(terminal):
    """A click on a zero, timed until the last byte of what it opens has been drawn."""
    terminal.move(*MIDDLE)
    rest(terminal)
    started = time.perf_counter()
    terminal.click(*MIDDLE)
    while not any(terminal.screen.buffer[y][x].data == "1" for y in range(4, 18) for x in range(10, 70)):
        terminal.read(1)
        assert time.perf_counter() - started < 30, terminal.text
    drawn = time.perf_counter()
    while terminal.read(0.02):
        drawn = time.perf_counter()
    return 1000 * (drawn - started)


def peak_megabytes(terminal):
    status = Path(f"/proc/{terminal.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run(quick):
    expert = [*SAPPER, "--level", "expert"]
    starts = [(first_frame(expert), first_frame(BASELINE)) for _ in range(7 if quick else 31)]
    ours, bare = (1000 * median(times) for times in zip(*starts, strict=True))
    yield Figure("start to first frame, Expert / baseline", ours, bare, "ms", at_most=1.2)
    with running(BASELINE) as bare, running(BASELINE, TEXTUAL_FPS="500") as quick_bare:
        baselines = {"baseline": bare, "baseline at 500 frames a second": quick_bare}
        for terminal in baselines.values():
            terminal.wait_for(". . .", 30)
        spots = iter(random.Random(1).sample([(2 * x, y) for x in range(30) for y in range(16)], 480))
        yield from clicking(baselines, spots, 25 if quick else 90)
        yield from opening(bare, spots, 5 if quick else 21)


def clicking(baselines, spots, count):
    clicks = {settings: clicks_on(settings) for settings in (EXPERT, HUGE)}
    with ExitStack() as stack:
        games = {
            (settings, saving): stack.enter_context(running(sapper(settings, SAPPER if saving else UNSAVED)))
            for settings in clicks
            for saving in (True, False)
        }
        for terminal in games.values():
            terminal.wait_for("Quit", 30)
        for kind, with_move in (("flag", False), ("reveal", False), ("move and reveal", True)):
            times = {name: [] for name in (*games, *baselines)}
            for turn in range(count):
                spot = next(spots)
                for name, terminal in baselines.items():
                    times[name].append(click_to_paint(terminal, *spot, RIGHT, "F", with_move=with_move))
                for (settings, saving), terminal in games.items():
                    taken = click_to_paint(terminal, *clicks[settings][kind][turn], with_move=with_move)
                    times[settings, saving].append(taken)
            yield from click_figures(kind, {name: median(each) for name, each in times.items()}, baselines)
        if sys.platform == "linux":
            yield from resources(games[HUGE, True], games[EXPERT, True], baselines["baseline"], count // 9)


def click_figures(kind, took, baselines):
    expert = took[EXPERT, True]
    for name in baselines:
        yield Figure(f"{kind}, Expert / {name}", expert, took[name], "ms", at_most=0.36)
    yield Figure(f"{kind}, 1000 x 1000 / Expert", took[HUGE, True], expert, "ms", at_most=1.25)
    for name, settings in (("Expert", EXPERT), ("1000 x 1000", HUGE)):
        yield Figure(f"{kind}, {name}, saving / not", took[settings, True], took[settings, False], "ms", 1.1)


def opening(bare, spots, count):
    """A first click deals the mines. Undone and made again, it is the flood alone."""
    for name, settings, limits in (("Expert", EXPERT, (1, 1)), ("1000 x 1000", SPARSE, (20, 10))):
        bare_times, first_clicks, floods = [], [], []
        for seed in range(count):
            with running(sapper(replace(settings, seed=seed, start=None))) as terminal:
                terminal.wait_for("Quit", 30)
                first_clicks.append(opening_to_paint(terminal))
                terminal.type("u")
                terminal.settle()
                floods.append(opening_to_paint(terminal))
            bare_times.append(click_to_paint(bare, *next(spots), RIGHT, "F"))
        for kind, times, limit in zip(("first click", "flood"), (first_clicks, floods), limits, strict=True):
            yield Figure(f"{kind}, {name} / baseline's click", median(times), median(bare_times), "ms", limit)


def resources(huge, expert, bare, seconds):
    peaks = peak_megabytes(huge), peak_megabytes(bare)
    yield Figure("peak memory, 1000 x 1000 with 200,000 / baseline", *peaks, "MB", at_most=1.3)
    before = cpu_seconds(expert)
    time.sleep(seconds)
    used = cpu_seconds(expert) - before
    yield Figure("CPU used with the clock running / time passed", used, seconds, "s", at_most=0.01)
