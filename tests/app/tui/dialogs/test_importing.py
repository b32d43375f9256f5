import threading

import pytest

from app.store.imports.batches import BatchWriter
from app.store.sources.loading import load
from tests.support.replays import as_release_1_1_left_it, imported_files, replay_folder


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = replay_folder(tmp_path / "files/[b]est")
    monkeypatch.chdir(folder.parent)
    return folder


def owners():
    return [load(str(path)).record.is_own for path in imported_files()]


async def test_a_folder_in_the_open_dialog_by_keys(play, folder):
    (folder / "[i]cut.avf").write_bytes(b"")
    async with play() as player:
        await player.keys("O", "down", "down", "enter")
        assert "Enter imports this folder's replays" in player.text
        await player.keys("enter")
        assert "Whose games are these?" in player.text and not imported_files()
        await player.keys("enter")
        await player.until("Imported 3 games, as your own")
        assert "[i]cut.avf: it is empty" in player.text
        await player.keys("enter")
        assert player.app.screen is player.app.game_screen
    assert owners() == [True] * 3


async def test_others_games_by_mouse(play):
    async with play() as player:
        await player.keys("I")
        for words in ("[b]est", "Import…"):
            await player.click_on(words)
        await player.keys("right", "enter")
        await player.until("under their players' names.")
    assert owners() == [False] * 3


async def test_nothing_is_imported_until_the_question_is_answered(play):
    async with play() as player:
        await player.keys("I", "enter", "x")
        await player.click_on("Import…")
        assert "no such file or folder" in player.text
        await player.keys("escape", "I", "down", "down", "enter", "enter", "escape")
        assert player.app.screen is player.app.game_screen
    assert not imported_files()


async def test_escape_stops_an_import_and_keeps_what_it_has(play, monkeypatch):
    add, go_on = BatchWriter.add, threading.Event()

    def add_and_wait(*given):
        path = add(*given)
        go_on.wait(20)
        return path

    monkeypatch.setattr(BatchWriter, "add", add_and_wait)
    async with play(threads=True) as player:
        await player.keys("I", "down", "down", "enter", "enter", "enter")
        await player.until(lambda: imported_files() and "Importing: 0 of 3 files" in player.text)
        await player.keys("escape")
        go_on.set()
        await player.until("Stopped.")
        assert "Imported 1 game" in player.text
    assert len(imported_files()) == 1


async def test_an_import_is_taken_back_only_after_a_yes(play, sapper, folder):
    sapper("import", folder)
    sapper("import", replay_folder("more", 1, first=3), "--as-me")
    async with play() as player:
        await player.keys("I", "up", "right", "enter")
        assert "the 3 games of import 1" in player.text
        await player.keys("enter")
        assert len(imported_files()) == 4
        await player.until(lambda: not player.app.screen.query(".-active"))  # a lit button ignores Enter
        await player.keys("enter", "y")
        await player.until("Took back import 1")
    assert owners() == [True]


async def test_taking_back_an_import_with_no_log_says_where_its_games_went(play, sapper, folder, home):
    sapper("import", folder)
    as_release_1_1_left_it(home / "games/imported/1")
    async with play() as player:
        await player.keys("I", "right", "enter", "y")
        await player.until("Took back import 1")
        assert str(home / "set-aside/import-1") in "".join(player.text.replace("│", "").split())


async def test_with_no_import_left_there_is_none_to_take_back_and_enter_closes(play, sapper, folder):
    sapper("import", folder)
    async with play() as player:
        await player.keys("I", "right", "enter", "y")
        await player.until("Took back import 1")
        assert player.app.screen.query_one("#take_back").disabled
        await player.keys("enter")
        assert "Imports" not in player.text


async def test_an_empty_history_offers_an_import_and_then_shows_its_games(play):
    async with play() as player:
        await player.keys("s")
        await player.click_on("I Import")
        await player.keys("down", "down", "enter", "enter", "enter")
        await player.until("Imported 3 games, as your own")
        await player.keys("enter")
        await player.until("3 listed")
        await player.keys("I", "right", "enter", "y")
        await player.until("Took back import 1")
        await player.keys("escape")
        await player.until("No games yet.")


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_the_history_adds_what_is_new_and_shows_it(play, sapper, folder, by_mouse):
    sapper("import", folder, "--as-me")
    replay_folder(folder, 2, first=3)
    async with play() as player:
        await player.keys("s")
        await (player.click_on("Add new") if by_mouse else player.keys("i"))
        await player.until("Imported 2 games, as your own.")
        await player.keys("enter")
        await player.until("Imported 5")


async def test_one_key_sets_play_up_as_in_arbiter_for_good(play, sapper, home):
    replay_folder("replays", program="Minesweeper Arbiter")
    async with play() as player:
        await player.keys("I", *"replays", "enter", "enter", "enter")
        await player.until("Press a to play as in Arbiter")
        await player.keys("a")
        assert "Beginner is now 8 x 8." in player.text and "To change it back" in player.text
        await player.keys("escape", "3", "1")
        settings = player.app.in_play.current.game.settings
        assert (settings.level, settings.first_click) == ("ranked-beginner", "safe")
        assert not player.app.preferences.left_chords
    assert sapper("import", "--like-arbiter").out == "Play is already set up as in Arbiter.\n"
