"""How long a puzzle takes to open, beside a game: from launch to the first frame."""

import time
from statistics import median

from app.store.puzzles import all_puzzles
from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import SAPPER, first_frame, running


def first_frame_of_puzzle(number):
    with running([*SAPPER, "puzzle", str(number)]) as terminal:
        terminal.wait_for_output(b"Retry")  # in the puzzle's key bar, the last line to be drawn
        return time.perf_counter() - terminal.launched


def run(quick):
    largest = max(all_puzzles(), key=lambda puzzle: puzzle.layout.grid.area).number
    expert = [*SAPPER, "--level", "expert"]
    starts = [(first_frame_of_puzzle(largest), first_frame(expert)) for _ in range(7 if quick else 31)]
    puzzle, game = (1000 * median(times) for times in zip(*starts, strict=True))
    yield Figure("start to first frame, largest puzzle / Expert game", puzzle, game, "ms", at_most=1.2)
