import pytest

from tests.soak.monkey import monkey
from tests.soak.trips import TRIPS, furnish, import_the_replays, take_a_trip
from tests.support.screens import every_screen


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLORTERM", "truecolor")


async def test_a_short_run_of_the_monkey():
    reached = await monkey(1000, seed="short")
    assert len(reached) > 4


@pytest.mark.parametrize("protocol", ["kitty", "sixel"])
async def test_the_pictures_match_the_board_after_every_event(protocol):
    reached = await monkey(150, seed=protocol, protocol=protocol)
    assert len(reached) > 2


async def test_the_monkey_has_a_way_to_every_screen(play, tmp_path):
    furnish(tmp_path)
    one_for_each = {trip.screen: trip for trip in TRIPS}
    assert set(one_for_each) == every_screen()
    async with play() as player:
        import_the_replays(player.app.in_play.history)
        for screen, trip in one_for_each.items():
            await take_a_trip(player, trip)
            assert type(player.app.screen).__name__ == screen, player.text
