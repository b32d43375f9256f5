import pytest

from app.wording.examples import example_position, worked_example
from core.coach.drills.drill import Grade
from core.coach.drills.question import make_question
from tests.support import oracle
from tests.support.positions import simplest_proof


@pytest.mark.parametrize("chapter", [grade for grade in Grade if grade.pattern])
def test_an_example_needs_its_chapters_idea_and_has_nothing_easier(chapter):
    drill = example_position(chapter)
    assert make_question(drill).proof.pattern is chapter.pattern
    assert simplest_proof(drill.position).pattern is chapter.pattern


@pytest.mark.parametrize("chapter", [Grade.RULES, Grade.GUESS])
def test_the_other_examples_lead_to_a_right_answer(chapter):
    drill = example_position(chapter)
    assert make_question(drill).answer(drill.cell, flagged=chapter is Grade.RULES).outcome == "right"


def test_the_example_on_guessing_shows_every_layout_and_counts_them():
    position = example_position(Grade.GUESS).position
    steps = worked_example(Grade.GUESS)
    layouts = {step.snapshot.rows for step in steps if "*" in "".join(step.snapshot.rows)}
    for (row, column), chance in oracle.probabilities(position.rows, position.mines).items():
        assert sum(rows[row][column] == "*" for rows in layouts) / len(layouts) == pytest.approx(chance)
    assert "the risk of 1B is 1 in 6, and that of 2B is 4 in 6" in steps[-2].explanation.text
