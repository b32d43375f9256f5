import json
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import (
    Cell,
    Chord,
    Flag,
    Game,
    IllegalMove,
    InvalidSetting,
    Layout,
    Reveal,
    Settings,
    Undo,
    three_bv,
)
from core.metrics import measure
from core.records.record import Event, Record
from core.records.timeline import Timeline
from core.rules.frontier import next_frontier_cell
from tests.support import DATA, oracle
from tests.support.plain import PlainGame

EXAMPLES = [json.loads(line) for line in (DATA / "rules.jsonl").read_text().split("\n") if line]
T = ("*...", "....", "...*")


def game_on(*rows, **rules):
    layout = Layout(rows)
    return Game(Settings(*layout.grid, layout.mines, **rules), layout)


def play(game, moves):
    """`1A` reveals, `-1A` flags, `=1A` chords and `u` undoes."""
    for word in moves.split():
        kind = {"-": Flag, "=": Chord}.get(word[0], Reveal)
        game.apply(Undo() if word == "u" else kind(Cell.parse(word.lstrip("-="))))
    return game.snapshot


@st.composite
def layouts(draw):
    rows, columns = draw(st.integers(1, 9)), draw(st.integers(2, 9))
    most = draw(st.sampled_from([1, 3, 8, rows * columns]))
    mines = draw(
        st.sets(st.integers(0, rows * columns - 1), min_size=1, max_size=min(most, rows * columns - 1))
    )
    return Layout.from_indices(Settings(rows, columns, 1).grid, mines)


@st.composite
def games(draw):
    """A layout, with moves that mostly know where the mines are, so that games go on."""
    layout = draw(layouts())
    moves = []
    for _ in range(draw(st.integers(0, 40))):
        cell = Cell(draw(st.integers(0, layout.grid.rows - 1)), draw(st.integers(0, layout.grid.columns - 1)))
        sensible = Flag(cell) if layout.is_mine(cell) else Reveal(cell)
        moves.append(
            draw(
                st.sampled_from([sensible] * 4 + [Chord(cell), Chord(cell), Flag(cell), Reveal(cell), Undo()])
            )
        )
    return layout, moves


@pytest.mark.parametrize("example", EXAMPLES)
def test_worked_examples(example):
    layout = Layout(example["layout"])
    assert list(layout.numbers) == example["numbers"]
    assert list(play(Game.on(layout), example["reveal"]).rows) == example["then"]
    assert three_bv(layout) == example["3bv"]


@settings(max_examples=300)
@given(games(), st.booleans(), st.booleans())
def test_the_engine_agrees_with_the_plain_rules(game_and_moves, win_by_flags, question_marks):
    layout, moves = game_and_moves
    game = game_on(*layout.rows, win="flags" if win_by_flags else "clear", question_marks=question_marks)
    plain = PlainGame(layout.rows, win_by_flags=win_by_flags, question_marks=question_marks)
    for move in moves:
        before, after = game.snapshot, game.apply(move)
        plain.apply(move)
        assert (after.rows, after.state) == (plain.rows, plain.state)
        assert after.mines_left == layout.mines - len(plain.showing("FW"))
        assert all(old is new for old, new in zip(before.rows, after.rows, strict=True) if old == new)


@given(layouts())
def test_3bv_agrees_with_the_oracle(layout):
    assert three_bv(layout) == oracle.three_bv(layout.rows)


@given(games(), st.lists(st.integers(-2, 42), max_size=8))
def test_a_timeline_can_be_visited_in_any_order(game_and_moves, places):
    layout, moves = game_and_moves
    game = Game.on(layout)
    boards = [game.snapshot]
    for at_ms, move in enumerate(moves):
        if game.snapshot.rows is not game.apply(move, at_ms).rows:
            boards.append(game.snapshot)
    events = tuple(Event(*each) for each in enumerate(moves))
    timeline = Timeline(Record(settings=game.settings, layout=layout, events=events))
    first_reveal = timeline.first_reveal and timeline.first_reveal.after
    assert first_reveal == next((board for board in boards if board.state != "ready"), None)
    for place in places:
        assert timeline.seek(place) == boards[min(max(place, 0), len(boards) - 1)]


@pytest.mark.parametrize(
    ("moves", "rows", "state"),
    [
        ("2B -1A =2B", "F100/1111/001*", "won"),
        ("2B -1B =2B", "XW00/1111/001*", "lost"),
        ("2B -1A -1B =2B", "FF##/#1##/####", "playing"),
        ("2B -2B", "####/#1##/####", "playing"),
        ("-1A 1A", "F###/####/####", "ready"),
        ("-1D 1C", "#10F/#111/####", "playing"),
        ("-1D 1C -1D =1C", "#100/#111/####", "playing"),
        ("2B 1A 1C -3D", "X###/#1##/###*", "lost"),
        ("2B 1A u", "####/#1##/####", "playing"),
        ("1C 3A u", "*100/1111/001*", "won"),
    ],
)
def test_rules_on_a_small_board(moves, rows, state):
    snapshot = play(game_on(*T), moves)
    assert ("/".join(snapshot.rows), snapshot.state) == (rows, state)


