from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from unittest.mock import patch

import pytest

from core.budget import Budget
from core.coach.drills.drill import MAX_SIDE, TURNS, Drill, Grade
from core.coach.drills.from_games import drills_from_game
from core.coach.drills.generated import generate_drill
from core.coach.drills.guesses import generate_guess
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import (
    PRACTICE_DRILLS,
    STREAK,
    Attempt,
    DrillProgress,
    ExampleSeen,
    FoundDrills,
    GradeScore,
)
from core.coach.drills.question import ProofQuestion
from core.coach.drills.schedule import current_grade, next_drill, next_timed_drill
from core.coach.judgement import Verdict, judge
from core.dealing.rng import Rng
from core.errors import Cancelled
from core.grid import Cell
from core.moves import Reveal
from core.position import Position
from core.records.record import Event
from core.settings import Settings
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern
from tests.support import oracle
from tests.support.coached_games import lucky, scripted
from tests.support.positions import simplest_proof

PATTERNS = [grade for grade in Grade if grade.pattern]
MONDAY = date(2027, 3, 1)


@cache
def generated(grade, seed=0, textbook=False):
    return generate_drill(grade, Rng(seed), Budget(), textbook=textbook)


def chances(position):
    """By the oracle. It has no known mines, so those are taken off the numbers that it is given."""
    known = {cell for cell in oracle.cells(position.rows) if position[Cell(*cell)] == "*"}
    clues = [
        (need - len(known.intersection(group)), [cell for cell in group if cell not in known])
        for need, group in oracle._clues(position.rows)
    ]
    with patch.object(oracle, "_clues", lambda _: clues):
        found = oracle.probabilities(
            [row.replace("*", "0") for row in position.rows], position.mines - len(known)
        )
    return {Cell(*cell): chance for cell, chance in found.items()}


def check_teaches_its_grade(drill):
    position = drill.position
    assert max(position.grid) <= MAX_SIDE
    assert ProofQuestion(drill).proof.pattern.value == drill.grade.value
    simplest = simplest_proof(position)
    assert simplest is None or simplest.pattern.difficulty >= Pattern(drill.grade.value).difficulty
    assert len(set(chances(position).values())) > 1


def test_the_grades_are_the_rules_and_then_each_pattern():
    assert [grade.value for grade in Grade] == ["rules", *(pattern.value for pattern in Pattern), "guess"]


@pytest.mark.parametrize("grade", PATTERNS)
def test_a_generated_drill_needs_its_pattern_however_it_is_turned(grade):
    for seed in range(2):
        drill = generated(grade, seed)
        check_teaches_its_grade(drill)
        assert {ProofQuestion(drill.turned(turn)).proof.pattern.value for turn in TURNS} == {grade.value}


@pytest.mark.parametrize("grade", PATTERNS[1:5])
def test_a_textbook_pattern_shows_the_numbers_of_its_name(grade):
    drill = generated(grade, textbook=True)
    numbers = [drill.position[cell] for cell in ProofQuestion(drill).proof.numbers]
    assert sorted(numbers) == sorted(grade.value.split("-"))


@pytest.mark.parametrize("grade", PATTERNS)
def test_only_a_drill_on_the_mine_count_depends_on_it(grade):
    drill = generated(grade)
    other_totals = []
    for total in range(drill.position.mines - 3, drill.position.mines + 4):
        try:
            other_totals.append(chances(Position(drill.position.rows, max(total, 0)))[drill.cell])
        except ValueError:
            continue
    assert (len(set(other_totals)) > 1) == (grade is Grade.MINE_COUNT)


@pytest.mark.parametrize(
    "make", [*(lambda grade=grade: generated(grade) for grade in PATTERNS), lambda: LESSONS[3]]
)
def test_just_the_provably_right_answers_count(make):
    drill = make()
    question = ProofQuestion(drill)
    for cell, chance in chances(drill.position).items():
        for flagged in (False, True):
            answer = question.answer(cell, flagged=flagged)
            expected = "unproven" if 0 < chance < 1 else "right" if chance == flagged else "wrong"
            if expected == "right" and answer.outcome == "beside the point":
                assert answer.proof.pattern is not drill.grade.pattern and cell != drill.cell
                continue
            assert (answer.outcome, answer.chance) == (expected, pytest.approx(chance))
            assert answer.proof.cell == (drill.cell if expected == "unproven" else cell)


def test_a_chain_is_not_passed_by_an_easier_mine():
    position = Position(["000111", "0002*2", "0013*3", "123*4*", "1**3##", "1222#2"], 8)
    question = ProofQuestion(Drill(position, Cell.parse("5E"), Grade.CHAIN, "generated"))
    assert question.answer(Cell.parse("6E"), flagged=True).outcome == "beside the point"
    assert question.answer(Cell.parse("5E"), flagged=False).outcome == "right"


