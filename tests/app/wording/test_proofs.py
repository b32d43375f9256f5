import json
import re
from collections import Counter
from functools import cache

import pytest

from app.wording.explanation import GROUP_COLOURS
from app.wording.proofs.telling import PANEL, explain, explain_proof
from app.wording.proofs.walk import proof_steps
from app.wording.review import loss_verdict
from core import Cell, Game, Reveal, Settings, Snapshot, analyse
from core.coach.judgement import judge
from core.solver.proofs.prover import Prover
from tests.support import DATA
from tests.support.positions import parse, prove, simplest_proof

NAME = re.compile(r"\b\d+[A-Z]+\b")
PLACEHOLDER = re.compile(r"\{(\w+) [\w-]+\}")
SUM = re.compile(r"(\d+(?: [-+] \d+)+) = (\d+)")


def steps_of(line, cell=None):
    position = parse(line)
    return proof_steps(prove(position, Cell.parse(cell)) if cell else simplest_proof(position), position)


def names(cells):
    return " ".join(map(str, cells))


def lit(step):
    return {
        *step.area,
        *step.numbers,
        *step.safe,
        *step.mined,
        *step.guess,
        *step.risked,
        *step.if_safe,
        *step.if_mined,
    }


@cache
def proofs_met():
    """Every certain cell of the worked positions, and of crowded games wherever one number is not enough."""
    positions = [
        parse(json.loads(line)["position"]) for line in (DATA / "positions.jsonl").read_text().splitlines()
    ]
    for seed in range(25):
        game = Game(Settings(9, 9, 18, seed, start=Cell(3, 3)))
        while not game.snapshot.over:
            simplest = simplest_proof(game.snapshot.position)
            if not simplest or simplest.pattern.difficulty:
                positions.append(game.snapshot.position)
            covered = game.snapshot.cells_showing("#")
            for cell in (
                simplest.safe if simplest else [next(c for c in covered if not game.layout.is_mine(c))]
            ):
                game.apply(Reveal(cell))
    met = []
    for position in positions:
        prover = Prover(position)
        covered = Snapshot(rows=position.rows, mines=position.mines, state="playing").cells_showing("#")
        met += [
            (position, proof, proof_steps(proof, position))
            for proof in filter(None, map(prover.prove, covered))
        ]
    return met


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "1 11#/#1#",
            [
                "The 1 at 1A touches just 1 covered cell, so 2A is a mine.",
                "The 1 at 1B already has its mine, at 2A, so 1C and 2C are safe.",
            ],
        ),
        (
            "1 ####/#0##/####",
            [
                "The 0 at 2B touches no mine, so 1A, 1B, 1C, 2A, 2C, 3A, 3B and 3C are safe.",
            ],
        ),
        (
            "1 ###/11#",
            [
                "A 1-1: the 1 at 2A needs 1 mine, in 1A or 1B. The 1 at 2B touches both and allows only"
                " one, so 1C and 2C are safe.",
            ],
        ),
        (
            "2 #21#/1###",
            [
                "A 1-2: the 2 at 1B needs 2 mines, but the 1 at 1C allows only 1 in 2B and 2C. That "
                "leaves 2 - 1 = 1 for its other cell, so 1A is a mine.",
                "The 2 at 1B has its other mine in 2B or 2C. That completes the 1 at 1C, so 1D and 2D "
                "are safe.",
            ],
        ),
        (
            "2 121/###",
            [
                "A 1-2-1 starts at 1A. The 2 at 1B can share only one mine with the 1 at 1A, but "
                "needs 2, so 2C is a mine.",
                "The other end works the same way. The 2 at 1B can share only one mine with the 1 at 1C, but "
                "needs 2, so 2A is a mine.",
                "Those mines complete the 1s, so 2B is safe.",
            ],
        ),
        (
            "4 #####/*222*",
            [
                "Subtract the mines already found, and the 2-2-2 from 2B is a 1-2-1. The 2 at 2C can "
                "share only one mine with the 2 at 2B, but needs 2, so 1D is a mine.",
                "The other end works the same way. The 2 at 2C can share only one mine with the 2 at 2D, but "
                "needs 2, so 1B is a mine.",
                "Those mines complete the 1s, so 1A, 1C and 1E are safe.",
            ],
        ),
        (
            "2 1#2#/###1",
            [
                "The 2 at 1C needs 2 mines, among 1B, 1D, 2B and 2C.",
                "Those cells all touch the 1 at 1A or the 1 at 2D. Each allows only one mine, so that"
                " is at most 1 + 1 = 2.",
                "So the 2 mines complete both, and 2A is safe.",
            ],
        ),
        (
            "3 ##1/2##/#1#",
            [
                "Suppose 2C were a mine, and see what breaks.",
                "The 1 at 1C would then have its mine, at 2C, so 1B and 2B would be safe.",
                "The 1 at 3B would then have its mine, at 2C, so 3A would be safe.",
                "But the 2 at 2A needs 2 mines. With 1B, 2B and 3A safe, there would be just 1 cell "
                "left to put them. That is impossible.",
                "With a mine on 2C, nothing fits. So 2C is safe.",
            ],
        ),
        (
            "1 #1###",
            [
                "Count the mines: 1 is left.",
                "The 1 at 1B needs 1 mine, in 1A or 1C.",
                "That leaves 1 - 1 = 0 for the cells that it does not touch, so 1D and 1E are safe.",
            ],
        ),
        (
            "3 ###/##3",
            [
                "Count the mines: all 3 mines are already found.",
                "No mine is left to find, so 1A and 2A are safe.",
            ],
        ),
    ],
)
def test_each_kind_of_proof_in_words(line, words):
    assert [step.text for step in steps_of(line)] == words


