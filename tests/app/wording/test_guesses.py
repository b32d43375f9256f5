from dataclasses import replace

import pytest

from app.wording.hints import advice
from app.wording.proofs.telling import PANEL
from app.wording.review import comment, remark
from core import Cell, Game, Reveal, Settings, Snapshot, analyse
from core.coach.hint import hint, hint_for_position
from core.coach.judgement import Verdict, judge
from tests.support.positions import parse


def seen(line):
    position = parse(line)
    return Snapshot(rows=position.rows, mines=position.mines, state="playing")


def hint_text(line):
    return advice(hint_for_position(parse(line)), parse(line))


def test_a_fifty_fifty_that_will_never_resolve_is_named():
    assert hint_text("1 #10/#10") == (
        "The best guess is 1A, with a risk of 50%. "
        "1A and 2A are a 50/50 that will never resolve, so take the chance now."
    )


ENDGAME = "8 01#12##/01113##/00002##/111123#/##1##1#"


def test_an_endgame_gives_the_chance_of_winning():
    assert "a risk of 25%. With the best play it wins 50% of the time" in hint_text(ENDGAME)


def test_a_poor_guess_stands_beside_the_better_one_in_the_same_terms():
    before = seen(ENDGAME)
    explanation = comment(judge(before, Reveal(Cell.parse("5A"))), before)
    assert explanation.text == (
        "A poor guess. 5A: 50% risk, 50% chance of a safe move next, 25% to win. "
        "1G is better: 25% risk, 75% chance of a safe move next, 50% to win."
    )
    assert explanation.guess == (Cell.parse("1G"),)
    assert explanation.risked == (Cell.parse("5A"),)


@pytest.mark.parametrize("seed", range(6))
def test_every_guess_of_an_expert_game_has_its_reason_in_the_panels_room(seed):
    game, texts = Game(Settings(16, 30, 120, seed, start=Cell(3, 3))), []
    while not game.snapshot.over:
        if not (cells := analyse(game.snapshot.position).safe):
            found = hint(game.snapshot)
            texts.append(advice(found, game.snapshot.position))
            cells = [found.cell]
            for other in found.stats.fifty_fifty:  # either side of it is as good, whatever is safer elsewhere
                assert judge(game.snapshot, Reveal(other)).verdict is Verdict.FORCED_GUESS
        for cell in cells:
            game.apply(Reveal(cell))
    reasons = ("leading to a safe move", "never resolve", "it wins", "guess again")
    assert texts
    assert all(len(text) <= PANEL and any(reason in text for reason in reasons) for text in texts), texts


def test_a_riskier_guess_that_is_as_good_says_why():
    before = seen("2 #10001##/#10001##")
    judgement = judge(before, Reveal(Cell.parse("1A")))
    riskier = replace(judgement, reason=None, best=Cell.parse("1G"), best_risk=0.08)
    assert remark(riskier).endswith("1A had a 50% risk. 1G, at 8%, was safer, but wins no more often.")
