"""The pointer's path beside the direct one."""

from dataclasses import replace

import pytest

from core.coach.path import review_path, worst_stretches
from core.moves import Flag
from core.records.track import PointerTrack
from tests.support.pointing import MS_A_CELL, pointed


def names(cells):
    return " ".join(map(str, cells))


def test_a_straight_hand_loses_nothing():
    path = review_path(pointed("1A!", "1G!", "9A!"))
    assert (path.total, path.direct, path.lost_ms) == (16, 16, 0)
    assert worst_stretches(path) == []


def test_an_overshoot_costs_about_the_time_there_and_back():
    path = review_path(pointed("1A!", "1H", "1F!"))
    assert (path.total, path.direct) == (9, 5)
    assert path.lost_ms == pytest.approx(4 * MS_A_CELL, rel=0.25)


def test_a_slight_curve_costs_nothing():
    path = review_path(pointed("1A!", "3E", "1J!"))
    assert path.total > path.direct
    assert path.lost_ms == 0


@pytest.mark.parametrize("drift", [("3C", 400, "1D", 400), ("10E",)])
def test_a_pointer_that_drifts_or_searches_before_the_move_costs_no_time(drift):
    path = review_path(pointed("1A!", *drift, "1J!"))
    assert path.extra > 2
    assert path.lost_ms == 0


def test_the_same_bend_costs_time_only_if_the_pointer_did_not_rest_in_it():
    assert review_path(pointed("1A!", "3C", "1D!")).lost_ms > 0
    assert review_path(pointed("1A!", "3C", 200, "1D!")).lost_ms == 0


def test_a_long_sweep_with_no_rest_is_charged_only_for_its_last_bend():
    path = review_path(pointed("1A!", "10A", "10J", "1J!"))
    assert path.extra == 18
    assert 0 < path.lost_ms < 3 * MS_A_CELL


def test_the_way_round_by_an_ineffective_click_is_extra_path_but_its_time_is_the_clicks():
    path = review_path(pointed("1A!", "1F!", "1A!", "1J", "1H!"))
    assert (path.total, path.direct, path.lost_ms) == (21, 7, 0)
    assert (names(path.clicks), names(path.ineffective_clicks)) == ("1A 1F 1H", "1A")


def test_the_click_that_loses_is_on_the_direct_path():
    assert review_path(pointed("2B!", "2G!")).direct == 5


def test_the_direct_path_of_a_game_in_play_does_not_tell_a_wrong_flag():
    game = pointed("1A!", "4E!", "1I!")
    first, (at_ms, move), last = game.events
    flagged = replace(game, events=(first, first._make((at_ms, Flag(move.cell))), last))
    assert review_path(flagged).direct == 10


def test_the_longer_of_two_free_detours_comes_first_and_detours_in_a_row_are_one_stretch():
    game = pointed("1A!", "3A", "3C", 400, "1C!", "1E!", "6E", 400, "1F!", "7F", 400, "1G!", "1H!")
    stretches = worst_stretches(review_path(game))
    assert [names(stretch.clicks) for stretch in stretches] == ["1E 1F 1G", "1A 1C"]


def test_an_overshoot_that_cost_time_is_shown_before_longer_drifts_that_cost_none():
    drifts = [
        step
        for one, other in map(str.split, ["1B 1C", "1D 1E", "1F 1G", "1H 1I", "3I 3H"])
        for step in ("10E", 400, f"{one}!", f"{other}!")
    ]
    stretches = worst_stretches(review_path(pointed("1A!", *drifts, "3B", "3D!")))
    assert len(stretches) == 5
    assert names(stretches[0].clicks) == "3H 3D"


def test_a_game_with_no_track_has_no_review():
    assert review_path(replace(pointed("1A!", "1F!"), track=PointerTrack())) is None
