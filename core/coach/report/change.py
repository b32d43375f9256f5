"""What has changed between a player's earlier games on a board and their later ones."""

from collections.abc import Callable, Sequence
from datetime import datetime
from math import isclose, log, sqrt
from typing import Literal, NamedTuple

from core.coach.report.figures import ENOUGH_GAMES, ReviewedGame, ReviewedGames

PeriodUnit = Literal["year", "month", "half"]

_PERIOD_NUMBERS: dict[PeriodUnit, Callable[[datetime], int]] = {
    "year": lambda when: when.year,
    "month": lambda when: 12 * when.year + when.month,
}
_STANDARD_ERRORS = 2  # a smaller difference could well be chance
_ROUNDING = 1e-9


class Periods(NamedTuple):
    """The earlier and the later games that are compared."""

    unit: PeriodUnit
    then: ReviewedGames
    now: ReviewedGames


class PeriodMeans(NamedTuple):
    """A mean in the earlier period and in the later one."""

    then: float
    now: float
    is_clear: bool  # whether it is beyond chance


class PlayStyle(NamedTuple):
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
    def clicks_per_3bv(self) -> float:
        return self.clicks / self.three_bv

    @property
    def effective_per_3bv(self) -> float:
        return (self.clicks - self.wasted_clicks) / self.three_bv

    @property
    def click_ms(self) -> float:
        return (self.hand_ms + self.head_ms) / self.clicks


class TimeFactors(NamedTuple):
    """What each factor added to the mean time, in milliseconds. They add up to its whole change.

    The names are keys in JSON.
    """

    boards: float  # their 3BV
    useful_clicks: float  # the effective ones, for each 3BV
    wasted_clicks: float  # the ineffective ones, for each 3BV
    hand: float  # for each click
    head: float  # for each click


class SpeedChange(NamedTuple):
    """How the time of a win has changed, and which factors changed it."""

    periods: Periods
    time_ms: PeriodMeans
    then: PlayStyle
    now: PlayStyle
    parts: TimeFactors


class ResultChange(NamedTuple):
    """The shares of games that were won, of 3BV that was solved, and of games lost to a mistake."""

    periods: Periods
    won: PeriodMeans
    cleared: PeriodMeans
    thrown_away: PeriodMeans


def speed_change(games: ReviewedGames) -> SpeedChange | None:
    """Return how the time of a win has changed, or None if there are too few wins.

    Time is 3BV, times clicks per 3BV, times the time per click. Its change is divided among those factors.
    """
    periods = _periods(games.timed.wins)
    if periods is None:
        return None
    then = _play_style(periods.then)
    now = _play_style(periods.now)
    # Weighting by the logarithmic mean leaves no remainder, and favours no factor by its place in the order.
    weight = _logarithmic_mean(periods.then.time_ms, periods.now.time_ms)

    # What one more unit of each factor adds to the time.
    board_weight = weight / _logarithmic_mean(then.three_bv, now.three_bv)
    click_weight = weight / _logarithmic_mean(then.clicks_per_3bv, now.clicks_per_3bv)
    pace_weight = weight / _logarithmic_mean(then.click_ms, now.click_ms)
    more_ineffective = now.wasted_clicks / now.three_bv - then.wasted_clicks / then.three_bv
    more_effective = now.effective_per_3bv - then.effective_per_3bv
    parts = TimeFactors(
        boards=board_weight * (now.three_bv - then.three_bv),
        useful_clicks=click_weight * more_effective,
        wasted_clicks=click_weight * more_ineffective,
        hand=pace_weight * (now.hand_ms / now.clicks - then.hand_ms / then.clicks),
        head=pace_weight * (now.head_ms / now.clicks - then.head_ms / then.clicks),
    )
    return SpeedChange(periods, _change_in_mean(periods, lambda game: game.figures.time_ms), then, now, parts)


def result_change(games: ReviewedGames) -> ResultChange | None:
    """Return how the results have changed, or None if there are too few games or no losses.

    Pass only games from a source that keeps losses as well as wins.
    """
    periods = _periods(games) if games.losses else None
    if periods is None:
        return None
    return ResultChange(
        periods,
        won=_change_in_mean(periods, lambda game: game.figures.ending == "won" and not game.figures.helped),
        cleared=_change_in_mean(periods, lambda game: game.figures.solved_3bv / game.figures.three_bv),
        thrown_away=_change_in_mean(periods, lambda game: game.figures.ending not in ("won", "bad luck")),
    )


def _periods(games: ReviewedGames) -> Periods | None:
    """Return the first and last years that have enough games, or else months, or else the two halves."""
    dated = [(game.when, game) for game in games.played if game.when and not game.practice]
    for unit, period_of in _PERIOD_NUMBERS.items():
        by_period: dict[int, list[ReviewedGame]] = {}
        for when, game in dated:
            by_period.setdefault(period_of(when), []).append(game)
        full = sorted(period for period, in_period in by_period.items() if len(in_period) >= ENOUGH_GAMES)
        if len(full) > 1:
            return Periods(unit, ReviewedGames(by_period[full[0]]), ReviewedGames(by_period[full[-1]]))
    half = len(dated) // 2
    if half < ENOUGH_GAMES:
        return None
    return Periods(
        "half",
        ReviewedGames(game for _, game in dated[:half]),
        ReviewedGames(game for _, game in dated[half:]),
    )


def _play_style(wins: ReviewedGames) -> PlayStyle:
    """Return the mean figures of these wins."""
    figures = wins.figures
    tracked = [game for game in figures if game.path is not None]
    path = sum(game.path or 0 for game in tracked)
    clicks = sum(game.clicks for game in tracked)
    return PlayStyle(
        three_bv=wins.mean(game.three_bv for game in figures),
        clicks=wins.clicks,
        wasted_clicks=wins.ineffective_clicks,
        flags=wins.mean(game.flags for game in figures),
        chords=wins.mean(game.chords for game in figures),
        no_flag_share=wins.mean(game.no_flag for game in figures),
        hand_ms=wins.hand_ms,
        head_ms=wins.time_ms - wins.hand_ms,
        path_a_click=path / clicks if len(tracked) >= ENOUGH_GAMES else None,
    )


def _change_in_mean(periods: Periods, value: Callable[[ReviewedGame], float]) -> PeriodMeans:
    """Return the mean of `value` in each period, and whether the difference is more than chance."""
    then, then_variance = _mean_and_its_variance([value(game) for game in periods.then.played])
    now, now_variance = _mean_and_its_variance([value(game) for game in periods.now.played])
    noise = _STANDARD_ERRORS * sqrt(then_variance + now_variance)
    return PeriodMeans(then, now, is_clear=abs(now - then) > noise + _ROUNDING)


def _mean_and_its_variance(values: Sequence[float]) -> tuple[float, float]:
    """Return the mean, and the square of its standard error."""
    mean = sum(values) / len(values)
    return mean, sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values)


def _logarithmic_mean(one: float, other: float) -> float:
    return one if isclose(one, other) else (one - other) / log(one / other)
