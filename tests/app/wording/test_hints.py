import pytest

from app.wording.explanation import Explanation
from app.wording.hints import hint_steps
from app.wording.numbers import percent
from core import Cell, Game, Settings
from core.coach.hint import Hint, hint, hint_for_position
from tests.support.positions import parse


def asks(line, flags=""):
    position = parse(line)
    return hint_steps(hint_for_position(position, flags=set(map(Cell.parse, flags.split()))), position)


def test_each_ask_tells_more_and_only_the_last_gives_the_move_away():
    whether, where, move = asks("3 01##/01##/12##/####")
    assert whether == Explanation(whether.text)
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
    assert "Remove your flag" in move.text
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


def test_the_pointer_to_one_number_owns_up_to_the_mines_that_must_be_seen_first():
    assert asks("1 11#/#1#")[1].text == "Look at 1B: one number is enough, once you see where its mines are."
    assert asks("1 *1#")[1].text == "Look at 1B: one number is enough."
