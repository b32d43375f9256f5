"""The estimate of the time that long work has left."""

from itertools import groupby
from random import Random

import pytest

from app.wording.time_left import TimeLeft


def endings(*calls):
    """Return the ending that is shown at each call, given as its time and the items still to do."""
    times = iter([0, *(time for time, _ in calls)])
    time_left = TimeLeft(lambda: next(times))
    return [time_left.suffix(remaining) for _, remaining in calls]


@pytest.mark.parametrize(
    ("remaining", "words"),
    [
        (3, "a few seconds"),
        (26, "about 30 seconds"),
        (55, "about a minute"),
        (170, "about 3 minutes"),
        (1400, "about 25 minutes"),
    ],
)
def test_the_time_left_is_said_in_round_figures(remaining, words):
    assert endings((0, remaining + 10), (10, remaining)) == ["", f", {words} left"]


def test_nothing_is_said_before_the_pace_is_known_or_at_the_end():
    assert endings((0, 100), (1, 90), (9, 0)) == ["", "", ""]
    assert endings((0, 100), (5, 100)) == ["", ""]


def test_an_uneven_pace_gives_a_countdown_that_never_goes_up():
    rng = Random(1)
    calls = [(second + rng.random(), 1000 - 10 * second) for second in range(100)]
    shown = [ending for ending, _ in groupby(endings(*calls)[10:])]
    tens = [f", about {seconds} seconds left" for seconds in (50, 40, 30, 20, 10)]
    assert shown == [", about 2 minutes left", ", about a minute left", *tens, ", a few seconds left"]


def test_the_estimate_holds_through_a_hiccup_and_rises_when_the_work_slows_down():
    shown = endings((0, 40), (11, 29), (12, 29), (25, 28))
    assert shown[1:] == [", about 30 seconds left", ", about 30 seconds left", ", about a minute left"]


def test_a_pause_or_more_work_starts_the_estimate_again():
    assert endings((0, 40), (10, 30), (600, 30), (610, 20))[2:] == ["", ", about 20 seconds left"]
    assert endings((0, 40), (10, 30), (11, 50), (21, 40))[2:] == ["", ", about 40 seconds left"]
