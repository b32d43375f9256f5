"""What a long history costs: 20,000 games against 20, at 20 games a day."""

import os
import resource
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

from app.store.disk import data_folder
from app.store.games.game_files import new_id
from app.store.games.saves import Saves
from core.formats import sapper
from core.settings import LEVELS, Settings
from tests.benchmarks.figure import Figure
from tests.benchmarks.history_questions import sorts_and_filters
from tests.support.saved_games import NOON, Player, file_of, never, swept
from tests.support.terminal import Terminal

FEW, MANY = 20, 20_000
COMMAND = [sys.executable, "-m", "app"]


def run(quick):
    rng = Random(1)
    levels = ["expert", "intermediate", "beginner", "beginner"]
    pool = [swept(Settings(*LEVELS[levels[seed % 4]], seed), rng, slip=0.03) for seed in range(FEW)]
    with TemporaryDirectory() as scratch:
        homes = [filled(Path(scratch, str(games)), games, pool) for games in (MANY, FEW)]
        rebuild, _ = (_stats_ms(home) for home in homes)

        def compared(name, measure, remark=""):
            rounds = [[measure(home) for home in homes] for _ in range(5 if quick else 21)]
            many, few = map(median, zip(*rounds, strict=True))
            return Figure(f"{name}, {MANY:,} games against {FEW}", many, few, "ms", 1.5, remark=remark)

        def stats_after_a_game(home):
            _play(home, pool[0], len(pool[0].events))
            return _stats_ms(home)

        def resumed_frame(home):
            _play(home, pool[0], 2)
            return _first_frame_ms(home, "Paused")

        yield compared("stats (CPU)", _stats_ms, f"building the index took {rebuild / 1000:.0f} s")
        yield compared("stats after a game (CPU)", stats_after_a_game)
        yield compared("First frame", lambda home: _first_frame_ms(home, "Ready"))
        yield compared("First frame, resuming", resumed_frame)
        yield from sorts_and_filters(COMMAND, homes[0], MANY, rounds=3 if quick else 11)


def filled(home, games, pool):
    for number in range(games):
        record = replace(pool[number % FEW], date=NOON - (games - number) * timedelta(days=1) / FEW)
        path = file_of(home, new_id(record.date))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(sapper.write(record))
    return home


def _play(home, record, events):
    with patch.dict(os.environ, SAPPER_HOME=str(home)):
        player = Player.begin(Saves(data_folder(), never), replace(record, events=()))
    for event in record.events[:events]:
        player.make(event)
    player.journal.leave()


def _stats_ms(home):
    before = childrens_cpu()
    env = {**os.environ, "SAPPER_HOME": str(home)}
    subprocess.run([*COMMAND, "stats"], env=env, check=True, capture_output=True)
    return 1000 * (childrens_cpu() - before)


def childrens_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _first_frame_ms(home, word):
    started = perf_counter()
    with Terminal(COMMAND, size=(80, 24), env={"SAPPER_HOME": str(home)}) as terminal:
        terminal.wait_for(word, timeout=60)
        return 1000 * (perf_counter() - started)
