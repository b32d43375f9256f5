import errno
import os

import pytest
from textual.widgets import Input

from app.store.sources import writing
from app.store.sources.loading import load
from app.tui.dialogs.export import FORMATS
from core import Settings
from core.formats.conversion import WRITERS

BOARD = ("*..*", "....", "....", "*..*")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "out"


def words(player):
    return " ".join(player.text.replace("│", " ").split())


async def name_the_file(player, name):
    player.app.screen.query_one(Input).value = name
    await player.settle()


async def export_as(player, name):
    await player.keys("E")
    await name_the_file(player, name)
    await player.keys("enter")


async def lose(player):
    await player.click("1B")
    await player.click("1A")


def test_every_format_that_convert_writes_is_offered():
    assert set(FORMATS) == set(WRITERS)


@pytest.mark.parametrize(("place", "extension"), list(enumerate(FORMATS)))
async def test_each_format_is_written_as_convert_writes_it(play, folder, sapper, place, extension):
    async with play(*BOARD) as player:
        await lose(player)
        await export_as(player, "../whole.sapper")
        await player.keys("E", *["right"] * place, "enter")
        assert "Exported to" in player.text
        assert not player.session.helped
    [written] = folder.iterdir()
    sapper("convert", "../whole.sapper", f"../converted{extension}")
    assert written.suffix == extension
    assert written.read_bytes() == (folder.parent / f"converted{extension}").read_bytes()


async def test_it_says_what_the_format_leaves_out(play):
    async with play(*BOARD) as player:
        await lose(player)
        await player.keys("E")
        assert "It keeps everything." in words(player)
        await name_the_file(player, "game.MBF")
        assert "It leaves out the moves and the start." in words(player)


async def test_a_file_is_overwritten_only_by_choosing_replace(play, folder):
    (folder / "mine.txt").write_text("precious")
    async with play(*BOARD) as player:
        await lose(player)
        await export_as(player, "mine.txt")
        await player.keys("enter", "enter")
        assert "mine.txt exists already" in words(player)
        assert (folder / "mine.txt").read_text() == "precious"
        await player.keys("down", "down", "down", "enter")
    assert load("mine.txt").layout.rows == BOARD


async def test_replace_is_not_offered_for_another_name(play, folder):
    (folder / "mine.txt").touch()
    async with play(*BOARD) as player:
        await export_as(player, "mine.txt")
        assert "Replace" in player.text
        await name_the_file(player, "other.txt")
        assert "Replace" not in player.text


@pytest.mark.parametrize(
    ("name", "trouble"),
    [
        ("", "Give the file a name."),
        ("[b]nowhere/game", f"[b]nowhere{os.sep}game.sapper: its folder does not exist."),
        ("game.avf", "Sapper cannot write .avf files"),
        ("x" * 300, "file name too long"),
    ],
    ids=["empty", "no folder", "unwritten format", "long"],
)
async def test_a_bad_name_is_refused_and_counts_as_no_help(play, folder, name, trouble):
    async with play(*BOARD) as player:
        await player.click("1B")
        await export_as(player, name)
        assert trouble in words(player)
        assert not player.session.helped
    assert list(folder.iterdir()) == []


async def test_a_folder_that_takes_no_file_is_refused_and_counts_as_no_help(play, monkeypatch):
    def refuse(**_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(writing, "TemporaryFile", refuse)
    async with play(*BOARD) as player:
        await player.click("1B")
        await export_as(player, "game")
        assert "read-only file system" in words(player)
        assert not player.session.helped


async def test_a_folder_gets_a_name_and_a_name_its_extension(play, folder):
    (folder / "my games").mkdir()
    async with play(*BOARD) as player:
        await export_as(player, "'my games'")
        await export_as(player, "best.v2")
    assert [path.name[:4] + path.suffix for path in (folder / "my games").iterdir()] == ["4x4-.sapper"]
    assert (folder / "best.v2.sapper").is_file()


async def test_a_name_that_is_also_a_games_id_is_written_where_it_was_asked_for(play, folder, home):
    (home / "games").mkdir(parents=True)
    (home / "games" / "best.sapper").write_text("")
    async with play(*BOARD) as player:
        await lose(player)
        await export_as(player, "best")
    assert [path.stem for path in folder.iterdir()] == ["best"]


async def test_a_game_with_no_mines_yet_says_so(play, folder):
    async with play(settings=Settings()) as player:
        await export_as(player, "game.txt")
        assert "The game has no mines yet" in words(player)
    assert list(folder.iterdir()) == []


async def test_exporting_an_unfinished_game_is_help_but_looking_at_the_dialog_is_not(play):
    async with play(*BOARD) as player:
        await player.click("1B")
        await player.keys("E")
        assert "counts as help" in words(player)
        await player.keys("escape")
        assert not player.session.helped
        await export_as(player, "game")
        assert player.session.helped
        assert player.session.ticking
    assert load("game.sapper").record.helped


async def test_an_unfinished_game_of_the_history_is_marked_as_helped(play):
    async with play(*BOARD) as player:
        await player.click("1B")
        game_id = player.session.journal.game_id
        await player.keys("r")
        player.app.navigator.export_saved_game(game_id)
        await player.until("Export this game")
        await player.keys("enter")
        assert player.app.in_play.saves.read(game_id).helped
        assert not player.session.helped
        await player.keys("b")
        assert player.session.helped


async def test_a_replay_exports_its_own_game(play):
    async with play(*BOARD) as player:
        await lose(player)
        lost = player.session.record
        await player.keys("r", "v")
        await export_as(player, "game")
        assert "Exported to" in player.text
    assert load("game.sapper").record.events == lost.events
