import re

import pytest

from app.wording.examples import worked_example
from core.coach.drills.chapter_games import chapter_games
from core.coach.drills.drill import Grade
from tests.app.cli.spoken.test_by_ear import CELL, clues_in, deduce
from tests.support.course import pass_lessons


def test_enter_alone_leads_from_the_map_through_an_example_to_the_first_lesson(talk):
    greeting, first, *_, last, lesson, chapters = talk([""] * 5 + ["chapters"], "learn")
    assert "0 of 10 chapters done" in greeting and "Next: The rules, example." in greeting
    assert first.startswith("The rules, example, step 1 of 4. Mines are hidden")
    assert last.endswith("Enter starts the drills.") and lesson.startswith("Lesson 1 of 5.")
    assert chapters.startswith("The rules: lessons and game to do.")


@pytest.mark.parametrize("chapter", Grade)
def test_every_example_is_told_without_colours(talk, chapter):
    count = len(worked_example(chapter))
    _, *steps = talk([f"learn {chapter.value} example", "1a", *[""] * (count - 1)], "learn")
    assert "nothing to answer yet" in steps[1] and f"step {count} of {count}." in steps[-1]
    assert not any(word in step for step in steps for word in ("{", "blue", " lit "))


def test_a_guess_is_answered_with_a_layout_and_a_flag_does_not_pass_the_last_lesson(converse):
    def player():
        yield
        said = yield "skip"
        _, mines = deduce(clues_in(said))
        assert (yield f"flag {mines[0]}") == "True. Now find a safe cell, and reveal it."
        yield "drill mine count"
        yield "skip"
        for _ in range(5):
            guess = re.search(CELL, (yield "covered"))[0]
            if (verdict := (yield guess)).startswith("A guess"):
                break
            yield "drill mine count"
        assert f"{guess} is not proven safe. A layout with a mine there fits every number" in verdict

    pass_lessons(4)
    converse(player(), "drill", "rules")


def test_a_chapters_puzzles_and_game_open_by_name(talk):
    _, puzzle, game, none, wrong = talk(
        ["learn one number puzzles", "learn chains game", "learn rules puzzles", "learn 2 3"], "learn"
    )
    assert (
        puzzle.startswith("Puzzle 1") and "A guess loses." in game and none == "That chapter has no puzzles."
    )
    assert "is not a chapter: choose from rules, one-number" in wrong


def test_a_wrong_drill_name_gets_the_right_ones(sapper):
    status, _, err = sapper("drill", "2-3")
    assert status == 2 and "choose from rules, one-number, 1-1" in err and "chords" in err


def test_new_during_a_chapters_game_deals_another_of_its_games(talk):
    *_, seed = talk(["learn chains game", "new", "seed"], "learn")
    assert str(chapter_games(Grade.CHAIN)[1].seed) in seed.replace(" ", "").replace(",", "")
