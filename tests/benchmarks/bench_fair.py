"""Fair and strict play beside ordinary play, in a real pseudo-terminal, and the solver's fair games.

The programs take turns click by click on the same layout, as in `bench_screen.py`.
"""

import time
from contextlib import ExitStack
from dataclasses import replace
from itertools import count, islice
from statistics import median

from app.store.config.preferences import Preferences
from app.tui.board.viewport import cell_sizes, fit
from core import Cell, Game, Reveal, Undo
from core.coach import autoplay
from core.settings import LEVELS, Settings
from tests.benchmarks.bench_screen import BOARD_ROOM, click_to_paint, rest
from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import EXPERT, HUGE, running, sapper
from tests.support.fair_games import solver_moves
from tests.support.terminal import LEFT

BOTH = ("--fair", "--strict")
MODES = {"ordinary": (), "fair": ("--fair",), "strict": ("--strict",), "fair and strict": BOTH}
AIDS = ("--aid", "dim-finished", "--aid", "flag-from-number", "--aid", "pencil")


def run(quick):
    yield from expert_games(1 if quick else 3)
    yield from rescues(replace(EXPERT, first_click="safe"), "Expert", 9 if quick else 31, at_most=2.5)
    yield from rescues(replace(HUGE, first_click="safe"), "1000 x 1000", 3 if quick else 9)
    yield from stalls(3 if quick else 9)
    for level, size in LEVELS.items():
        games = 100 if quick else 1000
        settings = Settings(*size, first_click="safe", fair=True, strict=True)
        wins = sum(autoplay.play(replace(settings, seed=seed)).won for seed in range(games))
        yield Figure(f"the solver's wins / games, fair and strict, {level}", wins, games, "", at_least=1)


def view_of(settings):
    sizes = cell_sizes(Preferences().cell_size, figures=True)
    is_huge = settings.grid == HUGE.grid
    return fit(settings.grid, BOARD_ROOM, sizes, names=is_huge).centred_on(settings.grid.middle)


def place_of(cell, settings):
    x, y = view_of(settings).region_of(cell).offset
    return x, y + 1


def started(stack, settings, *options):
    terminal = stack.enter_context(
        running([*sapper(settings), "--first-click", settings.first_click, *options])
    )
    terminal.wait_for("Quit", 30)
    return terminal


def lucky_games():
    """Yield Expert games that the solver wins with no rescue, so that all modes take the same clicks."""
    for seed in count():
        settings = replace(EXPERT, seed=seed)
        game, clicks = Game(settings), []
        for move in solver_moves(game):
            if game.snapshot[move.cell] == "#":
                clicks.append((move.cell, game.apply(move)[move.cell]))
        if game.snapshot.state == "won":
            yield settings, clicks[:-1]


def expert_games(games):
    """Every click of whole games but the last. One on a zero is made, but shows no figure to wait for."""
    modes = MODES | {"with aids": AIDS}
    times = {mode: [] for mode in modes}
    for settings, clicks in islice(lucky_games(), games):
        with ExitStack() as stack:
            terminals = {mode: started(stack, settings, *options) for mode, options in modes.items()}
            for cell, number in clicks:
                for mode, terminal in terminals.items():
                    if number == "0":
                        terminal.click(*place_of(cell, settings))
                        terminal.settle(quiet=0.05)
                    else:
                        times[mode].append(click_to_paint(terminal, *place_of(cell, settings), LEFT, number))
    ordinary = median(times.pop("ordinary"))
    for mode, each in times.items():
        remark = f"{len(each)} clicks"
        yield Figure(f"reveal, Expert, {mode} / ordinary", median(each), ordinary, "ms", 1.5, remark=remark)


def forced_guesses(settings):
    """Return a board whose start shows a lone number, and numbers in view: those of rescues, and of luck."""
    boards = (Game(replace(settings, seed=seed, fair=True)) for seed in count())
    game = next(game for game in boards if game.snapshot[settings.start] != "0")
    view, found = view_of(settings), {"rescued": [], "stands": []}
    for row in range(view.top, view.top + view.shown.rows, 2):
        for cell in (Cell(row, column) for column in range(view.left, view.left + view.shown.columns)):
            if (
                game.snapshot[cell] == "#"
                and len(found["rescued" if game.layout.is_mine(cell) else "stands"]) < 31
            ):
                if (number := game.apply(Reveal(cell))[cell]) != "0":
                    found[game.ruling].append((*place_of(cell, settings), LEFT, number))
                game.apply(Undo())
    return replace(game.settings, fair=False), found["rescued"], found["stands"]


def rescues(settings, name, clicks, at_most=None):
    """A click that has the mines dealt again, beside an ordinary one on the same board. Each is undone."""
    settings, rescued, lucky = forced_guesses(settings)
    with ExitStack() as stack:
        fair, ordinary = started(stack, settings, "--fair"), started(stack, settings)
        times = {fair: [], ordinary: []}
        for pair in islice(zip(rescued, lucky, strict=False), clicks):
            for terminal, click in zip(times, pair, strict=True):
                times[terminal].append(click_to_paint(terminal, *click))
                terminal.type("u")
                terminal.settle(quiet=0.1)
    yield Figure(f"a rescue / an ordinary reveal, {name}", *map(median, times.values()), "ms", at_most)


def stalls(clicks):
    """The longest that a key waits in the second and a half after a click on a mine.

    In the ordinary game that click loses, which is the most that a click there asks of the screen.
    """
    settings, rescued, _ = forced_guesses(replace(HUGE, first_click="safe"))
    with ExitStack() as stack:
        times = {started(stack, settings, *BOTH): [], started(stack, settings): []}
        for x, y, *_ in rescued[:clicks]:
            for terminal, each in times.items():
                rest(terminal)
                terminal.click(x, y)
                each.append(longest_wait_for_a_key(terminal, seconds=1.5))
                terminal.type("u")
                terminal.settle()
    name = "longest wait for a key, 1000 x 1000: in a rescue / in a loss"
    yield Figure(name, *map(median, times.values()), "ms", at_most=2)


def longest_wait_for_a_key(terminal, seconds):
    """Switch flag mode on and off, and wait each time for the status bar to say so. Returns milliseconds."""
    longest, end = 0, time.perf_counter() + seconds
    while time.perf_counter() < end:
        for is_on in (True, False):
            pressed = time.perf_counter()
            terminal.type("m")
            while ("flag mode" in terminal.screen.display[0]) != is_on:
                terminal.read(1)
                assert time.perf_counter() - pressed < 30, terminal.text
            longest = max(longest, time.perf_counter() - pressed)
    return 1000 * longest
