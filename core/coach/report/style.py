"""How a player's way of playing changed: taking up flags or dropping them, and the figures that moved."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import sqrt
from typing import Literal, NamedTuple

from core.coach.report.figures import ENOUGH_GAMES
from core.coach.report.played import PlayedGame
from core.coach.report.scatter import mean, variance_of_mean

Figure = Literal["click rate", "clicks", "path"]

_MIN_SWITCH_COST = 9  # in games, so that a style lasts at least ten
_MIN_SHARE_CHANGE = 0.6  # a smaller change is that of a player who mixes both styles
_STANDARD_ERRORS = 3
_MIN_CHANGE = 0.03

_FIGURES: dict[Figure, Callable[[PlayedGame], float | None]] = {
    "click rate": lambda win: 1000 * win.clicks / win.time_ms,
    "clicks": lambda win: win.clicks / win.three_bv,
    "path": lambda win: win.path and win.path / win.three_bv,
}


class FigureChange(NamedTuple):
    """A mean that changed: of clicks a second, of clicks per 3BV, or of the path in cells per 3BV."""

    figure: Figure
    before: float
    after: float


def no_flag_share(wins: Sequence[PlayedGame]) -> float:
    """Return the share of the wins that had no flag."""
    return mean([win.no_flag for win in wins])


def flag_switches(wins: Sequence[PlayedGame]) -> list[int]:
    """Return the index of each win with which the player took up flags for good, or dropped them.

    This is the Viterbi algorithm: a game in the other style costs 1, and a switch costs many.
    """
    switch_cost = max(_MIN_SWITCH_COST, sqrt(len(wins)))
    costs = [0.0, 0.0]  # of the best account that ends with flags, and without
    switches: list[list[int]] = [[], []]
    for index, win in enumerate(wins):
        style = int(win.no_flag)
        other = 1 - style
        if costs[other] + switch_cost < costs[style]:
            costs[style] = costs[other] + switch_cost
            switches[style] = [*switches[other], index]
        costs[other] += 1
    found = switches[costs.index(min(costs))]
    shares = [no_flag_share(wins[start:end]) for start, end in pairwise([0, *found, len(wins)])]
    changes = [abs(after - before) for before, after in pairwise(shares)]
    return [index for index, change in zip(found, changes, strict=True) if change >= _MIN_SHARE_CHANGE]


def changed_figures(before: Sequence[PlayedGame], after: Sequence[PlayedGame]) -> list[FigureChange]:
    """Return the figures that clearly differ between two sets of wins, the largest change first."""
    changes = []
    for figure, value_of in _FIGURES.items():
        old = [value for value in map(value_of, before) if value]
        new = [value for value in map(value_of, after) if value]
        if min(len(old), len(new)) < ENOUGH_GAMES:
            continue
        noise = _STANDARD_ERRORS * sqrt(variance_of_mean(old) + variance_of_mean(new))
        if abs(mean(new) - mean(old)) > max(noise, _MIN_CHANGE * mean(old)):
            changes.append(FigureChange(figure, mean(old), mean(new)))
    return sorted(changes, key=lambda change: -abs(change.after / change.before - 1))
