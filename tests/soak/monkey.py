"""A seeded monkey of keys, clicks and resizes: `python -m tests.soak.monkey EVENTS [SEED [PROTOCOL]]`.

Nothing may raise, and after each burst every cell on screen must show what the snapshot holds.
With `kitty` or `sixel` a burst is one event, and the terminal's pictures must match the board as well.
At the end it says how many bursts began on each screen, and names any screen that got none.
"""

import asyncio
import os
import random
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from unittest.mock import patch

from textual import events

from app.application import SapperApp
from app.play import new_records
from app.play.games_in_play import GamesInPlay
from app.store.config.keys import ACTIONS
from app.store.config.preferences import AIDS
from app.store.disk import data_folder
from app.tui.replay.playback import Playback
from core import Cell, Settings
from core.coach.race.ghost import Ghost
from tests.soak.trips import choose_a_trip, furnish, import_the_replays, take_a_trip
from tests.support.cells import read_cell, tile_region
from tests.support.emulator import Emulator
from tests.support.pictures import check_pictures, use_pictures
from tests.support.player import Clock, Player
from tests.support.saved_games import swept
from tests.support.screens import every_screen

KEYS = sorted({key for action in ACTIONS.values() for key in action.keys} - {"ctrl+z"})
COMMON_KEYS = [
    *("space", "enter", "f", "tab", "escape", "escape", "backspace"),
    *("i", "x", "right", "down", "u", "G", "1", "5"),
]
PASTES = ["nq [b]f\n", "3\n0 1 x x\n0 1 x x\n1 2 x x\nx x x x", "open edges: all\n#1#\n12F", "*..\n..."]
SIZES = [(80, 24)] * 4 + [(40, 12), (120, 40), (200, 60), (20, 5), (61, 19), (2, 1)]
GAMES = [
    Settings(9, 9, 10),
    Settings(16, 30, 99),
    Settings(1, 2, 1),
    Settings(60, 90, 700),
    Settings(6, 6, 8, no_guess=True),
    Settings(7, 7, 14, fair=True),
    Settings(60, 90, 900, fair=True, strict=True),
    Settings(20, 30, 130, logic="patterns"),
    Settings(8, 8, 12, logic="hard", strict=True),
    Settings(9, 9, 10, three_bv=(5, 8), question_marks=True, win="flags"),
]
EVENTS_A_LIFE = 1500  # then the program is started again, on the games that it has saved
WHEEL = [events.MouseScrollUp, events.MouseScrollDown, events.MouseScrollLeft, events.MouseScrollRight]


def act(player, chance):
    app, roll = player.app, chance.random()
    width, height = app.size
    place = (chance.randrange(width), chance.randrange(height))
    if roll < 0.5:
        key = chance.choice(COMMON_KEYS if roll < 0.3 else KEYS)
        app.post_message(events.Key(key, key if len(key) == 1 else None))
    elif roll < 0.8:
        if hasattr(app.screen, "board") and chance.random() < 0.8:
            x, y, across, down = app.screen.board.view.region
            place = (x + chance.randrange(across), y + 1 + chance.randrange(down))
        button = chance.choice([1, 1, 1, 2, 3, 3])
        player.send(events.MouseDown, place, button)
        player.send(events.MouseUp, place, button)
    elif roll < 0.97:
        kind = chance.choice([events.MouseDown, events.MouseUp, events.MouseMove] * 3 + WHEEL)
        player.send(kind, place, chance.randrange(4), ctrl=chance.random() < 0.1)
    else:
        app.post_message(
            chance.choice([events.AppBlur(), events.AppFocus(), events.Paste(chance.choice(PASTES))])
        )
    player.clock.now += chance.random()


def check_screen(player, terminal):
    page = player.app.screen
    if not hasattr(page, "board"):
        return
    terminal.assert_current()
    board, glyphs, strips = page.board, player.app.look.glyphs, player.strips
    view, playing = board.view, page is player.app.game_screen
    if playing and not player.app.game_screen.stepper.is_stepping:  # a proof is walked on the board as it was
        assert board.snapshot is player.session.snapshot
    assert not playing or bool(board.overlay.curtain) == player.session.paused
    if board.overlay.curtain:
        rows = strips[1 + view.y : 1 + min(view.region.bottom, board.size.height)]
        assert not any(each.isdigit() for strip in rows for each in strip.text[view.x : view.region.right])
        return
    shown = {
        "0": "",
        "F": glyphs.flag,
        "*": glyphs.mine,
        "X": glyphs.hit,
        "W": glyphs.wrong_flag,
        "#": glyphs.covered.strip(),
    }
    for row in range(view.top, view.top + view.shown.rows):
        for cell in (Cell(row, column) for column in range(view.left, view.left + view.shown.columns)):
            region, symbol = tile_region(board, cell), board.snapshot[cell]
            overlaid = symbol in "#?F" and (
                board.overlay.odds or cell in board.overlay.highlights or board.looks_pressed
            )
            overlaid = overlaid or cell == board._recorded_pointer or board.overlay.route
            if not overlaid and board.size.region.contains_region(region) and region.bottom < len(strips):
                drawn = read_cell(strips, region.translate(board.region.offset))
                expected = as_aided(board, cell) or shown.get(symbol, symbol)
                assert drawn == expected, (cell, symbol, "\n".join(player.lines))


