import random
from dataclasses import replace

import pytest

from core import Cell, Flag, Game, Reveal, SapperError, Settings
from core.coach.race.comparison import compare_with_ghost
from core.coach.race.ghost import Ghost
from core.coach.race.standing import Race
from core.moves import Deal, Undo
from core.records.record import Event, Record
from tests.support.coached_games import scripted
from tests.support.races import EVEN, STRIP, raced, timed
from tests.support.saved_games import swept


@pytest.mark.parametrize(
    ("moves", "now_ms", "lead_ms"),
    [
        ("1A@0", 900, 0),
        ("1A@0", 3500, -2500),  # the ghost went past one cell at 1 s
        ("1A@0 1K@.2 1I@.3 1G@.4", 1500, 1200),  # the ghost has two, and the third was opened at 0.3 s
        ("1A@0 1K@.2", 1500, 0),
        ("1A@0 1C@1 1E@2 1G@3 1I@4", 9000, -4000),
    ],
)
def test_the_lead_is_the_time_since_the_leader_went_past_the_other(moves, now_ms, lead_ms):
    assert raced(Ghost(EVEN), timed(moves)).standing(now_ms).lead_ms == lead_ms


def test_the_standing_tells_nothing_of_hidden_cells_or_of_the_ghosts_future():
    """1C is a 1 on both boards. On the first it borders an opening, so a count of 3BV would differ."""
    beside_an_opening = timed("1A@0 1C@1 1E@2", ".*....*.")
    alone = timed("1A@0 1C@1 1D@60", ".*..*...")
    standings = [raced(Ghost(each), each.truncated(2)).standing(1500) for each in (beside_an_opening, alone)]
    assert standings[0] == standings[1] == (2 / 6, 2 / 6, 0, "running")


def test_the_ghosts_clock_starts_at_its_first_reveal():
    late = timed("-1B@3 1A@7 1C@8 1E@9 1G@10 1I@11 1K@12")
    race = raced(Ghost(late), EVEN)
    assert race.margin_ms == 0 and race.ghost.start == Cell(0, 0)


def test_any_first_click_is_the_ghosts_first_reveal_and_later_ones_are_the_players():
    ghost = Ghost(timed("1E@0 1C@1"))
    game = Game(ghost.settings, ghost.layout)
    race = Race(ghost, game.snapshot)
    assert race.move_to_play(Reveal(Cell(0, 1))) == race.move_to_play(Flag(Cell(0, 4))) == Reveal(Cell(0, 4))
    race.follow(game.apply(Reveal(ghost.start)))
    assert race.move_to_play(Flag(Cell(0, 1))) == Flag(Cell(0, 1))


HUNTED = ".*.*....*.*."  # 1A and 1C are lone numbers, and 1F is in the opening


@pytest.mark.parametrize(
    ("moves", "layout", "hunt"),
    [
        ("1A@0 1C@.4 1F@.9 1J@2", HUNTED, [(400, "1C"), (900, "1F")]),
        ("-1B@1 1A@5 1A@5.2 -1L@5.3 1F@6 1C@7", HUNTED, [(1000, "1F")]),  # no flag, and no wasted click
        ("1E@0 -1D@1 +1E@2 1C@3", HUNTED, [(2000, "1F")]),  # a chord found it
        ("1A@0 1F@1 1B@2", HUNTED, [(1000, "1F")]),
        ("1F@0 1A@1 1C@2", HUNTED, []),
        ("1A@0 1C@1 1D@2", HUNTED, []),
        ("1A@0 1C@1 1E@2", ".*.*...", []),  # it stopped before any opening
        ("1A@0 1C@1 1G@2", ".*.*...", []),  # the opening won the game
    ],
)
def test_the_racer_is_given_the_ghosts_way_to_its_first_opening(moves, layout, hunt):
    assert [(ms, str(cell)) for ms, cell in Ghost(timed(moves, layout)).free_reveals] == hunt


def test_a_hunt_that_fair_play_spared_is_given_on_the_mines_last_places():
    first = timed("1A@0 1F@1 1C@2", ".*...*...*.", settings=Settings(1, 11, 3, seed=1, first_click="any"))
    deal = Event(1000, Deal((Cell(0, 3), Cell(0, 5))))
    ghost = Ghost(replace(first, events=(first.events[0], deal, *first.events[1:])))
    assert ghost.layout.rows == (".*.*.....*.",) and ghost.free_reveals == ((1000, Cell(0, 5)),)


