import json
import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from app.store.disk import data_folder
from app.store.drill_log import DrillLog
from app.wording.drills import reply
from core.budget import Budget
from core.coach.drills.drill import Grade
from core.coach.drills.from_games import drills_from_game
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import Attempt, ExampleSeen, FoundDrills, SprintScore
from core.coach.drills.question import make_question
from tests.support import DATA
from tests.support.coached_games import scripted
from tests.support.syncing import WAYS

VERSION_1 = DATA / "drills-1.jsonl"
DRILL = replace(LESSONS[1], grade=Grade.ONE_NUMBER, source="generated")


def opened(warnings=None):
    log = DrillLog(data_folder(), pytest.fail if warnings is None else warnings.append)
    log.catch_up()
    return log


@pytest.fixture
def file(home):
    home.mkdir()
    return Path(shutil.copy(VERSION_1, home / "drills.jsonl"))


def test_progress_is_there_the_next_time():
    log = opened()
    log.add(Attempt(DRILL, False, 1200))
    log.add(FoundDrills("a game", (replace(DRILL, source="mistake"),)))
    log.catch_up()
    assert log.progress.answers == 1 and len(log.progress.cards) == 2
    assert (opened().progress, opened().searched) == (log.progress, {"a game"})


def test_a_dated_answer_and_an_example_are_lines_of_version_3(file):
    undated = opened().progress.due_on(date(2027, 3, 1))
    log = opened()
    log.add(ExampleSeen(Grade.CHAIN))
    log.add(Attempt(DRILL, False, 1200, day=date(2027, 3, 1), daily=True))
    example, answer = map(json.loads, file.read_text().splitlines()[-2:])
    assert example == {"version": 3, "example": "chain"}
    assert (answer["version"], answer["date"], answer["daily"]) == (3, "2027-03-01", True)
    progress = opened().progress
    assert progress == log.progress and progress.due_on(date(2027, 3, 1)) == undated
    assert len(undated) == 2 and progress.due_on(date(2027, 3, 2)) == [DRILL, *undated]


def test_a_drill_remembers_which_cell_was_guessed():
    (drill,) = drills_from_game(scripted(".*....../*..*..*./......../........", "4A", "2B"), Budget())
    opened().add(FoundDrills("a game", (drill,)))
    (stored,) = opened().progress.cards
    assert stored == drill
    text = reply(make_question(stored), None, 200).text
    assert text.startswith(f"In your game you revealed {drill.guessed}, which was a guess.")


def test_a_file_of_version_1_opens(file):
    log = opened()
    grades = log.progress.grades
    assert grades[Grade.RULES].passed and (grades[Grade.RULES].right, grades[Grade.RULES].tries) == (5, 6)
    assert (grades[Grade.ONE_TWO].tries, grades[Grade.ONE_TWO].usual_ms) == (2, 2400)
    assert [(drill.source, card.step) for drill, card in log.progress.cards.items()] == [
        ("mistake", 1),
        ("generated", 1),
    ]
    assert len(log.searched) == 1


def test_a_file_of_version_1_takes_timed_play_and_loses_nothing(file):
    data, before = file.read_bytes(), opened().progress
    assert not before.best_sprints and not any(score.pace_ms for score in before.grades.values())
    log = opened()
    for entry in (Attempt(DRILL, True, 700, timed=True), SprintScore(None, 9), SprintScore(None, 4)):
        log.add(entry)
    after = opened().progress
    assert file.read_bytes().startswith(data) and after.grades[Grade.ONE_TWO] == before.grades[Grade.ONE_TWO]
    assert (after.grades[Grade.ONE_NUMBER].pace_ms, after.best_sprints) == (700, {None: 9})


def test_a_file_of_version_2_opens(file):
    shutil.copy(DATA / "drills-2.jsonl", file)
    progress = opened().progress
    assert (progress.answers, progress.grades[Grade.ONE_NUMBER].pace_ms) == (4, 1500)
    assert progress.best_sprints == {Grade.ONE_NUMBER: 2, None: 17}


def test_two_sappers_lose_nothing_and_see_each_other():
    first, second = opened(), opened()
    for log in (first, second, second, first):
        log.add(Attempt(DRILL, True, 500))
    for log in (first, second, opened()):
        log.catch_up()
        assert log.progress.grades[Grade.ONE_NUMBER].right == 4


