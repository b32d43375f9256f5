"""`tests/data/history-2` holds a data folder that release 1.1.0 wrote, and what that release said of it."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from app.store.drill_log import DrillLog

RELEASE = Path(__file__).parents[2] / "data/history-2"
RELEASED_KEYS = json.loads((RELEASE / "keys.json").read_text())


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(RELEASE / "home", home)


def rounded(text):
    return json.loads(text, parse_float=lambda number: round(float(number), 10))


def without_new_keys(today, then):
    if isinstance(then, dict):
        return {key: without_new_keys(today[key], then[key]) for key in then}
    if isinstance(then, list):
        return [without_new_keys(*pair) for pair in zip(today, then, strict=True)]
    return today


@pytest.mark.parametrize(
    ("command", "file"), [("games", "games.json"), ("stats", "stats.json"), ("import --list", "imports.json")]
)
def test_a_command_says_what_the_release_said(sapper, command, file):
    then = rounded((RELEASE / file).read_text())
    status, out, err = sapper(*command.split(), "--json")
    assert (status, err) == (0, "")
    assert without_new_keys(rounded(out), then) == then


def test_reviewing_the_games_changes_no_record(sapper, home):
    for game in json.loads(sapper("games", "--json").out)["games"]:
        if game["result"] != "unfinished":
            assert sapper("review", game["id"]).status == 0
    records = list((RELEASE / "home").rglob("*.sapper"))
    assert len(records) == 10
    for record in records:
        assert (home / record.relative_to(RELEASE / "home")).read_bytes() == record.read_bytes()


def test_the_game_that_was_left_goes_on(sapper):
    left = json.loads((RELEASE / "games.json").read_text())["games"][0]
    sapper("--text", "--resume", stdin="-16P\n")
    today = json.loads(sapper("games", "--json").out)["games"][0]
    assert (today["id"], today["clicks"]) == (left["id"], left["clicks"] + 1)


def test_the_drill_log_opens_whole(home):
    log = DrillLog(home, warn=pytest.fail)
    log.catch_up()
    assert (log.progress.answers, log.progress.best_sprints, len(log.searched)) == (1, {None: 12}, 6)


def key_paths(value, path=""):
    if isinstance(value, list):
        return {inner for item in value for inner in key_paths(item, f"{path}[]")}
    if isinstance(value, dict):
        return {
            inner for key in value for inner in {f"{path}.{key}", *key_paths(value[key], f"{path}.{key}")}
        }
    return set()


@pytest.mark.parametrize(("command", "keys"), RELEASED_KEYS.items(), ids=RELEASED_KEYS)
def test_every_key_of_the_released_json_is_still_there(sapper, home, command, keys):
    for copy in range(9):  # enough games for every part of the report
        shutil.copytree(home / "games/2026-12-31", home / f"games/copy-{copy}")
    today = json.loads(sapper(*shlex.split(command), "--json").out)
    assert set(keys) - key_paths(today) == set()
