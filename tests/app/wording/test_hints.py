import re

import pytest

from app.wording.hints import hint_steps
from app.wording.numbers import percent
from app.wording.proofs.telling import explain
from core import Cell, Game, Reveal, Settings
from core.coach.hint import Hint, hint, hint_for
from core.solver.proofs.prover import Prover
from tests.support.positions import parse, simplest_proof


def asks(line, flags=""):
    position = parse(line)
    return hint_steps(hint_for(position, flags=set(map(Cell.parse, flags.split()))), position)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "1 11#/#1#",
            "2A is a mine, as the 1 at 1A touches just 1 covered cell. "
            "That gives the 1 at 1B its mine, so 1C and 2C are safe.",
        ),
        ("1 *1#", "The 1 at 1B already has its mine, at 1A, so 1C is safe."),
        (
            "1 ###/11#",
            "A 1-1: the 1 at 2A needs 1 mine, in 1A or 1B. "
            "Wherever it is, it completes the 1 at 2B too, so 1C and 2C are safe.",
        ),
        (
            "2 ##1/12#",
            "A 1-2: the 2 at 2B needs 2 mines, but the 1 at 2A allows only 1 in 1A and 1B. So 2C is a mine. "
            "Now the 1 at 1C has its mine, so 1B is safe.",
        ),
        (
            "2 121/###",
            "A 1-2-1 runs from 1A to 1C. Each 1 can share only one mine with the 2, so 2A and 2C are mines. "
            "They complete the 1s, so 2B is safe.",
        ),
        (
            "3 ##1/2##/#1#",
            "Suppose 2C were a mine. Now the 1 at 1C has its mine, so 1B and 2B are safe. Now the 1 at 3B "
            "has its mine, so 3A is safe. That leaves the 2 at 2A with too little room, so 2C is safe.",
        ),
        ("1 #1###", "By the mine count: 1 mine is left, and the 1 at 1B needs it. So 1D and 1E are safe."),
        ("3 ###/##3", "By the mine count: all 3 mines are known, so 1A and 2A are safe."),
    ],
)
def test_each_kind_of_proof_in_words(line, words):
    assert explain(simplest_proof(parse(line)), parse(line)) == words


def test_every_proof_met_in_play_fits_the_panel_and_names_its_cell():
    patterns = set()
    for seed in range(25):
        game = Game(Settings(9, 9, 18, seed, start=Cell(3, 3)))
        while not game.snapshot.over:
            position = game.snapshot.position
            prover, covered = Prover(position), list(game.snapshot.cells_showing("#"))
            simplest = prover.simplest()
            hard = not simplest or simplest.pattern.difficulty
            for proof in filter(None, map(prover.prove, covered)) if hard else [simplest]:
                text = explain(proof, position)
                assert len(text) <= 220
                assert text.isascii()
                assert re.search(rf"\b{proof.cell}\b", text)
                assert not re.search(r"  | [,.]|\.\.|\. [a-z]", text)
                patterns.add(proof.pattern.value)
            for cell in (
                simplest.safe if simplest else [next(c for c in covered if not game.layout.is_mine(c))]
            ):
                game.apply(Reveal(cell))
    assert patterns >= {"one number", "1-1", "1-2", "1-2-1", "two numbers", "chain", "mine count"}


def test_each_ask_tells_more_and_only_the_last_gives_the_move_away():
    whether, where, move = asks("3 01##/01##/12##/####")
    assert whether == (whether.text, (), (), (), (), ())
    assert whether.text.startswith("No guess is needed")
    assert where.text == "Look at 1B and 2B: there is a 1-1."
    assert Cell.parse("3C") in where.area
    assert not where.safe
    assert (move.safe, move.numbers) == ((Cell.parse("3C"),), (Cell.parse("1B"), Cell.parse("2B")))


def test_a_wrong_flag_is_pointed_out():
    whether, _, move = asks("3 01##/01##/12##/####", flags="3C")
    assert "one of your flags is wrong" in whether.text
    assert move.text.startswith("The flag on 3C is wrong. A 1-1")


def test_a_guess_comes_with_its_risk():
    whether, _, move = asks("1 #1#", flags="1A 1C")
    assert "you have to guess" in whether.text
    assert "a risk of 50%" in move.text
    assert "Lift your flag" in move.text
    assert (len(move.guess), move.safe) == (1, ())


def test_an_estimate_does_not_claim_that_a_guess_is_needed():
    whether, _, move = hint_steps(Hint("guess", Cell(0, 0), risk=0.2, exact=False), parse("1 #####"))
    assert "there may be one" in whether.text
    assert "estimated" in move.text


def test_a_safe_cell_whose_proof_was_not_found_is_still_given():
    move = hint_steps(Hint("safe", Cell(0, 3)), parse("1 #1###"))[-1]
    assert move.safe == (Cell(0, 3),)
    assert "no short proof" in move.text


def test_the_first_reveal_takes_one_ask():
    seen = Game(Settings(seed=1)).snapshot
    (move,) = hint_steps(hint(seen, first_click="opening"), seen.position)
    assert move.text.startswith("The first reveal is always safe")


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-300, "<0.1%"), (0.004, "0.4%"), (0.125, "13%"), (0.996, "99.6%"), (1 - 2**-53, ">99.9%")],
)
def test_only_certainty_shows_as_0_or_100(chance, text):
    assert percent(chance) == text


def test_every_cell_is_named_where_there_is_room():
    position = parse("1 ####/#0##/####")
    proof = simplest_proof(position)
    assert explain(proof, position).endswith("so 1A, 1B, 1C, 2A, 2C, 3A, 3B and 3C are safe.")
    assert explain(proof, position, 72).endswith("so 1A, 1B, 1C, 2A and 4 more are safe.")


def test_a_1_2_says_which_mine_completes_the_1():
    assert asks("2 #21#/1###")[-1].text.endswith(
        "is a mine. The shared mine completes the 1 at 1C, so 1D and 2D are safe."
    )


def test_the_pointer_to_one_number_owns_up_to_the_mines_that_must_be_seen_first():
    assert asks("1 11#/#1#")[1].text == "Look at 1B: one number is enough, once you see where its mines are."
    assert asks("1 *1#")[1].text == "Look at 1B: one number is enough."
