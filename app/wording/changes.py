"""The report's sentences on how results and speed changed between two periods."""

from collections.abc import Iterator, Sequence
from math import floor

from app.wording.numbers import percent
from app.wording.timing import brief_cause_name, tenths
from core.coach.report.change import PeriodMeans, Periods, PlayStyle, ResultChange, SpeedChange
from core.coach.report.figures import ReviewedGames
from core.coach.report.report import BoardReport
from core.coach.timing.causes import Activity
from core.solver.proofs.proof import Pattern


def _period_names(periods: Periods, noun: str) -> tuple[str, str]:
    """Return a phrase for each period, such as "in 2019 (60 wins)"."""

    def name(games: ReviewedGames, half: str) -> str:
        when = games.played[0].when
        if periods.unit == "half" or when is None:
            return f"in your {half} {len(games):,} {noun}"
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
    difference = _shown_difference(change)
    way = f"{abs(difference) / 10:.1f} s {'faster' if difference < 0 else 'slower'}"
    verdict = f"{way}{_chance_warning(time)}" if difference else "no change"
    return f"Your mean time was {tenths(time.then)} {then} and {tenths(time.now)} {now}: {verdict}."


def brief_change(board: BoardReport) -> str:
    """Return a board's change in brief, starting in lower case, to follow its name and a colon."""
    if board.speed:
        text = speed_text(board.speed)
    elif board.results:
        text = result_text(board.results)
    else:
        text = f"{len(board.games):,} games, too few to compare."
    return text[0].lower() + text[1:]


def speed_rows(change: SpeedChange) -> Iterator[tuple[str, str]]:
    """Yield (seconds, explanation) for each factor of a change in time, unless it could be chance."""
    if not change.time_ms.is_clear:
        return
    then, now = change.then, change.now
    boards, effective, ineffective, moving, thinking = _rounded_to_total(
        [ms / 100 for ms in change.parts], _shown_difference(change)
    )
    factors = [
        (boards, _three_bv_text(then, now), []),
        (
            effective + ineffective,
            _clicks_text(then, now),
            [
                (effective, _effective_clicks_text(then, now)),
                (ineffective, _ineffective_clicks_text(then, now)),
            ],
        ),
        (
            moving + thinking,
            _click_rate_text(then, now),
            [(moving, _moving_text(then, now)), (thinking, _thinking_text(then, now))],
        ),
    ]
    before, after = (1000 * style.three_bv / (style.hand_ms + style.head_ms) for style in (then, now))
    speeds = f"3BV/s went from {before:.2f} to {after:.2f}."
    yield "", f"{speeds} Time is 3BV, times clicks per 3BV, over clicks a second, so:"
    yield "", ""
    for total, text, parts in sorted(factors, key=lambda factor: -abs(factor[0])):
        yield _signed(total, 6), text
        for part, evidence in sorted(parts, key=lambda each: -abs(each[0])):
            yield _signed(part, 10), evidence
    yield "", ""
    yield "", _causes_text(change)


def _causes_text(change: SpeedChange) -> str:
    """Return a sentence that divides the change in time among its causes, the largest first."""
    then, now = change.periods.then.ms, change.periods.now.ms
    moved = {"reading": sum(now[pattern] - then[pattern] for pattern in Pattern)}
    moved |= {brief_cause_name(activity): now[activity] - then[activity] for activity in Activity}
    rounded = _rounded_to_total([ms / 100 for ms in moved.values()], _shown_difference(change))
    parts = sorted(zip(moved, rounded, strict=True), key=lambda part: -abs(part[1]))
    causes = ", ".join(f"{name} {part / 10:+.1f}" for name, part in parts if part)
    return f"The same change by cause, in seconds a game and not a click: {causes}."


