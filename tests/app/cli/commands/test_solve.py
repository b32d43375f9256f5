import json
import re
import subprocess
import sys

import pytest

from app.cli import main
from app.cli.commands.solve import LONGEST_LINE
from app.cli.position_report import position_report
from core import Cell, Game, Settings
from core.solver.guess import best_move
from core.solver.probability import analyse
from tests.support import DATA
from tests.support.positions import parse

POSITION = "mines: 3\n01##\n01##\n12##\n####\n"


def answers(outcome):
    assert (outcome.status, outcome.err) == (0, "")
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_the_report_has_the_heat_map_the_move_and_its_reason(sapper):
    lines = sapper("solve", "-", stdin=POSITION).out.splitlines()
    assert lines[:5] == [
        "    A  B  C  D",
        "1   .  1 20 20",
        "2   .  1 80 20",
        "3   1  2>ok 20",
        "4  50 50 20 20",
    ]
    assert {"Safe: 3C", "Best move: 3C (safe)"} <= set(lines)
    assert any(line.startswith("- A 1-1") for line in lines)


def test_every_safe_cell_gets_a_reason_and_plain_mines_share_one():
    reasons = position_report(parse("2 1#1#####1#1")).split("\n\n")[-1].splitlines()
    assert all(any(cell in reason for reason in reasons) for cell in ("1D", "1E", "1F", "1G", "1H"))
    assert reasons[-1] == (
        "- Each mine follows from one number, which needs a mine in every covered cell that it touches."
    )


def test_the_easiest_proof_leads_and_a_long_one_is_numbered():
    reasons = position_report(parse((DATA / "hardest-first.txt").read_text())).split("\n\n")[-1].split("\n- ")
    assert " ".join(reasons[0].split()).endswith("so 16E is safe.")
    (of_best,) = (reason for reason in reasons if reason.startswith("13H is safe. A chain of numbers"))
    assert "\n  6. The 3 at 13G already has all 3 of its mines" in of_best


def test_colour_is_for_terminals_and_changes_no_text(capsys, monkeypatch):
    plain = position_report(parse("1 #1###"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "100")
    coloured = position_report(parse("1 #1###"))
    assert coloured != plain == re.sub(r"\x1b\[[0-9;]*m", "", coloured)
    monkeypatch.setenv("NO_COLOR", "1")
    assert position_report(parse("1 #1###")) == plain


def test_a_board_wider_than_the_terminal_comes_in_bands(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    text = position_report(Game(Settings(16, 30, 99, 1, start=Cell(8, 15))).snapshot.position)
    assert max(map(len, text.splitlines())) <= 80
    assert text.count("\n16 ") == 2
    assert " AC AD\n" in text


def test_a_huge_board_shows_the_part_round_the_best_move():
    text = position_report(Game(Settings(300, 1000, 60_000, 1, start=Cell(150, 900))).snapshot.position)
    assert text.startswith("This is the part from")
    assert len(text.splitlines()) < 100
    assert max(map(len, text.splitlines())) <= 100
    assert re.search(r">(ok|\d\d)", text)


def test_json_gives_the_mine_count_as_the_reason(sapper):
    (answer,) = answers(sapper("solve", "-", "--json", stdin="1 #1###"))
    assert answer == {
        "exact": True,
        "probabilities": [[0.5, None, 0.5, 0, 0]],
        "safe": ["1D", "1E"],
        "mined": [],
        "best": "1D",
        "risk": 0,
        "pattern": "mine count",
        "reason": "Count the mines: 1 is left. The 1 at 1B needs 1 mine, in 1A or 1C. "
        "That leaves 1 - 1 = 0 for the cells that it does not touch, so 1D and 1E are safe.",
    }


@pytest.mark.parametrize("line", ["1 ###1#1", "2 ####/#1##/####", "3 #########", "3 01##/01##/12##/####"])
def test_best_is_the_solvers_move_and_the_reason_is_about_it(sapper, line):
    (answer,) = answers(sapper("solve", "--batch", stdin=line))
    assert answer["best"] == str(best_move(analyse(parse(line))).cell)
    assert answer["best"] in answer["reason"]


def test_a_cleared_position_has_no_best_move(sapper):
    (answer,) = answers(sapper("solve", "--batch", stdin="1 1#"))
    assert (answer["best"], answer["mined"]) == (None, ["1B"])


def test_a_batch_says_on_standard_error_where_it_took_dots_as_zeros(sapper):
    outcome = sapper("solve", "--batch", stdin="1 1##\n1 ..1#/..1#/..1#\n")
    assert json.loads(outcome.out.splitlines()[1])["mined"] == ["2D"]
    assert outcome.err == "sapper: '1 ..1#/..1#/..1#': read as a 3 x 4 position, with '.' as 0\n"


def test_the_report_says_why_a_layout_shows_none_of_its_numbers(sapper):
    assert "a layout with no start" in sapper("solve", "-", stdin="1*1\n111\n").out
    assert "a layout" not in sapper("solve", "-", stdin="start: 1A\n..*\n...\n").out


def test_a_contradiction_that_open_edges_would_mend_points_to_fragment(sapper):
    assert "give --fragment" in sapper("solve", "41#/###").err
    assert sapper("solve", "--fragment", "41#/###").status == 0
    beyond_help = sapper("solve", "000/01#/000/000").err
    assert "no layout fits" in beyond_help and "--fragment" not in beyond_help


def test_a_batch_goes_on_past_bad_lines(sapper):
    lines = [b"nonsense", b"\xff\xfe\x00", b"2 1#1", b"1 #1/#", b"#" * (2 * LONGEST_LINE), b"1 #1###"]
    *bad, good = answers(sapper("solve", "--batch", stdin=b"\n".join(lines)))
    assert [list(answer) for answer in bad] == [["error"]] * 5
    assert good["best"] == "1D"


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("ascii", "\r"), ("ascii", " \n\n")]
)
def test_a_batch_file_as_people_save_it_reads_like_a_clean_one(sapper, tmp_path, encoding, end):
    path = tmp_path / "positions.txt"
    path.write_bytes(f"1 #1###{end}1 1#{end}".encode(encoding))
    assert answers(sapper("solve", "--batch", path)) == answers(
        sapper("solve", "--batch", stdin="1 #1###\n1 1#")
    )


