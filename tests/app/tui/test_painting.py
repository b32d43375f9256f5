"""After every event of a seeded run, the terminal shows just what a full repaint would, bars included."""

import random

import pytest
from textual import events

from core import Settings

KEYS = ["space", "f", "f", "u", "u", "tab", "h", "J", "l", "k", "g", "i", "o", "m", "p", "p", "x", "escape"]
RUNS = {
    "small cells": (Settings(16, 30, 99, seed=1), (80, 24)),
    "large cells": (Settings(6, 8, 6, seed=1), (80, 34)),
    "scrolling": (Settings(60, 90, 700, seed=1), (61, 19)),
}


async def any_event(player, chance):
    width, height = player.app.size
    place = (chance.randrange(width), chance.choice([0, height - 1, *range(height)]))
    on_a_bar = place[1] in (0, height - 1)
    kind = chance.choice(["key", "key", "move", "move", "click", "click", "wheel"])
    player.clock.now += chance.random()
    if kind == "key":
        await player.keys(chance.choice(KEYS))
    elif kind == "move" or on_a_bar:
        await player.move(place)
    elif kind == "wheel":
        player.send(chance.choice([events.MouseScrollUp, events.MouseScrollDown]), place)
        await player.settle()
    else:
        button = chance.choice([1, 1, 2, 3])
        await player.press(place, button)
        await player.release(place, button)


@pytest.mark.parametrize("name", RUNS)
async def test_the_terminal_is_current_after_every_event(play, name):
    settings, size = RUNS[name]
    chance, boards = random.Random(name), set()
    async with play(settings=settings, size=size) as player:
        await player.use_terminal()
        for _ in range(120):
            await any_event(player, chance)
            player.terminal.assert_current()
            boards.add(player.session.snapshot.rows)
            if player.state == "lost":
                await player.keys("u")
    assert len(boards) > 5
