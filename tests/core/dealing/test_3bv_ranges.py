import hashlib
from dataclasses import replace

import pytest

from core import Cell, InvalidSetting, NoBoardFound, Settings
from core.dealing.generate import generate
from core.errors import Cancelled
from tests.support import oracle

START = Cell(4, 4)


@pytest.mark.parametrize(("low", "high"), [(4, 6), (25, 25), (28, None), (None, 5)])
def test_the_board_is_in_the_range(low, high):
    for seed in range(5):
        layout = generate(Settings(9, 9, 10, seed, three_bv=(low, high)), START)
        assert (low or 0) <= oracle.three_bv(layout.rows) <= (high or 71)
        assert (layout.mines, oracle.number(layout.rows, START)) == (10, 0)


def test_a_seed_whose_board_is_in_the_range_keeps_it():
    settings = Settings(9, 9, 10, 3)
    assert generate(replace(settings, three_bv=(1, 71)), START) == generate(settings, START)


def test_a_range_goes_with_a_grade():
    layout = generate(Settings(9, 9, 10, 1, logic="hard", three_bv=(10, 12)), START)
    assert 10 <= oracle.three_bv(layout.rows) <= 12
    assert oracle.logic_needed(layout.rows, START)[1] >= 1


@pytest.mark.parametrize(
    ("settings", "digest"),
    [
        (Settings(16, 30, 99, 7, three_bv=(120, 130)), "baef8c649e825ead"),
        (Settings(9, 9, 10, 7, three_bv=(25, None), no_guess=True), "e1b8ac38a2730949"),
    ],
)
def test_a_seed_a_start_and_a_range_give_the_same_board_for_ever(settings, digest):
    assert hashlib.sha256("/".join(generate(settings, START).rows).encode()).hexdigest()[:16] == digest


def test_a_range_that_no_board_can_have_is_refused_before_any_deal():
    seen = []
    with pytest.raises(NoBoardFound, match="cannot be 72-80: it is always from 1 to 71"):
        generate(Settings(9, 9, 10, 1, three_bv=(72, 80)), START, watch=seen.append)
    assert not seen


def test_a_search_that_gives_up_says_what_it_met(monkeypatch):
    monkeypatch.setattr("core.dealing.generate._MAX_DEALS", 50)
    with pytest.raises(NoBoardFound, match=r"none of 50 deals .* 3BV of 60-70: they ran from \d to 2\d"):
        generate(Settings(9, 9, 10, 1, three_bv=(60, 70)), START)


def test_progress_rises_and_the_search_can_be_cancelled():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress > 0.01:
            raise Cancelled

    with pytest.raises(Cancelled):
        generate(Settings(9, 9, 10, 1, no_guess=True, three_bv=(60, 70)), START, watch=watch)
    assert (seen == sorted(seen), len(set(seen)) > 10) == (True, True)


@pytest.mark.parametrize("ends", [(9, 3), (None, None), (-1, 5), (1.5, 3), (True, 3), "10", (1, 2, 3), 7])
def test_settings_refuse_what_is_no_range(ends):
    with pytest.raises(InvalidSetting, match="3bv"):
        Settings(three_bv=ends)
