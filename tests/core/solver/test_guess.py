from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.bitboard import BitFrame
from core.budget import Budget
from core.coach.autoplay import nth_game, play, wilson_interval
from core.game import Game
from core.grid import Cell, Grid
from core.moves import Reveal
from core.position import Position
from core.settings import MAX_SEED, Settings
from core.solver.guess import Choice, best_move, first_move
from core.solver.guessing.candidates import GuessCandidates
from core.solver.guessing.context import GuessContext, Hypothesis
from core.solver.guessing.lookahead import Lookahead
from core.solver.guessing.unavoidable import fifty_fifties, fifty_fifty_bonuses, sealed_regions
from core.solver.probability import analyse, mine_odds_of
from tests.support import oracle
from tests.support.positions import every_layout, lattice, parse, small_positions


def choose(line):
    return best_move(analyse(parse(line)))


def covered(position):
    return [cell for cell in map(Cell._make, oracle.cells(position.rows)) if position[cell] == "#"]


@cache
def perfect_wins(position):
    """For each first guess, how many layouts the best play from there wins: a plain search of everything."""
    around = {cell: set(position.grid.around(cell)) for cell in covered(position)}

    def split(layouts, cell):
        parts = {}
        for mines in layouts:
            if cell not in mines:
                parts.setdefault(len(mines & around[cell]), []).append(mines)
        return list(map(frozenset, parts.values()))

    @cache
    def wins(layouts):
        splits = (parts for cell in around if (parts := split(layouts, cell)) != [layouts])
        return max(1, *(sum(map(wins, parts)) for parts in splits), 0)

    layouts = every_layout(position)
    return {cell: sum(map(wins, split(layouts, cell))) for cell in around}


@cache
def stuck_positions():
    """Where small, dense games came to a guess."""
    found = []
    for seed in range(700):
        game = Game(Settings(2 + seed % 3, 6, 4 + seed % 3, seed, first_click="safe"))
        snapshot = game.apply(Reveal(Cell(0, seed % 4)))
        while not snapshot.over:
            choice = best_move(analyse(snapshot.position), budget=Budget(0))
            if choice.risk and len(covered(snapshot.position)) <= 11:
                found.append(snapshot.position)
            snapshot = game.apply(Reveal(choice.cell))
    return list(dict.fromkeys(found))


def context_of(position):
    return GuessContext(mine_odds_of(analyse(position)), Budget())


def test_the_first_safe_cell_in_reading_order_comes_first():
    assert choose("1 #1###") == Choice(Cell(0, 3), 0.0, "safe")


def test_a_cleared_board_has_no_move():
    assert choose("1 #10") is None


@pytest.mark.parametrize(
    ("grid", "rule", "name"),
    [
        ((16, 30), "safe", "1A"),
        ((16, 30), "any", "1A"),
        ((16, 30), "opening", "4D"),
        ((1, 2), "opening", "1A"),
    ],
)
def test_the_first_move(grid, rule, name):
    assert str(first_move(Grid(*grid), rule)) == name


def test_an_endgame_is_played_perfectly():
    assert len(stuck_positions()) > 150
    for position in stuck_positions():
        choice, wins = best_move(analyse(position)), perfect_wins(position)
        assert choice.why == "endgame"
        assert wins[choice.cell] == max(wins.values())


def test_an_endgame_keeps_its_narrow_answer_if_the_budget_ends_in_a_wider_pass():
    analysis = analyse(parse("5 2###/####/####/####"))
    assert best_move(analysis, budget=Budget(40_000)) == Choice(Cell(1, 3), pytest.approx(0.25), "endgame")


def test_a_fifty_fifty_that_nothing_can_settle_costs_nothing_to_take_first():
    chains = [
        (position, chain) for position in stuck_positions() for chain in fifty_fifties(context_of(position))
    ]
    tosses = [(position, index) for position, chain in chains for index in chain]
    assert len(tosses) > 20
    for position, index in tosses:
        wins = perfect_wins(position)
        assert wins[BitFrame(position.grid).cell(index)] == max(wins.values())


def test_a_cell_that_is_only_mined_as_part_of_a_fifty_fifty_is_guessed_at_once():
    found = 0
    for position in stuck_positions():
        if (index := fifty_fifty_bonuses(context_of(position)).guess_now) is None:
            continue
        found += 1
        cell, layouts = BitFrame(position.grid).cell(index), every_layout(position)
        for mines in (mines for mines in layouts if cell in mines):
            assert any(cell not in twin and look_alike(position, mines, twin) for twin in layouts)
    assert found > 20


def look_alike(position, first, second):
    """Whether every cell that is safe in both layouts shows the same number in both."""
    arounds = (set(position.grid.around(cell)) for cell in covered(position) if cell not in first | second)
    return all(len(first & around) == len(second & around) for around in arounds)