def test_a_file_cut_at_any_byte_keeps_its_whole_lines_and_takes_more(file):
    data = file.read_bytes()
    for end in range(0, len(data), 7):
        file.write_bytes(data[:end])
        whole = data[: end + 1].rpartition(b"\n")[0].count(b'"right"')
        log = opened()
        assert log.progress.answers == whole
        log.add(Attempt(DRILL, True, 500))
        assert opened([]).progress.answers == whole + 1


@pytest.mark.parametrize("line_end", [b" \r\n\r\n", b"\r"])
def test_a_file_that_an_editor_has_saved_reads_the_same(file, line_end):
    clean = opened().progress
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", line_end).rstrip())
    assert opened().progress == clean


@pytest.mark.parametrize(
    "change",
    [
        {"right": "yes"},
        {"ms": float("nan")},
        {"ms": "1"},
        {"grade": "2-3"},
        {"source": []},
        {"source": "homework"},
        {"position": 7},
        {"position": "1 " + "#" * 900},
        {"cell": None},
        {"timed": "yes"},
        {"daily": 1},
        {"date": "yesterday"},
        {"date": 7},
        {"example": "2-3"},
        {"version": 2, "minute": "2-3", "score": 1},
        {"version": 2, "minute": "mixed", "score": 1.5},
        {"version": 2, "minute": "mixed", "score": -1},
        {"version": "one"},
        {"game": "x", "drills": [3]},
        b"\xff\0\0junk",
        b"[" * 100_000,
        b"12",
    ],
    ids=lambda change: repr(change)[:24],
)
def test_a_damaged_line_costs_only_itself(file, change):
    clean, warnings = opened().progress, []
    *before, last = file.read_bytes().splitlines(keepends=True)
    line = change if isinstance(change, bytes) else json.dumps(json.loads(last) | change).encode()
    file.write_bytes(data := b"".join([*before, line, b"\n", last]))
    assert opened(warnings).progress == clean
    assert warnings == [f"some lines of {file} are damaged, and are passed over"]
    assert file.read_bytes() == data


@pytest.mark.parametrize("change", [{"position": "1 8#/##"}, {"position": "1 1#/##"}, {"cell": "99Z"}])
def test_a_stored_drill_with_no_answer_is_never_set(file, change):
    missed = json.loads(file.read_bytes().splitlines()[-1]) | {"right": False, "cell": "1B"} | change
    file.write_text(json.dumps(missed))
    assert not opened().progress.cards


def test_lines_of_a_newer_sapper_are_left_alone(file):
    file.write_text('{"version": 4, "right": "very"}\n')
    log = opened(warnings := [])
    log.add(Attempt(DRILL, True, 500))
    assert "from a newer Sapper" in warnings[0]
    assert file.read_text().startswith('{"version": 4, "right": "very"}\n{"version": 1')


def test_with_a_folder_that_cannot_be_written_progress_lasts_the_session(home):
    home.write_text("a file stands in the way, even of root")
    log = opened(warnings := [])
    log.add(Attempt(DRILL, False, 500))
    log.catch_up()
    assert DRILL in log.progress.cards
    assert warnings[0].startswith("cannot keep progress in ") and len(warnings) == 1


@pytest.mark.parametrize("put", WAYS)
@pytest.mark.parametrize("theirs", [0, 1, 5])
@pytest.mark.parametrize("next_step", ["look", "answer"])
def test_a_log_that_is_replaced_by_another_machines_keeps_the_answers_of_both(home, put, theirs, next_step):
    laptop = DrillLog(home / "laptop", pytest.fail)
    laptop.add(SprintScore(None, 4))
    for number in range(theirs):
        laptop.add(Attempt(DRILL, True, 1000 + number))
    log = opened()
    log.add(Attempt(DRILL, True, 500))
    log.add(Attempt(DRILL, True, 500))
    log.catch_up()
    copied = (home / "laptop" / "drills.jsonl").read_bytes()
    put(home / "drills.jsonl", copied)
    if next_step == "answer":
        log.add(SprintScore(None, 2))
    else:
        log.catch_up()
    assert (home / "drills.jsonl").read_bytes().startswith(copied)
    assert opened().progress.answers == 2 + theirs
    log.catch_up()
    assert (log.progress.answers, log.progress.best_sprints) == (2 + theirs, {None: 4})
    assert opened().progress.answers == 2 + theirs
