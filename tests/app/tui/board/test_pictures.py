"""Tiles as pictures, in an emulated terminal that models both protocols."""

import pytest
from textual import events

from app.jobs import Job
from app.tui.board.graphics import show_pictures
from app.tui.terminal import picture_cache, picture_protocols
from core import Cell, Reveal, Settings
from tests.support.pictures import check_pictures, use_pictures

EXPERT = Settings(16, 30, 99, seed=103, start=Cell(8, 15))
both_protocols = pytest.mark.parametrize("protocol", ["kitty", "sixel"])


async def turn_on(player, protocol, character=(4, 8)):
    await player.use_terminal()
    use_pictures(player.app, player.terminal, protocol, character)
    await player.settle()
    return await pictures_shown(player)


async def pictures_shown(player):
    await check_pictures(player, player.terminal)
    return len(player.terminal.pictures.placements)


async def cost(player, action):
    before = len(player.terminal.output.encode())
    await action
    await pictures_shown(player)
    return len(player.terminal.output.encode()) - before


@both_protocols
@pytest.mark.parametrize(("away", "back"), [("n", "escape"), ("p", "p"), ("s", "escape")])
async def test_pictures_leave_for_a_dialog_a_pause_or_another_page(play, protocol, away, back):
    async with play("*..", "...", "..*", size=(80, 24)) as player:
        assert await turn_on(player, protocol) == 9
        await player.click("2B")
        await player.keys(away)
        assert await pictures_shown(player) == 0
        await player.keys(back)
        assert await pictures_shown(player) == 9


@both_protocols
async def test_pictures_follow_a_scroll_a_resize_and_a_theme(play, protocol):
    async with play(settings=Settings(60, 90, 600, seed=4, start=Cell(30, 45)), size=(50, 16)) as player:
        before = await turn_on(player, protocol)
        for wheel in (events.MouseScrollDown, events.MouseScrollRight):
            player.send(wheel, (25, 6))
            await player.settle()
            assert await pictures_shown(player) == before
        await player.resize(40, 12)
        assert 0 < await pictures_shown(player) < before
        await player.keys("t")
        assert await pictures_shown(player)


@both_protocols
async def test_turning_pictures_off_leaves_the_text_board(play, protocol):
    async with play("*..", "...") as player:
        await turn_on(player, protocol)
        show_pictures(player.app, player.app.context, None)
        await player.settle()
        assert player.terminal.pictures.placements == []


@both_protocols
async def test_names_with_too_little_room_leave_no_cell_without_its_picture(play, protocol):
    async with play(settings=Settings(10, 20, 20, seed=1), size=(80, 25)) as player:
        await player.click("5J")
        await player.keys("o")
        view = player.app.game_screen.board.view
        assert (view.cell, view.x, view.y) == ((4, 2), 1, 0)
        assert await turn_on(player, protocol) == 200
        placements = player.terminal.pictures.placements
        last_line = max(each.y for each in placements)
        assert len({each.pixels for each in placements if each.y == last_line}) == 20


async def test_a_hover_takes_500_bytes_and_a_new_expert_board_40_kb_in_kittys_protocol(play):
    async with play(settings=EXPERT) as player:
        await turn_on(player, "kitty", (10, 20))
        cells = ["9P", "9Q", "1A", "16AD", "8O", "2B"]
        for cell in cells:
            await cost(player, player.move(cell))
        assert 0 < max([await cost(player, player.move(cell)) for cell in cells]) <= 500
        game = player.session.game
        safe = [Cell(row, column) for row in range(16) for column in range(30)]
        for cell in safe:
            if not game.layout.is_mine(cell) and game.snapshot[cell] == "#":
                player.session.play(Reveal(cell))
        await cost(player, player.keys("escape"))
        assert 15_000 < await cost(player, player.keys("3")) <= 40_000
        await player.keys("n")
        assert 15_000 < await cost(player, player.keys("enter")) <= 40_000


async def test_the_cache_and_the_terminals_images_are_bounded(play, monkeypatch):
    monkeypatch.setattr(picture_cache, "MAX_CACHED_PICTURES", 8)
    monkeypatch.setattr(picture_protocols, "MAX_KITTY_IMAGES", 8)
    async with play("*..", "...") as player:
        await turn_on(player, "kitty")
        for _ in range(5):
            await player.keys("t")
            assert await pictures_shown(player) == 6
        assert len(player.app.painter.pictures.cache) <= 8
        assert len(player.terminal.pictures.images) <= 8


async def test_a_click_shows_as_text_while_its_picture_is_being_drawn(play, monkeypatch):
    async with play("*..", "...", "..*") as player:
        await turn_on(player, "kitty")
        monkeypatch.setattr(player.app.jobs, "start", lambda *_: Job())  # no job ever ends
        use_pictures(player.app, player.terminal, "kitty", (5, 10))
        await player.click("2B")
        assert player.drawn("2B") == "2"
        assert player.terminal.pictures.placements == []
