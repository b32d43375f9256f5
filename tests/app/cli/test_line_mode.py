import io
import os
import subprocess
import sys

import pytest

from app.cli.formatting import board_text
from app.cli.line_mode import LineMode
from app.play.daily import daily_start
from app.play.games_in_play import GamesInPlay
from tests.support.player import Clock
from tests.support.saved_games import WIN, record, store


@pytest.fixture
def play_t(sapper, tmp_path):
    path = tmp_path / "t.txt"
    path.write_text("start: 2B\n*...\n....\n...*\n")
    return lambda moves: sapper("open", path, "--text", stdin=moves)


def test_a_win(play_t):
    assert play_t("-1a\nB2\n") == (
        0,
        "   ABCD\n01 ####\n02 #1##\n03 ####\nMove?\n"
        "   ABCD\n01 F###\n02 #1##\n03 ####\nMove?\n"
        "   ABCD\n01 F100\n02 1111\n03 001*\nCLEAR\n",
        "",
    )


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("1A 1C 1E", "2nd of 3 wins: 2.00 s off your best, 1.00 s faster than your last 2."),
        ("1A 1B", "You were heading for 6.00 s."),
    ],
)
def test_a_player_at_a_terminal_is_told_the_result_s_context(home, monkeypatch, capsys, moves, line):
    clock = Clock()

    class Keyboard(io.StringIO):
        def isatty(self):
            return True

        def readline(self, limit):
            clock.now += 2
            return super().readline(limit)

    for pace in (1000, 4000):
        store(WIN, pace=pace)
    monkeypatch.setattr(sys, "stdin", Keyboard(moves.replace(" ", "\n")))
    in_play = GamesInPlay(home, clock)
    in_play.begin(record())
    LineMode(in_play, aids=()).play()
    in_play.leave()
    assert line in capsys.readouterr().out.splitlines()


def test_a_loss_by_a_chord(play_t):
    status, out, _ = play_t("-1B\n2 2\n1C\n")
    assert (status, out.splitlines()[-4:]) == (0, ["01 *F00", "02 1111", "03 001*", "BOOM!"])
    assert "The chord on 2B hit 1A: the flag on 1B was wrong." in out


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (b"9Z", "'9Z' is off the board, which runs from 1A to 3D."),
        (b"0 0", "'0 0' is off the board"),
        (b"what", "'what' is not a move"),
        (b"\xff\x1b[2J", "is not a move"),
        (b"1" * 100_000, "is not a move"),
        (b"-2B", "2B is open, so it cannot be flagged."),
        (b"-1A\n1A", "1A is flagged"),
        (b"2B", "2B is an open 1 with 0 flags around it"),
        (b"undo", "There is nothing to undo."),
    ],
    ids=range(9),
)
def test_a_wrong_move_gets_one_line_and_another_prompt(play_t, moves, reason):
    status, out, err = play_t(moves + b"\n")
    *_, prompt, said, _, _, _, _, again = out.splitlines()
    assert (status, err, prompt, again) == (0, "", "Move?", "Move?")
    assert reason in said
    assert "\x1b" not in out


def test_moves_from_a_file_saved_on_windows(play_t):
    assert play_t(b"\xef\xbb\xbf-1A \r\n\r\n2b").out.endswith("CLEAR\n")
    assert play_t(b"-1A\r2B\r").out.endswith("CLEAR\n")


def test_words(play_t):
    out = play_t("help\n1C\nhint\nhint\nhint\nodds\nstatus\nUNDO\nquit\n3A\n").out
    assert "-1C " in out
    assert "No guess is needed" in out
    assert "2 mines left" in out
    assert out.endswith("01 ####\n02 #1##\n03 ####\nMove?\n")


def test_a_drawn_seed_is_shown_and_gives_the_same_game(sapper):
    first = sapper("--text", stdin="5E\n")
    assert sapper("--text", "--seed", first.err.split()[1], stdin="5E\n").out == first.out


def test_resume_continues_the_same_game(sapper):
    assert "no unfinished game" in sapper("--text", "--resume").err
    left = sapper("--text", "--level", "expert", stdin="5E\n-16AD\n").out
    assert left.endswith(sapper("--text", "--resume").out)


def test_wide_boards_get_a_header_line_for_each_letter():
    assert board_text(["#" * 28]).splitlines() == [
        " " * 29 + "AA",
        "   ABCDEFGHIJKLMNOPQRSTUVWXYZAB",
        "01 " + "#" * 28,
    ]
    assert board_text(["##"] * 100).splitlines()[:2] == ["    AB", "001 ##"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--rows 0", "rows must be from 1 to 1000, not 0"),
        ("--rows ten", "not 'ten'"),
        ("--rows 5 --columns 5 --mines 25", "from 1 to 24"),
        ("--seed -1", "seed must be from 0"),
        ("--start 10A", "start must be a cell from 1A to 9I, not '10A'"),
        ("--level hard", "'hard'"),
        ("--frobnicate", "--frobnicate"),
        ("--resume --seed 1", "takes no board option"),
        ("--ascii open t.txt", "as in: sapper open"),
        ("solv", "'solv' is not a command"),
    ],
)
def test_wrong_options_get_one_line_and_status_2(sapper, arguments, message):
    status, out, err = sapper(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_with_no_terminal_it_points_to_line_mode(sapper):
    status, _, err = sapper()
    assert status == 1
    assert "--text" in err


def test_help_and_version(sapper):
    assert "autoplay" in sapper("--help").out
    assert sapper("--version").out.startswith("sapper 1.")


def test_a_typed_word_that_the_output_cannot_encode_is_no_traceback():
    settings = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-m", "app", "--text"], input="é\n".encode(), env=settings, capture_output=True
    )
    assert (done.returncode, b"is not a move" in done.stdout) == (0, True)


def test_a_long_proof_is_printed_a_step_to_a_line(sapper, tmp_path):
    path = tmp_path / "count.txt"
    path.write_text("start: 1B\n*....\n")
    _, out, _ = sapper("open", path, "--text", stdin="hint\nhint\nhint\n")
    assert "The mine count shows it.\n1. Count the mines: 1 is left.\n2. The 1 at 1B" in out


def test_a_player_is_warned_once_before_help_on_the_daily_board(home, monkeypatch, capsys):
    in_play = GamesInPlay(home, Clock())
    session = in_play.begin(daily_start(in_play.history, "beginner").record)
    for helped in False, True:
        keyboard = io.StringIO("hint\n" * (1 + helped))
        keyboard.isatty = lambda: True
        monkeypatch.setattr(sys, "stdin", keyboard)
        LineMode(in_play, aids=()).play()
        assert capsys.readouterr().out.count("will not count for your streak") == 1
        assert session.helped == helped
