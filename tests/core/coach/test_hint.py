import pytest

from core import Cell, Flag, Game, IllegalMove, Layout, Reveal, Settings, Snapshot
from core.budget import Budget
from core.coach.hint import hint, hint_for_position
from core.solver.guess import best_move, first_move
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern
from tests.support.positions import lattice, parse


def playing(rows, mines):
    return Snapshot(rows=tuple(rows.split("/")), mines=mines, state="playing")


def test_a_wrong_flag_does_not_make_the_mine_beside_it_look_safe():
    game = Game.on(Layout(["*...", "....", "...*"]), start=Cell.parse("2B"))
    found = hint(game.apply(Flag(Cell.parse("1B"))))
    assert (found.kind, found.proof) == ("guess", None)
    assert found.risk > 0


def test_the_mine_count_is_the_reason_where_the_numbers_are_not_enough():
    found = hint_for_position(parse("1 #1###"))
    assert (found.kind, found.proof.pattern) == ("safe", Pattern.MINE_COUNT)
    assert [str(cell) for cell in found.proof.safe] == ["1D", "1E"]


def test_a_flag_that_is_provably_wrong_comes_before_an_easier_safe_cell():
    found = hint(playing("1#1###F", mines=1))
    assert (found.kind, str(found.cell), found.flagged) == ("wrong flag", "1G", True)
    assert found.cell in found.proof.safe


def test_a_proven_mine_is_taken_as_known_only_once_it_is_flagged():
    assert hint(playing("##1/12#", mines=2)).proof.pattern is Pattern.ONE_TWO
    assert hint(playing("##1/12F", mines=2)).proof.pattern is Pattern.ONE_NUMBER


def test_a_flag_that_cannot_be_proved_is_not_leant_on():
    assert hint(playing("F1#", mines=1)).kind == "guess"


def test_a_guess_is_the_solvers_own_and_says_when_it_is_flagged():
    choice = best_move(analyse(parse("1 #1#")))
    found = hint(playing("F1F", mines=1))
    assert (found.cell, found.risk, found.exact, found.flagged) == (choice.cell, 0.5, True, True)


def test_the_safe_cell_nearest_the_cursor_is_given():
    seen = playing("1#1###1#1", mines=2)
    assert [str(hint(seen, near=Cell(0, column)).cell) for column in (0, 8)] == ["1D", "1F"]


@pytest.mark.parametrize(("rule", "risk"), [("opening", 0), ("safe", 0), ("any", 10 / 81)])
def test_before_the_first_reveal_the_rule_sets_the_risk(rule, risk):
    game = Game(Settings(seed=1, first_click=rule))
    found = hint(game.snapshot, first_click=rule)
    assert (found.kind, found.cell, found.risk) == ("first", first_move(game.settings.grid, rule), risk)


def test_an_unfinished_count_does_not_pass_for_a_forced_guess():
    rows = ("".join("3" if row & column & 1 else "#" for column in range(31)) for row in range(31))
    found = hint(Snapshot(rows=tuple(rows), mines=290, state="playing"), budget=Budget(20_000))
    assert (found.kind, found.exact) == ("guess", False)


@pytest.mark.parametrize("steps", [0, 50, 5000])
def test_whatever_the_budget_a_cell_that_is_called_safe_is_safe(steps):
    layout, position = lattice(21)
    found = hint_for_position(position, budget=Budget(steps))
    assert not layout.is_mine(found.cell) if found.kind == "safe" else not found.exact


def test_a_cleared_board_has_no_hint():
    with pytest.raises(IllegalMove, match="no cell is left"):
        hint_for_position(parse("1 1#"))


def test_hints_alone_win_a_no_guess_game():
    game = Game(Settings(16, 16, 70, 3, no_guess=True, start=Cell(0, 0)))
    while not game.snapshot.over:
        found = hint(game.snapshot)
        assert found.kind == "safe"
        game.apply(Reveal(found.cell))
    assert game.snapshot.state == "won"
