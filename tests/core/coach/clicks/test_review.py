from dataclasses import replace
from random import Random

import pytest

from app.wording.clicks import clicks_headline
from core.coach.clicks.extra import ClickCause
from core.coach.clicks.review import extra_clicks, review_clicks
from core.efficiency.fewest import ClickPlan, fewest_clicks
from core.errors import Cancelled
from core.game import Game, settings_for
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Flag, Miss, Reveal, Undo
from core.records.record import Event, Record
from core.settings import Settings
from tests.support import oracle
from tests.support.coached_games import lucky, scripted
from tests.support.known_clicks import known_layouts

RING = ".../.*./..."
BEST_ON_THE_RING = ("2A", "-2B", "+2A", "+1B", "3C")


def reviewed(record):
    review = review_clicks(record)
    return review.with_plan(fewest_clicks(review.layout))


def causes(record):
    return {cause.value: clicks for cause, clicks in reviewed(record).by_cause.items() if clicks}


def spelled(moves):
    return " ".join({Reveal: "", Flag: "-", Chord: "+"}[type(move)] + str(move.cell) for move in moves)


def fumbling(seed):
    """Wins a small board with every kind of click. It peeks, and takes back most of what it gets wrong."""
    random = Random(seed)
    settings = Settings(random.randint(2, 6), random.randint(4, 7), random.randint(1, 6), seed=seed)
    start = settings.grid.middle if seed % 4 == 0 else None
    settings = replace(settings, first_click="safe", question_marks=seed % 3 == 0, start=start)
    game, events, care = Game(settings), [], random.choice([0.7, 0.97, 1])
    flags = random.random() < 0.7
    while game.snapshot.state != "won":
        seen, cell = game.snapshot, Cell(random.randrange(settings.rows), random.randrange(settings.columns))
        is_mine = game.layout is not None and game.layout.is_mine(cell)
        if seen.state == "lost":
            move = Undo()
        elif random.random() > care:
            move = random.choice([Reveal(cell), Flag(cell), Chord(cell), Undo(), Miss("left")])
        elif (is_mine and flags) != (seen[cell] == "F"):
            move = Flag(cell)
        elif game.would_open(Chord(cell)):
            move = Chord(cell)
        elif not is_mine and game.would_open(Reveal(cell)) and random.random() < 0.3:
            move = Reveal(cell)
        else:
            continue
        events.append(Event(100 * len(events), move))
        game.apply(move, events[-1].at_ms)
    return Record(settings=settings, layout=game.layout, events=tuple(events))


def peeking(seed):
    """Reveals the safe cells in reading order with no flags, so many are opened before they are proven."""
    game, events = Game(Settings(6, 6, 8, seed=seed, first_click="safe", start=Cell(0, 0))), []
    for cell in game.snapshot.cells_showing("#"):
        if not game.layout.is_mine(cell) and game.would_open(Reveal(cell)):
            events.append(Event(0, Reveal(cell)))
            game.apply(Reveal(cell))
    return Record(settings=game.settings, layout=game.layout, events=tuple(events))


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        (BEST_ON_THE_RING, {}),
        (("2A", "+2A", "2A", *BEST_ON_THE_RING[1:]), {"changed_nothing": 2}),
        (("2A", "2B", "undo", *BEST_ON_THE_RING[1:]), {"undone": 1}),
        (("2A", "-1C", "-1C", *BEST_ON_THE_RING[1:]), {"flag_lifted": 2}),
        (("2A", "-2B", "-2B", *BEST_ON_THE_RING[1:]), {"flag_lifted": 2}),
        (("2A", "-2B", "+2A", "1C", "2C", "3C"), {"chord_at_hand": 1}),
        (("2A", "1A", "1B", "3A", "3B", "1C", "2C", "3C"), {"shared_flag": 1, "hindsight": 2}),
    ],
)
def test_each_click_beyond_the_fewest_gets_its_cause(moves, expected):
    assert causes(scripted(RING, *moves)) == expected


def test_a_flag_that_no_chord_used():
    assert causes(scripted(".*..", "1D", "-1B", "1A")) == {"unused_flag": 1}


def test_a_chord_that_cost_more_than_it_opened():
    record = scripted("..*../.....", "1A", "1E", "-1C", "+1B")
    assert causes(record) == {"costly_chord": 1}
    assert spelled(reviewed(record).extra[0].better) == "2C"


def test_two_chords_where_one_would_do():
    (extra,) = review_clicks(scripted(RING, "2C", "1A", "2A", "1B", "-2B", "+1B", "+2C", "+2A")).extra
    assert (extra.cause, extra.clicks, spelled(extra.better)) == (ClickCause.SMALL_CHORDS, 1, "+2C")


def test_single_reveals_where_a_flag_and_a_chord_would_pay():
    (extra,) = review_clicks(scripted(RING, "1A", "2A", "1B", "2C", "1C", "3C", "3B", "3A")).extra
    assert (extra.cause, extra.clicks, spelled(extra.better)) == (ClickCause.FLAG_AND_CHORD, 1, "-2B +2C")


