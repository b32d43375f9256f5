"""The fewest clicks beside `ms_toollib`'s randomised ZiNi. Every known answer is checked on the way."""

from statistics import median
from time import process_time

import ms_toollib

from core.dealing.generate import generate
from core.efficiency.fewest import fewest_clicks
from core.efficiency.zini import zini
from core.settings import LEVELS, Settings
from tests.benchmarks.figure import Figure
from tests.support.known_clicks import clears, known_layouts

HARDEST_SEEDS = (30014, 33293, 35101)  # of the Expert boards from seed 30,000 to 36,365


def timed(work, *arguments):
    started = process_time()
    result = work(*arguments)
    return result, 1000 * (process_time() - started)


def dealt(*board_and_seed):
    settings = Settings(*board_and_seed)
    return generate(settings, settings.grid.middle)


def run(quick):
    known = known_layouts()[:: 5 if quick else 1]
    ours, reference, agreed = [], [], 0
    for each in known:
        plan, ms = timed(fewest_clicks, each.layout)
        agreed += plan.exact and plan.clicks == each.fewest and clears(each.layout, plan.moves)
        if each.layout.mines == LEVELS["expert"].mines:
            board = [[-1 if symbol == "*" else int(symbol) for symbol in row] for row in each.layout.numbers]
            ours.append(ms)
            reference.append(timed(ms_toollib.cal_rzini, board, 100)[1])
    yield Figure("Known layouts whose fewest clicks agree / all", agreed, len(known), "", at_least=1)
    name, worst = "Fewest clicks, median Expert / cal_rzini with 100 tries", f"worst {max(ours):.0f} ms"
    yield Figure(name, median(ours), median(reference), "ms", 30, remark=f"goal 5; {worst}")

    seeds = range(20) if quick else [*range(300), *HARDEST_SEEDS]
    proven = sum(fewest_clicks(dealt(*LEVELS["expert"], seed)).exact for seed in seeds)
    yield Figure("Expert boards proven within the budget / dealt", proven, len(seeds), "", at_least=1)

    side = 300 if quick else 1000
    layout = dealt(side, side, side * side // 5, 1)
    ms, zini_ms = timed(fewest_clicks, layout)[1], timed(zini, layout)[1]
    yield Figure(f"Best plan found on {side} x {side} / its ZiNi", ms, zini_ms, "ms", 3)
