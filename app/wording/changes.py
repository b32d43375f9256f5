"""The report's sentences that compare earlier games with later ones, such as this week's."""

from collections.abc import Sequence

from app.wording.numbers import counted, percent, rounded_seconds
from core.coach.report.change import PeriodMeans, ResultChange, SpeedChange, ThenAndNow
from core.coach.report.figures import ENOUGH_GAMES
from core.coach.report.played import PlayedGame
from core.coach.report.week import Week


def _period_names(periods: ThenAndNow, noun: str) -> tuple[str, str]:
    """Return a phrase for each period, such as "in 2019 (60 wins)"."""

    def name(games: Sequence[PlayedGame], half: str) -> str:
        if periods.unit == "half":
            return f"in your {half} {len(games):,} {noun}"
        when = games[0].date
        month = f"{when:%B} " if periods.unit == "month" else ""
        return f"in {month}{when.year} ({len(games):,} {noun})"

    return name(periods.then, "first"), name(periods.now, "last")


def result_text(change: ResultChange) -> str:
    """Return sentences on the change in 3BV solved, in win rate and in losses to mistakes."""
    then, now = _period_names(change.periods, "games")
    cleared = change.cleared
    won = change.won
    sentences = [
        f"You solved {percent(cleared.then)} of a board's 3BV on average {then}, and "
        f"{percent(cleared.now)} {now}{_chance_warning(cleared)}."
    ]
    if won.then or won.now:
        sentences.append(f"Your win rate {_share_change(won)}.")
    if change.thrown_away.then or change.thrown_away.now:
        sentences.append(f"The share of games lost to a mistake {_share_change(change.thrown_away)}.")
    return " ".join(sentences)


def _share_change(share: PeriodMeans) -> str:
    """Return a phrase such as "went from 10% to 20%" or "stayed at 10%"."""
    then = percent(share.then)
    now = percent(share.now)
    return f"stayed at {now}" if then == now else f"went from {then} to {now}{_chance_warning(share)}"


def _chance_warning(shift: PeriodMeans) -> str:
    """Return a clause of warning if the change could be chance, and otherwise ""."""
    return "" if shift.is_clear or shift.then == shift.now else ", which could be chance"


def speed_text(change: SpeedChange) -> str:
    """Return a sentence that compares the mean times of the two periods."""
    then, now = _period_names(change.periods, "wins")
    time = change.time_ms
    verdict = f"{_time_gap(time)}{_chance_warning(time)}" if _shown_difference(time) else "no change"
    times = f"{rounded_seconds(time.then)} {then} and {rounded_seconds(time.now)} {now}"
    return f"Your mean time was {times}: {verdict}."


def week_text(week: Week) -> str:
    """Return sentences on this week against the weeks before. They claim no change that could be chance."""
    sentences = [f"You finished {counted(week.games, 'game')} in the last 7 days, and won {week.wins:,}."]
    if time := week.time_ms:
        first = week.earlier_wins[0].date
        earlier = f"{len(week.earlier_wins):,} wins before, back to {first.day} {first:%b %Y}"
        sentences.append(
            f"A win took {rounded_seconds(time.now)}, against {rounded_seconds(time.then)} in the {earlier}."
        )
        is_clear = time.is_clear and _shown_difference(time)
        sentences.append(f"That is {_time_gap(time) if is_clear else 'no clear change'}.")
    if week.win_rate and (week.win_rate.then or week.win_rate.now):
        sentences.append(f"Your win rate {_share_change(week.win_rate)}.")
    if not week.time_ms:
        sentences.append(
            f"To compare times, you need {ENOUGH_GAMES} wins this week, and {ENOUGH_GAMES} before it."
        )
    return " ".join(sentences)


def _time_gap(time: PeriodMeans) -> str:
    """Return a phrase such as "1.5 s faster"."""
    difference = _shown_difference(time)
    direction = "faster" if difference < 0 else "slower"
    return f"{abs(difference) / 10:.1f} s {direction}"


def _shown_difference(time: PeriodMeans) -> int:
    """Return the difference between the two times as they are shown, in tenths of a second."""
    then, now = (round(10 * round(ms / 1000, 1)) for ms in (time.then, time.now))
    return now - then
