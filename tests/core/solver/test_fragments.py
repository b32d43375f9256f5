"""Positions with no total or with open edges, against a search through every placing of the mines."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from app.wording.hints import advice
from core import Cell, ImpossiblePosition, Layout, Position, SapperError, analyse, best_move
from core.budget import Budget
from core.coach.hint import hint_for_position
from core.coach.play_out import play_out, random_fitting_layout
from core.edges import EDGES
from core.fairness.weighted_rng import WeightedRng
from core.position import Fragment
from core.snapshot import snapshot_of
from core.solver.contradiction import find_contradiction
from core.solver.proofs.prover import Prover

ROUNDS = 300


def placings(rows, open_edges, only=None):
    """Yield each way to mine the cells beside the numbers, those beyond open edges too, that meets them."""
    height, width = len(rows), len(rows[0])
    symbols = {(r, c): rows[r][c] for r in range(height) for c in range(width)}
    for r in range(-("top" in open_edges), height + ("bottom" in open_edges)):
        for c in range(-("left" in open_edges), width + ("right" in open_edges)):
            symbols.setdefault((r, c), "#")
    numbers = [at for at, symbol in symbols.items() if symbol.isdigit() and (only is None or at in only)]

    def extend(chosen, left):
        if not left:
            yield chosen
            return
        (r, c), *rest = left
        near = [
            at for at in product(range(r - 1, r + 2), range(c - 1, c + 2)) if symbols.get(at, "0") in "#*"
        ]
        free = [at for at in near if at not in chosen]
        need = int(symbols[r, c]) - sum(chosen.get(at, 0) for at in near)
        for mines in product((0, 1), repeat=len(free)):
            if sum(mines) == need:
                yield from extend(chosen | dict(zip(free, mines, strict=True)), rest)

    yield from extend({at: 1 for at, symbol in symbols.items() if symbol == "*"}, numbers)


def a_piece(chance):
    """Return a piece cut from a real board, its open edges, and the mines that it really has."""
    while True:
        layout = Layout("".join(chance.choices("*.", (1, 4), k=5)) for _ in range(5))
        top, left = chance.randrange(3), chance.randrange(3)
        bottom, right = top + chance.randint(2, 3), left + chance.randint(2, 3)
        cut = [row[left:right] for row in layout.numbers[top:bottom]]
        rows = [
            "".join(s if chance.random() < (0.1 if s == "*" else 0.6) else "#" for s in row) for row in cut
        ]
        is_cut = (top > 0, bottom < 5, left > 0, right < 5)
        edges = [edge for edge, must in zip(EDGES, is_cut, strict=True) if must or chance.random() < 0.2]
        if "#" in "".join(rows):
            return rows, edges, cut


@pytest.mark.parametrize("seed", range(2))
def test_what_is_certain_is_just_what_every_placing_agrees_on(seed):
    chance, certain = Random(seed), 0
    for _ in range(ROUNDS):
        rows, edges, truth = a_piece(chance)
        fragment, seen = Fragment(rows, edges), {}
        for placing in placings(rows, edges):
            for at, mine in placing.items():
                seen.setdefault(at, set()).add(mine)
        inside = {
            Cell(*at): values for at, values in sorted(seen.items()) if fragment.grid.contains(Cell(*at))
        }
        analysis = analyse(fragment)
        assert list(analysis.safe) == [at for at, values in inside.items() if values == {0}], (rows, edges)
        assert list(analysis.mined) == [at for at, values in inside.items() if values == {1}], (rows, edges)
        assert all(truth[row][column] != "*" for row, column in analysis.safe)
        assert all(truth[row][column] == "*" for row, column in analysis.mined)
        hurried = analyse(fragment, budget=Budget(60))
        assert set(hurried.safe) <= set(analysis.safe) and set(hurried.mined) <= set(analysis.mined)
        for cell in analysis.safe:
            certain += 1
            proof = Prover(fragment).prove(cell)
            assert cell in proof.safe and set(proof.safe) <= set(analysis.safe)
        if best := best_move(analysis):
            found = hint_for_position(fragment)
            assert fragment.grid.contains(best.cell) and fragment.grid.contains(found.cell)
            assert (found.kind == "safe") == bool(analysis.safe)
            assert str(found.cell) in advice(found, fragment)
    assert certain > ROUNDS // 4


def test_with_walls_what_is_certain_is_what_holds_for_every_total():
    chance = Random(3)
    for _ in range(ROUNDS):
        numbers = Layout("".join(chance.choices("*.", (1, 3), k=4)) for _ in range(3)).numbers
        rows = ["".join("#" if s == "*" or chance.random() < 0.5 else s for s in row) for row in numbers]
        answers = []
        for total in range(13):
            try:
                answers.append(analyse(Position(rows, total)))
            except ImpossiblePosition:
                continue
        analysis = analyse(Fragment(rows))
        assert set(analysis.safe) == set.intersection(*(set(each.safe) for each in answers))
        assert set(analysis.mined) == set.intersection(*(set(each.mined) for each in answers))


def test_a_one_one_needs_its_wall():
    assert analyse(Fragment(["###", "11#"], ["left"])).safe == ()
    assert analyse(Fragment(["###", "11#"])).safe == (Cell(0, 2), Cell(1, 2))


def test_a_proof_names_a_cell_beyond_the_edge_by_its_neighbour():
    fragment = Fragment(["11#"], ["top"])
    assert "the cell above 1A" in advice(hint_for_position(fragment), fragment)


def test_with_no_total_the_chances_assume_one_mine_in_five():
    analysis = analyse(Fragment(["#1#1###"]))
    assert analysis.chance(Cell(0, 2)) == pytest.approx(0.8)  # one mine is four times as likely as two
    assert analysis.chance(Cell(0, 6)) == pytest.approx(0.2)


def contradiction_in(position):
    with pytest.raises(ImpossiblePosition) as raised:
        analyse(position)
    return find_contradiction(position, raised.value, Budget())


def test_the_numbers_at_fault_clash_and_none_can_be_spared():
    chance, kinds = Random(4), Counter()
    for _ in range(ROUNDS):
        rows = ["".join(chance.choices("#*0123", (12, 1, 1, 5, 3, 1), k=4)) for _ in range(3)]
        edges = chance.sample(EDGES, chance.randrange(2))
        if next(placings(rows, edges), None) is not None:
            analyse(Fragment(rows, edges))
            continue
        found = contradiction_in(Fragment(rows, edges))
        kinds[found.kind] += 1
        groups = [set(found.numbers)] if found.kind == "together" else [{cell} for cell in found.numbers]
        for group in groups:
            assert next(placings(rows, edges, group), None) is None, (rows, edges)
            assert all(next(placings(rows, edges, group - {cell}), None) is not None for cell in group)
    assert set(kinds) == {"too high", "too low", "together"}


def test_a_total_that_the_numbers_rule_out_is_blamed_itself():
    assert contradiction_in(Position(["#1#"], 2))[:2] == ("total", ())


def test_every_layout_that_fits_is_drawn_as_often():
    position = Position(["#1#1###"], 2)
    drawn = Counter(random_fitting_layout(position, WeightedRng(str(seed))).rows[0] for seed in range(600))
    assert set(drawn) == {"*...*..", "..*..*.", "..*...*"}
    assert min(drawn.values()) > 160


def test_a_game_played_out_begins_with_the_positions_numbers_and_flags():
    chance = Random(5)
    for seed in range(60):
        rows, edges, _ = a_piece(chance)
        try:
            seen = play_out(snapshot_of(rows, None, edges), seed).play().snapshot
        except SapperError as error:
            assert "nothing is left to play" in str(error)
            continue
        assert not seen.over
        for row, column in product(range(len(rows)), range(len(rows[0]))):
            shown = seen[Cell(row + ("top" in edges), column + ("left" in edges))]
            assert rows[row][column] in ("#", shown.replace("F", "*"))
    record = play_out(snapshot_of(["1F#", "###"], 2), seed=1)
    assert (record.play().snapshot.rows, record.layout.mines) == (("1F#", "###"), 2)


@pytest.mark.parametrize(
    ("rows", "total", "cause"),
    [(["1#"], 1, "nothing is left"), (["#3#"], 2, "the 3 at 1B"), (["#" * 101] * 100, 5, "too large")],
)
def test_what_cannot_be_played_out_says_why(rows, total, cause):
    with pytest.raises(SapperError, match=cause):
        play_out(snapshot_of(rows, total), seed=1)
