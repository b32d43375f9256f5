import json

import pytest

from tests.support.puzzles import mark_solved, solution


def typed(*lines):
    return "\n".join(lines) + "\n"


def test_a_guess_is_answered_with_a_layout_and_the_puzzle_goes_on(sapper):
    out = sapper("puzzle", 7, "--text", stdin=typed("5A", "status", *solution(7))).out
    assert "5A is not proven safe" in out and "04 2##*1\n05 *##11\nYour board:" in out
    assert "4 mines left, after 1 slip." in out
    assert "Solved, with 1 slip.\nNext: sapper puzzle 8 --text" in out and out.endswith("CLEAR\n")


def test_the_list_says_which_are_solved(sapper):
    sapper("puzzle", "--text", stdin=typed(*solution(1)))
    assert sapper("puzzle", "--list").out.startswith(
        "One number\n    1  5 x 5, 4 mines    solved\n    2  5 x 6"
    )
    puzzles = json.loads(sapper("puzzle", "--list", "--json").out)["puzzles"]
    assert [puzzle["number"] for puzzle in puzzles if puzzle["solved"]] == [1]
    assert puzzles[6] == {
        "number": 7,
        "chapter": "1-1",
        "mines": 4,
        "position": ["###11", "11###", "1#222", "2###1", "###11"],
        "layout": [".....", "....*", ".*...", "...*.", ".*..."],
        "solved": False,
    }
    assert sapper("puzzle", "--text").out.startswith("Puzzle 2: One number.")


@pytest.mark.parametrize("number", ["0", "999", "-1", "seven", "1.5", "9" * 5000], ids=lambda text: text[:5])
def test_a_wrong_number_gets_the_right_ones(sapper, number):
    status, _, err = sapper("puzzle", number)
    assert status == 2 and "is not a puzzle: choose from 1 to 6 (one number), 7 to 16 (1-1), " in err


def test_flags_and_marks_come_back_and_can_be_taken_off_again(sapper):
    sapper("puzzle", 7, "--text", stdin=typed("4C", "-4D", "-3B", "-3B", "?5B", "+5A", "+5C", "+5C"))
    assert "03 1#222\n04 2#3F1\n05 sm#11" in sapper("puzzle", 7, "--text", stdin=typed("erase", "-4D")).out
    assert "04 2#3#1\n05 ###11" in sapper("puzzle", 7, "--text", stdin=typed("retry")).out
    assert "04 2###1" in sapper("puzzle", 7, "--text").out


def test_two_machines_lines_can_be_joined_and_a_bad_line_costs_only_itself(sapper, home):
    path = home / "puzzles" / "7.jsonl"
    sapper("puzzle", 7, "--text", stdin=typed("-4D", "4C"))
    first = path.read_text()
    path.unlink()
    sapper("puzzle", 7, "--text", stdin=typed("-4D", "4B"))
    on_a_mine = '{"version": 1, "change": "open", "cell": "3B"}\n'
    off_the_board = '{"version": 1, "change": "flag", "cell": "9Z"}\n'
    joined = first + on_a_mine + off_the_board + path.read_text() + '{"version": 1, "cha'
    path.write_text(joined)
    status, out, err = sapper("puzzle", 7, "--text", stdin=typed("-2E"))
    assert status == 0 and "03 1#222\n04 223F1" in out and "7.jsonl are damaged" in err
    assert path.read_text().startswith(joined)
    assert "02 11##F" in sapper("puzzle", 7, "--text").out


def test_a_folder_that_cannot_be_written_gives_a_warning_and_play_goes_on(sapper, home):
    home.mkdir()
    (home / "puzzles").write_text("not a folder")
    status, out, err = sapper("puzzle", 7, "--text", stdin=typed(*solution(7)))
    assert status == 0 and out.endswith("CLEAR\n") and "Puzzles go on unsaved" in err
    assert (home / "puzzles").read_text() == "not a folder"


def test_with_all_solved_the_last_one_opens(sapper):
    count = len(json.loads(sapper("puzzle", "--list", "--json").out)["puzzles"])
    mark_solved(range(1, count + 1))
    assert sapper("puzzle", "--text").out.startswith(f"Puzzle {count}:")
