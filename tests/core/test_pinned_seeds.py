"""A seed gives the same board and the same rulings for ever. These digests are those of release 1.1.0.

If one fails, mend the code and never the digest. The small boards give breadth, and the large and the crowded
ones reach the limits at which a search changes its method or gives up.
"""

from dataclasses import replace
from datetime import date, timedelta
from hashlib import sha256
from random import Random

import pytest

from core import Cell, Game, NoBoardFound, Reveal, Settings, Undo, analyse
from core.dealing.daily import daily_settings

BEGINNER = Settings(9, 9, 10)
INTERMEDIATE = Settings(16, 16, 40)
EXPERT = Settings(16, 30, 99)
EVIL = Settings(20, 30, 130)


def digest(lines):
    return sha256("\n".join(lines).encode()).hexdigest()[:16]


def pick(random, items):
    """Only `random()` is the same in every Python."""
    return items[int(random.random() * len(items))]


def cells_of(settings):
    return [Cell(row, column) for row in range(settings.rows) for column in range(settings.columns)]


def dealt(settings, seed):
    """Return the seed's board from a start that the seed chooses too."""
    game = Game(replace(settings, seed=seed))
    try:
        game.apply(Reveal(pick(Random(seed), cells_of(settings))))
    except NoBoardFound:
        return "no board"
    return "/".join(game.layout.rows)


def ruled(
    settings,
    seed,
):
    """Yield the ruling and the layout after each guess, forced or needless. A loss is undone."""
    random = Random(seed)
    cells = cells_of(settings)
    game = Game(replace(settings, seed=seed))
    snapshot = game.apply(Reveal(pick(random, cells)))
    guesses = 8
    while guesses and not snapshot.over:
        analysis = analyse(snapshot.position)
        assert analysis.exact  # so that a better solver plays the same moves
        known = {*analysis.safe, *analysis.mined}
        unknown = [cell for cell in cells if snapshot[cell] == "#" and cell not in known]
        if analysis.safe and (not unknown or random.random() > 0.15):
            for cell in sorted(analysis.safe):
                snapshot = game.apply(Reveal(cell))
            continue
        mines = [cell for cell in unknown if game.layout.is_mine(cell)]
        snapshot = game.apply(Reveal(pick(random, mines if random.random() < 0.6 else unknown)))
        guesses -= 1
        yield f"{game.ruling} {'/'.join(game.layout.rows)}"
        if snapshot.state == "lost":
            snapshot = game.apply(Undo())


DEALING = {
    "opening": (EXPERT, 300, "206d0ecaf238d275"),
    "safe": (replace(INTERMEDIATE, first_click="safe"), 300, "205863701c3c3bb5"),
    "any": (replace(BEGINNER, first_click="any"), 300, "70a0b1301c10b4f8"),
    "too crowded for an opening": (Settings(5, 5, 19), 300, "d6964e37f31a0281"),
    "no guess": (replace(INTERMEDIATE, no_guess=True), 200, "c3a56b4b30ab7fa8"),
    "no guess, expert": (replace(EXPERT, no_guess=True), 200, "30683493047f38df"),
    "no guess, crowded": (Settings(10, 10, 36, no_guess=True), 100, "8b47543da729d12d"),
    "no guess, thin": (Settings(2, 12, 4, no_guess=True), 20, "eef1cb7a19d396b7"),
    "no guess, in sections": (Settings(60, 60, 700, no_guess=True), 10, "d178434483951c6f"),
    "basic": (replace(INTERMEDIATE, logic="basic"), 200, "01e7b4d3050bdd7e"),
    "basic, expert": (replace(EXPERT, logic="basic"), 30, "c3552bb0dcc70885"),
    "patterns": (replace(INTERMEDIATE, logic="patterns"), 200, "648e3d6cb2176773"),
    "patterns, expert": (replace(EXPERT, logic="patterns"), 50, "14539105ceb18b14"),
    "hard": (Settings(9, 9, 16, logic="hard"), 200, "0be493f5956f33cf"),
    "hard, expert": (replace(EXPERT, logic="hard"), 40, "2e955cad1dcff178"),
    "hard, evil": (replace(EVIL, logic="hard"), 27, "6baf9a11f6a7b4bd"),
    "3BV": (replace(BEGINNER, three_bv=(20, 24)), 200, "e87fb960d442a9f3"),
    "3BV, no guess": (replace(BEGINNER, three_bv=(20, None), no_guess=True), 100, "9ae82c3d22ecb9fa"),
    "3BV, hard": (Settings(9, 9, 16, three_bv=(None, 24), logic="hard"), 20, "38a106f5e067775c"),
}
RULING = {
    "fair": (Settings(9, 9, 18, fair=True, first_click="safe"), 200, "cde149903c7776ba"),
    "strict": (Settings(9, 9, 18, strict=True), 200, "6c150865fc491d25"),
    "fair and strict": (Settings(9, 9, 18, fair=True, strict=True), 200, "906c0311bd8bac42"),
    "fair and strict, expert": (replace(EXPERT, fair=True, strict=True), 20, "cce06fc8e96b791b"),
    "fair and strict, ruled on a part": (
        Settings(52, 52, 500, fair=True, strict=True),
        6,
        "391c3b55fc799e59",
    ),
}


@pytest.mark.parametrize(("settings", "seeds", "pinned"), DEALING.values(), ids=DEALING)
def test_a_seed_deals_the_same_board_for_ever(settings, seeds, pinned):
    assert digest(dealt(settings, seed) for seed in range(seeds)) == pinned


@pytest.mark.parametrize(("settings", "seeds", "pinned"), RULING.values(), ids=RULING)
def test_a_seed_and_its_moves_get_the_same_rulings_for_ever(settings, seeds, pinned):
    assert digest(ruling for seed in range(seeds) for ruling in ruled(settings, seed)) == pinned


DAILY = {
    "beginner": "430a1c647e99c81c",
    "intermediate": "029a45d251bde1b8",
    "expert": "8179fa9583a9ee9f",
}


@pytest.mark.parametrize(("level", "pinned"), DAILY.items())
def test_a_day_has_the_same_board_for_ever(level, pinned):
    days = [date(2026, 12, 1) + timedelta(days=4 * count) for count in range(100)]
    assert digest("/".join(Game(daily_settings(level, day)).layout.rows) for day in days) == pinned
