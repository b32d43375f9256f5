"""Sealed guesses and the hunt for an opening are no mistakes."""

import json
from dataclasses import replace

import pytest

from app.wording.review import comment, summary, why_lost
from core.budget import Budget
from core.coach.drills.from_games import drills_from_game
from core.coach.judgement import Verdict, judge
from core.coach.report.study import review_figures
from core.coach.review import review
from core.grid import Cell
from core.moves import Reveal
from core.snapshot import Snapshot
from tests.support.coached_games import scripted

# From 4A, the top row is a 50/50, and row 6 holds the other mine, with row 7 safe behind it.
WALLED_IN = "*./../../../../*./.."
NO_OPENING = ".*....../......../......../....*.../......../*......*"


def board(rows, mines):
    return Snapshot(rows=tuple(rows.split("/")), mines=mines, state="playing")


def with_rules(record, **rules):
    return replace(record, settings=replace(record.settings, **rules))


def test_a_sealed_fifty_fifty_may_be_taken_while_a_cell_is_safe_elsewhere():
    record = scripted(WALLED_IN, "4A", "1A")
    lost = review(record)
    guess = lost.moves[-1]
    assert (guess.verdict, guess.reason, guess.risk) == (Verdict.FORCED_GUESS, "sealed", 0.5)
    assert (
        why_lost(lost)
        == "Move 2 lost it. Bad luck: a guess had to be made here, and this one had a 50% risk."
    )
    assert drills_from_game(record, Budget()) == []


def test_a_fifty_fifty_that_a_safe_cell_touches_stays_needless():
    guess = review(scripted(WALLED_IN, "4A", "6A")).moves[-1]
    assert (guess.verdict, guess.reason) == (Verdict.NEEDLESS_GUESS, None)


@pytest.mark.parametrize(
    ("rows", "guess", "ending", "last_words"),
    [
        ("...*/..*./.*../*.*.", "2C", "bad luck", "had to guess later anyway, so the loss was bad luck."),
        ("..**/...*/*.../...*", "3A", "poor guess", "anyway, but this would have been a poor guess."),
        ("..**/..../..../*.**", "1D", "safe move", "while 3C was safe."),
    ],
)
def test_the_review_of_a_losing_needless_guess_agrees_with_the_report(rows, guess, ending, last_words):
    record = scripted(rows, "1A", guess)
    lost = review(record)
    on_screen = comment(lost.losing_move, list(record.steps())[-1].before).text
    assert lost.losing_move.verdict is Verdict.NEEDLESS_GUESS
    assert review_figures(record, Budget()).ending == ending
    assert why_lost(lost).endswith(last_words)
    assert ("anyway" in on_screen) == (ending != "safe move")


def test_a_chord_that_guessed_is_traced_to_its_flag():
    lost = review(scripted(WALLED_IN, "4A", "-6B", "+5A"))
    assert "the chord on 5A trusted an unproven flag on 6B, at a 50% risk" in why_lost(lost)


def test_a_sealed_fifty_fifty_is_no_poor_guess_beside_a_safer_guess_elsewhere():
    guess = judge(board("##/11/00/11/##/##/##/##/##/##/##", 3), Reveal(Cell.parse("1B")))
    assert (guess.verdict, guess.risk) == (Verdict.FORCED_GUESS, 0.5)


def test_a_bad_choice_within_the_last_region_stays_poor():
    assert judge(board("#1#####", 2), Reveal(Cell.parse("1A"))).verdict is Verdict.POOR_GUESS


@pytest.mark.parametrize("cell", ["1B", "2A", "4E"])
def test_a_guess_before_the_first_opening_is_the_hunt(cell):
    record = scripted(NO_OPENING, "1A", cell)
    guess = review(record).moves[-1]
    assert (guess.verdict, guess.reason) == (Verdict.FORCED_GUESS, "hunt")
    assert guess.risk > 0
    assert comment(guess, list(record.steps())[-1].before).text.startswith("Looking for an opening: ")
    assert drills_from_game(record, Budget()) == []


def test_the_summary_does_not_call_the_hunt_forced():
    verdicts = summary(review(scripted(NO_OPENING, "1A", "2A"))).verdicts
    assert verdicts.endswith("1 click to find an opening.") and "guess" not in verdicts


def test_the_hunt_ends_with_the_first_opening():
    guess = review(scripted("*......./......../......../*.*.*.../......../*.*....*", "1H", "6A")).moves[-1]
    assert (guess.is_mistake, guess.reason) == (True, None)


def test_a_guess_in_the_hunt_that_strict_play_punished_stays_needless():
    record = scripted("*......./......../......../........", "1B", "1A")
    assert review(record).moves[-1].reason == "hunt"
    assert review(with_rules(record, fair=True)).moves[-1].reason == "hunt"
    punished = review(with_rules(record, strict=True)).moves[-1]
    assert (punished.verdict, punished.reason, punished.risk) == (Verdict.NEEDLESS_GUESS, None, 1)


@pytest.mark.parametrize(
    ("name", "reasons", "needless"),
    [
        ("sealed-fifty-fifty.avf", {2: "hunt", 145: "sealed"}, [99]),
        ("hunt-and-sealed.avf", {2: "hunt", 108: "sealed", 109: "sealed"}, [9]),
    ],
)
def test_a_speed_player_is_blamed_only_for_real_mistakes(sapper, long_career, name, reasons, needless):
    reviewed = json.loads(sapper("review", long_career / name, "--json").out)
    moves = dict(enumerate(reviewed["moves"], 1))
    assert {number: move["reason"] for number, move in moves.items() if move["reason"]} == reasons
    assert {moves[number]["verdict"] for number in reasons} == {"forced guess"}
    assert [number for number, move in moves.items() if move["verdict"] == "needless guess"] == needless
    assert reviewed["counts"]["poor guess"] == 0
