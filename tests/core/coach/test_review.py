from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest

import core.coach.review
from app.wording.review import summary
from core.budget import Budget
from core.coach.judgement import Verdict, judge
from core.coach.local_solving import safe_cells_near
from core.coach.review import review
from core.errors import Cancelled, IllegalMove
from core.grid import Cell
from core.moves import Chord, Reveal
from core.records.record import Note, Record
from core.settings import Settings
from core.snapshot import Snapshot
from core.solver.guess import best_move
from core.solver.probability import analyse
from core.solver.proofs.proof import Pattern
from tests.core.solver.test_guess import perfect_wins
from tests.support import oracle
from tests.support.coached_games import flailing, lucky, scripted

T = "*.../..../...*"


def seen(rows, mines):
    return Snapshot(rows=tuple(rows.split("/")), mines=mines, state="playing")


def verdicts(record):
    return [judgement.verdict.value for judgement in review(record).moves]


def every_layout(before):
    covered = [cell for cell in oracle.cells(before.rows) if not before[Cell(*cell)].isdigit()]
    numbers = [cell for cell in oracle.cells(before.rows) if cell not in covered]
    clues = [(int(before[Cell(*cell)]), set(oracle.around(before.rows, cell))) for cell in numbers]
    layouts = map(set, combinations(covered, before.mines))
    return covered, [mines for mines in layouts if all(len(near & mines) == need for need, near in clues)]


def is_sealed(before, covered, layouts, cell):
    """Whether the cell's region has no safe cell, and as many mines in every layout."""
    members = {other for other in covered if not all(other in mines for mines in layouts)}
    region = [cell]
    for member in region:
        near = set(oracle.around(before.rows, member))
        for number in near.difference(covered):
            near.update(oracle.around(before.rows, number))
        region += (near & members).difference(region)
    none_is_safe = all(any(member in mines for mines in layouts) for member in region)
    return none_is_safe and len({len(mines.intersection(region)) for mines in layouts}) == 1


def test_every_verdict_and_risk_agrees_with_brute_force():
    met = set()
    for seed in range(60):
        record = flailing(Settings(3, 5, 3 + seed % 2, seed, first_click="safe"), clicks=45)
        steps = list(record.steps())
        judged = review(record).moves
        assert [judgement.event for judgement in judged] == [
            index
            for index, event, before, after in steps
            if isinstance(event.action, Reveal | Chord) and before.rows != after.rows
        ]
        for judgement in judged[1:]:
            before, move = steps[judgement.event].before, judgement.move
            covered, layouts = every_layout(before)

            def risk_of(cells, layouts=layouts):
                return Fraction(sum(not mines.isdisjoint(cells) for mines in layouts), len(layouts))

            cells = before.chord_targets(move.cell) if isinstance(move, Chord) else [move.cell]
            risk, lowest = risk_of(cells), min(risk_of([cell]) for cell in covered)
            if risk in (0, 1):
                expected = "blunder" if risk else "safe"
            elif len(covered) == 14 and "0" not in "".join(before.rows):
                expected = "forced guess"
                assert judgement.reason == "hunt"
            elif lowest == 0:
                guessed = [cell for cell in cells if risk_of([cell])]
                sealed = len(guessed) == 1 and is_sealed(before, covered, layouts, guessed[0])
                expected = "forced guess" if sealed else "needless guess"
                assert judgement.reason == ("sealed" if sealed else None)
            elif risk <= lowest + Fraction(2, 100) or cells == [best_move(analyse(before.position)).cell]:
                expected = "forced guess"
            else:
                wins, guessed = perfect_wins(before.position), [cell for cell in cells if risk_of([cell])]
                as_good = len(guessed) == 1 and wins[guessed[0]] == max(wins.values())
                expected = "forced guess" if as_good else "poor guess"
            assert (judgement.verdict.value, judgement.risk) == (expected, pytest.approx(risk, abs=1e-12))
            assert judgement.best_risk == pytest.approx(risk and risk_of([judgement.best]), abs=1e-12)
            assert judgement.best == move.cell or risk
            assert judgement.best_risk == 0 or lowest or judgement.reason == "sealed"
            assert replace(judgement, event=0, at_ms=0, thought_ms=0) == judge(before, move)
            met.add((type(move), expected))
    assert len(met) >= 9, met


def test_a_lucky_needless_guess_is_still_needless():
    lucky_one, unlucky_one = (review(scripted(layout, "1B", "1A")) for layout in ("..*..", "*...."))
    assert (lucky_one.result, unlucky_one.result) == ("unfinished", "lost")
    assert lucky_one.moves == unlucky_one.moves
    assert lucky_one.moves[1].verdict is Verdict.NEEDLESS_GUESS
    assert lucky_one.survival == pytest.approx(4 / 5 * 1 / 2)


def test_a_chord_can_be_a_blunder_though_no_cell_is_a_certain_mine():
    before = seen("##F/#10/##0", 1)
    assert not analyse(before.position).mined
    judgement = judge(before, Chord(Cell(1, 1)))
    assert (judgement.verdict, judgement.risk) == (Verdict.BLUNDER, 1)


