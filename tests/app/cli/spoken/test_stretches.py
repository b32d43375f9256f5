from tests.support.coached_games import saved
from tests.support.stretches import missed_chord


def test_a_stretch_is_beaten_by_ear(talk):
    saved(missed_chord())
    lines = ["1a 1b 1c", "", "flag 2a", "2b", "", "flag 2a", "2b", ""]
    task, miss, again, _, met, _, _, beaten, end = talk(lines, "drill", "chords", "--timed")
    assert "of which 3 must be revealed" in task and "Goal: 2 clicks." in task
    assert miss.startswith("1 click too many.") and "Better: flag 2 Alpha, then chord 2 Bravo." in miss
    assert again in task and met.startswith("Goal met: 1 of 2") and beaten.startswith("Beaten!")
    assert end.startswith("None left")


def test_with_no_games_it_says_so(talk):
    assert all("Finish a few games" in reply for reply in talk(["", "1a"], "drill", "searching"))


def test_a_grade_is_started_by_its_name(talk):
    assert talk([], "drill", "1-2-1")[0].startswith("1 2 1, example, step 1 of 5. A 1 2 1 is a 1 2 from")
    assert talk([], "drill", "one", "number")[0].startswith("One number, example, step 1")


def test_a_wrong_name_lists_the_right_ones(sapper):
    status, _, error = sapper("drill", "cords")
    assert status == 2 and "'cords' is not a drill" in error and "mine-count, guess, chords, flags" in error
