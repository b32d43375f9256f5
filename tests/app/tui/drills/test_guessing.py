from app.store.disk import data_folder
from app.store.drill_log import DrillLog
from app.tui.drills.screen import DrillScreen
from core.coach.drills.drill import Grade
from tests.support.course import see_the_examples


def guessing(app):
    see_the_examples()
    return DrillScreen(app.context, app.in_play, seed=1, course=Grade.GUESS)


def question_of(player):
    return player.app.page.training.round.question


async def test_the_best_guess_is_right_and_another_is_set_beside_it(play):
    async with play(page=guessing) as player:
        await player.until("Reveal the best guess")
        await player.click(str(question_of(player).drill.cell))
        assert "Right." in player.text and "% risk" in player.text
        await player.keys("space")
        await player.until("Reveal the best guess")
        question = question_of(player)
        await player.click(str(next(cell for cell in question.stats if cell not in question.right)))
        assert "There is a better guess." in player.text and str(question.drill.cell) in player.text
    log = DrillLog(data_folder(), warn=None)
    log.catch_up()
    score = log.progress.grades[Grade.GUESS]
    assert (score.right, score.tries, len(log.progress.cards)) == (1, 2, 1)


async def test_a_flag_is_no_answer_and_a_hint_narrows_the_choice(play):
    async with play(page=guessing) as player:
        await player.until("Reveal the best guess")
        best = str(question_of(player).drill.cell)
        await player.right_click(best)
        assert "is flagged already. Reveal a cell." in player.text
        await player.keys("i")
        assert best in next(line for line in player.lines if "Compare" in line)
        await player.keys("i")
        assert "Here is an answer." in player.text and f"{best}: " in player.text
