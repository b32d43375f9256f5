import pytest
from rich.style import Style
from textual import events

from app.store.disk import data_folder
from app.store.history.history import History
from app.tui.analysis.screen import AnalysisScreen
from app.tui.widgets.option_lists import MatchList
from core import Cell, Layout, Reveal
from core.formats import sapper as records
from core.game import settings_for
from core.records.record import Event, Record
from tests.support.needs import needs_links

LAYOUT = Layout(["*...", "....", "...*"])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "files/[b]oards").mkdir(parents=True)
    (tmp_path / "files/[b]oards/t.txt").write_text("start: 2B\n*...\n....\n...*\n")
    monkeypatch.chdir(tmp_path / "files")
    return tmp_path / "files"


async def paste_and_open(player, text):
    await player.keys("O")
    player.app.post_message(events.Paste(text))
    await player.until(text[-8:].strip("'"))
    await player.keys("enter")


async def test_browsing_by_mouse(play):
    async with play() as player:
        await player.keys("O")
        await player.click_on("[b]oards")
        await player.click_on("txt")
        assert (player.board, player.session.origin) == (["####", "#1##", "####"], "practice")


async def test_page_keys_go_through_a_long_folder(play, folder):
    for number in range(20):
        (folder / f"{number:02}.txt").touch()
    async with play() as player:
        await player.keys("O")
        assert "19.txt" not in player.text
        await player.keys(*["pagedown"] * 5)
        assert "19.txt" in player.text


async def test_browsing_by_keys(play):
    async with play() as player:
        await player.keys("O", "down", "down", "enter", "t", "down", "enter")
        assert player.board == ["####", "#1##", "####"]


@pytest.mark.parametrize("text", ["'[b]oards/t.txt'", "4x3:1,1,u801"])
async def test_a_dropped_file_or_a_game_id(play, text):
    async with play() as player:
        await paste_and_open(player, text)
        assert player.session.game.layout == LAYOUT


async def test_a_refusal_stays_in_the_dialog_until_it_is_put_right(play, folder):
    (folder / "p.txt").write_text("#####\n")
    async with play() as player:
        await paste_and_open(player, "p.txt")
        assert "Open a board" in player.text
        assert "Mines above" in player.text
        await player.keys("tab", "tab", "1", "enter")
        assert isinstance(player.app.screen, AnalysisScreen)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("*..\n...\n", "Mines above is 5, but this layout has 1"),
        ("1#\n##\n", "Mines above: the mine count is 5"),
        ("1#\n##\n\n1#\n##\n", "pick one with Board above"),
    ],
)
async def test_a_refusal_names_the_field_at_fault(play, folder, text, refusal):
    (folder / "p.txt").write_text(text)
    async with play() as player:
        await player.keys("O", *"p.txt", "tab", "tab", "5", "enter")
        assert refusal in player.text


async def test_a_saved_game_from_elsewhere_goes_on_as_a_copy(play, folder):
    record = Record(
        settings=settings_for(LAYOUT), layout=LAYOUT, events=(Event(0, Reveal(Cell(0, 2))),), origin="fresh"
    )
    (folder / "game.sapper").write_text(records.write(record))
    async with play() as player:
        await paste_and_open(player, "game.sapper")
        await player.keys("r", "b")
        await player.click("3A")
        assert player.state == "won"
    assert (folder / "game.sapper").read_text() == records.write(record)
    assert [game.origin for game in History(data_folder(), pytest.fail).find(limit=9).games] == ["practice"]


def test_open_in_line_mode_lists_a_finished_game_and_solves_a_position(sapper):
    events = (Event(0, Reveal(Cell(1, 1))), Event(1250, Reveal(Cell(0, 0))))
    lost = records.write(Record(settings=settings_for(LAYOUT), layout=LAYOUT, events=events))
    lines = sapper("open", "-", "--text", stdin=lost).out.splitlines()
    assert (lines[:2], lines[-1]) == (["    0.00  Reveal 2B", "    1.25  Reveal 1A"], "BOOM!")
    assert "1D" in sapper("open", "-", "--text", stdin="1 #1###").out


@needs_links
async def test_a_looping_link_hides_no_other_file(play, folder):
    for name in "abcdef":
        (folder / f"{name}-loop").symlink_to(f"{name}-loop")
    async with play() as player:
        await player.keys("O")
        assert player.text.count("-loop") == 6


async def test_a_click_on_a_line_that_has_gone_does_nothing(play):
    async with play() as player:
        await player.keys("O")
        stale = events.Click(None, 1, 1, 0, 0, 1, False, False, False, style=Style(meta={"option": 40}))
        player.app.screen.query_one(MatchList).post_message(stale)
        await player.settle()
        assert "Open a board" in player.text
