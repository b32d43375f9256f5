import random

import pytest

from core import Cell, Game, Reveal, Settings, analyse, best_move
from core.budget import Budget
from core.coach.drills.drill import MAX_SIDE, TURNS, Drill, Grade
from core.coach.drills.from_games import drills_from_game
from core.coach.drills.guesses import _clear_question, generate_guess
from core.coach.drills.question import make_question
from core.coach.judgement import Verdict, judge
from core.dealing.rng import Rng
from core.records.record import Event, Record
from tests.core.solver.test_guess import covered, perfect_wins
from tests.support import oracle
from tests.support.positions import every_layout, parse


def risks_of(position):
    chances = oracle.probabilities([row.replace("*", "#") for row in position.rows], position.mines)
    return {cell: chances[cell] for cell in covered(position)}


@pytest.mark.parametrize("textbook", [True, False])
def test_the_right_answers_of_a_generated_drill_are_the_guesses_that_win_most(textbook):
    rng = Rng(1)
    for _ in range(12):
        drill = generate_guess(rng, Budget(), textbook=textbook)
        question, risks = make_question(drill), risks_of(drill.position)
        plain = parse(f"{drill.position.mines} {'/'.join(drill.position.rows).replace('*', '#')}")
        wins = {cell: perfect_wins(plain)[cell] / len(every_layout(plain)) for cell in risks}
        assert all(0 < risk < 1 for risk in risks.values())
        assert wins[drill.cell] == max(wins.values())
        for cell in risks:
            is_right = question.answer(cell, flagged=False).outcome == "right"
            assert (
                wins[drill.cell] - wins[cell] <= 0.0201 if is_right else wins[drill.cell] - wins[cell] > 0.05
            )
            assert is_right or not textbook or risks[cell] > min(risks.values())
        assert 2 * len(question.right) <= len(risks)


def test_a_drill_can_be_asked_however_it_is_turned():
    drill = generate_guess(Rng(2), Budget())
    assert len({len(make_question(drill.turned(turn)).right) for turn in TURNS}) == 1


@pytest.mark.parametrize(("line", "cell"), [("1 #1###", "1A"), ("3 1####/#####/#####", "1B")])
def test_a_drill_that_needs_no_guess_or_names_a_poor_one_is_refused(line, cell):
    with pytest.raises(ValueError, match="guess"):
        make_question(Drill(parse(line), Cell.parse(cell), Grade.GUESS, "generated"))


def game_up_to_a_poor_guess(seed):
    settings, chance = Settings(16, 30, 99, seed, start=Cell(3, 3)), random.Random(seed)
    game, events = Game(settings), []
    while not game.snapshot.over:
        seen = game.snapshot
        analysis = analyse(seen.position)
        unsure = [cell for cell in seen.cells_showing("#") if 0.3 < analysis.chance(cell) < 1]
        cells = analysis.safe or [chance.choice(unsure) if unsure else best_move(analysis).cell]
        for cell in cells:
            game.apply(Reveal(cell))
            events.append(Event(0, Reveal(cell)))
        if not analysis.safe and judge(seen, Reveal(cells[0])).verdict is Verdict.POOR_GUESS:
            return Record(settings=settings, layout=game.layout, events=tuple(events))
    return None


def test_most_of_a_players_poor_guesses_become_drills():
    records = list(filter(None, map(game_up_to_a_poor_guess, range(14))))
    drills = [drill for record in records for drill in drills_from_game(record, Budget())]
    assert len(records) >= len(drills) >= 0.7 * len(records) > 3
    for drill in drills:
        assert (drill.grade, drill.is_own, max(drill.position.grid) <= MAX_SIDE) == (Grade.GUESS, True, True)
        assert all(0 < risk < 1 for risk in risks_of(drill.position).values())
        assert drill.cell in make_question(drill).right


def test_a_position_with_no_number_beside_a_covered_cell_is_no_drill():
    walled_off = parse("9 1*10/3431/***2/##*3/##*4/##**/####")
    assert _clear_question(walled_off, Budget()) is None
