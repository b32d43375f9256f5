import pytest

from core import Settings
from tests.support.steps import take_steps


@pytest.mark.parametrize("keys", ["", "v", "s", "d", "O p enter"])
async def test_every_action_of_every_page_has_a_method(play, keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "p").write_text("1 #1#")
    async with play("*..", "...") as player:
        await player.click("1A")
        await player.keys(*keys.split())
        page = player.app.screen
        app = player.app
        owners = (page, *page.parts, app.navigator, app.game_starter, app.graphics, app)
        assert (page is player.app.game_screen) == (not keys)
        assert [
            name for name in page.ACTIONS if not any(hasattr(each, f"action_{name}") for each in owners)
        ] == []


@pytest.mark.parametrize(
    "steps", ["5E", "5E 1C", "5E 1C v", "5E sweep v f", "5E sweep v r space 1C", "5E 1C s", "d", "a"]
)
async def test_help_is_the_last_key_to_leave_a_narrow_bar(play, steps):
    async with play(settings=Settings(seed=5)) as player:
        await take_steps(player, steps)
        for width in (80, 40, 12):
            await player.resize(width, 24)
            assert "? Help" in player.lines[-1]