@pytest.mark.parametrize(("numbers", "given"), [(30, 30), (31, 0)])
def test_an_opening_that_came_late_is_not_given(numbers, given):
    cells = [Cell(0, 2 * index) for index in range(numbers)] + [Cell(0, 2 * numbers + 1)]
    moves = " ".join(f"{cell}@{index}" for index, cell in enumerate(cells))
    assert len(Ghost(timed(moves, ".*" * numbers + "...*.")).free_reveals) == given


def test_a_given_start_is_given_to_the_racer_too():
    ghost = Ghost(timed("1C@0 1E@1", start="1A"))
    race = Race(ghost, Game(ghost.settings, ghost.layout).snapshot)
    assert not race.waits_for_start and race.standing(None)[:3] == (1 / 6, 1 / 6, 0)
    assert ghost.board_at(None)[0].rows == race.snapshot.rows == ("1###########",)


def test_a_ghost_that_lost_never_shows_the_mines():
    ghost = Ghost(timed("1A@0 1C@1 1D@2"))
    snapshot, cell = ghost.board_at(5000)
    assert (snapshot.rows, str(cell)) == (("1#2#########",), "1D")
    assert [raced(ghost, EVEN.truncated(1)).standing(ms).ghost_state for ms in (1999, 2000)] == [
        "running",
        "lost",
    ]


def test_a_ghost_that_undid_its_loss_runs_on():
    lost = timed("1A@0 1B@1 1C@3 1E@4 1G@5 1I@6 1K@7")
    ghost = Ghost(replace(lost, events=(*lost.events[:2], Event(2000, Undo()), *lost.events[2:])))
    assert raced(ghost, EVEN).margin_ms == 2000 and "*" not in str(ghost.board_at(1500)[0])


def test_where_mines_were_dealt_again_the_race_is_on_their_last_places():
    first = timed("1A@0 1F@1", ".*...*", settings=Settings(1, 6, 2, seed=1, first_click="any"))
    deal = Event(1000, Deal((Cell(0, 3), Cell(0, 5))))
    ghost = Ghost(replace(first, events=(first.events[0], deal, first.events[1])))
    assert ghost.layout.rows == (".*.*..",) and ghost.settings.seed is None


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (Record(settings=Settings(seed=1)), "nothing was revealed"),
        (scripted(STRIP, "-1B"), "nothing was revealed"),
        (scripted(STRIP, "1B"), "ended at its first reveal"),
        (scripted("*...", "1D"), "ended at its first reveal"),
        (scripted(STRIP, "1A", "1B"), "no further than its first reveal"),
        (scripted(STRIP, start="1A"), "no further than its first reveal"),
    ],
)
def test_a_game_with_nothing_to_race_says_why(record, cause):
    with pytest.raises(SapperError, match=cause):
        Ghost(record)


def test_parts_are_compared_whatever_route_each_took():
    backwards = timed("1A@0 1K@.5 1I@1 1G@4 1E@7 1C@8")
    comparison = compare_with_ghost(backwards, Ghost(EVEN))
    assert [part.gain_ms for part in comparison.parts] == [0, -4000, 1000]
    assert (comparison.best.columns, comparison.worst.columns) == (range(8, 12), range(4, 8))
    assert comparison.deciding is comparison.worst
    assert [split.gain_ms for split in comparison.splits] == [500, 1000, -1000, -3000, -3000]


def test_after_a_loss_only_cells_that_both_opened_are_compared():
    comparison = compare_with_ghost(timed("1A@0 1K@3 1J@50"), Ghost(EVEN))
    assert [(part.your_ms, part.ghost_ms) for part in comparison.parts] == [(0, 0), (0, 0), (3000, 1000)]
    assert len(comparison.splits) == 1


@pytest.mark.parametrize("seed", range(25))
def test_the_parts_of_two_wins_add_up_to_each_time(seed):
    rng = random.Random(seed)
    settings = Settings(rng.randint(3, 20), rng.randint(12, 30), 14, seed, start=Cell(1, 1))
    yours, ghosts = (swept(settings, rng, slip=0) for _ in range(2))
    parts = compare_with_ghost(yours, Ghost(ghosts)).parts
    assert sum(part.your_ms for part in parts) == yours.play().snapshot.time_ms
    assert sum(part.ghost_ms for part in parts) == ghosts.play().snapshot.time_ms
    assert sorted(cell for part in parts for cell in part.cells) == sorted(
        Cell(row, column) for row in range(settings.rows) for column in range(settings.columns)
    )
