"""`--logic`, `--3bv` and `--level evil`, from the options to the history."""

import json

import pytest

from app.play import new_records
from app.store.disk import data_folder
from app.wording.game import seed_command
from core import Cell, Settings
from core.formats import sapper as sapper_format
from tests.support import oracle

HARD = ("--logic", "hard", "--seed", 1, "--start", "5E")


def rows_of(run):
    return run.out.splitlines()[1:]


def test_generate_prints_a_hard_evil_board(sapper):
    rows = rows_of(sapper("generate", "--level", "Evil", *HARD))
    assert (len(rows), len(rows[0]), "".join(rows).count("*")) == (20, 30, 130)
    assert oracle.logic_needed(rows, (4, 4))[1] >= 3


def test_generate_prints_a_board_in_the_range(sapper):
    assert oracle.three_bv(rows_of(sapper("generate", "--seed", 1, "--3bv", "26-27"))) in (26, 27)


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (("--3bv", "x"), 2, "a range such as 150-180"),
        (("--3bv", "30-20"), 2, "such as 20-30"),
        (("--3bv", "90-"), 1, "cannot be 90-"),
        (("--logic", "evil"), 2, "patterns"),
        (("--logic", "hard", "--rows", 200, "--columns", 200), 1, "at most 1,600 cells"),
    ],
)
def test_what_cannot_be_dealt_is_refused_by_its_cause(sapper, options, status, message):
    run = sapper("generate", "--seed", 1, *options)
    assert (run.status, run.out, message in run.err) == (status, "", True)


def test_a_graded_game_in_line_mode_stands_apart_in_the_history(sapper):
    rows = rows_of(sapper("generate", *HARD))
    mine = next(Cell(*cell) for cell in oracle.cells(rows) if rows[cell[0]][cell[1]] == "*")
    assert "hard logic" in sapper("--text", *HARD, stdin=f"status\n{mine}\n").out
    (board,) = json.loads(sapper("stats", "--json").out)["boards"]
    assert (board["logic"], board["no_guess"]) == ("hard", True)
    assert "Beginner, hard logic" in sapper("games").out
    (saved,) = data_folder().rglob("*.sapper")
    assert json.loads(sapper("info", saved, "--json").out)["logic"] == "hard"


@pytest.mark.parametrize("three_bv", [(10, 20), (15, 15), (None, 20), (10, None)])
def test_the_record_and_the_command_to_share_keep_the_grade_and_the_range(sapper, three_bv):
    record = new_records.from_settings(
        Settings(9, 9, 10, 5, logic="patterns", three_bv=three_bv, start=Cell(0, 0))
    )
    assert sapper_format.read(sapper_format.write(record)).settings == record.settings
    options = seed_command(record.settings).split()[1:]
    assert tuple(rows_of(sapper("generate", *options))) == record.layout.rows


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--3bv", "72-"), "3bv must be from 1 to 71"),
        (("--3bv", "0"), "3bv must be from 1 to 71"),
        (("--logic", "hard", "--rows", 41, "--columns", 40), "rows must be at most 40 for hard logic"),
        (("--logic", "patterns", "--rows", 51, "--columns", 100), "rows must be at most 50 for patterns"),
        (("--no-guess", "--mines", 78), "mines must be at most 77"),
        (("--no-guess", "--rows", 2, "--columns", 2), "columns must be 3 or more"),
    ],
)
def test_a_game_that_no_first_reveal_could_start_is_refused_before_it_is_shown(sapper, options, message):
    run = sapper("--text", *options)
    assert (run.status, run.out, message in run.err) == (2, "", True)


@pytest.mark.parametrize(
    "options",
    [("--3bv", "71-"), ("--logic", "hard", "--rows", 40, "--columns", 40), ("--no-guess", "--mines", 77)],
)
def test_a_game_at_the_limit_is_shown(sapper, options):
    assert sapper("--text", *options).status == 0


def test_the_status_names_the_range(sapper):
    assert "3BV 10-20" in sapper("--text", "--3bv", "10-20", stdin="status\n").out


def test_the_list_of_games_gives_each_games_rules_and_sorts_by_them(sapper):
    for options in (("--fair",), ("--strict", "--logic", "basic")):
        sapper("--text", "--seed", 1, *options, stdin="5E\n")
    games = json.loads(sapper("games", "--json", "--sort", "fair").out)["games"]
    assert [(game["fair"], game["strict"], game["logic"]) for game in games] == [
        (False, True, "basic"),
        (True, False, None),
    ]
