import json
import re
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.store.disk import data_folder
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.rows import to_microseconds
from app.store.history.tallies import ProgressSeries
from app.tui.history.chart import choose_scale, plot
from app.tui.history.series import (
    WIN_TIME,
    ChartPeriod,
    ChartUnit,
    FirstAndLastMeans,
    downsample,
    load_series,
    with_period_lines,
)
from tests.support.past_games import imported
from tests.support.saved_games import WIN

SECONDS = ChartUnit(0.001, " s")


def series(values, unit=SECONDS, days_apart=10, **options):
    dates = [datetime(2020, 1, 1) + timedelta(days=days_apart * place) for place in range(len(values))]
    progress = ProgressSeries(values, [to_microseconds(date) for date in dates], [False] * len(values))
    return downsample(progress, "Time", unit, "win", **options)


def drawn(*arguments):
    return ["".join(span.text for span in line) for line in plot(*arguments)]


def test_a_small_change_fills_the_chart_at_its_true_heights_despite_an_outlier():
    lines = drawn(series([90_000] * 30 + [80_000] * 29 + [120_000]), 60, 13)
    assert lines[0].split()[:6] == ["Time:", "90", "s", "→", "81", "s"]
    start, end = (next(line for line in lines if line[x] in "─") for x in (10, 43))
    assert (start.split()[0], end.split()[0]) == ("90", "80")
    assert lines.index(end) - lines.index(start) >= 8
    assert lines[1].rstrip().endswith("↑")
    assert re.fullmatch(r" +Jan 2020 .* Aug 2021", lines[-1])


def test_a_setback_is_not_smoothed_away_and_its_period_is_marked():
    times = [80_000 - 100 * win for win in range(100)] + [75_000 - 100 * win for win in range(100)]
    periods = [
        ChartPeriod(datetime(2020, 1, 1), False, 80_000, 70_000),
        ChartPeriod(datetime(2020, 1, 1) + timedelta(days=1000), True, 75_000, 65_000),
    ]
    shown = series(times, periods=periods)
    assert with_period_lines(shown, periods).trend[99:101] == [70, 75]
    assert shown.trend[100] - shown.trend[99] > 2.5
    assert series(times).trend[100] < series(times).trend[99] + 0.1
    lines = drawn(shown, 69, 16)
    assert lines[1].index("╎") == lines[-2].index("╎") == 37
    assert "╯" in [line[37] for line in lines] + [line[38] for line in lines]


def test_the_chart_of_times_draws_the_periods_that_the_report_tells(sapper):
    for day in range(40):
        imported(WIN, minute=day * 24 * 60, pace=1000 if day < 25 else 1500)
    periods = json.loads(sapper("report", "--json").out)["boards"][0]["periods"]
    assert [period["games"] for period in periods] == [25, 15]
    history = History(data_folder(), print)
    shown = load_series(history, GameFilter(board=history.boards_of(GameFilter())[0]), WIN_TIME)
    assert shown.period_starts == [25]
    assert shown.trend[24:26] == pytest.approx([period["time_ms"] / 1000 for period in periods])


def test_a_period_that_began_before_the_charted_games_is_not_marked():
    periods = [ChartPeriod(datetime(year, 1, 1), True, 1000, 1000) for year in (2018, 2019)]
    assert series([1000] * 30, periods=periods).period_starts == []


def test_the_figures_of_a_scale_have_the_same_decimals():
    lines = drawn(series([2.2] * 10 + [2.6] * 10, ChartUnit(1, "")), 60, 16)
    figures = [line.split()[0] for line in lines if "┤" in line]
    assert "2.40" in figures and {len(figure) for figure in figures} == {4}


def test_a_long_history_is_brought_down_to_means():
    long = series(list(range(0, 24_000_000, 1000)), days_apart=0.1)
    assert (len(long.dots), long.dots[0], long.games) == (240, 49.5, 24_000)
    assert long.change == FirstAndLastMeans(100, 49.5, 23_949.5)


def test_a_rate_has_no_dots_and_its_scale_ends_at_a_hundred():
    lines = drawn(series([1] * 30, ChartUnit(100, "%", maximum=100), is_rate=True), 40, 9)
    assert lines[1].split()[0] == "100%"
    assert "•" not in "".join(lines)


def test_the_win_rate_of_one_game_is_a_dot_on_a_plain_scale():
    lines = drawn(series([0], ChartUnit(100, "%", maximum=100), is_rate=True), 40, 9)
    assert lines[-2].split() == ["0%", "┤", "•"]
    assert int(lines[1].split("%")[0]) >= 18


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 10**9), min_size=1, max_size=40), st.integers(30, 200), st.integers(1, 50))
def test_any_figures_fit_any_window_with_the_trend_on_the_scale(values, width, height):
    shown = series(values)
    lines = drawn(shown, width, height)
    assert len(lines) == max(height, 3) and max(map(len, lines)) <= width
    scale = choose_scale(shown, height)
    assert all(0 <= scale.height_of(value) < height for value in shown.trend)
