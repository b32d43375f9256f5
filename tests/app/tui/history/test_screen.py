import errno
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from app.play import daily
from app.play.new_records import dealt
from app.store.disk import data_folder
from app.store.history.history import History
from core import Cell, Settings, three_bv
from core.dealing.generate import generate

SMALL = Settings(6, 6, 9)


def games():
    return History(data_folder(), pytest.fail).games(limit=100)


def covered(player, *, mined):
    layout, seen = player.session.game.layout, player.session.snapshot
    return [str(cell) for cell in seen.cells_showing("#") if layout.is_mine(cell) == mined]


async def begin(player):
    """The board is drawn by chance, so one that the first click wins is thrown back unseen."""

    while three_bv(generate(player.session.game.settings, Cell(0, 0))) == 1:
        await player.keys("r")
    await player.click("1A")


async def win(player, seconds):
    player.clock.now += seconds
    await player.click(*covered(player, mined=False))


async def lose(player):
    await player.click(covered(player, mined=True)[0])


@pytest.fixture
def today(monkeypatch):
    moments = [datetime(2027, 3, 1, 23, 59, tzinfo=UTC)]
    monkeypatch.setattr(daily, "now", lambda: moments[0])
    monkeypatch.setattr("app.tui.game.daily.now", lambda: moments[0])
    return moments


async def test_a_quit_game_comes_back_paused_with_its_clock(play):
    async with play(settings=SMALL) as player:
        await begin(player)
        player.clock.now += 7
        board = player.board
    async with play(resume=True) as player:
        assert player.status.startswith("Paused")
        assert "0:07" in player.status
        await player.keys("space")
        assert (player.board, player.session.paused) == (board, False)


async def test_a_new_best_is_celebrated_and_a_slower_win_is_not(play):
    async with play(settings=SMALL) as player:
        cheers = []
        for seconds in (20, 10, 30):
            await begin(player)
            await win(player, seconds)
            cheers.append("best time" in player.text)
            await player.keys("r")
        assert cheers == [True, True, False]
        await player.keys("s")
        assert "Games 3 Won 3 (100%)" in player.text
        assert "Best time 10.00 Mean 20.00" in player.text
        assert "Time of a win" in player.text
        await player.keys("b")
        await player.keys("end")
        assert "0:10.00" in player.status


async def test_lose_undo_quit_and_start_again_counts_one_loss(play):
    async with play(settings=SMALL) as player:
        await begin(player)
        await lose(player)
        await player.keys("u")
    async with play(resume=True) as player:
        await player.keys("p")
        await win(player, 1)
        assert player.state == "won"
    assert [game.result for game in games()] == ["lost"]


async def test_an_abandoned_game_is_continued_from_the_history(play):
    async with play(settings=SMALL) as player:
        await begin(player)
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
    async with play(settings=SMALL) as player:
        await begin(player)
        await player.keys("s")
        assert not player.session.helped
        await player.keys("v")
        assert player.session.helped
        assert "counts as help" in player.text


async def test_the_history_charts_the_reviews(play):
    async with play(settings=SMALL) as player:
        await begin(player)
        await lose(player)
        await player.keys("s")
        await player.click_on("Charts")
        await player.click_on("Survival")
        assert "Chance of surviving" in player.text
        await player.keys("right")
        assert "All boards" in player.status


async def test_play_goes_on_under_one_warning_where_nothing_can_be_saved(play, home):
    home.write_text("a file where the folder should be")
    async with play(settings=SMALL) as player:
        await begin(player)
        board = player.board
        assert "Cannot save" in player.text
        await player.keys("r", "f", "b")
        assert (player.board, len(player.app.in_play.warnings)) == (board, 1)
        await player.keys("q")
        assert "It cannot be saved" in player.text


async def test_the_daily_board_counts_its_first_try_and_keeps_a_streak(play, today):
    async with play() as player:
        for streak in ("1 day", "2 days"):
            await player.keys("y", "enter")
            await player.right_click(covered(player, mined=True)[0])
            await player.keys("r", "y", "enter", "p")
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


async def test_keys_pressed_while_the_history_loads_are_kept(play):
    async with play(settings=SMALL, threads=True) as player:
        await begin(player)
        older = player.session.journal.game_id
        await player.keys("r")
        await begin(player)
        gate = threading.Event()
        player.app.jobs.start(lambda _: gate.wait(), lambda _: None)
        await player.keys("s", "z", "down", "enter")
        gate.set()
        await player.until(lambda: player.session.journal.game_id == older)
        assert player.app.screen is player.app.game_screen


async def test_a_disk_that_fails_once_loses_no_later_win(play, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with play(settings=SMALL) as player:
        await begin(player)
        await player.keys("r")
        with monkeypatch.context() as patch:
            patch.setattr("app.store.games.journal.Journal._open", full)
            await player.keys("f")
        await player.keys("f", "b")
        await win(player, 1)
    assert [game.result for game in games()] == ["won"]


async def test_dealing_a_games_own_seed_again_counts_as_help(play):
    async with play(settings=SMALL) as player:
        await begin(player)
        first = player.session
        player.app.game_screen.begin(dealt(first.game.settings))
        assert first.helped


async def test_a_date_at_the_end_of_the_calendar_is_listed(play):
    async with play(settings=SMALL) as player:
        for date in (datetime.max, datetime.min):
            player.app.game_screen.begin(replace(dealt(SMALL), date=date.replace(tzinfo=UTC)))
            await player.click("1A")
        await player.keys("s")
        assert "9999-12-31" in player.text or "0001-01-01" in player.text
