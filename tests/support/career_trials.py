"""Trials of the search for periods. Each makes a career, and returns whether just its truth was found.

`python -m tests.support.career_trials FIRST_SEED COUNT` prints the share that pass.
"""

import sys
from random import Random

from core.coach.report.periods import find_periods
from tests.support.made_careers import LENGTHS, made_career


def _career(seed, **truth):
    return find_periods(made_career(seed, LENGTHS[seed % len(LENGTHS)], **truth))


def _place(seed):
    return Random(f"place {seed}").uniform(0.3, 0.7)


def _is_one_step(periods, place, sign):
    if [period.trend for period in periods] != ["level", "level"] or not periods[1].step:
        return False
    found = len(periods[0].wins) / sum(len(period.wins) for period in periods)
    return periods[1].step.ms * sign > 0 and abs(found - place) < 0.1


def no_change(seed):
    return [period.trend for period in _career(seed)] == ["level"]


def sudden_gain(seed):
    place = _place(seed)
    return _is_one_step(_career(seed, level=lambda share: 1 if share < place else 0.85), place, -1)


def setback(seed):
    place = _place(seed)
    return _is_one_step(_career(seed, level=lambda share: 1 if share < place else 1.15), place, 1)


def steady_gain(seed):
    return [period.trend for period in _career(seed, level=lambda share: 1 - 0.25 * share)] == ["gain"]


def flags_that_change_nothing(seed):
    place = _place(seed)
    periods = _career(seed, no_flag=lambda share: share < place)
    told = [(period.trend, period.step) for period in periods]
    return told == [("level", None)] * 2 and "took up flags" in periods[1].events


def flags_that_cost_time(seed):
    place = _place(seed)
    periods = _career(
        seed, level=lambda share: 1 if share < place else 1.15, no_flag=lambda share: share < place
    )
    return _is_one_step(periods, place, 1) and "took up flags" in periods[1].events


def flags_get_no_credit_for_a_steady_gain(seed):
    place = _place(seed)
    periods = _career(seed, level=lambda share: 1 - 0.25 * share, no_flag=lambda share: share < place)
    return not any(period.step and period.step.is_explained for period in periods)


def flags_get_no_credit_for_a_later_gain(seed):
    periods = _career(
        seed, level=lambda share: 1 if share < 0.6 else 0.85, no_flag=lambda share: share < 0.45
    )
    return not any(period.step and period.step.is_explained for period in periods)


TRIALS = (
    no_change,
    sudden_gain,
    setback,
    steady_gain,
    flags_that_change_nothing,
    flags_that_cost_time,
    flags_get_no_credit_for_a_steady_gain,
    flags_get_no_credit_for_a_later_gain,
)

if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    for trial in TRIALS:
        passed = [trial(seed) for seed in range(first, first + count)]
        shares = [passed[start :: len(LENGTHS)] for start in range(len(LENGTHS))]
        by_length = {LENGTHS[(first + at) % len(LENGTHS)]: sum(some) for at, some in enumerate(shares)}
        print(f"{trial.__name__:40} {sum(passed)} of {count}; by number of wins: {by_length}")
