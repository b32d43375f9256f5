from datetime import UTC, datetime, timedelta

import pytest

from app.play import daily
from tests.support.fresh_games import covered, lose, win


@pytest.fixture
def today(monkeypatch):
    moments = [datetime(2027, 3, 1, 23, 59, tzinfo=UTC)]
    monkeypatch.setattr(daily, "utc_now", lambda: moments[0])
    monkeypatch.setattr("app.tui.game.daily.utc_now", lambda: moments[0])
    return moments


async def test_the_daily_board_counts_its_first_try_and_keeps_a_streak(play, today):
    async with play() as player:
        for streak in ("1 day", "2 days"):
            await player.keys("y", "enter")
            await player.right_click(covered(player, mined=True)[0])
            await player.keys("r", "y", "space", "p")
            assert (player.session.origin, player.mines_left) == ("daily", 9)
            await win(player, 12.5)
            assert f"Your streak is {streak}" in player.text
            today[0] += timedelta(minutes=2)
        layout = player.session.game.layout
        await player.keys("y")
        assert "cleared in 12.50 s, streak 2" in player.text
        await player.keys("enter")
        assert (player.session.origin, player.session.game.layout) == ("practice", layout)
        await lose(player)
        await player.keys("c")
        assert player.app.clipboard == (
            "Sapper daily 2027-03-02, Beginner: cleared in 12.50 s. Streak: 2 days."
            " Try it: sapper daily --level beginner"
        )


def test_the_daily_board_is_the_same_in_line_mode(sapper, today):
    assert sapper("daily", "--text").out == sapper("daily", "--text").out != sapper("--text").out
