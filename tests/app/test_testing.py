"""The public way to test against the screen, used just as the manual says."""

import re

import pytest

from app.testing import play
from core import Cell, IllegalMove, Layout, Malformed, Settings
from tests.support import ROOT

T = Layout(["*...", "....", "...*"])


async def test_the_manuals_example():
    example = re.search(
        r"(?s)```python\n(from app.testing.*?)```", (ROOT / "docs/library.md").read_text("utf-8")
    )
    names = {}
    exec(example[1], names)
    await names["test_right_click_plants_a_flag"]()


async def test_a_game_is_won_by_cell_names_on_a_clock_of_ones_own():
    now = [0.0]
    async with play(T, start="2B", clock=lambda: now[0]) as player:
        await player.right_click("1A")
        now[0] += 1.5
        await player.middle_click("2B")
        assert (player.snapshot.state, player.snapshot.time_ms) == ("won", 1500)
        assert "Time 1.50 s" in player.text


async def test_a_cell_that_is_out_of_view_is_scrolled_to():
    async with play(Settings(200, 200, 5000, seed=1), size=(40, 12)) as player:
        await player.right_click("1A", "200GR")
        assert (player.snapshot.rows[0][0], player.snapshot.rows[-1][-1]) == ("F", "F")


async def test_the_players_own_folder_is_neither_read_nor_written(home):
    home.mkdir()
    (home / "config.toml").write_text('[keys]\nflag = "z"\n')
    async with play(T) as player:
        await player.keys("f", "t")
        assert player.snapshot.flags == 1
        await player.click("1A")
        for keys in ("v escape", "s escape", "d i i escape", "y enter", "n enter", ", right escape", "space"):
            await player.keys(*keys.split())
    assert [(path.name, path.read_text()) for path in home.iterdir()] == [
        ("config.toml", '[keys]\nflag = "z"\n')
    ]


async def test_a_folder_keeps_the_game_for_the_next_start(tmp_path):
    async with play(T, folder=tmp_path) as player:
        await player.click("2B")
    async with play(folder=tmp_path) as player:
        assert player.snapshot.rows == ("####", "#1##", "####")


async def test_a_test_that_asks_the_impossible_is_told_why():
    async with play(T) as player:
        with pytest.raises(IllegalMove, match="9Z is off the board"):
            await player.click("9Z")
        with pytest.raises(Malformed, match="'spcae' is not a key"):
            await player.keys("spcae")
        await player.keys("?")
        with pytest.raises(IllegalMove, match="another screen"):
            await player.click("1A")
        await player.keys("escape", "q")
        with pytest.raises(IllegalMove, match="has quit"):
            await player.keys("f")
    async with play(T, size=(10, 2)) as player:
        with pytest.raises(IllegalMove, match="no room"):
            await player.click(Cell(1, 1))
    with pytest.raises(TypeError, match="not a list"):
        async with play(["*..", "..."]):
            pass
