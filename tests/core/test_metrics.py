import pytest

from core.metrics import Metrics
from core.settings import LEVELS
from core.snapshot import Clicks

QUARTER = Metrics(three_bv=160, solved_3bv=40, time_ms=10_000, clicks=Clicks(30, 10, 10))


def test_a_game_that_is_a_quarter_done_heads_for_four_times_its_time():
    assert QUARTER.estimated_time_ms == 40_000


def test_rates_are_over_the_time_played():
    assert (QUARTER.clicks_per_second, QUARTER.rqp) == (5, 2.5)


@pytest.mark.parametrize(
    ("level", "stnb"), [("ranked-beginner", 14.366), ("intermediate", 64.647), ("expert", 173.588)]
)
def test_stnb_scales_by_level_and_by_the_share_solved(level, stnb):
    assert QUARTER.stnb(LEVELS[level]) == pytest.approx(stnb, abs=0.001)


def test_other_boards_have_no_stnb():
    assert QUARTER.stnb(LEVELS["beginner"]) is None


def test_figures_that_would_divide_by_nothing_do_not_exist():
    idle = Metrics(three_bv=160, solved_3bv=0, time_ms=0, clicks=Clicks(1))
    assert [idle.estimated_time_ms, idle.clicks_per_second, idle.rqp, idle.stnb(LEVELS["expert"])] == [
        None
    ] * 4
