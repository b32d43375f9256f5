"""A chart drawn in text: a dot for each game, a trend line, the periods, a scale and dates."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count, pairwise
from math import floor, log10
from typing import NamedTuple

from rich.segment import Segment
from textual.geometry import Size, clamp

from app.tui.history.series import ChartSeries, ChartUnit
from app.tui.theme.look import Look, Span
from app.tui.widgets.canvas import Canvas

_Marks = dict[tuple[int, int], Span]  # by row and column, where row 0 is at the bottom

_ROUND_STEPS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_DOTS_PER_OUTLIER = 20  # one dot in this many, at each end, may fall off the scale
_MIN_DATE_GAP = 6
_LINE_SLACK = 0.1  # in rows, so that a trend along the edge of a row does not zigzag


class Chart(Canvas):
    """The widget that shows a series, or a message where there is none."""

    def __init__(self, look: Look, *, id: str) -> None:
        super().__init__(look, id=id)
        self._series: ChartSeries | None = None
        self._empty_message = ""
        self._lines: list[list[Span]] = []
        self._plotted_for_size: Size | None = None

    def show(self, series: ChartSeries | None, empty_message: str = "") -> None:
        """Replace the series. `empty_message` is shown if that is None."""
        if series != self._series or empty_message != self._empty_message:
            self._series = series
            self._empty_message = empty_message
            self._plotted_for_size = None
            self.refresh()

    def draw_line(self, y: int) -> list[Segment]:
        width, height = self.size
        if self._series is None:
            return [self.segment(self._empty_message.center(width), "muted")] if y == height // 2 else []
        if self._plotted_for_size != self.size:
            self._lines = plot(self._series, width, height)
            self._plotted_for_size = self.size
        return list(Segment.simplify(self.segment(span.text, span.role) for span in self._lines[y]))


class AxisScale(NamedTuple):
    """The vertical axis. The middle of the bottom row stands for `low`, and each row adds `step`."""

    low: float
    step: float

    def height_of(self, value: float) -> float:
        """Return how many rows above the bottom edge a value lies."""
        return (value - self.low) / self.step + 0.5


def plot(series: ChartSeries, width: int, height: int) -> list[list[Span]]:
    """Return the chart's lines: a caption, the rows of the plot from the top down, and the dates."""
    rows = max(height - 2, 1)
    scale = choose_scale(series, rows)
    labels = _axis_labels(scale, rows, series.unit)
    margin = max(len(label) for label in labels) + 1
    columns = max(width - margin - 3, 2)
    marks = _plot_dividers(series, rows, columns)
    marks |= _plot_dots(series.dots, scale, rows, columns)
    if len(series.trend) > 1:
        marks |= _plot_line(series.trend, scale, rows, columns)
    else:
        marks |= _plot_dots(series.trend, scale, rows, columns)  # a rate has no other dot to show
    lines = [_caption(series, width)]
    for row in reversed(range(rows)):
        tick = "┤" if labels[row] else "│"
        line = [Span(f"{labels[row]:>{margin}} {tick}", "muted")]
        line += [marks.get((row, column), Span(" ")) for column in range(columns)]
        lines.append(line)
    lines.append([Span(" " * (margin + 2) + _date_axis(series.dates, columns), "muted")])
    return lines


def choose_scale(series: ChartSeries, rows: int) -> AxisScale:
    """Return the finest scale of round figures that holds the trend and all but the outlying dots."""
    dots = sorted(series.dots)
    outliers = len(dots) // _DOTS_PER_OUTLIER
    values = [*series.trend, *dots[outliers : len(dots) - outliers]]
    lowest = min(values)
    highest = max(values)
    maximum = series.unit.maximum
    spread = max(highest - lowest, highest / 20) or 1  # a change too small to matter is not blown up
    if maximum:
        spread = max(spread, maximum / 5)  # a win rate of 0% or 100% has no scale of its own
    powers = count(floor(log10(spread / rows)))
    ever_larger_steps = (digits * 10.0**power for power in powers for digits in _ROUND_STEPS)
    for step in ever_larger_steps:
        middle_in_steps = (lowest + highest) / 2 / step
        low = round(middle_in_steps - (rows - 1) / 2) * step
        if maximum is not None:
            low = min(low, maximum - (rows - 1) * step)
        scale = AxisScale(max(low, 0), step)
        if step * rows >= spread and scale.height_of(lowest) >= 0 and scale.height_of(highest) < rows:
            break
    return scale


def _axis_labels(scale: AxisScale, rows: int, unit: ChartUnit) -> list[str]:
    """Return each row's label, from the bottom up. Every other row has one, counting from 0 or the top."""
    values = [round(scale.low + row * scale.step, 6) for row in range(rows)]
    anchor = unit.maximum if unit.maximum and unit.maximum in values else 0
    labelled = [value for value in values if round((value - anchor) / scale.step) % 2 == 0]
    if unit.maximum:
        labelled = [value for value in labelled if value <= unit.maximum]
    decimals = max((_decimal_places(value) for value in labelled), default=0)
    return [f"{value:.{decimals}f}{unit.suffix}" if value in labelled else "" for value in values]


