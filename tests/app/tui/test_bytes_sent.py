"""What each kind of input costs on the line, in truecolor at 80 x 24. The counts are exact."""

import pytest
from textual import events

from core import Cell, Reveal, Settings

EXPERT = Settings(16, 30, 99, seed=103, start=Cell(8, 15))
HUGE = Settings(1000, 1000, 200_000, seed=11, start=Cell(500, 500))


async def cost(player, action):
    before = len(player.terminal.output.encode())
    await action
    return len(player.terminal.output.encode()) - before


async def wheel(player, kind):
    player.send(kind, (40, 10))
    await player.settle()


async def play_most_of_it(player):
    """Numbers of many colours cost far more to draw than covered cells."""
    game = player.session.game
    for cell in (Cell(row, column) for row in range(480, 520) for column in range(470, 530)):
        if not game.layout.is_mine(cell) and game.snapshot[cell] == "#":
            player.session.play(Reveal(cell))
    await player.keys("escape")


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
@pytest.mark.parametrize(
    "settings", [Settings(seed=1, start=Cell(4, 4)), EXPERT, HUGE], ids=["9", "30", "1000"]
)
async def test_hover_and_cursor_keys_with_names(play, settings, size):
    async with play(settings=settings, names=True, size=size) as player:
        await player.use_terminal()
        costs = [await cost(player, player.keys(key)) for key in "hhjjllkkHL"]
        row, column = settings.start
        for down, across in ((-3, -4), (3, 4), (0, 0), (1, 1), (-2, 3)):
            costs.append(await cost(player, player.move(str(Cell(row + down, column + across)))))
        assert 0 < max(costs) <= (500 if size == (80, 24) else 1000)


@pytest.mark.parametrize("rows", [4, 5], ids=["8x4", "6x3"])
async def test_hover_and_cursor_keys_over_large_figures(play, rows):
    layout = ["*.*.*.*", "*.*.*..", "***.**.", ".*.....", "......."][:rows]
    async with play(*layout, names=True) as player:
        await player.click("2B", "1B", "2D", "3D", "2F", "4C")
        await player.right_click("3C", "1A")
        await player.use_terminal()
        assert player.region_of("1A").height == 8 - rows
        costs = [await cost(player, player.move(name)) for name in ("2B", "3D", "2F", "3C", "1B", "4C", "1A")]
        costs += [await cost(player, player.keys(key)) for key in "ljlljhjk"]
        assert 0 < max(costs) <= 500


@pytest.mark.parametrize("key", "hjkl")
async def test_a_cursor_key_that_scrolls_over_covered_cells(play, key):
    async with play(settings=Settings(1000, 1000, 200_000, seed=11)) as player:
        await player.use_terminal()
        before = player.app.page.board.view
        assert max([await cost(player, player.keys(key)) for _ in range(24)]) <= 500
        assert player.app.page.board.view != before


@pytest.mark.parametrize(("key", "most"), [("h", 950), ("l", 950), ("j", 1150), ("k", 1150)])
async def test_a_cursor_key_that_scrolls_over_numbers(play, key, most):
    """Every second key brings two rows or columns into view, whose colours alone take some 300 bytes."""
    async with play(settings=HUGE) as player:
        await play_most_of_it(player)
        await player.use_terminal()
        before = player.app.page.board.view
        assert max([await cost(player, player.keys(key)) for _ in range(20)]) <= most
        assert player.app.page.board.view != before
        player.terminal.assert_current()


@pytest.mark.parametrize("played", [False, True])
async def test_a_wheel_tick_on_the_largest_board(play, played):
    async with play(settings=HUGE) as player:
        if played:
            await play_most_of_it(player)
        await player.use_terminal()
        for kind in (
            events.MouseScrollDown,
            events.MouseScrollRight,
            events.MouseScrollUp,
            events.MouseScrollLeft,
        ):
            assert 0 < await cost(player, wheel(player, kind)) <= 4000


async def test_a_hints_second_ask(play):
    async with play(settings=EXPERT) as player:
        await player.use_terminal()
        await player.keys("i")
        assert 0 < await cost(player, player.keys("i")) <= 3000
        assert "Look at" in player.text


async def test_ctrl_l_mends_what_another_program_has_drawn(play):
    async with play(settings=EXPERT) as player:
        await player.use_terminal()
        for keys in (["ctrl+l"], ["n", "ctrl+l"]):
            await player.keys(*keys[:-1])
            player.terminal.write("\x1b[5;5H\x1b[41mBroadcast message")
            await player.keys(keys[-1])
            assert "Broadcast" not in "".join(player.terminal.lines)
