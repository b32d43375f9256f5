"""A review beside the oracle at every move, and how its time grows with the game."""

from time import process_time

from core.coach.clicks.review import review_clicks
from core.coach.review import review
from core.settings import LEVELS, Settings
from tests.benchmarks.figure import Figure
from tests.support import oracle
from tests.support.coached_games import lucky


def seconds(work, *arguments):
    started = process_time()
    work(*arguments)
    return process_time() - started


def oracle_at_every_move(record):
    for _, _, before, _ in record.steps():
        oracle.probabilities(before.rows, before.mines)


def ms_a_move(side, moves):
    record = lucky(Settings(side, side, side * side // 8, 1), most=moves)
    return 1000 * seconds(review, record) / len(record.events)


def run(quick):
    records = [lucky(Settings(*LEVELS["expert"], seed)) for seed in range(2 if quick else 20)]
    ours = sum(seconds(review, record) for record in records)
    reference = sum(seconds(oracle_at_every_move, record) for record in records)
    each = 1000 / len(records)
    yield Figure(
        "Review of a won Expert game / oracle at every move", ours * each, reference * each, "ms", 0.2
    )
    causes = sum(seconds(review_clicks, record) for record in records)
    yield Figure(
        "Causes of its extra clicks / oracle at every move", causes * each, reference * each, "ms", 0.2
    )
    side = 300 if quick else 1000
    small = ms_a_move(100, 1000)
    yield Figure(f"Review, a move on {side} x {side} / on 100 x 100", ms_a_move(side, 1000), small, "ms", 3.5)
    yield Figure(
        "Review, a move of 10,000 / of 1,000", ms_a_move(300, 10_000), ms_a_move(300, 1000), "ms", 1.3
    )