def _decimal_places(value: float) -> int:
    """Return how many digits a value needs after its point: 1 for 2.50, and 0 for 3.00."""
    _, _, fraction = f"{value:f}".partition(".")
    return len(fraction.rstrip("0"))


def _plot_dividers(series: ChartSeries, rows: int, columns: int) -> _Marks:
    """Return a dashed upright line at the start of each period."""
    marks: _Marks = {}
    for start in series.period_starts:
        column = round((start - 0.5) * (columns - 1) / (len(series.trend) - 1))
        marks |= {(row, min(column, columns - 1)): Span("╎", "muted") for row in range(rows)}
    return marks


def _plot_dots(values: Sequence[float], scale: AxisScale, rows: int, columns: int) -> _Marks:
    """Return a dot for each value, spread across the columns. One that is off the scale is an arrow."""
    marks = {}
    for index, value in enumerate(values):
        column = round(index * (columns - 1) / (len(values) - 1)) if len(values) > 1 else columns // 2
        row = floor(scale.height_of(value))
        if row < 0:
            marks[0, column] = Span("↓", "muted")
        elif row >= rows:
            marks[rows - 1, column] = Span("↑", "muted")
        else:
            marks[row, column] = Span("•", "text")
    return marks


def _plot_line(values: Sequence[float], scale: AxisScale, rows: int, columns: int) -> _Marks:
    """Return a thin, unbroken line through two or more values."""
    heights = []
    for column in range(columns):
        value = _interpolate(values, column * (len(values) - 1) / (columns - 1))
        heights.append(scale.height_of(value))
    line_rows = [clamp(floor(heights[0]), 0, rows - 1)]
    for height in heights[1:]:
        row = line_rows[-1]
        if not row - _LINE_SLACK <= height < row + 1 + _LINE_SLACK:
            row = clamp(floor(height), 0, rows - 1)
        line_rows.append(row)
    glyphs = {(line_rows[0], 0): "─"}
    for column, (previous, row) in enumerate(pairwise(line_rows), 1):
        glyphs |= {(between, column): "│" for between in range(min(previous, row), max(previous, row))}
        if row == previous:
            glyphs[row, column] = "─"
        else:
            glyphs[previous, column] = "╯" if row > previous else "╮"
            glyphs[row, column] = "╭" if row > previous else "╰"
    return {cell: Span(glyph, "key") for cell, glyph in glyphs.items()}


def _interpolate(values: Sequence[float], position: float) -> float:
    """Return the value at a fractional index, on the straight line between its two neighbours."""
    index = min(int(position), len(values) - 2)
    return values[index] + (values[index + 1] - values[index]) * (position - index)


def _date_axis(dates: Sequence[datetime], columns: int) -> str:
    """Return a line with the first date, the last, and those between that there is room for."""
    date_format = _date_format(dates[-1] - dates[0])
    first = format(dates[0], date_format)
    last = format(dates[-1], date_format)
    if first == last or len(first) + len(last) >= columns:
        return last.center(columns)
    last_start = columns - len(last)
    gaps = max(last_start // (len(last) + _MIN_DATE_GAP), 1)
    line = first
    previous_label = first
    for tick in range(1, gaps):
        start = tick * last_start // gaps
        share_of_width = (start + len(last) / 2) / columns
        label = format(dates[round(share_of_width * (len(dates) - 1))], date_format)
        if label not in (previous_label, last):
            line = line.ljust(start) + label
            previous_label = label
    return line.ljust(last_start) + last


def _date_format(span: timedelta) -> str:
    """Return a `strftime` format that tells apart the dates within a span of time."""
    if span > timedelta(days=180):
        return "%b %Y"
    if span > timedelta(days=2):
        return "%d %b %Y"
    return "%d %b %H:%M"


def _caption(series: ChartSeries, width: int) -> list[Span]:
    """Return the longest caption that fits, or else the shortest, centred."""
    for spans in _captions(series):
        length = sum(len(span.text) for span in spans)
        if length <= width:
            break
    return [Span(" " * ((width - length) // 2)), *spans]


def _captions(series: ChartSeries) -> list[list[Span]]:
    """Return the captions that a series can have, longest first."""
    title = [Span(series.caption, "strong")]
    change = series.change
    if change is None:
        return [title]
    larger = max(change.first, change.last)
    if larger >= 30:
        decimals = 0
    elif larger >= 3:
        decimals = 1
    else:
        decimals = 2
    first = f"{change.first:.{decimals}f}{series.unit.suffix}"
    last = f"{change.last:.{decimals}f}{series.unit.suffix}"
    figures = [Span(f"{series.caption}: "), Span(f"{first} → {last}", "key")]
    basis = Span(f"  mean of the first and the last {change.games} {series.noun}s", "muted")
    return [[*figures, basis], figures, title]
