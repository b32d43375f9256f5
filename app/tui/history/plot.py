"""A series as lines of text: a dot for each game, a trend line, a scale and dates."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count
from math import floor, log10
from typing import NamedTuple

from app.tui.history.series import Series, Unit
from app.tui.theme.look import Span

_ROUND_STEPS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_OUTLIER_SHARE = 20  # one dot in this many, at each end, may fall off the scale
_DATE_GAP = 6
_UPPER, _LOWER = 1, 2
_HALVES = {_UPPER: "▀", _LOWER: "▄", _UPPER | _LOWER: "█"}


class Scale(NamedTuple):
    """The middle of the bottom row stands for `low`, and each row is `step` above the one below."""

    low: float
    step: float

    def height_of(self, value: float) -> float:
        """Return how many rows above the bottom edge a value lies."""
        return (value - self.low) / self.step + 0.5


def plot(series: Series, width: int, height: int) -> list[list[Span]]:
    """The first line says what is shown, and the last has the dates."""
    rows = max(height - 2, 1)
    scale = scale_for(series, rows)
    labels = _labels(scale, rows, series.unit)
    margin = max(map(len, labels)) + 1
    columns = max(width - margin - 3, 2)
    cells = _dots(series.dots, scale, rows, columns)
    if len(series.trend) > 1:
        cells |= _line(series.trend, scale, rows, columns)
    else:
        cells |= _dots(series.trend, scale, rows, columns)  # a rate has no other dot to show
    lines = [
        [
            Span(f"{labels[row]:>{margin}} {'┤' if labels[row] else '│'}", "muted"),
            *(cells.get((row, column), Span(" ")) for column in range(columns)),
        ]
        for row in reversed(range(rows))
    ]
    dates = Span(" " * (margin + 2) + _dates(series.dates, columns), "muted")
    return [_caption(series, width), *lines, [dates]]


def scale_for(series: Series, rows: int) -> Scale:
    """Return the finest scale of round figures that holds the trend and all but the outlying dots."""
    dots = sorted(series.dots)
    spare = len(dots) // _OUTLIER_SHARE
    values = [*series.trend, *dots[spare : len(dots) - spare]]
    lowest, highest = min(values), max(values)
    spread = max(highest - lowest, highest / 20) or 1  # a change too small to matter is not blown up
    if series.unit.most:
        spread = max(spread, series.unit.most / 5)  # a win rate of 0% or 100% has no scale of its own
    powers = count(floor(log10(spread / rows)))
    for step in (digits * 10.0**power for power in powers for digits in _ROUND_STEPS):
        low = round((lowest + highest) / 2 / step - (rows - 1) / 2) * step
        if series.unit.most is not None:
            low = min(low, series.unit.most - (rows - 1) * step)
        scale = Scale(max(low, 0), step)
        if step * rows >= spread and scale.height_of(lowest) >= 0 and scale.height_of(highest) < rows:
            break
    return scale


def _labels(scale: Scale, rows: int, unit: Unit) -> list[str]:
    """Every other row has a figure: the rounder of each pair. The bottom row comes first."""
    values = [round(scale.low + row * scale.step, 6) for row in range(rows)]
    anchor = unit.most if unit.most and unit.most in values else 0
    labelled = [
        value
        for value in values
        if round((value - anchor) / scale.step) % 2 == 0 and not (unit.most and value > unit.most)
    ]
    decimals = max((len(f"{value:f}".rstrip("0").partition(".")[2]) for value in labelled), default=0)
    return [f"{value:.{decimals}f}{unit.sign}" if value in labelled else "" for value in values]


def _dots(values: Sequence[float], scale: Scale, rows: int, columns: int) -> dict[tuple[int, int], Span]:
    cells = {}
    for place, value in enumerate(values):
        column = round(place * (columns - 1) / (len(values) - 1)) if len(values) > 1 else columns // 2
        row = floor(scale.height_of(value))
        mark = "↓" if row < 0 else "↑" if row >= rows else "·"
        cells[min(max(row, 0), rows - 1), column] = Span(mark, "muted")
    return cells


def _line(values: Sequence[float], scale: Scale, rows: int, columns: int) -> dict[tuple[int, int], Span]:
    """Half blocks give the line two heights in each row."""
    halves: dict[tuple[int, int], int] = {}
    before: int | None = None
    for column in range(columns):
        position = column * (len(values) - 1) / (columns - 1)
        place = min(int(position), len(values) - 2)
        value = values[place] + (values[place + 1] - values[place]) * (position - place)
        level = min(max(floor(2 * scale.height_of(value)), 0), 2 * rows - 1)
        # A steep stretch fills the halves between, so that the line has no gap.
        lowest, highest = (
            (level, level) if before is None else (min(level, before + 1), max(level, before - 1))
        )
        for each in range(lowest, highest + 1):
            cell = each // 2, column
            halves[cell] = halves.get(cell, 0) | (_UPPER if each % 2 else _LOWER)
        before = level
    return {cell: Span(_HALVES[filled], "key") for cell, filled in halves.items()}


def _dates(dates: Sequence[datetime], columns: int) -> str:
    """Return the first date, the last, and those between that there is room for."""
    form = _date_form(dates[-1] - dates[0])
    first, last = format(dates[0], form), format(dates[-1], form)
    if first == last or len(first) + len(last) >= columns:
        return last.center(columns)
    gaps = max((columns - len(last)) // (len(last) + _DATE_GAP), 1)
    line, latest = first, first
    for tick in range(1, gaps):
        start = tick * (columns - len(last)) // gaps
        label = format(dates[round((start + len(last) / 2) / columns * (len(dates) - 1))], form)
        if label not in (latest, last):
            line, latest = line.ljust(start) + label, label
    return line.ljust(columns - len(last)) + last


def _date_form(span: timedelta) -> str:
    if span > timedelta(days=180):
        return "%b %Y"
    return "%d %b %Y" if span > timedelta(days=2) else "%d %b %H:%M"


def _caption(series: Series, width: int) -> list[Span]:
    """Return the longest caption that fits."""
    choices = [[Span(series.caption, "strong")]]
    if change := series.change:
        larger = max(change.first, change.last)
        decimals = 0 if larger >= 30 else 1 if larger >= 3 else 2
        first, last = (f"{mean:.{decimals}f}{series.unit.sign}" for mean in (change.first, change.last))
        figures = [Span(f"{series.caption}: "), Span(f"{first} → {last}", "key")]
        basis = Span(f"  mean of the first and the last {change.games} {series.noun}s", "muted")
        choices = [[*figures, basis], figures, *choices]
    lengths = [sum(len(span.text) for span in spans) for spans in choices]
    place = next((place for place, length in enumerate(lengths) if length <= width), -1)
    return [Span(" " * ((width - lengths[place]) // 2)), *choices[place]]