def test_a_batch_answers_each_line_before_the_next_is_sent():
    command = [sys.executable, "-m", "app", "solve", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for line, best in ((b"1 #1###\n", "1D"), (b"1 1##\n", "1C")):
            process.stdin.write(line)
            assert json.loads(process.stdout.readline())["best"] == best
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "cause"),
    [
        ((), "", 2, "give a FILE"),
        (("--batch", "--mines", "3"), "", 2, "--batch takes no"),
        (("--batch", "missing.txt"), "", 1, "missing.txt: no such file"),
        (("-",), "2 #3#", 1, "the 3 at 1B"),
    ],
)
def test_a_failure_is_one_line_that_names_its_cause(sapper, arguments, stdin, status, cause):
    outcome = sapper("solve", *arguments, stdin=stdin)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1)
    assert cause in outcome.err


def test_a_board_may_stand_in_place_of_a_file(sapper):
    (answer,) = answers(sapper("solve", "3 01##/01##/12##/####", "--json"))
    assert answer["safe"] == ["3C"]
    assert "no such file" in sapper("solve", "2024/12/25").err


def test_the_example_in_the_help_works(sapper, capsys):
    with pytest.raises(SystemExit):
        main(["solve", "--help"])
    board = re.search(r"sapper solve '(.*)'", capsys.readouterr().out)[1]
    assert "Safe: 3C" in sapper("solve", board).out


def test_with_no_total_what_is_certain_holds_for_any(sapper):
    (answer,) = answers(sapper("solve", "-", "--json", stdin="1*?\n12?\n01?\n"))
    assert (answer["safe"], answer["probabilities"], answer["risk"]) == (["1C"], None, 0)
    assert "an unknown total" in sapper("solve", "-", stdin="#1###").out


@pytest.mark.parametrize("source", ["-", "--batch"])
def test_a_fragment_rests_on_no_wall_and_no_total(sapper, source):
    (answer,) = answers(sapper("solve", source, "--fragment", "--json", stdin="3 01##/01##/12##/####"))
    assert (answer["safe"], answer["probabilities"], answer["risk"]) == ([], None, None)
    (answer,) = answers(sapper("solve", source, "--fragment", "--json", stdin="9 #####/#121#/#000#"))
    assert answer["mined"] == ["1B", "1D"]


def test_a_guessed_notation_is_told_in_one_line_beside_the_answer(sapper):
    outcome = sapper("solve", "-", "--json", stdin="3\n0 1 x x\n0 1 x x\n1 2 x x\nx x x x\n")
    assert json.loads(outcome.out)["safe"] == ["3C"]
    assert outcome.err.count("\n") == 1 and "'X' as a covered cell" in outcome.err
