"""A result with its context: rank, gaps, the figures, live figures and copying."""

from dataclasses import replace

import pytest

from app.play.new_records import utc_now
from core import Cell, Layout, Settings
from tests.support.saved_games import LOSS, WIN, record, store

EXPERT = Settings(16, 30, 99, seed=103, start=Cell(8, 15))
BOARD = ("*...", "....", "..*.", "....")


def store_wins(*seconds):
    for minute, time in enumerate(seconds):
        store(WIN, pace=500 * time, minute=minute)
    store(LOSS, minute=len(seconds))  # so that the next win makes no streak


async def win(player, seconds, *, origin="fresh", keys=()):
    player.app.game_screen.begin(replace(record(origin=origin), date=utc_now()))
    await player.settle()
    await player.click("1A")
    await player.keys(*keys)
    player.clock.now += seconds
    await player.click("1C", "1E")
    assert player.state == "won"


@pytest.mark.parametrize(
    ("earlier", "seconds", "line"),
    [
        ((4, 6, 20), 6.5, "3rd of 4 wins: 2.50 s off your best, 3.50 s faster than your last 3."),
        ((4, 6), 9, "3rd of 3 wins: 5.00 s off your best, 4.00 s slower than your last 2."),
        ((4, 6), 3, "1st of 3 wins: 1.00 s under your best, 2.00 s faster than your last 2."),
        ((4,), 4, "1st of 2 wins: level with your best."),
    ],
)
async def test_a_win_gives_its_rank_and_its_gaps(play, earlier, seconds, line):
    store_wins(*earlier)
    async with play() as player:
        await win(player, seconds)
        assert line in player.text


async def test_a_low_window_gives_the_rank_in_one_line(play):
    store_wins(4, 6, 20)
    async with play(size=(40, 12)) as player:
        await win(player, 6.5)
        assert "3rd of 4 best +2.50 recent -3.50" in player.text


async def test_a_first_win_has_nothing_to_be_set_beside(play):
    async with play() as player:
        await win(player, 5)
        assert "Your first win" in player.text
        assert "your best" not in player.text


async def test_practice_has_gaps_but_no_rank_and_help_has_neither(play):
    store_wins(4)
    async with play() as player:
        await win(player, 3, origin="practice")
        assert "Not ranked: 1.00 s under your best." in player.text
        await win(player, 3, keys="i")
        assert "your best" not in player.text


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_a_loss_gives_the_time_that_it_was_heading_for(play, size):
    async with play(".*.*.", size=size) as player:
        await player.click("1A")
        player.clock.now += 2.5
        await player.click("1B")
        assert "heading for 7.50 s" in player.text.lower()
        await player.keys("u")
        assert "heading" not in player.text.lower()


async def test_a_loss_at_once_was_heading_nowhere(play):
    async with play(".*.*.") as player:
        await player.click("1B")
        assert "Time 0.00 s" in player.text


@pytest.mark.parametrize("keys", ["#", "v#"], ids=["after the game", "in its replay"])
async def test_one_key_shows_the_figures_with_their_meanings(play, keys):
    async with play(".*.*.") as player:
        await player.click("1A", "1A")
        await player.right_click("1D")
        player.clock.now += 2
        await player.click("1B")
        await player.keys(*keys)
        for figure in (
            "Estimated time 6.00 s The whole board",
            "3BV 1/3 How much",
            "RQP 4.00 Time",
            "STNB - A score",
            "Clicks 4 2 left, 1 right and 1 chord",
            "Clicks/s 2.00 ",
            "Effective 2 ",
            "Correctness 50% ",
            "Throughput 0.50 ",
            "Efficiency 25% ",
            "ZiNi 3 Clicks needed",
            "Human ZiNi 3 ",
            "No-flag no ",
        ):
            assert figure in player.text


async def test_a_game_in_play_has_no_figures_to_show(play):
    async with play(*BOARD) as player:
        await player.click("1B")
        await player.keys("#")
        assert "The figures come when the game ends" in player.text
        assert "ZiNi" not in player.text
        assert player.session.ticking
        assert not player.session.helped


async def test_live_figures_follow_the_game_and_leave_the_board_where_it_is(play):
    async with play(settings=EXPERT) as player:
        await player.right_click("1A")
        usual_place = player.region_of("16AD")
        assert "Clicks" not in player.text
    async with play(settings=EXPERT, live_figures=True) as player:
        await player.use_terminal()
        await player.right_click("1A", "9P")
        player.clock.now += 4
        await player.move("1A")
        await player.move("5A")
        await player.until("Clicks 2 (0+2+0) Wasted 1 Clicks/s 0.50")
        assert player.region_of("16AD") == usual_place
        assert player.session.path > 64
        await player.right_click("5A")
        assert player.session.path == pytest.approx(player.session.record.track.path)


async def test_live_figures_are_the_same_whatever_the_hidden_mines(play):
    screens = []
    for rows in (BOARD, ("...*", "*...", "....", "....")):
        async with play(*rows, live_figures=True) as player:
            assert Layout(rows).numbers[0][1] == "1"
            await player.click("1B")
            await player.right_click("1A")
            player.clock.now += 2
            await player.until("Clicks 2 (1+1+0) Wasted 0 Clicks/s 1.00")
            screens.append(player.lines)
    assert screens[0] == screens[1]


@pytest.mark.parametrize(("height", "shown"), [(12, True), (11, False)])
async def test_in_a_low_window_live_figures_take_only_a_spare_line(play, height, shown):
    async with play(settings=Settings(seed=5), size=(40, height), live_figures=True) as player:
        await player.click("5E")
        assert ("Clicks/s" in player.text) == shown


async def test_the_result_is_copied_with_its_board(play):
    async with play(settings=Settings(seed=5)) as player:
        await player.click("5E")
        await player.keys("c")
        command = player.app.clipboard
        assert command == "sapper --level beginner --seed 5 --start 5E"
        player.clock.now += 1.25
        await player.click("1C")
        await player.keys("c")
        assert player.app.clipboard.splitlines() == [
            "Sapper, Beginner: lost after 1.25 s, heading for 27.50 s, as practice. "
            "3BV 1/22, 3BV/s 0.80, efficiency 50%. Try it:",
            command,
        ]
        await player.click_on("seed 5")
        assert player.app.clipboard == command


async def test_a_copied_win_says_if_it_had_help_or_a_pause(play):
    async with play() as player:
        await win(player, 3)
        await player.keys("c")
        assert player.app.clipboard.startswith("Sapper, 1 x 5 with 2 mines: cleared in 3.00 s. 3BV 3, ")
        await win(player, 3, keys="i")
        await player.keys("c")
        assert "cleared in 3.00 s, with help." in player.app.clipboard
        await win(player, 3, keys="pp")
        await player.keys("c")
        assert "cleared in 3.00 s, with a pause." in player.app.clipboard
