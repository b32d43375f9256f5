"""Starting and clicking with pictures against without, in a pseudo-terminal that answers as kitty or xterm.

A time ends when the last byte has been read. The emulator is left out, as it is far slower than a terminal.
"""

import random
import re
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from statistics import median

from tests.benchmarks.bench_screen import clicks_on, rest
from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import EXPERT, SAPPER, WINDOW, sapper
from tests.support.picture_terminal import KITTY, XTERM, PictureTerminal

MAKES = {"Kitty's protocol": KITTY, "Sixel": XTERM}
TILE = re.compile(rb"\x1b_Ga=p|\x1bP0;1")
CELLS = 16 * 30


@contextmanager
def running(command, make):
    """With no `make`, the pictures are off."""
    with tempfile.TemporaryDirectory() as home:
        environment = {"SAPPER_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        options = [] if make else ["--graphics", "off"]
        with PictureTerminal([*command, *options], WINDOW, environment, make or KITTY) as terminal:
            terminal.launched = time.perf_counter()
            terminal.show = lambda _: None
            yield terminal


def start(terminal, *, with_tiles):
    """Return the milliseconds from launch to the first frame, and to the last tile."""
    output = b""
    while b"Quit" not in output:
        output += terminal.receive(30) or sys.exit("there was no first frame")
    first_frame = time.perf_counter()
    tiles = len(TILE.findall(output))
    while with_tiles and tiles < CELLS:
        data = terminal.receive(10) or sys.exit("there were no tiles: is the machine too busy?")
        tiles += len(TILE.findall(output[-5:] + data))
        output = data
    return 1000 * (first_frame - terminal.launched), 1000 * (time.perf_counter() - terminal.launched)


def click(terminal, x, y, button, shown):
    """Return the milliseconds from a click to the last byte of its frame, pictures included."""
    terminal.move(x, y)
    rest(terminal)
    started = time.perf_counter()
    terminal.click(x, y, button)
    output = b""
    while not re.search(rb"[mHC\x08] ?%s" % shown.encode(), output):
        output += terminal.receive(30) or sys.exit("a click showed nothing")
    ended = time.perf_counter()
    while terminal.receive(0.01):
        ended = time.perf_counter()
    return 1000 * (ended - started)


def shuffled(runs):
    """Return a dictionary's items in a new order, so that no side gains by its place in the turn."""
    return random.sample(list(runs.items()), len(runs))


def run(quick):
    starts = {name: [] for name in (None, *MAKES)}
    for _ in range(7 if quick else 31):
        for name, times in shuffled(starts):
            with running([*SAPPER, "--level", "expert"], MAKES.get(name)) as terminal:
                times.append(start(terminal, with_tiles=bool(name)))
    without = median(frame for frame, _ in starts[None])
    for name in MAKES:
        frame, tiles = (median(times) for times in zip(*starts[name], strict=True))
        yield Figure(f"first frame, {name} / no pictures", frame, without, "ms", at_most=1.05)
        yield Figure(f"last tile, {name} / first frame with no pictures", tiles, without, "ms", at_most=1.5)
    yield from clicking(25 if quick else 90)


def clicking(count):
    clicks = clicks_on(EXPERT)
    with ExitStack() as stack:
        games = {}
        for name in (None, *MAKES):
            games[name] = stack.enter_context(running(sapper(EXPERT), MAKES.get(name)))
            start(games[name], with_tiles=bool(name))
            games[name].settle(quiet=1)
        for kind in ("flag", "reveal"):
            times = {name: [] for name in games}
            for each in clicks[kind][:count]:
                for name, terminal in shuffled(games):
                    times[name].append(click(terminal, *each))
            without = median(times[None])
            for name in MAKES:
                yield Figure(
                    f"{kind}, {name} / no pictures", median(times[name]), without, "ms", at_most=1.25
                )
