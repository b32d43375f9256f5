"""What has changed between a player's earlier games on a board and their later ones."""

from collections.abc import Callable, Sequence
from datetime import datetime
from math import isclose, log, sqrt
from typing import Literal, NamedTuple

from core.coach.report.figures import ENOUGH_GAMES, Games, Played

Unit = Literal["year", "month", "half"]

_CALENDAR: dict[Unit, Callable[[datetime], int]] = {
    "year": lambda when: when.year,
    "month": lambda when: 12 * when.year + when.month,
}
_STANDARD_ERRORS = 2  # a smaller difference could well be chance


class Periods(NamedTuple):
    unit: Unit
    then: Games
    now: Games


class Shift(NamedTuple):
    """A mean, then and now."""

    then: float
    now: float
    is_clear: bool  # whether it is beyond chance


class Style(NamedTuple):
    """How a period's wins were played. The counts are means for a game, and the names are keys in JSON."""

    three_bv: float
    clicks: float
    wasted_clicks: float  # all that were ineffective, and not only those that changed nothing
    flags: float
    chords: float
    no_flag_share: float
    hand_ms: float
    head_ms: float
    path_a_click: float | None  # in cells, if enough games have a track

    @property
    def reveals(self) -> float:
        return self.clicks - self.flags - self.chords

    @property
    def click_ms(self) -> float:
        return (self.hand_ms + self.head_ms) / self.clicks


class Parts(NamedTuple):
    """What each factor added to the mean time, in milliseconds. They add up to its whole change.

    The names are keys in JSON.
    """

    boards: float  # their 3BV
    useful_clicks: float  # the effective ones, for each 3BV
    wasted_clicks: float  # the ineffective ones, for each 3BV
    hand: float  # for each click
    head: float  # for each click


class SpeedChange(NamedTuple):
    periods: Periods
    time_ms: Shift
    then: Style
    now: Style
    parts: Parts


class ResultChange(NamedTuple):
    """The shares of games that were won, of 3BV that was solved, and of games lost to a mistake."""

    periods: Periods
    won: Shift
    cleared: Shift
    thrown_away: Shift


def speed_change(games: Games) -> SpeedChange | None:
    """Time is 3BV, times clicks for each 3BV, times the time for each click. Share its change among them."""
    periods = _periods(games.timed.wins)
    if periods is None:
        return None
    then, now = _style(periods.then), _style(periods.now)
    # Weighting by the logarithmic mean leaves no remainder, and favours no factor by its place in the order.
    weight = _logarithmic_mean(periods.then.time_ms, periods.now.time_ms)

    def added(factor: Callable[[Style], float], term: Callable[[Style], float]) -> float:
        return weight * (term(now) - term(then)) / _logarithmic_mean(factor(then), factor(now))

    def three_bv(style: Style) -> float:
        return style.three_bv

    def clicks_a_3bv(style: Style) -> float:
        return style.clicks / style.three_bv

    def click_ms(style: Style) -> float:
        return style.click_ms

    parts = Parts(
        boards=added(three_bv, three_bv),
        useful_clicks=added(
            clicks_a_3bv, lambda style: (style.clicks - style.wasted_clicks) / style.three_bv
        ),
        wasted_clicks=added(clicks_a_3bv, lambda style: style.wasted_clicks / style.three_bv),
        hand=added(click_ms, lambda style: style.hand_ms / style.clicks),
        head=added(click_ms, lambda style: style.head_ms / style.clicks),
    )
    return SpeedChange(periods, _shift(periods, lambda game: game.figures.time_ms), then, now, parts)


def result_change(games: Games) -> ResultChange | None:
    """Give only games whose losses were kept too. With no loss at all there is nothing to compare."""
    periods = _periods(games) if games.losses else None
    if periods is None:
        return None
    return ResultChange(
        periods,
        won=_shift(periods, lambda game: game.figures.ending == "won" and not game.figures.helped),
        cleared=_shift(periods, lambda game: game.figures.solved_3bv / game.figures.three_bv),
        thrown_away=_shift(periods, lambda game: game.figures.ending not in ("won", "bad luck")),
    )


def _periods(games: Games) -> Periods | None:
    """Return the first and last years that have enough games, or else months, or else the two halves."""
    dated = [(game.when, game) for game in games.played if game.when and not game.practice]
    for unit, period_of in _CALENDAR.items():
        by_period: dict[int, list[Played]] = {}
        for when, game in dated:
            by_period.setdefault(period_of(when), []).append(game)
        full = sorted(period for period, some in by_period.items() if len(some) >= ENOUGH_GAMES)
        if len(full) > 1:
            return Periods(unit, Games(by_period[full[0]]), Games(by_period[full[-1]]))
    half = len(dated) // 2
    if half < ENOUGH_GAMES:
        return None
    return Periods("half", Games(game for _, game in dated[:half]), Games(game for _, game in dated[half:]))


def _style(wins: Games) -> Style:
    figures = wins.figures
    tracked = [(game.path, game.clicks) for game in figures if game.path is not None]
    path, clicks = (sum(column) for column in zip((0, 0), *tracked, strict=True))
    return Style(
        three_bv=wins.mean(game.three_bv for game in figures),
        clicks=wins.clicks,
        wasted_clicks=wins.mean(game.clicks - game.effective_clicks for game in figures),
        flags=wins.mean(game.flags for game in figures),
        chords=wins.mean(game.chords for game in figures),
        no_flag_share=wins.mean(game.no_flag for game in figures),
        hand_ms=wins.hand_ms,
        head_ms=wins.time_ms - wins.hand_ms,
        path_a_click=path / clicks if len(tracked) >= ENOUGH_GAMES else None,
    )


def _shift(periods: Periods, value: Callable[[Played], float]) -> Shift:
    then, then_variance = _mean_and_its_variance([value(game) for game in periods.then.played])
    now, now_variance = _mean_and_its_variance([value(game) for game in periods.now.played])
    return Shift(then, now, abs(now - then) > _STANDARD_ERRORS * sqrt(then_variance + now_variance) + 1e-9)


def _mean_and_its_variance(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values)


def _logarithmic_mean(one: float, other: float) -> float:
    return one if isclose(one, other) else (one - other) / log(one / other)
