"""A long game takes seconds to play through, so the screen's thread never does that."""

import shlex
import threading

import pytest

from app.store.sources.loading import load
from core import Cell, Game, Settings
from core.dealing.generate import generate
from core.formats import sapper as sapper_format
from tests.support.saved_games import BEGUN, LOSS, record, store

FLAGS = "-1D " * 500


@pytest.fixture
def replayed(monkeypatch):
    """Counts the moves that are made on the screen's thread."""
    moves, apply = [], Game.apply

    def counted(game, move, *arguments, **options):
        if threading.current_thread() is threading.main_thread():
            moves.append(move)
        return apply(game, move, *arguments, **options)

    monkeypatch.setattr(Game, "apply", counted)
    return moves


async def open_file(player, path):
    await player.keys("O")
    player.app.screen.query_one("Input").value = str(path)
    await player.keys("enter")


async def test_opening_retrying_and_going_back(play, replayed, tmp_path):
    path = tmp_path / "long.sapper"
    path.write_text(sapper_format.write(record(FLAGS + BEGUN)))
    async with play(threads=True) as player:
        replayed.clear()
        await open_file(player, path)
        await player.until("Paused")
        await player.keys("R")
        assert player.session.record.events == ()
        await player.keys("b")
        assert len(player.session.record.events) > 500
    assert len(replayed) < 10


async def test_watching_a_replay_and_playing_on_from_it(play, replayed, tmp_path):
    path = tmp_path / "long.sapper"
    path.write_text(sapper_format.write(record(FLAGS + LOSS)))
    async with play(threads=True) as player:
        replayed.clear()
        await open_file(player, path)
        await player.until("Replay")
        await player.keys("end", "enter")
        await player.until(lambda: len(player.session.record.events) > 500)
    assert len(replayed) < 10


@pytest.mark.parametrize(("key", "words"), [("enter", "Paused"), ("v", "counts as help")])
async def test_going_on_with_a_game_of_the_history_or_reviewing_it(play, replayed, key, words):
    store(FLAGS + BEGUN)
    async with play(threads=True) as player:
        replayed.clear()
        await player.keys("s")
        await player.until("unfinished")
        await player.keys(key)
        await player.until(words)
    assert len(replayed) < 10


async def test_a_layout_too_large_for_a_command_is_copied_as_one_that_opens_a_file(play):
    layout = generate(Settings(200, 200, 6000, 1), Cell(0, 0))
    async with play(*layout.rows) as player:
        await player.keys("c")
        command = player.app.clipboard
    _, verb, path = shlex.split(command.replace("\\", "/"))
    assert (verb, len(command) < 300) == ("open", True)
    assert load(path).layout == layout
