import json
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import Cell, Game, Layout, Position, Reveal, Settings
from core.budget import Budget
from core.errors import Cancelled
from core.solver.proofs.cases import expand_cases
from core.solver.proofs.proof import Pattern
from core.solver.proofs.prover import Prover
from tests.support import DATA, oracle
from tests.support.positions import parse, prove, simplest_proof


def names(cells):
    return " ".join(map(str, cells))


def covered_around(position, cell):
    return [other for other in position.grid.around(cell) if not position[other].isdigit()]


def can_be(position, numbers, facts, total=None):
    """Whether some placing of mines agrees with `facts`, these numbers and any `total`."""
    if not numbers:
        covered = sum(not symbol.isdigit() for row in position.rows for symbol in row)
        return total is None or 0 <= total - sum(facts.values()) <= covered - len(facts)
    cells = covered_around(position, numbers[0])
    free = [cell for cell in cells if cell not in facts]
    need = int(position[numbers[0]]) - sum(facts.get(cell, 0) for cell in cells)
    return need >= 0 and any(
        can_be(position, numbers[1:], facts | {cell: cell in mines for cell in free}, total)
        for mines in combinations(free, need)
    )


def plain_mines(position):
    cells = [Cell(*cell) for cell in oracle.cells(position.rows)]
    full = [cell for cell in cells if position[cell] == str(len(covered_around(position, cell)))]
    given = {cell for cell in cells if position[cell] == "*"}
    return given.union(*(covered_around(position, cell) for cell in full))


def conclusions(reasoning):
    return dict.fromkeys(reasoning.safe, False) | dict.fromkeys(reasoning.mined, True)


def check_sound(position, proof):
    """Using only what it cites, as a whole and then step by step."""
    assert set(proof.known_mines) <= plain_mines(position)
    facts = dict.fromkeys(proof.known_mines, True)
    total = position.mines if proof.pattern is Pattern.MINE_COUNT else None
    assert proof.cell in conclusions(proof)
    for cell, mine in conclusions(proof).items():
        assert position[cell] == "#"
        assert not can_be(position, proof.numbers, facts | {cell: not mine}, total)
    for step in proof.steps:
        numbers = [number.cell for number in step.numbers + step.against]
        for number in step.numbers + step.against:
            taken_off = sum(facts.get(cell, 0) for cell in covered_around(position, number.cell))
            if proof.cell not in plain_mines(position):
                assert number.need == int(position[number.cell]) - taken_off
        if step.rule == "clash":
            assert not can_be(position, numbers, facts)
        elif step.rule != "suppose":
            for cell, mine in conclusions(step).items():
                assert not can_be(position, numbers, facts | {cell: not mine}, total)
        facts |= conclusions(step)
    if total is None:
        shown = {mine for step in proof.groundwork for mine in step.mined}
        assert shown == {mine for mine in proof.known_mines if position[mine] == "#"}


@st.composite
def positions(draw):
    random = Random(draw(st.integers(0, 2**32)))
    rows, columns = random.randint(1, 4), random.randint(3, 5)
    density, shown = random.uniform(0.15, 0.45), random.uniform(0.3, 0.6)
    layout = Layout("".join(".*"[random.random() < density] for _ in range(columns)) for _ in range(rows))
    view = [
        "".join(symbol if random.random() < (0.1 if symbol == "*" else shown) else "#" for symbol in row)
        for row in layout.numbers
    ]
    return Position(view, layout.mines)