@pytest.mark.parametrize(
    ("lesson", "mine", "safe"), [(0, "right", "beside the point"), (4, "beside the point", "right")]
)
def test_a_lesson_is_passed_only_by_the_kind_of_move_that_it_asks_for(lesson, mine, safe):
    question = ProofQuestion(LESSONS[lesson])
    assert question.answer(Cell.parse("2C"), flagged=True).outcome == mine
    assert question.answer(Cell.parse("1C"), flagged=False).outcome == safe


def test_the_eight_turns_differ_and_carry_the_answer_along():
    drill = Drill(Position(["#*1", "221"], 2), Cell(0, 0), Grade.ONE_NUMBER, "generated")
    ways = [drill.turned(turn) for turn in TURNS]
    assert len(set(ways)) == 8
    assert all(way.position[way.cell] == "#" for way in ways)
    assert ways[5].position.rows == ("2#", "2*", "11")


def test_each_lesson_is_settled_by_one_number():
    assert {ProofQuestion(lesson).proof.pattern for lesson in LESSONS} == {Pattern.ONE_NUMBER}
    assert len(LESSONS) == STREAK


def test_the_search_for_a_drill_can_be_cancelled():
    def stop():
        raise Cancelled

    with pytest.raises(Cancelled):
        generate_drill(Grade.CHAIN, Rng(0), Budget(watch=stop))


def test_a_needless_guess_becomes_a_drill_in_which_that_cell_is_not_known_yet():
    tried = 0
    drills = []
    for seed in range(4):
        record = lucky(Settings(16, 30, 99, seed), most=120)
        for index, event, before, _ in list(record.steps())[1::12][1:]:
            analysis = analyse(before.position)
            beside_numbers = (
                cell
                for cell in before.cells_showing("#")
                if any(before[other].isdigit() for other in before.grid.around(cell))
            )
            guess = next(cell for cell in beside_numbers if 0 < analysis.chance(cell) < 1)
            if judge(before, Reveal(guess)).verdict is Verdict.NEEDLESS_GUESS:
                events = (*record.events[:index], Event(event.at_ms, Reveal(guess)))
                drills += drills_from_game(replace(record, events=events), Budget())
                tried += 1
    assert len(drills) >= 0.6 * tried > 10
    for drill in drills:
        check_teaches_its_grade(drill)
        for turn in TURNS:
            turned = drill.turned(turn)
            assert ProofQuestion(turned).answer(turned.guessed, flagged=False).outcome == "unproven"
    assert len({drill.grade for drill in drills}) >= 3


def test_a_blunder_becomes_a_drill_on_the_mine_that_was_hit():
    (drill,) = drills_from_game(scripted("*..../..*../...../.....", "4A", "2C"), Budget())
    assert (drill.source, drill.grade) == ("mistake", Grade.ONE_NUMBER)
    assert ProofQuestion(drill).answer(drill.cell, flagged=True).outcome == "right"


def test_a_mine_count_keeps_its_proof_when_far_ends_of_the_board_are_brought_together():
    rows = ["*................*..", ".................***", "**..................", *["." * 20] * 9]
    (drill,) = drills_from_game(scripted("/".join(rows), "12J", "2S"), Budget())
    assert drill.grade is Grade.MINE_COUNT
    check_teaches_its_grade(drill)


def answered(progress, *attempts, day=MONDAY, daily=False, ms=1000):
    for drill, right in attempts:
        progress = progress.after(Attempt(drill, right, ms, day=day, daily=daily))
    return progress


def practise(progress, course, count, *, miss=(), has_won=True, day=MONDAY, ms=1000):
    """Up to `count` drills that are set to a player who gets all right but those at the places in `miss`."""
    rng = Rng(day.toordinal())
    drills = []
    for place in range(count):
        drill = next_drill(progress, course, rng, Budget(), today=day, has_won=has_won)
        if drill is None:
            break
        drills.append(drill)
        progress = answered(progress, (drill, place not in miss), day=day, daily=course == "coach", ms=ms)
    return drills, progress


def test_a_newcomer_gets_each_lesson_until_it_is_right_and_then_the_first_pattern():
    drills, _ = practise(DrillProgress(), "coach", 7, miss=[1], has_won=False)
    assert drills[:6] == [LESSONS[0], LESSONS[1], *LESSONS[1:]]
    assert drills[6].grade is Grade.ONE_NUMBER


def test_a_streak_passes_a_grade_for_good():
    drill = generated(Grade.ONE_NUMBER)
    progress = answered(DrillProgress(), *[(drill, True)] * 4, (drill, False), *[(drill, True)] * 4)
    assert current_grade(progress, has_won=True) is Grade.ONE_NUMBER
    progress = answered(progress, (drill, True), (drill, False))
    assert current_grade(progress, has_won=True) is Grade.ONE_ONE
    assert (progress.grades[Grade.ONE_NUMBER].right, progress.grades[Grade.ONE_NUMBER].tries) == (9, 11)


