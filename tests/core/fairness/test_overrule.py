"""Whole games by the library, as its users play them."""

import random
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from math import sqrt

import pytest

from core import Cell, Chord, Flag, Game, Layout, Reveal, Settings, Snapshot, Undo
from core.coach import autoplay
from core.fairness.overrule import overrule
from core.grid import Grid
from core.rules.ruling import apply_deal
from core.settings import LEVELS
from tests.support import oracle
from tests.support.fair_games import (
    FIFTY_FIFTY,
    careless_move,
    fits,
    game_on,
    mines_of,
    plain_kind,
    solver_moves,
)
from tests.support.positions import every_layout, lattice, parse, random_layout, seen_through

SWITCHES = [{}, {"fair": True}, {"strict": True}, {"fair": True, "strict": True}]
BOTH = SWITCHES[-1]


def reveal(game, name):
    return game.apply(Reveal(Cell.parse(name)))


@pytest.mark.parametrize(
    ("cell", "outcomes"),
    [
        ("2G", "playing playing playing playing"),  # proven safe
        ("1A", "lost playing lost playing"),  # forced, on a mine
        ("1B", "playing playing playing playing"),  # forced, and lucky
        ("1H", "playing playing lost lost"),  # needless, and lucky
        ("4I", "lost lost lost lost"),  # needless, on a mine
        ("1C", "lost lost lost lost"),  # a proven mine
    ],
)
def test_the_table_of_the_two_switches(cell, outcomes):
    assert [reveal(game_on(FIFTY_FIFTY, "4A", **each), cell).state for each in SWITCHES] == outcomes.split()


def test_the_first_reveal_follows_its_own_rule():
    assert reveal(game_on(FIFTY_FIFTY, **BOTH), "1A").state == "lost"


def test_careless_games_go_as_brute_force_says_and_every_deal_fits():
    met = Counter()
    for seed in range(400):
        chance, switches = random.Random(seed), SWITCHES[1 + seed % 3]
        game = Game(Settings(*chance.choice([(3, 4, 3), (2, 7, 4), (1, 12, 4)]), seed, **switches))
        game.apply(Reveal(Cell(0, seed % 4)))
        while not (before := game.snapshot).over:
            move, old = careless_move(before, chance), game.layout
            cells = before.chord_targets(move.cell) if isinstance(move, Chord) else [move.cell]
            opens = game.would_open(move)
            lost = game.apply(move).state == "lost"
            if opens:
                kind, lucky = plain_kind(before.position, cells)[0], not any(map(old.is_mine, cells))
                rescued = kind == "FORCED" and "fair" in switches and not lucky
                punished = kind == "NEEDLESS" and "strict" in switches and lucky
                assert game.ruling == ("rescued" if rescued else "punished" if punished else "stands")
                assert (lost, game.layout == old) == (
                    punished or not (lucky or rescued),
                    game.ruling == "stands",
                )
                assert fits(game.layout, before.position)
                met[game.ruling, type(move)] += 1
    assert len(met) == 6


def deals(position, cells, layouts, **switches):
    """What is dealt from each of these layouts in turn, each time with another seed."""
    seen = Snapshot(rows=position.rows, mines=position.mines, state="playing")
    for seed, mines in enumerate(layouts):
        old = Layout.from_indices(seen.grid, (row * seen.grid.columns + column for row, column in mines))
        ruling = overrule(Settings(*seen.grid, seen.mines, seed, **switches), seen, old, cells)
        yield mines_of(apply_deal(old, ruling.deal, seen.rows))


def assert_even(found, wanted):
    """Chi-squared, within four standard deviations."""
    counts = Counter(found)
    assert set(counts) == set(wanted)
    each, freedom = counts.total() / len(wanted), len(wanted) - 1
    assert sum((count - each) ** 2 / each for count in counts.values()) < freedom + 4 * sqrt(2 * freedom)


CASES = [
    ("4 #1#1###1###", "1K", "fair"),  # components of several totals, and a guess beside no number
    ("3 #######/#1#2###", "1A", "fair"),
    ("3 #2###/#####", "1A", "fair"),
    ("2 0####/####1", "1D", "strict"),
    ("2 #####/#1###", "1A 1B 1C", "strict"),  # a chord: any of them may be the mine
]


@pytest.mark.parametrize("big", [False, True])
@pytest.mark.parametrize(("position", "names", "switch"), CASES)
def test_deals_are_even_among_the_layouts_that_fit(position, names, switch, big, monkeypatch):
    """A small board's are even from any one layout. A big board's are even from an even layout."""
    position, cells = parse(position), [Cell.parse(name) for name in names.split()]
    assert plain_kind(position, cells)[0] == {"fair": "FORCED", "strict": "NEEDLESS"}[switch]
    every = every_layout(position)
    wanted = [mines for mines in every if mines.isdisjoint(cells) == (switch == "fair")]
    overruled = [mines for mines in every if mines not in wanted]
    if big:
        monkeypatch.setattr("core.fairness.classify._MAX_SMALL_AREA", 0)
    old = random.Random(1).choices(overruled if big else overruled[:1], k=max(12 * len(wanted), 300))
    assert_even(deals(position, cells, old, **{switch: True}), wanted)


