import json
import random

import pytest

from tests.support.saved_games import LOSS, file_of, store


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ("2a", "Revealed 1 cell; 2 Alpha is a 1 and needs 1 mine in 1 Alpha, 1 Bravo, 3 Alpha or 3 Bravo."),
        (
            "1 Delta",
            "Revealed 5 cells; 1 Bravo is a 1; 1 Charlie is blank; 1 Delta is blank; "
            "2 Charlie is a 1; 2 Delta is a 1.",
        ),
        ("flag 1 alpha", "Flagged 1 Alpha; 1 mine left. You can chord 2 Bravo."),
        ("-1a|-1a", "Unflagged 1 Alpha; 2 mines left."),
        (
            "-1a -1b",
            "Flagged 1 Alpha and 1 Bravo; 0 mines left. That is too many flags for the 1 at 2 Bravo.",
        ),
        ("f 1a 1b|look 2b", "2 Bravo is a 1 and has too many flags: 1 Alpha and 1 Bravo."),
        ("up|left|f|flags", "Flags: 1 Alpha."),
        ("1a?", "1 Alpha is covered, and touches the 1 at 2 Bravo."),
        ("r 9", "Right edge. 2 Delta is covered, and touches no number."),
        ("\x1b[B\x1b[C\x1b[C", "3 Delta is covered, and touches no number."),
        ("row", "Row 2: Alpha, covered; Bravo, a 1; Charlie and Delta, covered."),
        ("column bravo", "Column Bravo: row 1, covered; row 2, a 1; row 3, covered."),
        ("names letters|row 2", "Row 2: A, covered; B, a 1; C and D, covered."),
        ("names letters|1a?|again", "1A is covered, and touches the 1 at 2B."),
        ("1d|covered", "Covered: 1 Alpha; 2 Alpha; 3 Alpha to 3 Delta."),
        ("1d|mines", "2 mines left, in 6 covered cells."),
        ("1d|undo", "Undone: 1 Bravo, 1 Charlie, 1 Delta, 2 Charlie and 2 Delta are covered again."),
        ("odds 1a 2b", "1 Alpha has a risk of 13%. 2 Bravo is open."),
        ("1a|mines", "Mines: 1 Alpha; 3 Delta."),
        ("1a|1b", "The game is over. Type undo, review or new."),
        ("1a|undo", "Undone: 1 Alpha is covered again."),
        ("1a|review|undo", "Undo does nothing here. Play goes back to the game."),
        ("1a|review|odds 1a", "1 Alpha has a risk of 13%."),
        ("-1a|2b|undo", "You cannot undo a win."),
        ("review", "No game has been finished in Sapper yet."),
        ("help Blunder", "Blunder: Revealing a cell that had to be a mine."),
    ],
)
def test_replies(on_t, lines, reply):
    assert on_t(*lines.split("|")) == reply


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("9Z", "'9Z' is off the board, which runs from 1 Alpha to 3 Delta."),
        ("1c 9z", "off the board"),
        ("rubbish", "'rubbish' is not a cell or a command"),
        ("d3", "Type '3d' to reveal that cell, or 'd 3' to move the cursor."),
        ("row 4", "The row must be from 1 to 3"),
        ("column echo", "they run from Alpha to Delta"),
        ("up many", "whole number"),
        ("undo 3", "takes nothing after it"),
        ("new rows 0", "Rows must be from 1 to 1000"),
        ("new --help", "Unrecognized"),
        ("daily hard", "is not a level"),
        ("drill hard", "is not a drill"),
        ("back", "No game has been replaced."),
    ],
)
def test_a_wrong_line_gets_its_reason_and_changes_nothing(on_t, line, reason):
    assert reason in on_t(line)
    assert on_t(line, "mines") == "2 mines left, in 11 covered cells."


def test_a_loss_is_explained_and_can_be_undone_and_won(on_t):
    assert on_t("-1b", "2b").startswith(
        "You lost. The chord on 2 Bravo hit 1 Alpha: the flag on 1 Bravo was wrong."
    )
    assert ", with help." in on_t("1a", "undo", "-1a", "2b")


def test_a_list_of_cells_stops_at_a_mine_and_chords_none_that_it_opened(on_t):
    assert on_t("1a 1d", "undo", "mines") == "2 mines left, in 11 covered cells."
    assert on_t("-1a", "1d 1b", "covered") == "Covered: 2 Alpha; 3 Alpha to 3 Delta."


def test_enter_tells_each_number_once_until_it_changes(talk):
    board = ("--rows", 3, "--columns", 8, "--mines", 4, "--seed", 2, "--start", "2E")
    greeting, *replies = talk([""] * 9 + ["previous"], *board)
    assert "8 unfinished numbers" in greeting
    assert len(set(replies[:8])) == 8 and replies[8].startswith("You have heard them all")
    assert replies[9] == replies[7]
    assert talk([""] * 8 + ["-3h", ""], *board)[-1].startswith("2 Hotel is a 2 and needs 1 more mine")


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("new", "3 by 4 with 2 mines."),
        ("new expert fair strict", "Expert, 16 by 30 with 99 mines, fair and strict play."),
        ("new --level intermediate --logic hard", "Intermediate, 16 by 16 with 40 mines, hard logic."),
        ("new ranked beginner no guess", "Ranked beginner, 8 by 8 with 10 mines, no-guess."),
        ("new 3BV 20 to 25", "Beginner, 9 by 9 with 10 mines, 3BV 20 to 25."),
        ("new rows 5 columns 8 mines 10%", "5 by 8 with 4 mines."),
        ("daily intermediate", "Daily board, first try. Intermediate,"),
    ],
)
def test_a_new_game(on_t, line, title):
    assert on_t(line).startswith(title)