def test_every_step_fits_the_panel_and_one_names_the_cell():
    patterns = set()
    for _, proof, steps in proofs_met():
        for step in steps:
            assert len(step.text) <= PANEL
            assert step.text.isascii()
            assert not re.search(r"  | [,.]|\.\.|\. [a-z]|\b1 (mines|cells)|needs 0", step.text)
        assert str(proof.cell) in NAME.findall(" ".join(step.text for step in steps))
        patterns.add(proof.pattern.value)
    assert patterns >= {"one number", "1-1", "1-2", "1-2-1", "two numbers", "chain", "mine count"}


def test_every_cell_that_a_step_names_is_lit_and_every_sum_is_right():
    sums = 0
    for _, _, steps in proofs_met():
        for step in steps:
            assert set(NAME.findall(step.text)) <= set(map(str, lit(step))), step.text
            for terms, total in SUM.findall(step.text):
                assert sum(map(int, terms.replace("- ", "-").replace("+ ", "").split())) == int(total), (
                    step.text
                )
                sums += 1
    assert sums > 500


def test_only_what_is_certain_is_lit_as_certain():
    analysed = cache(lambda line: analyse(parse(line)))
    for position, _, steps in proofs_met():
        analysis = analysed(f"{position.mines} {'/'.join(position.rows)}")
        for step in steps:
            assert all(analysis.chance(cell) == 0 for cell in step.safe)
            assert all(position[cell] == "*" or analysis.chance(cell) == 1 for cell in step.mined)


def test_a_step_lights_only_its_own_cells():
    suppose, first, second, clash, _ = steps_of("3 ##1/2##/#1#")
    assert (names(lit(suppose)), names(suppose.if_mined)) == ("2C", "2C")
    assert [names(step.numbers) for step in (first, second, clash)] == ["1C", "3B", "2A"]
    assert (names(first.if_safe), first.safe) == ("1B 2B", ())


def test_a_group_shows_what_each_of_its_numbers_can_still_hold():
    position = parse((DATA / "hardest-first.txt").read_text())
    assert (
        "The 3 at 13G allows only one more (it has 2 already); the 2 at 14J allows only 2; "
        "the 1 at 14M allows only one. That makes at most 1 + 2 + 1 = 4."
    ) in explain(prove(position, Cell.parse("14G")), position)


def test_a_short_proof_is_told_whole_and_a_long_one_in_outline():
    position = parse("1 11#/#1#")
    proof = simplest_proof(position)
    whole, cramped = explain_proof("", proof, position), explain_proof("", proof, position, 60)
    assert whole.lines == [explain(proof, position)]
    assert cramped.lines[0] == "1C is safe. First find the mines around the 1 at 1B."
    assert [line[:3] for line in cramped.lines[1:]] == ["1. ", "2. "]
    assert whole.steps == cramped.steps


def test_a_proof_too_long_to_write_out_says_so(monkeypatch):
    monkeypatch.setattr("core.solver.proofs.cases._MAX_STEPS", 1)
    position, proof, _ = next(each for each in proofs_met() if each[1].steps[0].rule == "all cases")
    assert "too many to write out" in proof_steps(proof, position)[-1].text


def verdict_on(rows, mines, cell):
    before = Snapshot(rows=tuple(rows.split("/")), mines=mines, state="playing")
    return loss_verdict(judge(before, Reveal(Cell.parse(cell))), before)


def test_a_loss_explains_the_mine_before_the_safe_cell():
    verdict = verdict_on("1#1#", 1, "1B")
    assert verdict.text == (
        "A blunder: 1B had to be a mine. The 1 at 1A touches just 1 covered cell, so 1B is a mine. "
        "1D was safe."
    )
    assert names(verdict.steps[0].mined) == "1B"
    assert names(verdict.steps[-1].safe) == "1D"


def test_a_needless_guess_first_says_why_it_was_a_guess():
    verdict = verdict_on("#1###", 1, "1A")
    assert verdict.text.startswith("A needless guess: 1A had a 50% risk, while 1D was safe.")
    assert verdict.steps[0].text.startswith("The numbers around 1A work with a mine there, and without one.")


def test_a_groups_count_is_the_number_of_mines_in_its_cells():
    analysed = cache(lambda line: analyse(parse(line)))
    counts = 0
    for position, _, steps in proofs_met():
        analysis = analysed(f"{position.mines} {'/'.join(position.rows)}")
        if any(step.if_safe or step.if_mined for step in steps):
            continue
        for group in (group for step in steps for group in step.groups):
            assert sum(map(analysis.chance, group.cells)) == pytest.approx(group.mines)
            assert group.count_at in (None, *group.cells)
            counts += 1
    assert counts > 1000


def test_words_that_point_list_no_cells_and_call_each_number_by_a_colour_of_its_own():
    for position, proof, steps in proofs_met():
        told = [explain_proof("", proof, position)] if len(steps) == 2 else []
        for step in steps + told:
            colours = {str(group.number): group.colour for group in step.groups}
            called = set(PLACEHOLDER.findall(step.pointing_text))
            assert len({colours[number] % GROUP_COLOURS for number in called}) == len(called)
            overlaps = Counter(cell for group in step.groups for cell in group.cells if cell in step.area)
            assert step in told or max(overlaps.values(), default=0) <= 2 or not called, step.text
            shown = PLACEHOLDER.sub("1 marked a", step.pointing_text)
            assert not re.search(r"\d[A-Z]+(,| and| or) \d+[A-Z]|[{}]", shown), shown
            assert len(shown) <= PANEL, shown