def test_after_a_click_that_changed_nothing_the_better_move_is_the_next_one():
    (extra,) = review_clicks(scripted(RING, "2A", "-2B", "+2A", "+2A", "+1B", "3C")).extra
    assert (extra.event, spelled(extra.better)) == (3, "+1B")


def test_an_opening_that_no_number_showed_is_hindsight():
    review = reviewed(scripted("*...", "1B", "1D"))
    assert (review.clicks, review.fewest, review.extra) == (2, 1, ())
    assert review.by_cause[ClickCause.HINDSIGHT] == 1


def test_no_chord_is_advised_while_its_mine_was_not_proven():
    """From 2A alone the mine could be any of five cells."""
    review = reviewed(scripted(RING, "2A", "1A", "1B", "3A", "3B", "1C", "2C", "3C"))
    assert all(extra.event > 1 for extra in review.extra)


def test_a_given_start_counts_as_one_click():
    review = reviewed(scripted(RING, *BEST_ON_THE_RING[1:], start="2A"))
    assert "5 clicks (with the given start)" in clicks_headline(review)
    assert (review.clicks, review.fewest, sum(review.by_cause.values())) == (5, 5, 0)


def test_a_game_won_by_flags_is_not_compared():
    rules = replace(settings_for(Layout(RING.split("/"))), win="flags")
    review = review_clicks(scripted(RING, "2A", "2A", "-2B", settings=rules))
    assert (review.clicks, review.layout, review.extra) == (3, None, ())
    opened = ("2A", "1A", "1B", "3A", "3B", "1C", "2C", "3C")
    assert reviewed(scripted(RING, *opened, settings=rules)).fewest == 5


def test_a_loss_has_no_hindsight_and_keeps_the_flags_that_it_might_have_used():
    review = reviewed(scripted("*..*./.....", "1B", "1B", "-1A", "1D"))
    assert ClickCause.HINDSIGHT not in review.by_cause
    assert [extra.cause for extra in review.extra] == [ClickCause.NO_CHANGE]


def test_a_plan_that_is_not_proven_is_never_worse_than_the_game():
    review = review_clicks(scripted(RING, "2A", "2A", *BEST_ON_THE_RING[1:]))
    review = review.with_plan(ClickPlan((Reveal(Cell(0, 0)),) * 8, exact=False))
    assert (review.fewest, review.by_cause[ClickCause.HINDSIGHT]) == (5, 0)


def test_a_shortest_game_has_nothing_to_save():
    for known in known_layouts()[::25]:
        events = tuple(Event(0, move) for move in fewest_clicks(known.layout).moves)
        assert (
            extra_clicks(Record(settings=settings_for(known.layout), layout=known.layout, events=events))
            == ()
        )


def test_the_savings_never_pass_the_proven_minimum():
    seen = set()
    for seed in range(250):
        review = reviewed(fumbling(seed))
        assert review.plan.exact and min(review.by_cause.values()) >= 0, seed
        seen |= {cause for cause, clicks in review.by_cause.items() if clicks}
    assert seen == set(ClickCause)


def test_a_better_move_can_be_played_and_the_oracle_proves_it_safe():
    checked = 0
    for record in [*map(fumbling, range(60)), *map(peeking, range(30)), lucky(Settings(9, 9, 10, seed=3))]:
        for extra in review_clicks(record).extra:
            game = replace(record, events=record.events[: extra.event]).play()
            before = game.snapshot
            if extra.cause is ClickCause.COSTLY_CHORD:
                assert [move.cell for move in extra.better] == before.chord_targets(extra.move.cell)
            elif extra.better:
                risks = oracle.probabilities(before.position.rows, before.mines)
                *flags, last = extra.better
                for flag in flags:
                    assert risks[flag.cell] == 1
                    game.apply(flag)
                opened = game.snapshot.chord_targets(last.cell) if isinstance(last, Chord) else [last.cell]
                assert game.would_open(last) and all(risks[cell] == 0 for cell in opened)
                checked += 1
    assert checked > 100


def test_a_game_with_new_deals_is_compared_on_the_mines_that_it_ended_with():
    rescued = 0
    for seed in range(20):
        settings, random = Settings(5, 6, 7, seed=seed, first_click="safe", fair=True), Random(seed)
        game, events = Game(settings), []
        while not game.snapshot.over:
            seen = game.snapshot
            risks = oracle.probabilities(seen.position.rows, seen.mines)
            move = Reveal(Cell(*min(risks, key=lambda cell: (risks[cell], random.random()))))
            ruling = game.rule_on(move)
            events += [Event(0, action) for action in (ruling[1], move) if action]
            game.apply(move, ruling=ruling)
        record = Record(settings=settings, layout=game.first_layout, events=tuple(events))
        review = reviewed(record)
        assert review.won and review.layout == game.layout and min(review.by_cause.values()) >= 0
        rescued += record.dealt_again
    assert rescued


def test_a_watch_can_cancel():
    def cancel():
        raise Cancelled

    with pytest.raises(Cancelled):
        review_clicks(scripted(RING, *BEST_ON_THE_RING), cancel)
