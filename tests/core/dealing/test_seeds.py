from collections import Counter
from datetime import date
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Cell, Flag, Game, InvalidSetting, Malformed, Reveal, Settings
from core.dealing.daily import daily_settings
from core.dealing.generate import generate
from core.grid import Grid
from core.rules.parsing import parse_mines, parse_seed
from core.settings import LEVELS, mines_at_density
from tests.support import oracle


def fingerprint(layout):
    return sha256("/".join(layout.rows).encode()).hexdigest()[:16]


# A seed gives the same board for ever: these values must never change.
@pytest.mark.parametrize(
    ("settings", "first", "pinned"),
    [
        (Settings(9, 9, 10, seed=0), "5E", "6777c656ee160220"),
        (Settings(16, 30, 99, seed=7, first_click="safe"), "1A", "ba7645390134d107"),
        (Settings(16, 16, 40, seed=2**63 - 1, first_click="any"), "3C", "c78227e7a5e0888c"),
        (Settings(5, 5, 20, seed=12345), "3C", "966abc1e722bb5be"),
        (Settings(1000, 1000, 5000, seed=2**32), "500A", "a4b8afb99bfc5ce6"),
    ],
)
def test_pinned_boards(settings, first, pinned):
    assert fingerprint(generate(settings, Cell.parse(first))) == pinned


@pytest.mark.parametrize(
    ("level", "pinned"), [("beginner", "46d765839c2f758e"), ("expert", "e4a6a308ca12d6ac")]
)
def test_pinned_daily_boards(level, pinned):
    settings = daily_settings(level, date(2027, 1, 1))
    layout = Game(settings).layout
    assert fingerprint(layout) == pinned
    assert oracle.is_no_guess(layout.rows, settings.start)
    assert Game(daily_settings(level, date(2027, 1, 2))).layout != layout


@given(st.integers(1, 8), st.integers(2, 8), st.sampled_from(["opening", "safe", "any"]), st.data())
def test_the_count_is_exact_and_the_first_click_rule_holds(rows, columns, rule, data):
    mines, seed = data.draw(st.integers(1, rows * columns - 1)), data.draw(st.integers(0, 2**63 - 1))
    first = Cell(data.draw(st.integers(0, rows - 1)), data.draw(st.integers(0, columns - 1)))
    layout = generate(Settings(rows, columns, mines, seed, first_click=rule), first)
    assert layout.mines == mines
    assert rule == "any" or not layout.is_mine(first)
    if rule == "opening" and mines < rows * columns - len(layout.grid.around(first)):
        assert layout.numbers[first.row][first.column] == "0"


@pytest.mark.parametrize(("rule", "layouts"), [("any", 28), ("safe", 21), ("opening", 6)])
def test_every_allowed_layout_is_equally_likely(rule, layouts):
    counts = Counter(
        generate(Settings(2, 4, 2, seed, first_click=rule), Cell(0, 0)) for seed in range(200 * layouts)
    )
    assert len(counts) == layouts
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 2.5 * layouts  # chi-squared


def test_one_seed_gives_all_but_the_same_board_from_any_start():
    one, other = (
        "".join(generate(Settings(16, 30, 99, 5), first).rows) for first in (Cell(3, 3), Cell(9, 20))
    )
    assert sum(a == b == "*" for a, b in zip(one, other, strict=True)) >= 90


@pytest.mark.parametrize(("mines", "number"), [(16, "0"), (17, None), (24, "8")])
def test_a_crowded_board_plays_at_once(mines, number):
    shown = Game(Settings(5, 5, mines, seed=1)).apply(Reveal(Cell(2, 2)))[Cell(2, 2)]
    assert shown == number if number else shown in "12345678"


def test_early_flags_do_not_use_up_the_safe_first_click():
    for seed in range(30):
        game = Game(Settings(3, 3, 7, seed, first_click="safe"))
        game.apply(Flag(Cell(0, 0)))
        game.apply(Reveal(Cell(0, 0)))
        assert game.apply(Reveal(Cell(2, 2))).state == "playing"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((5, 5, 25), "mines must be from 1 to 24 on a 5 x 5 board, not 25"),
        ((0, 5, 1), "rows must be from 1 to 1000, not 0"),
        ((5, 1001, 1), "columns must be from 1 to 1000, not 1001"),
        ((1, 1, 1), "columns must be from 2 to 1000 when there is one row, not 1"),
        ((5, 5, 1, -5), f"seed must be from 0 to {2**63 - 1}, not -5"),
        ((5.0, 5, 1), "rows must be a whole number from 1 to 1000, not '5.0'"),
    ],
)
def test_bad_settings_name_the_value_and_the_range(arguments, message):
    with pytest.raises(InvalidSetting) as caught:
        Settings(*arguments)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("text", "count"), [("7", 7), (" 25% ", 3), ("15%", 2), ("14.9 %", 1), ("12,5%", 1), ("５", 5), ("+3", 3)]
)
def test_mines_are_a_count_or_a_percentage_with_halves_rounded_up(text, count):
    assert parse_mines(text, Grid(2, 5)) == count


@pytest.mark.parametrize("text", ["", "%", "0", "10", "1%", "100%", "-5%", "2.5", "1e1", "nan%", "9" * 5000])
def test_bad_mine_counts(text):
    with pytest.raises(InvalidSetting, match="from 1 to 9"):
        parse_mines(text, Grid(2, 5))


def test_seeds_are_checked_as_whole_numbers():
    assert parse_seed(str(2**63 - 1)) == 2**63 - 1
    with pytest.raises(InvalidSetting):
        parse_seed(str(2**63))


def test_a_size_keeps_the_density_of_its_level():
    assert [mines_at_density(LEVELS["expert"], Grid(*size)) for size in ((32, 60), (1, 2))] == [396, 1]


@given(st.integers(-1, 999), st.integers(-1, 999))
def test_cell_names_read_back(row, column):
    assert Cell.parse(str(Cell(row, column))) == (row, column)


def test_a_cell_before_the_first_column_is_named_as_it_was_typed():
    with pytest.raises(InvalidSetting, match="a cell from 1A to 9I, not '3 0'"):
        Settings(start=Cell.parse("3 0"))


def test_every_spelling_of_a_cell():
    assert {Cell.parse(name) for name in ("1C", "1c", "C1", "1 3", "1,3", " 01, c ")} == {Cell(0, 2)}
    with pytest.raises(Malformed, match="'13' is not a cell"):
        Cell.parse("13")