def test_a_missed_drill_comes_back_tomorrow_then_less_often_then_never():
    (missed,), progress = practise(DrillProgress(), Grade.ONE_NUMBER, 1, miss=[0])
    days = []
    for number in range(30):
        drills, progress = practise(progress, "coach", 1, day=MONDAY + timedelta(number))
        days += [number] * (drills == [missed])
    assert days == [1, 4, 11] and not progress.cards


def test_a_right_answer_before_its_day_does_not_put_a_drill_off():
    drill = generated(Grade.ONE_NUMBER)
    progress = answered(DrillProgress(), (drill, False), (drill, True), (drill, True), (drill, True))
    assert progress.due_on(MONDAY + timedelta(1)) == [drill]


@pytest.mark.parametrize("day", [None, date.max])
def test_a_miss_with_no_date_or_one_from_a_wrong_clock_is_due_at_once(day):
    drill = generated(Grade.ONE_NUMBER)
    assert answered(DrillProgress(), (drill, False), day=day).due_on(MONDAY) == [drill]


@pytest.mark.parametrize(("ms", "length"), [(1000, PRACTICE_DRILLS), (30_000, 10), (3_000_000, 5)])
def test_a_days_practice_ends_after_its_drills_or_five_minutes_and_there_is_more_tomorrow(ms, length):
    drills, progress = practise(DrillProgress(), "coach", 99, ms=ms)
    assert len(drills) == length and not progress.needs_practice(MONDAY)
    assert practise(progress, "coach", 1, day=MONDAY + timedelta(1))[0]
    assert practise(progress, Grade.ONE_NUMBER, 1)[0]


def test_a_month_away_leaves_no_more_than_a_days_practice():
    _, progress = practise(DrillProgress(), Grade.ONE_NUMBER, 20, miss=range(20))
    assert progress.reviews_on(MONDAY + timedelta(30)) == PRACTICE_DRILLS < len(progress.cards)


def test_practice_takes_in_a_chapter_only_once_it_is_begun():
    progress = answered(DrillProgress(), *[(generated(Grade.ONE_NUMBER), True)] * STREAK)
    assert {drill.grade for drill in practise(progress, "coach", 8)[0]} == {Grade.ONE_NUMBER}
    drills, _ = practise(progress.after(ExampleSeen(Grade.ONE_ONE)), "coach", 8)
    assert {drill.grade for drill in drills} == {Grade.ONE_NUMBER, Grade.ONE_ONE}


def test_own_drills_come_first_and_have_a_course_of_their_own():
    own = [replace(generated(grade), source="mistake") for grade in PATTERNS[:3]]
    progress = DrillProgress().after(FoundDrills("game", tuple(own)))
    drills, _ = practise(progress, "coach", 4)
    assert drills[:3] == own[::-1] and not drills[3].is_own
    assert practise(progress, "own", 7)[0] == own[::-1]
    drills, _ = practise(progress, "coach", 5, has_won=False)
    assert [drill for drill in drills if drill.is_own] == own[:1]


def test_with_every_grade_passed_the_weakest_comes_most(monkeypatch):
    monkeypatch.setattr("core.coach.drills.schedule.generate_drill", lambda grade, *_, **__: generated(grade))
    guess = generate_guess(Rng(0), Budget())
    monkeypatch.setattr("core.coach.drills.schedule.generate_guess", lambda *_, **__: guess)
    drills = [*map(generated, PATTERNS), guess]
    progress = answered(DrillProgress(), *[(drill, True) for drill in drills for _ in range(STREAK)])
    progress = replace(answered(progress, *[(generated(Grade.ONE_TWO), False)] * 4), cards={})
    rng = Rng(0)
    grades = [
        next_drill(progress, "coach", rng, Budget(), today=MONDAY, has_won=True).grade for _ in range(200)
    ]
    assert set(grades) == {*PATTERNS, Grade.GUESS} and grades.count(Grade.ONE_TWO) > 80


def test_a_mixed_minute_draws_from_the_patterns_passed_and_the_one_being_learnt():
    passed = dict.fromkeys((Grade.ONE_NUMBER, Grade.ONE_TWO), GradeScore(passed=True))
    progress, rng = DrillProgress(grades={**DrillProgress().grades, **passed}), Rng(1)
    drawn = {next_timed_drill(progress, None, rng, Budget()).grade for _ in range(20)}
    assert drawn == {Grade.ONE_NUMBER, Grade.ONE_ONE, Grade.ONE_TWO}
