"""The pointer's track in live play, as it is saved."""

import pytest

from app.store.disk import data_folder
from app.store.sources.loading import load
from core.records.path import comparable_path
from core.records.track import UNITS
from tests.support.formats import raw_replay
from tests.support.hand import played_in_sapper
from tests.support.needs import needs_toollib


def saved_visits():
    """Return when the pointer came to each cell, as (milliseconds, row, column)."""
    [path] = data_folder().glob("games/*/*.sapper")
    points = load(str(path)).record.track.points
    return [(at_ms, y // UNITS, x // UNITS) for at_ms, x, y in points]


async def test_the_way_between_clicks_is_saved_but_not_before_the_start_or_in_a_pause(play):
    async with play("*...", "....", "..*.", "....") as player:
        await player.move("4D")
        await player.click("1B")
        player.clock.now += 1
        await player.move("2C")
        await player.keys("p")
        await player.move("4A")
        await player.keys("p")
        player.clock.now += 1
        await player.move("2B")
        await player.click("2B")
        assert list(dict.fromkeys(saved_visits())) == [(0, 0, 1), (1000, 1, 2), (2000, 1, 1)]


@needs_toollib
@pytest.mark.parametrize("cell_size", [(2, 1), (6, 3)])
async def test_the_same_hand_has_the_same_path_here_as_in_another_program(samples, monkeypatch, cell_size):
    monkeypatch.setenv("COLORTERM", "truecolor")
    replay = raw_replay(samples / "beginner-3.evf")
    there = replay.record()
    here = await played_in_sapper(replay, cell_size)
    assert here.track.path > 1.05 * there.track.path
    assert comparable_path(here) == pytest.approx(comparable_path(there), rel=0.02)
