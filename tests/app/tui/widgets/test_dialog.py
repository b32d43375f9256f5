import pytest
from textual.widgets import Button

from app.store.config.preferences import THEMES
from app.tui.theme.colours import contrast
from tests.support.steps import take_steps


def grounds(player, button):
    x, y, width, _ = button.region
    return {
        each.style.color if each.style.reverse else each.style.bgcolor
        for each in player.strips[y].crop(x, x + width)
    }


async def test_a_button_is_one_colour_and_the_focused_one_stands_out(play):
    async with play("*.*", "...") as player:
        await player.click("2B")
        await player.keys("q")
        leave, stay = player.app.screen.query(Button)
        focused, other = grounds(player, leave), grounds(player, stay)
        assert (len(focused), len(other)) == (1, 1)
        assert focused != other
        await player.keys("right")
        assert (grounds(player, stay), grounds(player, leave)) == (focused, other)


@pytest.mark.parametrize("theme", THEMES)
async def test_a_buttons_label_is_clear_with_the_focus_and_without(play, theme):
    async with play("*.*", "...", theme=theme) as player:
        await player.click("2B")
        await player.keys("q")
        labels = [
            each.style
            for x, y, width, _ in (button.region for button in player.app.screen.query(Button))
            for each in player.strips[y].crop(x, x + width)
            if each.text.strip()
        ]
        assert len(labels) == 2
        assert min(contrast(each.color.triplet.hex, each.bgcolor.triplet.hex) for each in labels) >= 5


@pytest.mark.parametrize(
    ("steps", "value"), [("a S", "position.txt"), ("s f down down down =2022-03-14", "2022-03-14 ")]
)
async def test_a_field_has_room_for_its_usual_value(play, steps, value):
    async with play() as player:
        await take_steps(player, steps)
        assert value in player.text
