"""`sapper generate`: prints layouts."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from app.cli.board_options import add_board, board_settings
from app.cli.options import MAX_COUNT, UsageError, add_number_option
from app.cli.stderr import search_progress
from core.dealing.generate import generate
from core.dealing.rng import draw_seed
from core.errors import NoBoardFound
from core.formats.text import write_layout
from core.grid import Cell
from core.layout import Layout
from core.settings import MAX_SEED, Settings


def add_options(parser: ArgumentParser) -> None:
    add_number_option(
        parser, "count", 1, MAX_COUNT, default=1, help="how many, each from the next seed; default: 1"
    )
    add_board(parser)


def run(options: Namespace) -> None:
    settings = board_settings(options)
    first_seed = settings.seed
    if first_seed is None:
        first_seed = draw_seed()
        print(f"seed {first_seed}", file=sys.stderr)
    if first_seed + options.count - 1 > MAX_SEED:
        most = MAX_SEED - first_seed + 1
        raise UsageError(f"count must be at most {most} from this seed, as the last seed is {MAX_SEED}")
    start = settings.start or settings.grid.middle
    printed_start = None if settings.first_click == "any" else start
    for seed in range(first_seed, first_seed + options.count):
        layout = _generate_with_progress(replace(settings, seed=seed), start)
        if seed != first_seed:
            print()
        print(write_layout(layout, printed_start), end="")


def _generate_with_progress(settings: Settings, start: Cell) -> Layout:
    """Return the layout for these settings, showing progress. A failure names the seed."""
    try:
        with search_progress() as watch:
            return generate(settings, start, watch=watch)
    except NoBoardFound as error:
        raise NoBoardFound(f"seed {settings.seed}: {error}") from None
