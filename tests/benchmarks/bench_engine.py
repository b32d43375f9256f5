"""The flood beside a plain one, and how time and memory grow with the work."""

import random
import time
import tracemalloc

from core import Cell, Flag, Game, Reveal, Settings, three_bv
from core.dealing.generate import generate
from core.formats import sapper
from core.records.record import Event, Record
from core.records.timeline import Timeline
from tests.benchmarks.figure import Figure
from tests.support.plain import queue_flood

IN_STEP = 1.5  # ten times the work may cost this much more than ten times as much


def best_ms(work, repeats):
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return 1000 * min(times)


def peak_mb(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def deal_and_measure(side):
    game = Game(Settings(side, side, side * side // 5, seed=1))
    game.apply(Reveal(Cell(side // 2, side // 2)))
    three_bv(game.layout)


def long_record(moves):
    settings = Settings(1000, 1000, 200_000, seed=1, start=Cell(0, 0))
    layout = generate(settings, settings.start)
    cells = (Cell(*divmod(index, 1000)) for index in random.Random(1).sample(range(10**6), moves))
    events = (
        Event(at, Flag(cell) if layout.is_mine(cell) else Reveal(cell)) for at, cell in enumerate(cells)
    )
    return Record(settings=settings, layout=layout, events=tuple(events))


def save_and_replay(record):
    Timeline(sapper.read(sapper.write(record))).seek(len(record.events))


def run(quick):
    repeats, corner = 2 if quick else 5, Cell(0, 0)
    layout = generate(Settings(1000, 1000, 9, seed=1), corner)
    numbers = layout.numbers
    ours = best_ms(lambda: Game.on(layout).apply(Reveal(corner)), repeats)
    plain = best_ms(lambda: queue_flood([["#"] * 1000 for _ in numbers], numbers, *corner), repeats)
    remark = f"{plain / ours:.0f} times as fast"
    yield Figure(
        "flood of 1000 x 1000 with 9 mines / plain queue", ours, plain, "ms", at_most=1 / 100, remark=remark
    )

    few, many = long_record(1000), long_record(10_000)
    for name, large, small, times in (
        (
            "a board, 1000 x 1000 / 100 x 100 x 100",
            lambda: deal_and_measure(1000),
            lambda: deal_and_measure(100),
            100,
        ),
        (
            "a record, 10,000 moves / 10 x 1,000",
            lambda: save_and_replay(many),
            lambda: save_and_replay(few),
            10,
        ),
    ):
        yield Figure(
            f"time for {name}", best_ms(large, repeats), times * best_ms(small, repeats), "ms", IN_STEP
        )
        yield Figure(f"memory for {name}", peak_mb(large), times * peak_mb(small), "MB", IN_STEP)
