"""What has changed between a player's earlier games on a board and their later ones."""

from collections.abc import Callable, Sequence
from datetime import datetime
from math import isclose, log, sqrt
from typing import Literal, NamedTuple

from core.coach.report.figures import ENOUGH_GAMES
from core.coach.report.played import PlayedGame
from core.coach.report.sample import FiguresById, time_by_cause
from core.coach.report.scatter import mean, variance_of_mean
from core.coach.timing.causes import HAND_CAUSES

PeriodUnit = Literal["year", "month", "half"]

_PERIOD_NUMBERS: dict[PeriodUnit, Callable[[datetime], int]] = {
    "year": lambda when: when.year,
    "month": lambda when: 12 * when.year + when.month,
}
_STANDARD_ERRORS = 2  # a smaller difference could well be chance
_ROUNDING = 1e-9


class ThenAndNow(NamedTuple):
    """The earlier and the later games that are compared."""

    unit: PeriodUnit
    then: Sequence[PlayedGame]
    now: Sequence[PlayedGame]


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
    sample: int  # how many reviews the division into hand and head rests on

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

    periods: ThenAndNow
    time_ms: PeriodMeans
    then: PlayStyle
    now: PlayStyle
    parts: TimeFactors


class ResultChange(NamedTuple):
    """The shares of games that were won, of 3BV that was solved, and of games lost to a mistake."""

    periods: ThenAndNow
    won: PeriodMeans
    cleared: PeriodMeans
    thrown_away: PeriodMeans


def games_to_compare_speed(games: Sequence[PlayedGame]) -> ThenAndNow | None:
    """Return the earlier and the later wins, or None if there are too few."""
    return _then_and_now([game for game in games if game.won and game.is_timed])


def games_to_compare_results(games: Sequence[PlayedGame]) -> ThenAndNow | None:
    """Return the earlier and the later games played here, or None if there are too few or no losses."""
    played_here = [game for game in games if not game.imported]
    return None if all(game.won for game in played_here) else _then_and_now(played_here)


def speed_change(games: Sequence[PlayedGame], figures: FiguresById) -> SpeedChange | None:
    """Return how the time of a win has changed, or None if there are too few wins.

    Time is 3BV, times clicks per 3BV, times the time per click. Its change is divided among those factors.
    """
    periods = games_to_compare_speed(games)
    if periods is None:
        return None
    then = _play_style(periods.then, figures)
    now = _play_style(periods.now, figures)
    if then is None or now is None:
        return None
    time_ms = change_in_mean(periods.then, periods.now, lambda game: game.time_ms)
    # Weighting by the logarithmic mean leaves no remainder, and favours no factor by its place in the order.
    weight = _logarithmic_mean(time_ms.then, time_ms.now)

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
    return SpeedChange(periods, time_ms, then, now, parts)


def result_change(games: Sequence[PlayedGame], figures: FiguresById) -> ResultChange | None:
    """Return how the results of games played here have changed, or None with too few games or no losses."""
    periods = games_to_compare_results(games)
    if periods is None:
        return None
    _, then, now = periods
    return ResultChange(
        periods,
        won=change_in_mean(then, now, lambda game: game.won and not game.helped),
        cleared=change_in_mean(then, now, lambda game: game.solved_3bv / game.three_bv),
        thrown_away=_compare(_share_thrown_away(then, figures), _share_thrown_away(now, figures)),
    )


def change_in_mean(
    then: Sequence[PlayedGame], now: Sequence[PlayedGame], value: Callable[[PlayedGame], float]
) -> PeriodMeans:
    """Return the mean of `value` in each set of games, and whether the difference is more than chance."""
    old = [value(game) for game in then]
    new = [value(game) for game in now]
    return _compare(_Estimate(mean(old), variance_of_mean(old)), _Estimate(mean(new), variance_of_mean(new)))


class _Estimate(NamedTuple):
    value: float
    variance: float


def _compare(then: _Estimate, now: _Estimate) -> PeriodMeans:
    noise = _STANDARD_ERRORS * sqrt(then.variance + now.variance)
    return PeriodMeans(then.value, now.value, is_clear=abs(now.value - then.value) > noise + _ROUNDING)


def _share_thrown_away(games: Sequence[PlayedGame], figures: FiguresById) -> _Estimate:
    """Return the share of the games that were lost to a mistake, judged by the losses that were reviewed."""
    losses = [game for game in games if not game.won]
    endings = [figures[game.game_id].ending for game in losses if game.game_id in figures]
    if not endings:
        return _Estimate(0, 0)
    share = mean([ending != "bad luck" for ending in endings]) * len(losses) / len(games)
    effective_games = len(games) * len(endings) / len(losses)
    return _Estimate(share, share * (1 - share) / max(effective_games - 1, 1))


def _then_and_now(games: Sequence[PlayedGame]) -> ThenAndNow | None:
    """Return the first and last years that have enough games, or else months, or else the two halves."""
    dated = [game for game in games if game.when and not game.practice]
    for unit, period_of in _PERIOD_NUMBERS.items():
        by_period: dict[int, list[PlayedGame]] = {}
        for game in dated:
            by_period.setdefault(period_of(game.date), []).append(game)
        full = sorted(period for period, in_period in by_period.items() if len(in_period) >= ENOUGH_GAMES)
        if len(full) > 1:
            return ThenAndNow(unit, by_period[full[0]], by_period[full[-1]])
    half = len(dated) // 2
    if half < ENOUGH_GAMES:
        return None
    return ThenAndNow("half", dated[:half], dated[half:])


def _play_style(wins: Sequence[PlayedGame], figures: FiguresById) -> PlayStyle | None:
    """Return the mean figures of these wins, or None if none of them has been reviewed."""
    by_cause = time_by_cause([wins], figures)
    if not by_cause.sample:
        return None
    hand_ms = sum(by_cause.ms[cause] for cause in HAND_CAUSES)
    tracked = [game for game in wins if game.path is not None]
    path = sum(game.path or 0 for game in tracked)
    clicks = sum(game.clicks for game in tracked)
    return PlayStyle(
        three_bv=mean([game.three_bv for game in wins]),
        clicks=mean([game.clicks for game in wins]),
        wasted_clicks=mean([game.clicks - game.effective_clicks for game in wins]),
        flags=mean([game.flags for game in wins]),
        chords=mean([game.chords for game in wins]),
        no_flag_share=mean([game.no_flag for game in wins]),
        hand_ms=hand_ms,
        head_ms=mean([game.time_ms for game in wins]) - hand_ms,
        path_a_click=path / clicks if len(tracked) >= ENOUGH_GAMES else None,
        sample=by_cause.sample,
    )


def _logarithmic_mean(one: float, other: float) -> float:
    return one if isclose(one, other) else (one - other) / log(one / other)
