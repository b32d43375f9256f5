import re
import tempfile
from pathlib import Path

import pytest

from app.tui.widgets import copying
from app.tui.widgets.copying import copy_text
from core import Settings


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    folder = tmp_path / "t"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


async def copy(player, text):
    copy_text(text, player.app.page.panel, player.app.jobs)
    await player.settle()


async def test_copied_is_said_only_when_the_desktop_has_the_text(play, monkeypatch):
    monkeypatch.setattr(copying, "copy_to_desktop", lambda _: True)
    async with play(settings=Settings(seed=7)) as player:
        await player.use_terminal()
        await player.keys("c", "c")
        assert f"Copied: {player.app.clipboard}" in player.text


async def test_otherwise_the_second_copy_shows_the_text_to_select(play, files):
    async with play(settings=Settings(seed=7)) as player:
        await player.keys("c")
        assert "Nothing to paste? Copy again." in player.text
        await player.keys("c")
        assert player.app.clipboard in [line.rstrip() for line in player.lines]
        await player.keys("escape")
        assert "Quit" in player.text
    assert not list(files.iterdir())


async def test_lines_and_brackets_are_shown_as_they_are(play):
    text = "Won [b]in[/b] 3 s\n\n  🟩🟩\n🟥"
    async with play() as player:
        await copy(player, text)
        assert "Won [b]in[/b] 3 s…" in player.text
        await copy(player, text)
        assert [line.rstrip() for line in player.lines[2:6]] == text.split("\n")


@pytest.mark.parametrize("text", ["é" * 81, "f" * 250_000, "line\n" * 22 + "last"], ids=len)
async def test_a_text_that_does_not_fit_is_whole_in_a_file(play, files, text):
    async with play() as player:
        await copy(player, text)
        await copy(player, text)
        named = re.search(r"savedin(.*?\.txt)", "".join(player.text.split()))[1]
        assert Path(named).read_text(encoding="utf-8") == f"{text}\n"
        await player.resize(40, 12)
    assert len(list(files.iterdir())) == 1


async def test_a_file_that_cannot_be_written_is_said_so(play, files, monkeypatch):
    async with play() as player:
        monkeypatch.setattr(tempfile, "tempdir", str(files / "gone"))
        await copy(player, "f" * 99)
        await copy(player, "f" * 99)
        assert "no file could be written" in player.text
        assert "f" * 99 in "".join(player.text.split())
