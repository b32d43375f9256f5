"""The player's speed and strength on Expert. Its tuning used no seed below 1,000,000."""

from time import process_time

from app.cli.commands.autoplay import play_series
from app.store.cores import core_count
from core.coach.autoplay import nth_game, play, wilson_interval
from core.dealing.generate import generate
from core.settings import LEVELS, Settings
from core.solver.guess import first_move
from tests.benchmarks.figure import Figure
from tests.support import oracle

TARGETS = {"safe": 41.3, "opening": 54.7}  # per cent. The seeds are fixed, so only a change moves these
PUBLISHED = {"safe": 41.0, "opening": 54.3}  # David Hill's solver
GAMES = 20_000


def expert(first_click):
    return Settings(*LEVELS["expert"], seed=0, first_click=first_click)


def lowest_risk_wins(settings):
    """A plain player on the oracle. It counts only where single numbers give out."""
    start = first_move(settings.grid, settings.first_click)
    layout = generate(settings, start).rows
    view = [["#"] * settings.columns for _ in layout]
    cells = [start]
    while all(layout[row][column] != "*" for row, column in cells):
        for cell in cells:
            oracle.reveal(layout, view, cell)
        if sum(row.count("#") for row in view) == settings.mines:
            return True
        cells = [cell for cell, mine in oracle._settle(oracle._clues(view))[0].items() if not mine]
        if not cells:
            chances = oracle.probabilities(view, settings.mines)
            cells = [cell for cell, chance in chances.items() if not chance]
            cells = cells or [min(chances, key=lambda cell: (chances[cell], len(oracle.around(view, cell))))]
    return False


def speed(games):
    totals = {play: 0.0, lowest_risk_wins: 0.0}
    for number in range(games):
        settings = nth_game(expert("opening" if number % 2 else "safe"), number)
        for player in totals:
            began = process_time()
            player(settings)
            totals[player] += 1000 * (process_time() - began) / games
    return Figure(
        "An Expert game, beside the lowest risk on the oracle", *totals.values(), "ms", at_most=0.55
    )


def strength(first_click, games):
    with play_series(expert(first_click), games, core_count()) as results:
        wins = sum(results)
    low, high = wilson_interval(wins, games)
    return Figure(
        f"Expert wins with {first_click}, beside the target",
        100 * wins / games,
        TARGETS[first_click],
        "%",
        at_least=1 if games == GAMES else None,  # a short run is too rough to judge
        remark=f"{wins:,} of {games:,}, {low:.2%} to {high:.2%}; best published {PUBLISHED[first_click]}%",
    )


def run(quick):
    yield speed(100 if quick else 1000)
    for first_click in TARGETS:
        yield strength(first_click, 300 if quick else GAMES)