@pytest.mark.parametrize(("rule", "risk"), [("opening", 0), ("safe", 0), ("any", 10 / 81)])
def test_the_first_reveal_risks_what_its_rule_leaves(rule, risk):
    first = review(lucky(Settings(seed=1, first_click=rule), most=1)).moves[0]
    assert (first.verdict, first.risk, first.best, first.best_risk) == (Verdict.FIRST, risk, first.cell, risk)


def test_a_given_layout_does_not_make_way_for_the_first_reveal():
    assert review(scripted(T, "-3A", "2B")).moves[0].risk == 2 / 12
    assert review(scripted(T, "1A", settings=Settings(3, 4, 2, 5))).moves[0].risk == 2 / 12


def test_other_programs_keep_the_first_reveal_safe():
    assert review(scripted(T, "2B", origin="imported")).survival == 1


def test_a_given_start_is_no_decision_of_the_player():
    assert verdicts(scripted("..*..", "1E", start="1B")) == ["safe"]


def test_an_undo_takes_back_what_was_known():
    moves = review(scripted("*....", "1B", "1A", "undo", "undo", "1E")).moves
    assert [judgement.verdict.value for judgement in moves] == ["first", "needless guess", "forced guess"]
    assert moves[-1].risk == pytest.approx(1 / 5)


def test_clicks_that_change_nothing_are_counted_but_not_judged():
    done = review(scripted(T, "2B", "2B", "+2B", "-1A", "1A", Note.HINT, "+2B"))
    assert (done.result, len(done.moves), done.wasted_clicks) == ("won", 2, 3)
    assert (done.moves[1].event, done.moves[1].at_ms, done.moves[1].thought_ms) == (6, 600, 300)


def test_a_game_with_no_moves_has_an_empty_review():
    empty = review(Record(settings=Settings(seed=1)))
    assert (empty.result, empty.moves, empty.waits) == ("unfinished", (), ())
    assert empty.summary() == {
        verdict.value: 0 for verdict in Verdict if verdict.value != "forgiven guess"
    } | {
        "survival": 1,
        "wasted_clicks": 0,
        "longest_pause_ms": 0,
    }


def test_a_wait_that_ends_in_a_flag_is_set_against_the_next_reveal():
    done = review(scripted("....../.*.*../....../......", "4A", 5000, "-2B", "2C"))
    wait = done.waits[0]
    assert (wait.ms, str(wait.judgement.cell), wait.judgement.thought_ms) == (5100, "2C", 100)
    assert wait.pattern is not None and wait.pattern is not Pattern.MINE_COUNT
    assert done.summary()["longest_pause_ms"] == 5100


def test_a_wait_before_a_forced_guess_has_no_pattern():
    (wait,) = review(scripted("*./../..", "3A", 900, "1B")).waits
    assert (wait.ms, wait.pattern) == (1000, None)


def test_an_estimate_never_accuses():
    before = seen("#####/11211/00000", 2)
    doubted = judge(before, Reveal(Cell(0, 2)), budget=Budget(0))
    assert not doubted.exact and not doubted.is_mistake
    assert judge(before, Reveal(Cell(0, 2))).verdict is Verdict.SAFE


def test_a_move_that_opens_nothing_cannot_be_judged():
    for move in (Reveal(Cell(0, 1)), Chord(Cell(0, 1)), Reveal(Cell(5, 5))):
        with pytest.raises(IllegalMove):
            judge(seen("#1###", 1), move)


@pytest.mark.parametrize("size", [(14, 14), (1, 60), (60, 2), (3, 40)])
def test_what_is_safe_nearby_is_safe_on_the_whole_board(size):
    found = 0
    for seed in range(6):
        record = lucky(Settings(*size, size[0] * size[1] // 6, seed), most=25)
        for _, event, before, _ in list(record.steps())[1::3]:
            safe = set(analyse(before.position).safe)
            for reach in (1, 3):
                near = safe_cells_near(before, event.action.cell, reach, Budget())
                assert near <= safe
                found += len(near)
    assert found


def test_a_big_board_is_counted_in_full_for_few_of_its_moves(monkeypatch):
    record = lucky(Settings(120, 120, 2000, 3), most=1200)
    grids = []

    def noting_the_grid(position, **more):
        grids.append(position.grid)
        return analyse(position, **more)

    monkeypatch.setattr(core.coach.review, "analyse", noting_the_grid)
    done = review(record)
    assert not any(judgement.verdict is Verdict.NEEDLESS_GUESS for judgement in done.moves)
    assert grids.count(record.settings.grid) <= len(done.moves) - done.counts[Verdict.SAFE] + 3


def test_watch_sees_progress_and_can_stop_the_work():
    record, progress = lucky(Settings(16, 16, 40, 2)), []
    review(record, watch=progress.append)
    assert progress == sorted(progress) and progress[0] == 0 and 0.9 < progress[-1] <= 1

    def stop(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        review(record, watch=stop)


@pytest.mark.parametrize(
    ("clicks", "sentence"),
    [
        ("-1A", "Every click changed the board."),
        ("-1B", "1 click went on wrong or removed flags."),
        ("-1A -1A -1A", "2 clicks went on wrong or removed flags."),
        ("-1A -1A 3A", "1 click changed nothing, and 1 click went on wrong or removed flags."),
    ],
)
def test_the_summary_accounts_for_each_ineffective_click(clicks, sentence):
    record = scripted("*.*/.../...", "3A", *clicks.split(), "1C")
    assert summary(review(record)).wasted_clicks == sentence