@settings(max_examples=150)
@given(positions())
def test_every_certain_cell_has_a_sound_proof_that_none_is_shorter_than(position):
    plain = dict.fromkeys(plain_mines(position), True)
    cells = [Cell(*cell) for cell in oracle.cells(position.rows)]
    numbers = [cell for cell in cells if position[cell].isdigit() and covered_around(position, cell)]
    safe_proofs = []
    for cell in cells:
        proof = prove(position, cell)
        certain = position[cell] == "#" and not all(
            can_be(position, numbers, plain | {cell: mine}, position.mines) and plain.get(cell, mine) == mine
            for mine in (False, True)
        )
        assert bool(proof) == certain
        if not proof:
            continue
        check_sound(position, proof)
        opposite = plain | {cell: cell in proof.safe}
        safe_proofs += [proof] * (cell in proof.safe)
        if proof.pattern is Pattern.MINE_COUNT:
            assert can_be(position, numbers, opposite)
        elif proof.pattern in (Pattern.CHAIN, Pattern.TWO_NUMBERS):
            assert all(
                can_be(position, few, opposite) for few in combinations(numbers, len(proof.numbers) - 1)
            )
    simplest = simplest_proof(position)
    assert bool(simplest) == bool(safe_proofs)
    if simplest:
        check_sound(position, simplest)
        assert simplest.cell in simplest.safe
        assert simplest.pattern.difficulty == min(proof.pattern.difficulty for proof in safe_proofs)


def test_the_worked_positions_have_a_proof_just_where_the_oracle_is_certain():
    seen = set()
    for line in (DATA / "positions.jsonl").read_text().splitlines():
        example = json.loads(line)
        position = parse(example["position"])
        prover = Prover(position)
        chances = {Cell(r, c): p for r, row in enumerate(example["probabilities"]) for c, p in enumerate(row)}
        assert bool(prover.simplest()) == (0 in chances.values())
        for cell, chance in chances.items():
            if chance in (0, 1) and not prover.is_obvious_mine(cell):
                proof = prover.prove(cell)
                assert cell in (proof.mined if chance else proof.safe)
                assert all(chances[other] == mine for other, mine in conclusions(proof).items())
                seen.add(proof.pattern)
    assert seen >= set(Pattern) - {Pattern.ONE_NUMBER}


def test_cases_that_are_written_out_are_sound_and_leave_none_open():
    rules = set()
    worked = [json.loads(line)["position"] for line in (DATA / "positions.jsonl").read_text().splitlines()]
    for position in map(parse, [*worked, "4 ###/1#2/#3#/1##"]):
        prover = Prover(position)
        for proof in filter(None, (prover.prove(Cell(*cell)) for cell in oracle.cells(position.rows))):
            if proof.steps[0].rule in ("cases", "all cases") and (steps := expand_cases(proof, position)):
                check_cases(position, proof, steps)
                rules |= {step.rule for step in steps}
    assert {"case", "clash", "too many", "too few"} <= rules


def check_cases(position, proof, steps):
    total = position.mines if proof.pattern is Pattern.MINE_COUNT else None
    assert conclusions(steps[0]) == {proof.cell: proof.cell in proof.safe}
    facts_by_case, open_cases, split_on = {(): dict.fromkeys(proof.known_mines, True)}, {()}, {}
    for step in steps:
        facts = facts_by_case[step.case[:-1] if step.rule == "case" else step.case]
        numbers = [number.cell for number in step.numbers + step.against]
        if step.rule == "case":
            (cell,), parent = conclusions(step), step.case[:-1]
            assert (split_on.setdefault(parent, cell), bool(step.mined)) == (cell, step.case[-1] == 1)
            if step.mined:
                open_cases ^= {parent, (*parent, 1), (*parent, 2)}
        elif step.rule in ("clash", "too many", "too few"):
            assert not can_be(position, numbers, facts, None if step.rule == "clash" else total)
            open_cases.remove(step.case)
        elif step.rule != "suppose":
            for cell, mine in conclusions(step).items():
                assert not can_be(position, numbers, facts | {cell: not mine})
        facts_by_case[step.case] = facts | conclusions(step)
    assert not open_cases


