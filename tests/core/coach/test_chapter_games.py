from dataclasses import replace

import pytest

from core.coach.drills.chapter_games import chapter_games, chapter_of_game
from core.coach.drills.drill import Grade
from tests.support.chapter_games import chapter_called_for


@pytest.mark.parametrize("chapter", Grade)
def test_a_chapters_games_need_its_idea_and_no_later_one(chapter):
    for settings in chapter_games(chapter):
        assert chapter_called_for(settings) is (Grade.ONE_NUMBER if chapter is Grade.RULES else chapter)
        assert chapter_of_game(settings) is chapter
        assert chapter_of_game(replace(settings, seed=1)) is None