def test_a_win_by_flags_waits_for_a_wrong_flag_in_any_row_to_be_moved():
    layout = Layout(["*.", "..", "*.", ".."])
    game = Game(Settings(4, 2, 2, first_click="any", win="flags"), layout)
    game.apply(Reveal(Cell.parse("2A")))
    for name in ["1A", "4A", "1A", "4A", "3A", "1B", "1B"]:
        assert not game.apply(Flag(Cell.parse(name))).over
    assert game.apply(Flag(Cell.parse("1A"))).state == "won"


def test_a_win_by_flags_opens_what_is_left():
    assert play(game_on(*T, win="flags"), "2B -1A -3D").rows == ("F100", "1111", "001F")
    assert play(game_on(*T), "2B -1A -3D").state == "playing"
    assert play(game_on(*T, win="flags"), "-1A -3D").state == "ready"


def test_the_counter_goes_below_zero():
    assert play(game_on(*T), "-1A -1B -1C").mines_left == -1


def test_the_clock_runs_from_the_first_reveal_to_the_end():
    game = game_on(*T)
    assert game.apply(Flag(Cell(0, 0)), at_ms=500).time_ms == 0
    assert game.apply(Reveal(Cell(1, 1)), at_ms=1000).time_ms == 0
    assert game.apply(Chord(Cell(1, 1)), at_ms=3500).time_ms == 2500
    assert game.apply(Reveal(Cell(0, 0)), at_ms=9000).time_ms == 2500


def test_a_given_start_waits_for_the_player_and_cannot_be_undone():
    game = game_on(*T, start=Cell(1, 1))
    assert (game.snapshot[Cell(1, 1)], game.clock_started, game.can_undo) == ("1", False, False)
    game.apply(Flag(Cell(0, 0)), at_ms=4000)
    assert game.apply(Chord(Cell(1, 1)), at_ms=5000).time_ms == 1000


def test_a_snapshot_is_immutable_and_hides_the_mines():
    game = Game(Settings(16, 30, 99, seed=1))
    first = play(game, "8O")
    text = str(first)
    play(game, "-1A")
    assert str(first) == text
    assert set(text) <= set("012345678#\n")
    with pytest.raises(FrozenInstanceError):
        first.state = "won"


def test_a_lost_game_tells_the_solver_no_mine():
    assert play(game_on(*T), "2B -1B 1A").position.rows == ("####", "#1##", "####")


def test_bad_moves_are_refused_and_change_nothing():
    game = game_on(*T)
    before = game.apply(Reveal(Cell(1, 1)), at_ms=10)
    for cell in (Cell(3, 0), Cell(0, 4), Cell(-1, 0)):
        with pytest.raises(IllegalMove, match="1A to 3D"):
            game.apply(Reveal(cell))
    with pytest.raises(IllegalMove, match="cannot follow"):
        game.apply(Flag(Cell(0, 0)), at_ms=9)
    assert game.snapshot is before


def test_a_layout_must_fit_its_settings():
    with pytest.raises(InvalidSetting, match="9 x 9 with 10 mines"):
        Game(Settings(), Layout(T))
    with pytest.raises(InvalidSetting, match="3 x 4 with 1 mine, not '3 x 4 with 2 mines'"):
        Game(Settings(3, 4, 1), Layout(T))


def test_the_smallest_and_the_largest_board():
    assert play(Game(Settings(1, 2, 1)), "1A").rows == ("1*",)
    assert str(play(Game(Settings(1000, 1000, 1, seed=3)), "1A")).count("0") >= 10**6 - 9


def test_metrics_count_every_click_and_only_whole_openings():
    game = game_on(*T)
    metrics = measure(game.layout, play(game, "-1D 1C 1B -1B =1B"))
    assert (metrics.three_bv, metrics.solved_3bv, metrics.speed) == (2, 0, None)
    assert metrics.clicks == (2, 2, 1, 3)
    assert measure(game.layout, play(game, "-1D 1D")).efficiency == 1 / 7


def test_the_frontier_is_walked_both_ways_and_goes_round():
    seen = play(game_on(*T), "2B -1B")
    cell, visited = Cell(1, 1), []
    for _ in range(8):
        visited.append(str(cell := next_frontier_cell(seen, cell)))
    assert visited == ["2C", "3A", "3B", "3C", "1A", "1C", "2A", "2C"]
    assert str(next_frontier_cell(seen, Cell(0, 0), backwards=True)) == "3C"
    assert next_frontier_cell(game_on(*T).snapshot, cell) is None


@pytest.mark.parametrize("field", ["fair", "strict"])
@pytest.mark.parametrize("value", ["no", "", 1, None])
def test_fair_and_strict_take_only_true_or_false(field, value):
    with pytest.raises(InvalidSetting, match=f"{field}.*True or False"):
        Settings(**{field: value})
