from textual.widgets import Button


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
