"""Clicks and keys that come by habit or by accident."""

import pytest

from app.application import SapperApp
from app.play import new_records
from app.play.games_in_play import GamesInPlay
from app.testing import Player
from core import Cell, Settings

BEGINNER = Settings(seed=5)
WARNING = "That counts as help"


@pytest.mark.parametrize("clicks", [1, 2])
async def test_a_click_on_a_paused_board_resumes_and_opens_nothing(play, clicks):
    async with play(settings=BEGINNER, start="5E") as player:
        await player.right_click("1A")
        await player.keys("p")
        before = player.session.snapshot.rows
        await player.click_at(*["1C"] * clicks)
        assert (player.session.paused, player.session.snapshot.rows) == (False, before)


async def test_a_double_click_on_the_paused_face_only_resumes(play):
    async with play(settings=BEGINNER) as player:
        await player.click("5E")
        await player.keys("p")
        session = player.session
        face = (player.lines[0].index("-_-"), 0)
        await player.click_at(face, face)
        assert player.session is session
        assert not session.paused


async def test_0_and_dollar_jump_to_the_edges(play):
    async with play(settings=BEGINNER) as player:
        await player.keys("0")
        assert player.cursor == "5A"
        await player.keys("$")
        assert player.cursor == "5I"


@pytest.mark.parametrize("key", ["space", "enter"])
async def test_the_reveal_key_starts_the_next_game_a_moment_after_a_loss(play, key):
    async with play(settings=BEGINNER) as player:
        await player.click("5E", "1C")
        player.clock.now += 0.4
        await player.keys(key)
        assert player.state == "lost"
        player.clock.now += 0.6
        await player.keys(key)
        assert player.state == "ready"


async def test_a_key_that_is_held_through_a_loss_starts_nothing(play):
    async with play("*.*", "...", start="2A") as player:
        await player.keys("pageup", "home", "space")
        player.clock.now += 0.6  # the keyboard's wait before it repeats
        for _ in range(10):
            await player.keys("space")
            player.clock.now += 0.1
        assert player.state == "lost"


async def help_taken_after_each(keys, folder):
    """Run the real application, since `app.testing` never warns. Return (warned, helped) after each key."""
    in_play = GamesInPlay(folder)
    in_play.begin(new_records.from_settings(BEGINNER))
    outcomes = []
    async with SapperApp(in_play, inline_jobs=True).run_test() as pilot:
        player = Player(pilot)
        await player.click(Cell(4, 4))
        for key in keys:
            await player.keys(key)
            outcomes.append((WARNING in player.text, in_play.current.helped))
    in_play.leave()
    return outcomes


@pytest.mark.parametrize("key", "xXioa")
async def test_the_first_call_for_help_only_warns(home, key):
    assert await help_taken_after_each(key * 2, home) == [(True, False), (False, True)]


async def test_the_warning_comes_once_in_a_data_folder(home):
    await help_taken_after_each("x", home)
    assert await help_taken_after_each("i", home) == [(False, True)]
