"""What the two bars keep where there is not room for all."""

import pytest

from core import Cell, Settings

RULES = {"fair": {"fair": True}, "strict": {"strict": True}, "fair+strict": {"fair": True, "strict": True}}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [(40, 12), (60, 16), (80, 24)])
@pytest.mark.parametrize("board", [(9, 9, 10), (16, 30, 99)])
async def test_the_rule_of_a_game_is_shown_once_at_any_width(play, rule, size, board):
    async with play(settings=Settings(*board, seed=3, **RULES[rule]), size=size) as player:
        for key in ("m", "space", "m", "p", "p"):
            await player.keys(key)
            assert [word for word in player.lines[0].lower().split() if word in RULES] == [rule]


async def test_a_narrow_bar_keeps_the_share_cleared_beside_the_rule(play):
    settings = Settings(16, 30, 99, seed=5, strict=True, start=Cell(8, 15))
    async with play(settings=settings, size=(40, 12)) as player:
        assert player.lines[0].startswith(" Strict 23% ")


async def test_a_loss_with_a_proof_still_offers_to_quit(play):
    async with play(settings=Settings(16, 30, 99, seed=5, strict=True)) as player:
        await player.keys("space", "pagedown", "end", "space")
        await player.until("i Why")
        assert "q Quit" in player.lines[-1]


@pytest.mark.parametrize("key", ["a", "d", "s"])
async def test_every_screen_shows_the_way_back_in_a_narrow_window(play, key):
    async with play("*..*", "....", "....", size=(40, 12)) as player:
        await player.keys(key)
        assert "Esc Back" in player.lines[-1]


async def test_a_paused_game_offers_the_next_game_and_the_daily_at_80_columns(play):
    async with play("*..", "...", "..*") as player:
        await player.click("1B")
        await player.keys("p")
        assert "p Resume  r Next game  s History  d Learn  y Daily  : Menu" in player.lines[-1]