def test_a_board_that_cannot_be_dealt_replaces_no_game(on_t):
    assert "from 1 to 71" in on_t("1d", "new 3bv 80 to 90")
    assert "in 6 covered cells" in on_t("1d", "new 3bv 80 to 90", "status")


def test_the_seed_is_a_command_that_can_be_typed(on_t):
    command = on_t("new seed 7 start 5 echo 3bv 10-30", "seed")
    assert command == "sapper --level beginner --seed 7 --start 5E --3bv 10-30"


def test_back_and_retry(on_t):
    assert on_t("1d", "new").endswith("Back brings your unfinished game back.")
    assert "in 6 covered cells" in on_t("1d", "new", "back")
    assert "in 11 covered cells" in on_t("1a", "retry")


def test_the_unfinished_game_comes_back(on_t, talk):
    on_t("1d")
    assert "2 mines left, in 6 covered cells" in talk([])[0]


def test_a_rescue_and_a_punishment_are_said(talk, tmp_path):
    path = tmp_path / "toss.txt"
    path.write_text("start: 1D\n*...\n....\n")
    assert talk(["1a"], "open", path, "--fair")[-1].startswith(
        "Rescued: you had to guess, so the mine was moved.\nYou won"
    )
    assert "Strict play" in talk(["5e", "1a"], "--seed", 4, "--no-guess", "--strict")[-1]


def test_aids(on_t):
    assert on_t("?1a", options=("--aid", "pencil")).endswith("You marked it maybe a mine.")
    assert on_t("1d 2a", "1b", options=("--aid", "flag-from-number")).startswith("Flagged 1 Alpha;")


def test_questions_are_not_help_but_the_odds_are(on_t, sapper):
    on_t("numbers", "tight", "", "around", "board", "-1a", "2b")
    on_t("odds", "-1a", "2b")
    assert sorted(game["helped"] for game in json.loads(sapper("games", "--json").out)["games"]) == [
        False,
        True,
    ]


def test_the_clock_stops_for_a_pause_and_for_the_drills(converse, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("app.play.session.ArrivalClock.__call__", lambda _: now[0])

    def player():
        yield
        for line in ("5e", "pause", "drill", "play"):
            yield line
            now[0] += 31
        assert "after 1 minute 2 seconds" in (yield "status")

    converse(player(), "--seed", 5)


@pytest.mark.parametrize("command", ["review", "open"])
def test_a_review_goes_to_the_board_before_each_risky_move(talk, home, command):
    greeting, *replies = talk(["", "", "look", "time", "clicks"], command, file_of(home, store(LOSS)))
    assert greeting.startswith("Review. Lost:") and "lost it. " in greeting.splitlines()[0]
    assert any(reply.startswith("Move 2.") and reply.endswith("That lost the game.") for reply in replies)
    assert replies[2].startswith("1 Bravo is covered")
    assert replies[3].startswith("Where the time went") and replies[4].startswith("2 clicks")


def test_a_position_counts_its_known_mines(talk, tmp_path):
    path = tmp_path / "position.txt"
    path.write_text("*##\n11#\n")
    _, number, hint = talk(["2a", "hint"], "open", path, "--mines", 1)
    assert number == "2 Alpha is a 1 and needs no more mines, with 1 Bravo still covered."
    assert "safe" in hint


def test_a_fragment_claims_no_total_and_counts_the_cells_past_its_edge(talk, tmp_path):
    path = tmp_path / "fragment.txt"
    path.write_text("mines: unknown\nopen edges: left\n1#\n")
    greeting, number, odds = talk(["1a", "odds 1b"], "open", path)
    assert "1 covered cell, with an unknown total and open at the left" in greeting
    assert number == "1 Alpha is a 1 and needs 1 mine in 1 Bravo or the cell left of 1 Alpha."
    assert odds.startswith("1 Bravo has a risk of 50%. With no total")


def test_every_reply_on_the_largest_board_is_short(talk):
    lines = ["500 500", "", "numbers", "", "tight", "row", "column", "covered", "undo"]
    replies = talk(lines, "--rows", 1000, "--columns", 1000, "--mines", "10%", "--seed", 1)
    assert max(map(len, replies)) < 2000


def test_any_line_anywhere_gets_a_reply(talk):
    commands = (
        "up left open flag look around row column numbers tight next previous covered flags mines board"
    )
    commands += " status hint odds undo pause seed figures erase again more new retry back daily play review"
    commands += " drill grades time clicks names"
    rng = random.Random(1)
    words = [*commands.split(), *["", "", "3c", "5 e", "1a", "-2b", "drill timed", "\x00", "?"] * 3]
    lines = [f"{rng.choice(words)} {rng.choice(['', '', '', '', '2b', '3'])}" for _ in range(600)]
    assert len(talk(lines, "--seed", 1)) == 601


def test_text_and_spoken_do_not_go_together(sapper):
    assert sapper("--text", "--spoken").status == 2
