"""The pointer's path, measured alike for every program."""

from dataclasses import replace
from math import dist

import pytest

from core.records.path import comparable_path, legs_of
from core.records.track import PointerTrack
from tests.support.pointing import pointed


@pytest.mark.parametrize("target", ["1J", "10J", "4J", "10D", "2B"])
def test_a_straight_movement_is_as_long_as_the_straight_line(target):
    [leg] = legs_of(pointed("1A!", f"{target}!"))
    assert leg.length == pytest.approx(dist(leg.cells[0], leg.cells[-1]))


def test_an_overshoot_counts_there_and_back():
    assert comparable_path(pointed("1A!", "1H", "1F!")) == 9


def test_a_detour_counts_in_full():
    assert comparable_path(pointed("1A!", "5A", "5D", "1D!")) == 11


def test_a_trembling_hand_adds_nothing_while_it_stays_on_its_cell():
    steady = pointed("1A!", "1F!")
    samples = tuple((at_ms, x, y + 3 * (x % 2)) for at_ms, x, y in steady.track.samples)
    trembling = replace(steady, track=PointerTrack(samples))
    assert trembling.track.path > 2 * steady.track.path
    assert comparable_path(trembling) == comparable_path(steady) == 5


def test_a_game_with_no_track_has_no_path():
    assert comparable_path(replace(pointed("1A!", "1F!"), track=PointerTrack())) is None


def test_a_mouse_that_is_nudged_in_a_game_by_keys_gives_no_path():
    by_keys = pointed("1A!", "1F!", "3F!", "5C!")
    assert comparable_path(replace(by_keys, track=pointed("1A!", "9B").track)) is None


def test_a_pointer_that_jumps_from_click_to_click_gives_no_path_to_compare():
    record = pointed("1A!", "1F!", "8F!")
    taps = tuple((at_ms, 16 * move.cell.column, 16 * move.cell.row) for at_ms, move in record.events)
    assert comparable_path(replace(record, track=PointerTrack(taps))) is None
