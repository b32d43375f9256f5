"""The limits are lowered here, so that a small game stands for one that is past them all."""

import json

import pytest

from app.store.games.saves import Saves
from app.store.sources import loading, stored_games
from core.formats import limits

GAME_ID = "2026-01-02/030405-00000000"
BEGUN = (
    "sapper 1\nrows: 2\ncolumns: 4\nmines: 2\ndate: 2026-01-02T03:04:05Z\nevents:\nlayout:\n*...\n...*\n"
    + "0 1B reveal\n"
    + "10 1C reveal\n10 undo\n" * 500
)
WON = BEGUN + "".join(f"900 {cell} reveal\n" for cell in ("1C", "1D", "2A", "2B", "2C"))


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_RECORD_LINES", 100)
    monkeypatch.setattr(limits, "_MAX_STEPS", 100)
    monkeypatch.setattr(loading, "MAX_BYTES", 10_000)
    monkeypatch.setattr(stored_games, "MAX_BYTES", 10_000)


def store(home, text):
    path = home / "games" / f"{GAME_ID}.sapper"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return path


@pytest.mark.parametrize("by_path", [False, True])
@pytest.mark.parametrize("command", [["info"], ["review"], ["convert", "out.mbf"]])
def test_a_stored_game_past_every_limit_opens_by_its_id_or_its_path(sapper, home, command, by_path):
    path = store(home, WON)
    outcome = sapper(command[0], path if by_path else GAME_ID, *command[1:])
    assert outcome.status == 0, outcome.err


def test_it_stays_in_the_history(sapper, home):
    store(home, WON)
    assert GAME_ID in json.dumps(json.loads(sapper("games", "--json").out))


def test_it_can_be_continued(sapper, home):
    store(home, BEGUN)
    assert sapper("open", GAME_ID, "--text", stdin="1C\n1D\n2A\n2B\n2C\n").status == 0
    assert Saves(home, pytest.fail).read(GAME_ID).play().snapshot.state == "won"


def test_a_copy_outside_the_history_has_the_limits(sapper, tmp_path):
    (tmp_path / "copy.sapper").write_text(WON)
    assert "larger than the limit" in sapper("info", tmp_path / "copy.sapper").err


def test_a_huge_file_in_the_history_that_is_no_record_is_not_read(sapper, home):
    store(home, "not a game\n" * 1000)
    assert "larger than the limit" in sapper("info", GAME_ID).err