def as_aided(board, cell):
    """What an aid shows in a cell in place of its symbol, if any does."""
    seen, overlay = board.snapshot, board.overlay
    if overlay.highlights.get(cell) == "doubt":
        return f"{seen[cell]}?"
    if cell in overlay.highlights:
        return None
    if seen[cell] in "#?":
        return (overlay.pencil or {}).get(cell)
    if overlay.counts_down and seen[cell].isdigit() and (flags := seen.flags_around(cell)):
        return str(int(seen[cell]) - flags)
    return None


async def live(count, chance, reached, protocol, clock):
    in_play = GamesInPlay(data_folder(), clock)
    import_the_replays(in_play.history)
    if chance.random() < 0.7 or not in_play.resume():
        in_play.begin(new_records.from_settings(chance.choice(GAMES)))
    if chance.random() < 0.25:
        in_play.begin_race(Ghost(swept(Settings(9, 9, 10, seed=5), chance, slip=0)))
    aids = {aid: chance.random() < 0.5 for aid in AIDS}
    app = SapperApp(in_play, overrides=aids, inline_jobs=chance.random() < 0.5)
    app.exit = lambda *_, **__: None  # the monkey is not let off so easily
    async with app.run_test(size=(80, 24)) as pilot:
        player, terminal = Player(pilot, clock), Emulator(app)
        if protocol:
            use_pictures(app, terminal, protocol)
        while count > 0:
            if protocol and chance.random() < 0.02:  # a zoom
                use_pictures(app, terminal, protocol, chance.choice([(4, 8), (5, 11), (7, 15)]))
            if chance.random() < 0.05:
                terminal.resize(*(size := chance.choice(SIZES)))
                await pilot.resize_terminal(*size)
                await player.until(lambda: app.screen.size == app.size)
            if chance.random() < 0.15:
                await take_a_trip(player, choose_a_trip(chance, reached))
            reached[type(app.screen).__name__] += 1
            for _ in range(burst := 1 if protocol else chance.randint(1, 12)):
                act(player, chance)
            count -= burst
            await player.until(lambda: not app.message_queue_size)
            await player.settle()
            try:
                check_screen(player, terminal)
            except AssertionError:  # a job's answer may have come between the last frame and the check
                await player.settle()
                check_screen(player, terminal)
            if protocol:
                await check_pictures(player, terminal)
    in_play.leave()
    assert not in_play.warnings


async def monkey(count, seed="0", protocol=None):
    """Return how many bursts began on each screen."""
    reached = Counter()
    furnish(Path.cwd())
    for life, done in enumerate(range(0, count, EVENTS_A_LIFE)):
        boards = random.Random(f"{seed} {life} boards")
        stay_in_the_folder = patch("app.tui.game.open_file._PARENT_FOLDER", os.curdir + os.sep)
        clock = Clock()
        # On real time, a playing replay would move on between a frame and its check.
        replay_clock = patch("app.tui.replay.playback_page.Playback", partial(Playback, clock=clock))
        with patch("core.dealing.rng.SystemRandom", return_value=boards), stay_in_the_folder, replay_clock:
            chance = random.Random(f"{seed} {life}")
            await live(min(EVENTS_A_LIFE, count - done), chance, reached, protocol, clock)
    return reached


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SAPPER_HOME": home, "COLORTERM": "truecolor"}
        os.chdir(home)  # for the Open dialog to find records in
        reached = asyncio.run(monkey(int(sys.argv[1]), *sys.argv[2:4]))
    print(", ".join(f"{screen} {bursts}" for screen, bursts in reached.most_common()))
    missed = sorted(every_screen() - set(reached))
    print(f"Not reached: {', '.join(missed)}" if missed else "Every screen and dialog was reached.")
