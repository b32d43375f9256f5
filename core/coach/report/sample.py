"""Estimates for many games from the reviews of a few, which keep a long career's report quick."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from core.coach.report.figures import GameFigures, ReviewedGame, ReviewedGames
from core.coach.report.played import PlayedGame
from core.coach.timing.causes import CAUSES, Cause

FiguresById = Mapping[str, GameFigures]


class TimeByCause(NamedTuple):
    """The mean time of a game for each cause, and how many reviews that rests on. With none, it is empty."""

    ms: dict[Cause, float]
    sample: int


def spread_sample(games: Sequence[PlayedGame], size: int) -> list[PlayedGame]:
    """Return up to `size` games, spread evenly.

    They are a power of two apart, so that the sample seldom changes as games are added.
    """
    stride = 1
    while len(games) > size * stride:
        stride *= 2
    return list(games[stride // 2 :: stride])


def reviewed(games: Sequence[PlayedGame], figures: FiguresById) -> ReviewedGames:
    """Return those of the games that have figures, with them."""
    return ReviewedGames(
        ReviewedGame(game.board, game.when, game.practice, game.imported, figures[game.game_id])
        for game in games
        if game.game_id in figures
    )


def time_by_cause(groups: Sequence[Sequence[PlayedGame]], figures: FiguresById) -> TimeByCause:
    """Return the mean time by cause over all the groups of games.

    A game with no review divides its time as the nearest reviewed game of its group does.
    """
    totals = dict.fromkeys(CAUSES, 0.0)
    count = 0
    sample = 0
    for games in groups:
        places = [place for place, game in enumerate(games) if game.game_id in figures]
        if not places:
            continue
        edges = [0, *((earlier + later + 1) // 2 for earlier, later in pairwise(places)), len(games)]
        for place, (start, end) in zip(places, pairwise(edges), strict=True):
            nearest = figures[games[place].game_id]
            scale = sum(game.time_ms for game in games[start:end]) / max(nearest.time_ms, 1)
            for cause, ms in zip(CAUSES, nearest.ms, strict=True):
                totals[cause] += scale * ms
        count += len(games)
        sample += len(places)
    return TimeByCause({cause: ms / count for cause, ms in totals.items() if count}, sample)
