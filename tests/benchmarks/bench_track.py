"""What keeping the pointer's track costs a click, in a real pseudo-terminal."""

import sys
from statistics import median

from tests.benchmarks.bench_screen import click_to_paint, clicks_on
from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import EXPERT, running, sapper

# The same program, but for its session, which forgets where the pointer has been.
NO_TRACK = "import app.cli, app.play.session as s; s.Session.point = lambda *_: None; app.cli.main()"
MOVES_A_CLICK = 30  # half the way across an Expert board


def run(quick):
    clicks, count = clicks_on(EXPERT), 25 if quick else 90
    untracked = sapper(EXPERT, [sys.executable, "-c", NO_TRACK])
    with running(sapper(EXPERT)) as with_track, running(untracked) as without:
        terminals = (with_track, without)
        for terminal in terminals:
            terminal.wait_for("Quit", 30)
        for kind in ("reveal", "flag"):  # a reveal starts the clock, and the track with it
            turns = [
                [_travel_and_click(each, *click) for each in terminals] for click in clicks[kind][:count]
            ]
            ours, reference = map(median, zip(*turns, strict=True))
            yield Figure(
                f"{kind} after {MOVES_A_CLICK} moves, with the track / without", ours, reference, "ms", 1.1
            )


def _travel_and_click(terminal, x, y, button, shown):
    """The way to a click is saved with it, so that is where a track would cost time."""
    towards_the_middle = 1 if x < 40 else -1
    for distance in range(MOVES_A_CLICK, 0, -1):
        terminal.move(x + distance * towards_the_middle, y)
        terminal.settle(quiet=0.002)
    return click_to_paint(terminal, x, y, button, shown)
