"""A second `sapper report` on 2,000 games, against `sapper stats` on the same games."""

import os
import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from core.settings import LEVELS, Settings
from core.solver.proofs.proof import Pattern
from tests.benchmarks.bench_history import COMMAND, FEW, childrens_cpu, filled
from tests.benchmarks.figure import Figure
from tests.support.made_player import MadePlayer

GAMES = 2000


def run(quick):
    """A quick run has only Beginner games. They are sooner reviewed, and are kept in as many figures."""
    levels = ["beginner"] if quick else ["expert", "intermediate", "beginner", "beginner"]
    reading_ms = {pattern: 200 + 300 * pattern.difficulty for pattern in Pattern}
    player = MadePlayer(reading_ms=reading_ms, flags=True, wasted_share=0.1, jitter=0.3, tracked=True)
    pool = [player.play(Settings(*LEVELS[levels[seed % len(levels)]], seed)) for seed in range(FEW)]
    with TemporaryDirectory() as scratch:
        home = filled(Path(scratch), GAMES, pool)
        _timed(home, "stats")
        first_ms, _, first = _timed(home, "report")
        assert f"on {GAMES:,} finished games" in first and "What has changed" in first
        rounds = [(_timed(home, "report"), _timed(home, "stats")) for _ in range(7 if quick else 21)]
    assert all(report[2] == first for report, _ in rounds)
    remark = f"the first took {first_ms / 1000:.0f} s of CPU"
    for place, clock in enumerate(("CPU", "wall clock")):
        report_ms, stats_ms = (median(run[place] for run in side) for side in zip(*rounds, strict=True))
        name = f"A second report on {GAMES:,} games against stats ({clock})"
        yield Figure(name, report_ms, stats_ms, "ms", 2, remark="" if place else remark)


def _timed(home, command):
    """Return the CPU time, the time on the wall, and the output."""
    cpu, wall = childrens_cpu(), perf_counter()
    env = {**os.environ, "SAPPER_HOME": str(home)}
    output = subprocess.run([*COMMAND, command], env=env, check=True, capture_output=True, text=True).stdout
    return 1000 * (childrens_cpu() - cpu), 1000 * (perf_counter() - wall), output
