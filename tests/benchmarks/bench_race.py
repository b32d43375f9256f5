"""Click-to-paint in a race, with its bars running, beside the same clicks in an ordinary game."""

import tempfile
from pathlib import Path
from random import Random
from statistics import median

from core.formats.conversion import WRITERS
from core.formats.document import Document
from tests.benchmarks.bench_screen import click_to_paint, clicks_on
from tests.benchmarks.figure import Figure
from tests.benchmarks.screens import EXPERT, SAPPER, running, sapper
from tests.support.saved_games import swept


def run(quick):
    ghost = swept(EXPERT, Random(1), slip=0)
    clicks = clicks_on(EXPERT)["reveal"][: 40 if quick else 120]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "ghost.sapper")
        file.write_bytes(WRITERS[".sapper"](Document.of_game("sapper", ghost)).data)
        with running([*SAPPER, "race", str(file)]) as race, running(sapper(EXPERT)) as plain:
            for terminal in (race, plain):
                terminal.wait_for("Quit", 30)
            times = [[click_to_paint(terminal, *click) for terminal in (race, plain)] for click in clicks]
    yield Figure("reveal, Expert, in a race / not", *map(median, zip(*times, strict=True)), "ms", at_most=1.5)
