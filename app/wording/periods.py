"""The story of a career, told a period at a time."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from app.wording.numbers import counted, listed
from core.coach.report.periods import Event, Period
from core.coach.report.style import Figure, FigureChange

_MOSTLY = 0.9
_FIRM_WINS = 50  # luck and form move a mean of fewer wins by as much as many a real change
# What a fall and a rise of each figure are called, and its unit.
_FIGURES: dict[Figure, tuple[str, str, str]] = {
    "click rate": ("slower clicks", "faster clicks", "a second"),
    "clicks": ("fewer clicks", "more clicks", "per 3BV"),
    "path": ("a shorter path", "a longer path", "cells per 3BV"),
}


def period_dates(period: Period) -> str:
    """Return a period's dates and size, such as "Oct 2019 to Sep 2020, 448 wins"."""
    first = period.wins[0].date
    last = period.wins[-1].date
    names = [f"{date:%b %Y}" for date in (first, last)]
    if last - first < timedelta(days=90):
        names = [f"{date.day} {date:%b %Y}" for date in (first, last)]
    return f"{' to '.join(dict.fromkeys(names))}, {counted(len(period.wins), 'win')}"


def period_texts(periods: Sequence[Period]) -> list[str]:
    """Return a few sentences for each period."""
    if not periods:
        return []
    story = _Story(periods)
    return [" ".join(story.sentences(index)) for index in range(len(periods))]


def brief_story(periods: Sequence[Period]) -> str:
    """Return where a career began and where it stands, starting in lower case."""
    story = _Story(periods)
    wins = counted(sum(len(period.wins) for period in periods), "win")
    if all(period.trend == "level" and not period.step for period in periods):
        return f"about {story.time(periods[-1].time_ms)} a win, with no clear change in {wins}."
    return f"{story.span(periods[0].start_ms, periods[-1].end_ms)} a win, over {wins}."


class _Story:
    """Tells periods with all their times rounded alike, so that the differences add up as they are shown."""

    def __init__(self, periods: Sequence[Period]) -> None:
        self._periods = periods
        shortest_ms = min(min(period.start_ms, period.end_ms) for period in periods)
        self._decimals = (shortest_ms < 50_000) + (shortest_ms < 5_000)

    def time(self, ms: float) -> str:
        """Return a time, such as "82 s"."""
        return f"{ms / 1000:.{self._decimals}f} s"

    def span(self, start_ms: float, end_ms: float) -> str:
        """Return a phrase such as "from 82 s to 72 s"."""
        return f"from {self.time(start_ms)} to {self.time(end_ms)}"

    def sentences(self, index: int) -> Iterator[str]:
        """Yield the sentences on one period: how it began, and how it went on."""
        period = self._periods[index]
        previous = self._periods[index - 1] if index else None
        if previous:
            yield from self._opening(period, previous)
        if period.step:
            yield from _went_with(period.step.went_with)
        if period.trend == "level":
            yield self._level(period, previous)
        else:
            yield self._slope(period, previous)
            yield from _went_with(period.went_with)
        yield from _caution(period, previous)

    def _opening(self, period: Period, previous: Period) -> Iterator[str]:
        events = _events_text(period.events)
        step = period.step
        if step is None:
            if events:
                yield f"{events}, with no clear jump in your times."
            return
        gap = self._gap(previous.end_ms, period.start_ms)
        span = self.span(previous.end_ms, period.start_ms)
        slower = step.ms > 0
        change = f"You got {gap} {'slower' if slower else 'faster'}, {span}"
        if step.is_explained:
            at_first = " at first" if slower and period.trend == "gain" else ""
            yield f"{events}, which {'cost' if slower else 'saved'} you {gap}{at_first}: {span}."
        elif events:
            yield f"{events}. {change}, but the dates do not show why."
        else:
            yield f"{change}."

    def _level(self, period: Period, previous: Period | None) -> str:
        time = self.time(period.time_ms)
        if previous is None:
            return f"A win took about {time}{self._style(period)}, with no clear change."
        if period.wins_back:
            return f"That made up for the setback, and you stayed at about {time}."
        if period.step:
            return "Then your time held steady."
        if previous.trend == "level":
            return f"A win took about {time}."
        return f"You levelled off at about {time}."

    def _slope(self, period: Period, previous: Period | None) -> str:
        gap = self._gap(period.start_ms, period.end_ms)
        span = self.span(period.start_ms, period.end_ms)
        if period.trend == "decline":
            return f"You gradually lost {gap}, {span}."
        if period.wins_back and previous and period.step and period.step.ms > 0:
            old_ms = previous.end_ms
            if self.time(period.end_ms) == self.time(old_ms):
                return f"It took you {_duration(period.wins_back, period.wins[-1].date)} to win that back."
        if period.wins_back:
            return f"You gained {gap}, {span}, which made up for the setback."
        if previous and previous.trend == "gain":
            return f"You gained {gap} more, {span}."
        return f"You steadily gained {gap}{'' if previous else self._style(period)}, {span}."

    def _style(self, period: Period) -> str:
        """Return the first period's style if it changed later, and otherwise ""."""
        if period.no_flag_share >= _MOSTLY and any("took up flags" in each.events for each in self._periods):
            return " without flags"
        return ""

    def _gap(self, start_ms: float, end_ms: float) -> str:
        start, end = (round(ms / 1000, self._decimals) for ms in (start_ms, end_ms))
        return self.time(1000 * abs(end - start))


def _events_text(events: Sequence[Event]) -> str:
    """Return a clause such as "You took up flags", or "" if nothing happened."""
    deeds = [event for event in events if event != "gap"]
    if "gap" not in events:
        return f"You {listed(deeds)}" if deeds else ""
    return f"After a gap in your games, you {listed(deeds or ['played again'])}"


def _caution(period: Period, previous: Period | None) -> Iterator[str]:
    """Yield a warning if the size of the period's step or slope rests on few wins."""
    sizes = []
    if period.trend != "level":
        sizes.append(period.sample_size)
    if previous and period.step:
        sizes += [previous.sample_size, period.sample_size]
    fewest = min(sizes, default=_FIRM_WINS)
    if fewest < _FIRM_WINS:
        yield f"These times are rough: one is the mean of only {counted(fewest, 'win')}."


def _went_with(changes: Sequence[FigureChange]) -> Iterator[str]:
    """Yield a sentence on the two figures that changed most, if any did."""
    phrases = []
    for figure, before, after in changes[:2]:
        fall, rise, unit = _FIGURES[figure]
        phrases.append(f"{rise if after > before else fall} ({before:.2f} to {after:.2f} {unit})")
    if phrases:
        yield f"With that came {listed(phrases)}."


def _duration(start: datetime, end: datetime) -> str:
    days = (end.date() - start.date()).days
    if days < 14:
        return counted(days, "day") if days else "less than a day"
    return counted(round(days / 7), "week") if days < 60 else counted(round(days / 30.4), "month")
