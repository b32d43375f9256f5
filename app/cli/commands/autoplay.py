"""`sapper autoplay`: the solver plays a series of games."""

import json
import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from app.cli.board_options import add_board, board_settings
from app.cli.options import MAX_COUNT, add_json, add_number_option
from app.cli.parallel import parallel_map
from app.cli.signals import exit_on_signal, signal_handler
from app.store.cores import core_count
from app.wording.game import logic_name, switches_name
from app.wording.numbers import counted
from core.coach.autoplay import nth_game, play, wilson_interval
from core.dealing.rng import draw_seed
from core.errors import NoBoardFound
from core.settings import Settings


def add_options(parser: ArgumentParser) -> None:
    add_number_option(parser, "games", 1, MAX_COUNT, default=100, help="how many to play; default: 100")
    add_number_option(parser, "jobs", 1, 256, help="how many to play at once; default: one for each core")
    add_json(parser)
    add_board(parser)


def run(options: Namespace) -> None:
    settings = board_settings(options)
    games = options.games
    if settings.seed is None:
        settings = replace(settings, seed=draw_seed())
    started = time.monotonic()
    with (
        signal_handler(exit_on_signal, signal.SIGTERM),
        play_series(settings, games, options.jobs or core_count()) as results,
    ):
        wins = _count_wins_with_progress(results, games) if sys.stderr.isatty() else sum(results)
    seconds = time.monotonic() - started
    low, high = wilson_interval(wins, games)
    if options.json:
        figures = {"games": games, "wins": wins, "win_rate": wins / games, "interval95": [low, high]}
        print(json.dumps({**figures, "seconds": round(seconds, 3), "seed": str(settings.seed)}))
        return
    rule = "no guessing" if settings.no_guess else f"first click {settings.first_click}"
    if settings.logic:
        rule += f", {logic_name(settings.logic)}"
    if settings.three_bv:
        rule += f", 3BV {settings.three_bv}"
    if switches := switches_name(settings):
        rule += f", {switches} play"
    print(f"{settings.grid} with {counted(settings.mines, 'mine')}, {rule}, from seed {settings.seed}")
    print(f"Won {wins:,} of {counted(games, 'game')} in {seconds:.1f} s")
    print(f"Win rate {wins / games:.1%} (95% interval {low:.1%} to {high:.1%})")


def play_series(settings: Settings, games: int, jobs: int) -> AbstractContextManager[Iterator[bool]]:
    """Return a context manager that lets the solver play, and gives whether each game was won."""
    return parallel_map(partial(_is_won, settings), range(games), jobs)


def _is_won(settings: Settings, number: int) -> bool:
    """Play the game with this number in the series, and return whether the solver won."""
    game = nth_game(settings, number)
    try:
        return play(game).won
    except NoBoardFound as error:
        raise NoBoardFound(f"seed {game.seed}: {error}") from None


def _count_wins_with_progress(results: Iterator[bool], games: int) -> int:
    """Return the number of wins, and show a progress bar while they come in."""
    # Rich is slow to import, and a script has no use for it.
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}")
    wins = 0
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=games)
        for played, won in enumerate(results, 1):
            wins += won
            bar.update(task, completed=played, description=f"{wins / played:.1%} won")
    return wins
