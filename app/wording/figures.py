"""The community's figures in words: each one's name, its value and what it means."""

from typing import NamedTuple

from app.wording.game import figures, heading_for
from app.wording.glossary import FIGURES
from core.efficiency.zini import human_zini, zini
from core.errors import Watch
from core.layout import Layout
from core.records.scorecard import Scorecard


class Figure(NamedTuple):
    """One line of the table of figures."""

    name: str
    value: str  # a dash if the game has none
    meaning: str


class Zini(NamedTuple):
    """A layout's ZiNi and human ZiNi."""

    plain: int
    human: int


def zini_of(layout: Layout, watch: Watch | None = None) -> Zini:
    """Return both ZiNi counts of a layout. `watch` may raise `Cancelled`."""
    return Zini(zini(layout, watch), human_zini(layout, watch))


def explained_figures(card: Scorecard, zini: Zini | None) -> list[list[Figure]]:
    """Return the figures in three groups: speed, clicks and style. `zini` is None while it is counted."""
    metrics = card.metrics
    shown = figures(card.metrics)
    speed = [
        _figure("Time", shown.time),
        _figure("3BV", shown.three_bv),
        _figure("3BV/s", shown.speed),
        _figure("RQP", _format_or_dash(metrics.rqp, ".2f")),
        _figure("STNB", _format_or_dash(card.stnb, ".2f")),
    ]
    if card.end.state != "won":
        speed[1] = speed[1]._replace(meaning="How much of the board's 3BV you solved")
        speed.insert(1, _figure("Estimated time", heading_for(metrics) or "-"))
    left, right, chord, _ = metrics.clicks
    clicks = [
        Figure("Clicks", shown.clicks, f"{left:,} left, {right:,} right and {chord:,} chord"),
        _figure("Clicks/s", _format_or_dash(metrics.clicks_per_second, ".2f")),
        _figure("Effective", f"{card.effective_clicks:,}"),
        _figure("Correctness", _format_or_dash(card.correctness, ".0%")),
        _figure("Throughput", _format_or_dash(card.throughput, ".2f")),
        _figure("Efficiency", shown.efficiency),
        _figure("ZiNi", f"{zini.plain:,}" if zini else "counting"),
        _figure("Human ZiNi", f"{zini.human:,}" if zini else "counting"),
    ]
    style = [
        _figure("No-flag", "yes" if card.no_flag else "no"),
        _figure("Path", _format_or_dash(card.path, ",.0f")),
    ]
    return [speed, clicks, style]


def _figure(name: str, value: str) -> Figure:
    return Figure(name, value, FIGURES[name])


def _format_or_dash(value: float | None, form: str) -> str:
    """Return the value in this format, or a dash for None."""
    return "-" if value is None else format(value, form)