def _rounded_to_total(values: Sequence[float], total: int) -> list[int]:
    """Return the values rounded so that they add up to `total`, by largest remainder.

    >>> _rounded_to_total([1.4, 1.3, -0.7], 2)
    [2, 1, -1]
    """
    rounded = [floor(value) for value in values]
    while gap := total - sum(rounded):
        step = 1 if gap > 0 else -1
        furthest = max(range(len(values)), key=lambda index: step * (values[index] - rounded[index]))
        rounded[furthest] += step
    return rounded


def _shown_difference(change: SpeedChange) -> int:
    """Return the difference between the two times as they are shown, in tenths of a second."""
    then, now = (round(10 * round(ms / 1000, 1)) for ms in (change.time_ms.then, change.time_ms.now))
    return now - then


def _signed(tenths_of_a_second: int, width: int) -> str:
    return f"{tenths_of_a_second / 10:+{width}.1f} s  "


def _more_or_fewer(then: float, now: float) -> str:
    """Return "More", "Fewer" or "As many", comparing the figures to two decimals."""
    if round(then, 2) == round(now, 2):
        return "As many"
    return "More" if now > then else "Fewer"


def _three_bv_text(then: PlayStyle, now: PlayStyle) -> str:
    figures = f"mean 3BV {then.three_bv:.1f} to {now.three_bv:.1f}"
    if round(then.three_bv, 1) == round(now.three_bv, 1):
        return f"Equally hard boards: {figures}."
    harder = "Harder" if now.three_bv > then.three_bv else "Easier"
    return f"{harder} boards, by the luck of the deal: {figures}."


def _clicks_text(then: PlayStyle, now: PlayStyle) -> str:
    before, after = then.clicks_per_3bv, now.clicks_per_3bv
    return (
        f"{_more_or_fewer(before, after)} clicks per 3BV: {before:.2f} to {after:.2f} "
        f"(efficiency {1 / before:.0%} to {1 / after:.0%}; "
        f"{then.clicks:.0f} to {now.clicks:.0f} clicks a game)."
    )


def _effective_clicks_text(then: PlayStyle, now: PlayStyle) -> str:
    text = f"Effective clicks per 3BV: {then.effective_per_3bv:.2f} to {now.effective_per_3bv:.2f}."
    if any((then.flags, now.flags, then.chords, now.chords)):
        text += (
            f" Left clicks went from {then.reveals:.0f} to {now.reveals:.0f} a game, "
            f"right clicks from {then.flags:.0f} to {now.flags:.0f}, "
            f"and chords from {then.chords:.0f} to {now.chords:.0f}."
        )
    if (then.no_flag_share > 0.5) != (now.no_flag_share > 0.5):
        text += " You gave up flagging." if now.no_flag_share > 0.5 else " You took up flagging."
    return text


def _ineffective_clicks_text(then: PlayStyle, now: PlayStyle) -> str:
    return f"Ineffective clicks: {then.wasted_clicks:.1f} to {now.wasted_clicks:.1f} a game."


def _click_rate_text(then: PlayStyle, now: PlayStyle) -> str:
    before, after = 1000 / then.click_ms, 1000 / now.click_ms
    return f"{_more_or_fewer(before, after)} clicks a second: {before:.2f} to {after:.2f}."


def _moving_text(then: PlayStyle, now: PlayStyle) -> str:
    text = (
        f"Moving and clicking: {then.hand_ms / then.clicks:.0f} to {now.hand_ms / now.clicks:.0f} ms a click."
    )
    if then.path_a_click is not None and now.path_a_click is not None:
        text += (
            f" The pointer's path went from {then.path_a_click:.2f} to {now.path_a_click:.2f} cells a click "
            f"({then.path_a_click * then.clicks:.0f} to {now.path_a_click * now.clicks:.0f} a game)."
        )
    return text


def _thinking_text(then: PlayStyle, now: PlayStyle) -> str:
    return (
        f"Reading, searching and guessing: {then.head_ms / then.clicks:.0f} to "
        f"{now.head_ms / now.clicks:.0f} ms a click."
    )
