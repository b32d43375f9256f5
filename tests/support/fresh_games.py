"""Playing boards that are drawn by chance, as only those count in the history."""

from contextlib import asynccontextmanager

import pytest

from app.store.disk import data_folder
from app.store.history.history import History
from core import Cell, Settings, three_bv
from core.dealing.generate import generate

SMALL = Settings(6, 6, 9)


def games():
    return History(data_folder(), pytest.fail).find(limit=100).games


def covered(player, *, mined):
    layout, seen = player.session.game.layout, player.session.snapshot
    return [str(cell) for cell in seen.cells_showing("#") if layout.is_mine(cell) == mined]


async def begin(player):
    """The board is drawn by chance, so one that the first click wins is thrown back unseen."""
    while three_bv(generate(player.session.game.settings, Cell(0, 0))) == 1:
        await player.keys("r")
    await player.click("1A")


@asynccontextmanager
async def begun(play, **options):
    """Start the screen on a small board, and make the first click."""
    async with play(settings=SMALL, **options) as player:
        await begin(player)
        yield player


async def win(player, seconds):
    player.clock.now += seconds
    await player.click(*covered(player, mined=False))


async def lose(player):
    await player.click(covered(player, mined=True)[0])