def test_a_supposition_agrees_with_the_position_that_it_supposes():
    for position in stuck_positions()[:60]:
        context, layouts = context_of(position), every_layout(position)
        for cell in covered(position):
            index = context.frame.index(cell)
            if context.unknown[index] == "0":
                continue
            around = set(map(context.frame.cell, context.unknown_neighbours(index)))
            supposition = Hypothesis(context, [(context.unknown_neighbours(index), 0), ((index,), 0)])
            for number in range(len(around) + 1):
                fitting = [mines for mines in layouts if cell not in mines and len(mines & around) == number]
                outcome = supposition.outcome(number)
                assert (outcome.likelihood if outcome else 0) == pytest.approx(len(fitting) / len(layouts))
                for other, chance in outcome.chances.items() if outcome else ():
                    mined = sum(context.frame.cell(other) in mines for mines in fitting)
                    assert chance == pytest.approx(mined / len(fitting))


def test_a_walled_in_fifty_fifty_is_taken_before_a_safer_cell():
    rows = ["#3*" + "#" * 9, "#6*" + "#" * 9, "***" + "#" * 9, *["#" * 12] * 6]
    position = Position(rows, 20)
    assert list(sealed_regions(context_of(position))) == [[0]]
    assert best_move(analyse(position)) == Choice(Cell(0, 0), 0.5, "unavoidable")


def test_each_look_ahead_misses_the_perfect_guess_less_often():
    misses = {"shortlist": 0, "one move": 0, "two moves": 0}
    for position in stuck_positions():
        context, wins = context_of(position), perfect_wins(position)
        candidates = GuessCandidates(context)
        if len(cells := candidates.shortlist({})) < 2:
            continue
        best_so_far = list(Lookahead(context, candidates, {}).improving(cells))
        for stage, index in zip(
            misses, (cells[0], best_so_far[len(cells) - 1], best_so_far[-1]), strict=True
        ):
            misses[stage] += wins[context.frame.cell(index)] < max(wins.values())
    assert misses["two moves"] < misses["one move"] < 0.6 * misses["shortlist"]


@pytest.mark.parametrize(
    ("line", "at_first_sight", "chosen"),
    [
        ("11 001#####/001#####/1222####/########/########/########", "4D", "2E"),
        ("11 0001####/0002####/1123####/2#3#####/########/########", "5D", "1E"),
        ("11 0001####/0001####/12222###/########/########/########", "4D", "4A"),  # on the second move
    ],
)
def test_the_best_move_follows_the_look_ahead(line, at_first_sight, chosen):
    context = context_of(parse(line))
    first = GuessCandidates(context).shortlist(fifty_fifty_bonuses(context).bonuses)[0]
    assert (str(context.frame.cell(first)), str(choose(line).cell)) == (at_first_sight, chosen)


def test_of_equal_risks_a_corner_shows_most_and_the_first_corner_wins_the_tie():
    rows = ["#" * 30] * 16
    rows[0] = "2" + "#" * 29
    choice = best_move(analyse(Position(rows, 99)))
    assert (str(choice.cell), choice.why) == ("1AD", "lowest risk")


@settings(max_examples=150)
@given(small_positions(), st.sampled_from([0, 50, 200, 1000, 10**6]))
def test_any_budget_gives_a_move_that_is_no_proven_mine(position, steps):
    for analysis in analyse(position), analyse(position, budget=Budget(steps)):
        choice = best_move(analysis, budget=Budget(steps))
        assert (choice is None) == (set(covered(position)) <= set(analysis.mined))
        if choice:
            assert choice.risk == analysis.chance(choice.cell) < 1


def test_an_estimate_gives_its_lowest_risk():
    position = lattice(30, density=0.5)[1]
    analysis = analyse(position, budget=Budget(0))
    choice = best_move(analysis)
    assert choice.risk == min(map(analysis.chance, covered(position)))


@pytest.mark.parametrize(
    "board",
    [
        Settings(9, 9, 15, 0, first_click="safe"),
        Settings(8, 8, 10, 0, first_click="any", win="flags"),
        Settings(12, 14, 36, 0, start=Cell(5, 5)),
        Settings(1, 9, 2, 0),
    ],
)
def test_autoplay_makes_the_guesses_of_best_move_in_a_real_game(board):
    for number in range(8):
        game = Game(nth_game(board, number))
        guesses = [board.start or first_move(board.grid, board.first_click)]
        snapshot = game.apply(Reveal(guesses[0]))
        while not snapshot.over:
            choice = best_move(analyse(snapshot.position))
            guesses += [choice.cell] * (choice.why != "safe")
            snapshot = game.apply(Reveal(choice.cell))
        assert play(nth_game(board, number)) == (snapshot.state == "won", tuple(guesses))


def test_the_seed_after_the_last_is_zero():
    assert [nth_game(Settings(seed=MAX_SEED), number).seed for number in range(3)] == [MAX_SEED, 0, 1]


def test_the_interval_stays_between_none_and_all():
    assert wilson_interval(0, 10) == (0, pytest.approx(0.277533, abs=1e-6))
    assert wilson_interval(10, 10) == (pytest.approx(0.722467, abs=1e-6), 1)
