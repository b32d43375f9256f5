from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from core.budget import Budget
from core.coach.review import review
from core.coach.timing.causes import CAUSES, Activity
from core.coach.timing.spent import pattern_needed, time_spent
from core.moves import Miss, ToggleMarks
from core.records.record import Event, Note
from core.records.track import PointerTrack
from core.settings import LEVELS, Settings
from core.solver.proofs.proof import Pattern
from core.solver.proofs.prover import Prover
from tests.support.coached_games import flailing, lucky, scripted
from tests.support.made_player import MadePlayer

READING_MS = {pattern: 400 * pattern.difficulty for pattern in Pattern}
ONE_TWO_ONE = "*.*/.../..."  # 3A opens 1 2 1, under which only 1B is safe
FAR_CORNER = "........*./........../.........."  # an opening leaves 1J, which one number proves


def timing_of(record):
    return time_spent(record, review(record).moves)


def spent(record):
    return {cause: ms for cause, ms in timing_of(record).ms_by_cause.items() if ms}


def share_misplaced(player, games=3):
    truth, found = Counter(), Counter()
    for seed in range(games):
        found.update(spent(player.play(Settings(*LEVELS["expert"], seed))))
        truth.update(player.truth)
    assert truth.total() == found.total()
    return sum(abs(truth[cause] - found[cause]) for cause in CAUSES) / 2 / truth.total()


@pytest.mark.parametrize("tracked", [False, True])
def test_a_made_players_time_goes_to_its_true_causes(tracked):
    player = MadePlayer(reading_ms=READING_MS, flags=True, wasted_share=0.1, tracked=tracked)
    assert share_misplaced(player) < 0.05


@pytest.mark.parametrize("tracked", [False, True])
def test_an_uneven_hand_is_still_mostly_told_from_the_head(tracked):
    player = MadePlayer(reading_ms=READING_MS, flags=True, wasted_share=0.1, jitter=0.3, tracked=tracked)
    assert share_misplaced(player) < 0.15


@pytest.mark.parametrize("flags", [False, True])
def test_each_cause_of_a_made_player_is_found(flags):
    """With flags the patterns are not checked, since a flag can split a pattern into simpler ones."""
    player = MadePlayer(reading_ms=READING_MS, searching_ms=2000, flags=flags, wasted_share=0.1)
    truth, found = Counter(), Counter()
    for seed in range(3):
        found.update(spent(player.play(Settings(*LEVELS["expert"], seed))))
        truth.update(player.truth)
    checked = list(Activity if flags else +truth)
    assert len(checked) >= (5 if flags else 9)
    assert [found[cause] for cause in checked] == pytest.approx([truth[cause] for cause in checked], rel=0.02)


def test_the_waits_between_clicks_add_up_to_the_whole():
    found = timing_of(scripted(ONE_TWO_ONE, "3A", 3000, "-1A", 900, "+2A"))
    assert found.between(0, 3100) == {Pattern.ONE_TWO_ONE: 2750, Activity.FLAGGING: 350}
    assert found.between(3100, 4100) == {Pattern.ONE_NUMBER: 750, Activity.TRAVELLING: 250}


def test_a_pause_goes_to_the_pattern_that_proves_the_move():
    record = scripted(ONE_TWO_ONE, "3A", 3000, "1B")
    assert spent(record) == {Pattern.ONE_TWO_ONE: 2750, Activity.TRAVELLING: 350}


def test_reading_before_a_flag_is_paid_for_once():
    found = timing_of(scripted(ONE_TWO_ONE, "3A", 3000, "-1A", 900, "+2A"))
    assert [(span.cause, span.ms) for span in found.spans] == [
        (Pattern.ONE_TWO_ONE, 2750),
        (Activity.FLAGGING, 350),
        (Pattern.ONE_NUMBER, 750),
        (Activity.TRAVELLING, 250),
    ]


def test_a_wasted_click_in_mid_thought_costs_only_itself():
    found = timing_of(scripted(ONE_TWO_ONE, "3A", 3000, "3A", 900, "1B"))
    assert found.ms_by_cause[Pattern.ONE_TWO_ONE] == 3500
    assert found.ms_by_cause[Activity.INEFFECTIVE] == 250
    assert found.moves == {Pattern.ONE_TWO_ONE: 1}


def test_a_wrong_flag_and_lifting_it_are_wasted():
    record = scripted(ONE_TWO_ONE, "3A", "-1B", "-1B", "1B")
    assert spent(record) == {Activity.INEFFECTIVE: 200, Activity.TRAVELLING: 100}


def test_a_pause_before_a_guess_is_guessing_even_if_it_loses():
    assert spent(scripted("*./..", "2B", 2150, "1A")) == {Activity.GUESSING: 2000, Activity.TRAVELLING: 250}


def test_a_pause_before_an_easy_move_far_away_is_searching():
    near = spent(scripted(FAR_CORNER, "1G", 5000, "1J"))
    assert near == {Pattern.ONE_NUMBER: 5100 - 408, Activity.TRAVELLING: 408}
    far = spent(scripted(FAR_CORNER, "1B", 5000, "1J"))
    assert far == {Activity.SEARCHING: 5100 - 550, Activity.TRAVELLING: 550}


def test_a_track_tells_a_slow_pointer_from_a_slow_reader():
    record = scripted(FAR_CORNER, "1B", 1900, "1J")

    def along(start_ms, step_ms):
        return PointerTrack(tuple((start_ms + step_ms * step, 16 * step + 40, 8) for step in range(8)))

    slow_pointer, slow_reader = (replace(record, track=track) for track in (along(900, 140), along(1800, 10)))
    assert spent(slow_pointer)[Activity.TRAVELLING] == 250 + 7 * 140
    assert spent(slow_reader)[Activity.TRAVELLING] == 250 + 7 * 10


def odd_records():
    yield scripted(ONE_TWO_ONE)
    yield scripted(
        ONE_TWO_ONE, "-1A", 700, "3A", Note.PAUSE, Note.RESUME, "1A", 500, "1B", "undo", "1B", "1B"
    )
    yield scripted(ONE_TWO_ONE, 900, "-1A", 300, "1B", start="3A")
    record = scripted(ONE_TWO_ONE, "3A")
    yield replace(record, events=(*record.events, Event(700, Miss("left")), Event(999, ToggleMarks())))
    yield lucky(Settings(80, 80, 900, 1), most=300)
    yield from (flailing(Settings(9, 9, 10, seed, question_marks=True), 80) for seed in range(20))


def test_the_spans_cover_any_games_time_exactly():
    for record in odd_records():
        spans = timing_of(record).spans
        assert sum(span.ms for span in spans) == record.play().snapshot.time_ms
        assert all(type(span.ms) is int and span.ms > 0 for span in spans)
        assert all(one.start_ms + one.ms == other.start_ms for one, other in pairwise(spans))


def test_the_short_cuts_name_the_pattern_that_the_prover_does():
    named = set()
    for record in lucky(Settings(*LEVELS["expert"], 1)), lucky(Settings(55, 55, 600, 1), most=250):
        for _, (_, move), before, _ in list(record.steps())[1:]:
            proof = Prover(before.position).prove(move.cell)
            if proof and proof.pattern.difficulty < Pattern.CHAIN.difficulty:
                found = pattern_needed(before, before.targets(move), record.layout, Budget())
                assert found is proof.pattern
                named.add(found)
    assert len(named) > 3