def test_suppositions_met_in_play_are_sound():
    rules = set()
    for seed in range(60):
        game = Game(Settings(9, 9, 18, seed, start=Cell(3, 3)))
        while proof := simplest_proof(position := game.snapshot.position):
            if proof.pattern is Pattern.CHAIN:
                for each in filter(
                    None, (prove(position, cell) for cell in game.snapshot.cells_showing("#"))
                ):
                    if each.pattern is Pattern.CHAIN:
                        check_sound(position, each)
                        rules |= {step.rule for step in each.steps}
            for cell in proof.safe:
                game.apply(Reveal(cell))
    assert {"suppose", "clash", "compare", "alone"} <= rules


@pytest.mark.parametrize(
    ("line", "pattern", "safe", "mined", "numbers", "known"),
    [
        ("1 11#/#1#", "one number", "1C 2C", "", "1B", "2A"),
        ("3 01##/01##/12##/####", "1-1", "3C", "", "1B 2B", ""),
        ("5 #####/*223*", "1-2", "1A", "1D", "2B 2C", "2A"),
        ("4 #####/*222*", "1-2-1", "1A 1C 1E", "1B 1D", "2B 2C 2D", "2A 2E"),
        ("4 ######/*2222*", "1-2-2-1", "1A 1B 1E 1F", "1C 1D", "2B 2C 2D 2E", "2A 2F"),
        ("3 #2##/#2##/####", "two numbers", "3A 3B 3C", "", "1B 2B", ""),
        ("2 121/###", "1-2-1", "2B", "2A 2C", "1A 1B 1C", ""),
        ("1 1#1/1##", "two numbers", "2C", "", "1A 1C", ""),
        ("2 1#2#/###1", "chain", "2A", "", "1A 1C 2D", ""),
        ("3 ##1/2##/#1#", "chain", "2C", "", "1C 2A 3B", ""),
        ("1 #1###", "mine count", "1D 1E", "", "1B", ""),
        ("1 1###", "mine count", "1C 1D", "", "", "1B"),
    ],
)
def test_patterns_go_by_their_names(line, pattern, safe, mined, numbers, known):
    proof = simplest_proof(parse(line))
    found = (proof.pattern.value, *map(names, (proof.safe, proof.mined, proof.numbers, proof.known_mines)))
    assert found == (pattern, safe, mined, numbers, known)


def test_a_number_met_by_a_mine_from_a_one_two_is_a_one_two():
    proof = simplest_proof(parse("2 ##1/12#"))
    assert (proof.pattern, names(proof.safe), names(proof.mined)) == (Pattern.ONE_TWO, "1B", "2C")
    assert (names(proof.numbers), proof.known_mines) == ("1C 2A 2B", ())


def test_of_equal_proofs_the_nearest_is_taken():
    position = parse("3 *1#####1*")
    assert str(simplest_proof(position).cell) == "1C"
    assert str(simplest_proof(position, near=Cell(0, 8)).cell) == "1G"


def test_an_open_or_known_cell_or_one_off_the_board_has_no_proof():
    position = parse("1 *1#")
    assert [prove(position, Cell(0, column)) for column in (-1, 0, 1, 3)] == [None] * 4


def lattice(side):
    rows = ("".join("3" if row % 2 and column % 2 else "#" for column in range(side)) for row in range(side))
    return Position(rows, side * side * 3 // 10)


@pytest.mark.parametrize("steps", [0, 100, 20_000])
def test_a_spent_budget_gives_no_proof_rather_than_an_error(steps):
    assert simplest_proof(lattice(41), budget=Budget(steps)) is None


def test_a_long_search_can_be_cancelled():
    calls = []

    def watch():
        calls.append(1)
        if len(calls) == 100:
            raise Cancelled

    with pytest.raises(Cancelled):
        simplest_proof(lattice(101), budget=Budget(watch=watch))


def test_a_pattern_far_from_the_corner_of_a_huge_board_is_found():
    rows = ["#" * 1000] * 998 + ["#" * 1000, "#" * 995 + "*222*"]
    proof = simplest_proof(Position(rows, 200_000))
    assert (proof.pattern, names(proof.mined)) == (Pattern.ONE_TWO_ONE, "999ALI 999ALK")
