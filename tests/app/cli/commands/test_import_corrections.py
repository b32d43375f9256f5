"""Importing files again into a data folder in which release 1.1.0 had imported them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.needs import needs_arrival_times, needs_toollib
from tests.support.replays import imported_files

DATA = Path(__file__).parents[3] / "data/misread-imports"
REPLAYS = DATA / "replays"


@pytest.fixture(autouse=True)
def imported_by_1_1(home):
    shutil.copytree(DATA / "home", home)


@pytest.fixture
def run_import(sapper):
    def run(*arguments):
        answer = json.loads(sapper("import", *arguments, "--json").out)
        return answer["imported"], answer["corrected"], answer["duplicates"]

    return run


def records_in(folder):
    return {
        path.name: path.read_text(encoding="utf-8").partition("\n")[2] for path in folder.rglob("*.sapper")
    }


def best_times(sapper):
    return {board["best_time_ms"] for board in json.loads(sapper("stats", "--json").out)["boards"]}


@needs_toollib
def test_the_history_becomes_what_a_new_import_would_make(sapper, run_import, home, tmp_path, monkeypatch):
    assert 1000 in best_times(sapper)
    assert run_import(REPLAYS) == (0, 5, 1)
    assert 1000 not in best_times(sapper)
    assert run_import(REPLAYS) == (0, 0, 6)
    monkeypatch.setenv("SAPPER_HOME", str(tmp_path / "new"))
    run_import(REPLAYS, "--as-me")
    assert records_in(home / "games") == records_in(tmp_path / "new")


def test_the_player_is_told_and_the_old_record_is_kept(sapper, home):
    outcome = sapper("import", REPLAYS / "hinted.rawvf")
    assert outcome.status == 0
    assert outcome.out.splitlines() == [
        "Corrected 1 game that an older Sapper read wrongly.",
        f"The old records are in {home / 'set-aside/corrected'}",
    ]
    ((name, text),) = records_in(home / "set-aside").items()
    assert text == records_in(DATA / "home")[name] != records_in(home / "games")[name]


def test_a_corrected_game_is_taken_back_with_the_import_that_added_it(sapper, run_import):
    assert run_import(REPLAYS / "opening-lifts-flag.rawvf") == (0, 1, 0)
    assert json.loads(sapper("import", "--undo", 1, "--json").out)["games"] == 6
    assert imported_files() == []


@needs_arrival_times
def test_a_wrong_record_that_a_merge_brings_back_is_removed_again(run_import, home):
    run_import(REPLAYS / "opening-lifts-flag.rawvf")
    corrected = records_in(home / "games")
    shutil.copytree(DATA / "home", home, dirs_exist_ok=True)
    assert len(imported_files()) == 7
    assert run_import(REPLAYS / "opening-lifts-flag.rawvf") == (0, 1, 0)
    assert records_in(home / "games") == corrected


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("9.000", "7.000", (1, 0, 0)),
        ("9.000 lc 1 3\n9.000 lr 1 3", "", (1, 0, 0)),
        ("Ann", "Bo", (0, 0, 1)),
        ("Player: Ann", "Program: Converter\nMode: upk", (0, 0, 1)),
    ],
    ids=["another game", "an unfinished game", "another name", "another program's copy"],
)
def test_a_file_that_only_resembles_a_game_replaces_nothing(run_import, home, tmp_path, old, new, counts):
    (tmp_path / "like.rawvf").write_text((REPLAYS / "ordinary.rawvf").read_text().replace(old, new))
    assert run_import(tmp_path / "like.rawvf") == counts
    assert records_in(home / "games/imported/1") == records_in(DATA / "home")


@needs_toollib
def test_a_wrong_record_that_comes_back_is_corrected_though_its_file_is_unchanged(run_import, home):
    run_import(REPLAYS)
    shutil.copytree(DATA / "home", home, dirs_exist_ok=True)
    assert run_import(REPLAYS) == (0, 5, 1)