def test_expert_deals_mine_each_cell_as_often_as_the_oracle_says():
    games = (Game(Settings(16, 30, 99, seed, first_click="safe", fair=True)) for seed in range(4, 20))
    position, cell, old = next(
        (before.position, move.cell, old)
        for game in games
        for move in solver_moves(game)
        for before, old in [(game.snapshot, game.layout)]
        if game.apply(move) and game.ruling == "rescued"
    )
    count = 150
    mined = Counter(
        each for mines in deals(position, [cell], [mines_of(old)] * count, fair=True) for each in mines
    )
    # The chances with the cell safe are those of the position, less its share of those with the cell mined.
    chances = oracle.probabilities(position.rows, 99)
    with_mine = oracle_with_mine(position, cell)
    for other, chance in chances.items():
        expected = float((chance - chances[cell] * with_mine[other]) / (1 - chances[cell]))
        assert abs(mined[other] - count * expected) <= 4.5 * sqrt(count * expected * (1 - expected))


def oracle_with_mine(position, cell):
    clues = oracle._clues
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(oracle, "_clues", lambda rows: [*clues(rows), (1, [cell])])
        return oracle.probabilities(position.rows, position.mines)


@pytest.mark.parametrize(("level", "games"), [("beginner", 30), ("intermediate", 8), ("expert", 4)])
def test_the_solver_wins_every_fair_game(level, games):
    rescues = 0
    for seed in range(games):
        game = Game(Settings(*LEVELS[level], seed, first_click="safe", fair=True, strict=seed % 2 == 1))
        for move in solver_moves(game):
            before = game.snapshot
            game.apply(move)
            if game.ruling == "rescued":
                rescues += 1
                assert fits(game.layout, before.position)
        assert game.snapshot.state == "won"
        assert autoplay.play(game.settings).won
    assert rescues > 0


def test_flags_times_and_undone_moves_change_no_deal_but_the_seed_does():
    plain, busy = (game_on(FIFTY_FIFTY, "4A", **BOTH) for _ in range(2))
    first = busy.layout
    for at_ms, move in enumerate([Reveal(Cell(0, 7)), Undo(), Reveal(Cell(0, 0)), Undo(), Flag(Cell(3, 8))]):
        busy.apply(move, at_ms)
    assert busy.layout == first
    for game in (plain, busy):
        reveal(game, "1A")
    assert plain.layout == busy.layout != first
    assert len({game_on(FIFTY_FIFTY, "4A", "1A", seed=seed, fair=True).layout for seed in range(9)}) > 2


def test_a_position_too_hard_to_count_keeps_its_layout():
    layout, position = lattice(41)
    seen = Snapshot(rows=position.rows, mines=position.mines, state="playing")
    settings = Settings(41, 41, layout.mines, **BOTH)
    assert overrule(settings, seen, layout, [Cell(20, 20)]) == ("too hard", None)


def test_a_fifty_fifty_on_a_big_board_moves_one_mine_however_hard_the_rest_is():
    hard, position = lattice(61)
    layout = Layout(
        f"{own:.<30}{row}" for own, row in zip(["*.*", "..*", *[""] * 59], hard.rows, strict=True)
    )
    covered = {(0, 0), (0, 1)}
    position = seen_through(layout, lambda r, c: (r, c) not in covered if c < 29 else r & c & 1)
    seen = Snapshot(rows=position.rows, mines=layout.mines, state="playing")
    ruling = overrule(Settings(61, 91, layout.mines, fair=True), seen, layout, [Cell(0, 0)])
    assert (ruling.outcome, ruling.deal.cells) == ("rescued", (Cell(0, 0), Cell(0, 1)))


def test_a_deal_on_a_big_board_is_short_enough_to_record():
    layout = random_layout(Grid(300, 300), 18_000, seed=1)
    safe, mine = Cell(150, layout.numbers[150].index("2")), Cell(10, layout.rows[10].index("*"))
    game = game_on(layout.rows, str(safe), fair=True)
    assert len(game.rule_on(Reveal(mine)).deal.cells) <= 6
    assert game.apply(Reveal(mine)).state == "playing"


def test_a_pinned_rescue():
    assert game_on(FIFTY_FIFTY, "4A", "1A", seed=7, fair=True).layout.rows == (
        ".**...*..",
        "..*.....*",
        "......*..",
        ".........",
    )


@pytest.mark.parametrize(
    ("settings", "digest"),
    [
        (Settings(9, 9, 40, 1, fair=True), "3922145153578a95"),
        (Settings(16, 30, 99, 2, **BOTH), "275ce30fc61c5b41"),
        (Settings(16, 30, 170, 2**63 - 1, **BOTH), "c6bf8562e85c6f35"),
        (Settings(60, 60, 800, 4, **BOTH), "1bdd670eb5e7b17a"),
    ],
)
def test_the_same_seed_and_moves_give_the_same_deals_for_ever(settings, digest):
    """No solver picks these moves, so nothing but the rules can change what is pinned here."""
    game, layouts = Game(replace(settings, first_click="safe")), []
    for step in range(40):
        cell = Cell(*divmod(step * 37 % settings.grid.area, settings.columns))
        game.apply(Reveal(cell))
        if game.ruling != "stands":
            layouts.append(f"{game.ruling} {'/'.join(game.layout.rows)}")
        if game.snapshot.state == "lost":
            game.apply(Undo())
    assert sha256("\n".join(layouts).encode()).hexdigest()[:16] == digest
