"""The review's summary in a window of 80 x 24."""

from core import Settings
from tests.support.steps import take_steps


async def test_close_stays_in_view_under_a_summary_that_scrolls(play):
    async with play(settings=Settings(16, 16, 40, seed=3)) as player:
        await take_steps(player, "8H -1A -1A sweep v v")
        assert "In the replay" not in player.text
        assert "Close" in player.text
        await player.keys("end")
        assert "In the replay" in player.text
        await player.click_on("Close")
        await player.until(lambda: "In the replay" not in player.text)
