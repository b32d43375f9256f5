from datetime import datetime, timedelta
from random import Random

import pytest

from app.wording.practice import practice_text
from core.budget import Budget
from core.coach.drills.drill import Grade
from core.coach.report.figures import ReviewedGame, ReviewedGames
from core.coach.report.practice import practice_effects
from core.coach.report.study import review_figures
from core.coach.stretches.kind import StretchKind
from core.coach.timing.causes import CAUSES
from core.solver.proofs.proof import Pattern
from tests.support.stretches import missed_chord

BEGAN = datetime(2026, 3, 1)
FIGURES = review_figures(missed_chord(), Budget())


def wins(missed_chords, first_day, *, three_bv=100, imported=False):
    return [
        ReviewedGame(
            board="a board",
            when=BEGAN + timedelta(days=day),
            practice=False,
            imported=imported,
            figures=FIGURES._replace(missed_chords=count, three_bv=three_bv),
        )
        for day, count in enumerate(missed_chords, first_day)
    ]


def effect(before, since):
    [found] = practice_effects(ReviewedGames(before + since), {StretchKind.CHORDS: BEGAN})
    return found


def test_a_cost_that_has_fallen_is_reported():
    assert practice_text(effect(wins([20, 22, 18, 21, 19], -9), wins([10, 12, 8, 11, 9], 1))) == (
        "Missed chords, since 2026-03-01: down from 20.0 clicks a game to 10.0 clicks "
        "(5 wins against the 5 before, at equal 3BV)."
    )


def test_easier_boards_are_no_progress():
    found = effect(wins([20, 22, 18, 21, 19], -9), wins([10, 11, 9, 10, 10], 1, three_bv=50))
    assert "no clear change" in practice_text(found)


def test_four_wins_since_are_too_few():
    assert "too soon to say" in practice_text(effect(wins([20] * 5, -9), wins([0] * 4, 1)))


def test_a_change_of_program_is_mentioned():
    found = effect(wins([20] * 5, -9, imported=True), wins([10] * 5, 1))
    assert "You changed programs too" in practice_text(found)


def test_chance_is_seldom_called_a_change():
    random = Random(1)

    def noise(count):
        return [random.gauss(20, 5) for _ in range(count)]

    claims = [effect(wins(noise(50), -60), wins(noise(8), 1)).change.is_clear for _ in range(200)]
    assert sum(claims) <= 12


@pytest.mark.parametrize(
    ("drill", "fault", "text"),
    [
        (Grade.GUESS, {"poor_guesses": 2}, "Poor guesses, since 2026-03-01: down from 2.0 a game to 0.0"),
        ("own", {"needless_risks": 3}, "Needless guesses, since 2026-03-01: down from 3.0 a game to 0.0"),
        (
            Grade.ONE_TWO,
            {"ms": [4000 * (cause is Pattern.ONE_TWO) for cause in CAUSES]},
            "Reading a 1-2, since 2026-03-01: down from 4.0 s a game to 0.0 s",
        ),
    ],
)
def test_a_drill_is_judged_by_the_fault_that_it_practises(drill, fault, text):
    before = [game._replace(figures=game.figures._replace(**fault)) for game in wins([0] * 5, -9)]
    [found] = practice_effects(ReviewedGames(before + wins([0] * 5, 1)), {drill: BEGAN})
    assert practice_text(found).startswith(text)
