import pytest


@pytest.mark.parametrize("keys", [":", "y", "O down"], ids=["menu", "daily", "open"])
@pytest.mark.parametrize("width", [5, 6])
async def test_a_list_with_no_room_takes_the_keys_that_turn_its_pages(play, keys, width):
    async with play(size=(width, 24)) as player:
        await player.keys(*keys.split(), "pagedown", "pageup")
        assert player.app.screen.query_one("OptionList").highlighted is not None


@pytest.mark.parametrize("width", [5, 6])
async def test_the_course_with_no_room_takes_those_keys_too(play, width):
    async with play(size=(width, 24)) as player:
        await player.keys("d", "pagedown")
        last = player.app.screen.map.selected
        await player.keys("pageup")
        assert player.app.screen.map.selected != last
