import threading
from dataclasses import replace
from datetime import UTC, datetime

from app.play.new_records import from_settings
from tests.support.fresh_games import SMALL, begin, begun, games, lose, win


async def test_a_new_best_is_celebrated_and_a_slower_win_is_not(play):
    async with play(settings=SMALL) as player:
        cheers = []
        for seconds in (20, 10, 30):
            await begin(player)
            await win(player, seconds)
            cheers.append([cheer for cheer in ("Your first win", "New best time") if cheer in player.text])
            await player.keys("r")
        assert cheers == [["Your first win"], ["New best time"], []]
        await player.keys("s")
        assert "Games 3 Won 3 (100%)" in player.text
        assert "Best time 10.00 Mean 20.00" in player.text
        assert "Time of a win" in player.text
        await player.keys("tab", "tab")
        await player.keys("enter")
        await player.keys("end")
        assert "0:10.00" in player.status


async def test_an_abandoned_game_is_continued_from_the_history(play):
    async with begun(play) as player:
        board = player.board
        for _ in range(2):
            await player.keys("r")
            await begin(player)
            await lose(player)
        await player.keys("s")
        if "quick restart" in player.text:  # that depends on how much the first click opened
            await player.keys("z")
        await player.click_on("unfinished")
        assert (player.board, player.session.paused) == (board, True)
        await player.keys("p")
        await win(player, 5)
    assert [game.result for game in games()] == ["lost", "lost", "won"]


async def test_reviewing_an_unfinished_game_counts_as_help(play):
    async with begun(play) as player:
        await player.keys("s")
        assert not player.session.helped
        await player.keys("v")
        assert player.session.helped
        assert "counts as help" in player.text


async def test_the_history_charts_the_reviews(play):
    async with begun(play) as player:
        await lose(player)
        await player.keys("s")
        await player.click_on("Charts")
        await player.click_on("Survival")
        assert "Chance of surviving" in player.text
        await player.keys("right")
        assert "All boards" in player.status


async def test_keys_pressed_while_the_history_loads_are_kept(play):
    async with begun(play, threads=True) as player:
        older = player.session.journal.game_id
        await player.keys("r")
        await begin(player)
        gate = threading.Event()
        player.app.jobs.start(lambda _: gate.wait(), lambda _: None)
        await player.keys("s", "z", "down", "enter")
        gate.set()
        await player.until(lambda: player.session.journal.game_id == older)
        assert player.app.screen is player.app.game_screen


async def test_a_date_at_the_end_of_the_calendar_is_listed(play):
    async with play(settings=SMALL) as player:
        for date in (datetime.max, datetime.min):
            player.app.game_screen.begin(replace(from_settings(SMALL), date=date.replace(tzinfo=UTC)))
            await player.click("1A")
        await player.keys("s")
        assert "9999-12-31" in player.text or "0001-01-01" in player.text
