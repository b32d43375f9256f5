"""The reference names every option, JSON key, CSV column and stored key, and its sample files open."""

import csv
import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from app.cli import reviewing
from app.cli.options import parse
from tests.support import DATA, ROOT
from tests.support.coached_games import saved, scripted
from tests.support.misreading import misread
from tests.support.stretches import LAYOUT, missed_chord

REFERENCE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
COACH = (ROOT / "docs/coach.md").read_text(encoding="utf-8")
COMMANDS = sorted({path.stem for path in (ROOT / "app/cli/commands").glob("*.py")} - {"__init__", "play"})
BOARD = "Keys of a board"
GAME = "Keys of a game"


def section(heading, page=REFERENCE):
    """Return the text from the heading that holds these words to the next heading."""
    return re.search(rf"(?ms)^#+ [^\n]*{re.escape(heading)}.*?(?=^#+ [A-Z`])", page)[0]


def example(language, heading):
    return re.search(rf"(?s)```{language}\n(.*?)```", section(heading))[1]


def keys_of(value):
    """Return the keys of a JSON value, at every depth."""
    if isinstance(value, dict):
        return set(value) | keys_of(list(value.values()))
    if isinstance(value, list):
        return set().union(*map(keys_of, value))
    return set()


def undocumented(keys, *texts):
    assert keys
    return set(keys) - set(re.findall(r"`([^`\n]+?):?`", "".join(texts)))


def printed(sapper, *arguments):
    outcome = sapper(*arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_command_and_option(command, capsys):
    with pytest.raises(SystemExit):
        parse([*command.split(), "--help"])
    option = re.compile(r"--[a-z3][a-z-]+")
    assert f"`sapper {command}" in REFERENCE
    assert set(option.findall(capsys.readouterr().out)) - set(option.findall(REFERENCE)) == set()


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", "1 1##"),
        ("info", "1 1##"),
        ("fewest", "*../..."),
        ("autoplay", "--games", "1"),
        ("puzzle", "--list"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_the_keys_of_commands_that_need_no_game(sapper, arguments):
    assert undocumented(keys_of(printed(sapper, *arguments)), section(f"`{arguments[0]}`")) == set()


def test_the_keys_of_info_on_a_game(sapper):
    keys = keys_of(printed(sapper, "info", DATA / "records/won.sapper"))
    assert undocumented(keys, section("`info`"), section(BOARD), section(GAME)) == set()


@pytest.mark.parametrize("command", ["info", "solve"])
def test_the_keys_for_a_screenshot(sapper, monkeypatch, command):
    misread(monkeypatch, ("01##", "01##", "12##", "####"), doubtful="2B")
    keys = keys_of(printed(sapper, command, "shot.png"))
    assert "doubtful" in keys
    assert undocumented(keys, section(f"`{command}`")) == set()


def test_the_keys_of_a_review(sapper):
    saved(missed_chord())
    keys = keys_of(printed(sapper, "review"))
    assert {"better", "pattern"} <= keys
    assert undocumented(keys, section("`review`"), section("Time", COACH), section("Clicks", COACH)) == set()


@pytest.mark.parametrize(("command", "shared"), [("games", (BOARD, GAME)), ("stats", (BOARD,))])
def test_the_keys_and_columns_of_the_history(sapper, command, shared):
    saved(replace(missed_chord(), origin="fresh"))
    columns = next(csv.reader(sapper(command, "--csv").out.splitlines()))
    keys = keys_of(printed(sapper, command)) | set(columns)
    assert "date" in keys
    assert undocumented(keys, section(f"`{command}`"), *map(section, shared)) == set()


def test_the_keys_of_a_report(sapper, home, monkeypatch):
    monkeypatch.setattr(reviewing, "core_count", lambda: 1)
    loss = scripted(LAYOUT, "3D", 900, "2A")
    for days_ago in range(12):
        date = datetime.now(UTC) - timedelta(days=days_ago)
        saved(replace(missed_chord(), origin="fresh", date=date))
        saved(replace(loss, origin="fresh", date=date))
    (home / "drills.jsonl").write_text((DATA / "drills-3.jsonl").read_text().replace("2026", "2020"))
    keys = keys_of(printed(sapper, "report"))
    assert {"kind", "began", "step_ms", "parts_ms", "cleared"} <= keys
    assert undocumented(keys, section("`report`"), section(BOARD), section("Time", COACH)) == set()


def test_the_keys_of_imports_and_their_logs(sapper, home, tmp_path):
    folder = tmp_path / "replays"
    folder.mkdir()
    (folder / "won.sapper").write_bytes((DATA / "records/won.sapper").read_bytes())
    (folder / "broken.sapper").write_text("sapper 3\nnonsense\n")
    answers = [printed(sapper, "import", *arguments) for arguments in ([folder], [], ["--list"])]
    lines = [line for log in home.rglob("*.jsonl") for line in log.read_text("utf-8").splitlines()]
    answers.append(printed(sapper, "import", "--undo"))
    assert undocumented(keys_of(answers), section("`import`")) == set()
    assert undocumented(keys_of(list(map(json.loads, lines))), section("Imports")) == set()


def test_the_keys_of_stored_records():
    texts = (path.read_text("utf-8") for path in DATA.glob("records*/*.sapper"))
    keys = {key for text in texts for key in re.findall(r"(?m)^([a-z-]+): ", text)}
    assert undocumented(keys, section("Records")) == set()


def test_the_keys_of_stored_drill_logs():
    lines = [line for log in DATA.glob("drills-*.jsonl") for line in log.read_text("utf-8").splitlines()]
    assert undocumented(keys_of(list(map(json.loads, lines))), section("Drill and puzzle logs")) == set()


def test_the_record_shown_opens_with_its_moves_and_its_track(sapper):
    game = json.loads(sapper("info", "-", "--json", stdin=example("text", "Records")).out)
    assert (game["clicks"]["total"], game["time_ms"], game["path"]) == (3, 2000, 32)


def test_the_drill_log_shown_is_understood(sapper, home):
    home.mkdir()
    (home / "drills.jsonl").write_text(example("json", "Drill and puzzle logs"))
    outcome = sapper("drill", "--spoken", stdin="grades\n")
    assert "1 right of 1" in outcome.out
    assert "drills.jsonl" not in outcome.out + outcome.err
