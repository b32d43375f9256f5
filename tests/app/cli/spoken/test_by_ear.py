"""Whole games and drills, by a player who has only the words."""

import json
import re

import pytest

from tests.app.cli.spoken.listener import CELL, clues_in, deduce, hear_out, play_out


@pytest.mark.parametrize("board", ["intermediate 1", "intermediate 2", "intermediate 3", "expert 4"])
def test_a_game_is_won_by_its_words_alone(converse, sapper, board):
    def player():
        yield
        assert (yield "8 Hotel").startswith("Revealed")
        assert (yield from play_out()).startswith("You won, in ")
        assert "safe moves. No risk was taken." in (yield "review")

    level, seed = board.split()
    converse(player(), "--level", level, "--seed", seed, "--logic", "patterns")
    (game,) = json.loads(sapper("games", "--json").out)["games"]
    assert (game["level"], game["result"], game["helped"]) == (level, "won", False)


def test_the_hints_and_the_cursor_alone_win_the_daily_board(converse):
    def player():
        assert (yield).startswith("Daily board, first try. Beginner, 9 by 9 with 10 mines, no-guess.")
        assert (yield "hint").endswith("Ask again to go ahead.")
        assert "with help" not in (yield "status")
        said = ""
        while not said.startswith("You "):
            while "The cursor is on" not in (yield "hint"):
                pass
            said = yield "open"
        assert re.match(r"You won, in [\d.]+ seconds, with help\.", said)
        assert (yield "daily").startswith("Daily board, as practice; your first try: cleared in")

    converse(player(), "daily")


def test_rows_columns_and_neighbours_tell_the_board_that_text_mode_prints(converse, sapper):
    symbols = {"covered": "#", "blank": "0", "flagged": "F"}
    board = ("--rows", 12, "--columns", 20, "--mines", 30, "--seed", 3, "--start", "6J")
    rows = [line[3:] for line in sapper("--text", *board, stdin="-1A").out.splitlines()[-13:-1]]
    assert set("".join(rows)) >= set("#F0123")

    def line_in(said, place_of):
        line = ""
        for run in said.partition(": ")[2].rstrip(".").split("; "):
            span, _, what = run.rpartition(", ")
            end = place_of(span.split()[-1]) if span else 20
            line = line.ljust(end, symbols.get(what.split()[-1], what[-1]))
        return line

    def player():
        yield
        yield "flag 1 alpha"
        for number, row in enumerate(rows, 1):
            assert line_in((yield f"row {number}"), lambda word: ord(word[0]) - 64) == row
        for number, column in enumerate(zip(*rows, strict=True), 1):
            assert line_in((yield f"column {chr(64 + number)}"), int)[:12] == "".join(column)
        heard = re.findall(r"(\d+) (\w)\w+ is (?:a )?(\w+)", (yield "around 6 j"))
        assert len(heard) == 9
        assert all(
            rows[int(row) - 1][ord(letter) - 65] == symbols.get(what, what) for row, letter, what in heard
        )
        assert len((yield from hear_out("board")).splitlines()) > 6

    converse(player(), *board)


def test_the_lessons_and_then_a_grade_are_passed_by_ear(converse):
    def answer(said):
        if chord := re.search(rf"The \d at ({CELL}) has its flag.* Type the number's name", said):
            return chord[1]
        safe, mines = deduce(clues_in(said))
        return safe[0] if safe else f"flag {mines[0]}"

    def player():
        yield
        said = yield "skip"
        for lesson in range(1, 6):
            assert said.startswith(f"Lesson {lesson} of 5.") and "click" not in said.lower()
            verdict = yield answer(said)
            if lesson == 5:  # a mine must be found before a safe cell can be
                verdict = yield answer((yield "status"))
            assert verdict.startswith("Right.")
            said = yield ""
        assert "You know the rules!" in verdict and "Next: The rules, game." in said
        yield "drill 1 2 1"
        said = yield "skip"
        for _ in range(5):
            assert (yield answer(said)).startswith("Right.")
            said = yield "next"
        assert "1 2 1: puzzles and game to do. 5 right of 5" in (yield "grades")

    converse(player(), "drill")


def test_a_minute_against_the_clock(converse, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("app.play.session.ArrivalClock.__call__", lambda _: now[0])

    def player():
        assert "Enter starts." in (yield)
        yield "drill timed one number"
        safe, mines = deduce(clues_in((yield "")))
        assert (yield safe[0] if safe else f"flag {mines[0]}").startswith("Right.\nReveal a cell")
        yield "hint"
        assert "That costs 5 seconds." in (yield "hint")
        yield ""
        now[0] += 54
        assert "1 second left" in (yield "status")
        now[0] += 2
        assert (yield "1a").startswith("Time is up: 1 right, 1 missed. Your first score.")
        assert (yield "").startswith("Reveal a cell")

    converse(player(), "drill", "--timed")


def test_a_long_proof_comes_a_step_at_a_time_and_outlasts_a_question(converse):
    def player():
        yield
        said = ""
        while not said.endswith("Enter for more."):
            assert not (yield "open").startswith("You "), "a hard board has a long proof"
            while "The cursor is on" not in (said := (yield "hint")):
                pass
        assert (yield "").startswith("Step 1. ")
        assert (yield "row").startswith("Row ")
        assert (yield "more").startswith("Step 2. ")
        assert (yield "hint") == said
        assert (yield "open").startswith("Revealed")
        assert (yield "more") == "That is all."

    converse(player(), "--level", "intermediate", "--logic", "hard", "--seed", 1)
