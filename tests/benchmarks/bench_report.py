"""`sapper report` on the long career: against its import, at ten times the games, and a second time.

Each command is timed from its start to its exit, with all its workers. SAPPER_LONG_CAREER names the career.
"""

import json
import os
import subprocess
import sys
import tarfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from app.store.games.game_files import GameFiles
from app.store.history.history import History
from app.store.history.review_cache import CACHE_FILE
from core.formats import sapper
from core.grid import Cell
from core.layout import Layout
from tests.benchmarks.bench_history import COMMAND
from tests.benchmarks.figure import Figure
from tests.support.saved_games import file_of

TIMES = 10
CLOCKS = {"cpu": "CPU", "wall": "wall clock"}
# A process inherits its parent's peak of memory, so a small one starts each command.
_LAUNCHER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""


class Run(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # the peak of its largest process
    output: str


def run(quick):
    archive = Path(os.environ.get("SAPPER_LONG_CAREER", ""), "expert.tar.xz")
    if not archive.is_file():
        print("The report is not measured, as SAPPER_LONG_CAREER does not name the long career.")
        return
    with TemporaryDirectory() as name:
        replays = Path(name, "replays")
        home = Path(name, "home")
        with tarfile.open(archive) as packed:
            packed.extractall(replays, filter="data")
        importing = _timed(home, "import", replays, "--as-me", "--json")
        games = json.loads(importing.output)["imported"]
        first = _first_report(home, games)
        yield from _compared(f"First report on {games:,} games / their import", first, importing, 0.25)

        rounds = [
            (_timed(home, "report", "--json"), _timed(home, "stats")) for _ in range(3 if quick else 11)
        ]
        assert all(again.output == first.output for again, _ in rounds)
        second, stats = (Run(*map(median, zip(*side, strict=True))) for side in zip(*rounds, strict=True))
        yield from _compared("Second report / stats", second, stats, 2)

        _multiply(home)
        larger = _first_report(home, TIMES * games)
        sizes = f"{TIMES * games:,} games / {games:,}"
        yield from _compared(f"First report, {sizes}", larger, first, 2)
        yield Figure(f"Its peak memory, {sizes}", larger.megabytes, first.megabytes, "MB", 1.5)


def _compared(name, ours, reference, limit):
    for clock, words in CLOCKS.items():
        yield Figure(f"{name} ({words})", getattr(ours, clock), getattr(reference, clock), "s", limit)


def _first_report(home, games):
    (home / CACHE_FILE).unlink(missing_ok=True)
    report = _timed(home, "report", "--json")
    [board] = json.loads(report.output)["boards"]
    assert sum(period["games"] for period in board["periods"]) == games
    return report


def _multiply(home):
    """Add earlier copies of the career, every other one mirrored, and index them as an import does."""
    history = History(home, print)
    rows = history.find().games
    span = rows[0].date - rows[-1].date + timedelta(days=1)
    for number, row in enumerate(rows):
        record = GameFiles(home).load(row.game_id).record
        texts = [sapper.write(record), sapper.write(_mirrored(record))]
        for copy in range(1, TIMES):
            date = row.date - copy * span
            text = texts[copy % 2].replace(row.date.isoformat(), date.isoformat())
            assert date.isoformat() in text
            path = file_of(home, f"copy-{copy}/{number}")
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
            history.add(path, replace(row, date=date))
    assert history.find(limit=1).total == TIMES * len(rows)


def _mirrored(record):
    """The same game with left and right swapped."""
    columns = record.settings.columns
    events = []
    for event in record.events:
        cell = getattr(event.action, "cell", None)
        if cell is not None:
            event = event._replace(
                action=replace(event.action, cell=Cell(cell.row, columns - 1 - cell.column))
            )
        events.append(event)
    right_edge = columns * record.track.cell_size - 1
    samples = tuple((at_ms, right_edge - x, y) for at_ms, x, y in record.track.samples)
    return replace(
        record,
        layout=Layout([row[::-1] for row in record.layout.rows]),
        events=tuple(events),
        track=replace(record.track, samples=samples),
    )


def _timed(home, *arguments):
    environment = {**os.environ, "SAPPER_HOME": str(home)}
    command = [sys.executable, "-S", "-c", _LAUNCHER, *COMMAND, *arguments]
    started = perf_counter()
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    wall = perf_counter() - started
    output, usage = done.stdout.rstrip().rsplit("\n", 1)
    cpu, kilobytes = map(float, usage.split())
    return Run(cpu, wall, kilobytes / 1024, output)
