import random

import pytest

from app.tui.board.progress import OpenCellCounts
from core import Cell, Game, Reveal, Settings
from core.grid import Grid

# A wall of mines down the middle: one click clears the left half.
HALVES = ["." * 60 + "*" + "." * 59] * 60


def the_map(player):
    return [line[-13:-1] for line in player.lines[-4:-1]]


async def test_the_map_shows_the_view_and_what_is_cleared(play):
    async with play(*HALVES, glyphs="ascii") as player:
        await player.use_terminal()
        await player.keys("home", "pageup")
        assert the_map(player) == ["@@@@........", "............", "............"]
        await player.keys("space", "end", "pagedown")
        assert the_map(player) == ["######......", "######......", "######..@@@@"]
        assert "50% cleared" in player.status
        await player.keys("p")
        assert "#" not in "".join(the_map(player))


async def test_the_map_in_colour(play):
    async with play(*HALVES, start="1A") as player:
        await player.keys("end", "pagedown")
        palette, bottom = player.app.look.palette, player.strips[-2]
        shades = [next(iter(bottom.crop(x, x + 1))).style.bgcolor.name for x in (67, 73, 78)]
        assert shades[:2] == [palette.opened[0], palette.covered[0]]
        assert shades[2] not in shades[:2]


async def test_a_small_window_still_says_how_much_is_cleared(play):
    async with play(*HALVES, start="1A", size=(40, 12)) as player:
        assert "50% cleared" in player.status


async def test_the_share_does_not_move_the_face(play):
    async with play(settings=Settings(100, 100, 1200, seed=2)) as player:
        face = player.lines[0].index("^_^")
        await player.keys("space")
        assert player.status.startswith("12% cleared practice")
        assert player.lines[0].index("^_^") == face


async def test_a_whole_board_has_neither(play):
    async with play(settings=Settings(16, 30, 99, seed=103), start="9P", glyphs="ascii") as player:
        assert "cleared" not in player.status
        assert "@" not in player.text


async def test_only_opening_cells_changes_the_map(play):
    async with play(*HALVES, glyphs="ascii") as player:
        await player.use_terminal()
        await player.keys("home", "pageup")
        untouched = the_map(player)
        await player.move("2B")
        await player.right_click("3C")
        assert the_map(player) == untouched
        await player.right_click("3C")
        await player.click("2B")
        assert the_map(player) == ["@@@@##......", "######......", "######......"]
        await player.keys("u")
        assert the_map(player) == untouched


@pytest.mark.parametrize("seed", range(5))
def test_counting_changed_rows_agrees_with_counting_every_cell(seed):
    chance, game = random.Random(seed), Game(Settings(23, 41, 60, seed=seed))
    progress = OpenCellCounts(game.snapshot, Grid(6, 12))
    cells = [Cell(row, column) for row in range(23) for column in range(41)]
    for cell in chance.sample(cells, 12):
        if not game.snapshot.over:
            game.apply(Reveal(cell))
        progress.follow(game.snapshot)
        opened = [each for each in cells if game.snapshot[each].isdigit()]
        assert progress.cleared == len(opened) / (23 * 41 - 60)
        touched = {part for part in map(progress.part_of, cells) if progress.cleared_in(part)}
        assert touched == set(map(progress.part_of, opened))
