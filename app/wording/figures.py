"""The community's figures in words: each one's name, its value and what it means."""

from typing import NamedTuple

from app.wording.game import figures, heading_for
from core.efficiency.board import Watch
from core.efficiency.zini import human_zini, zini
from core.layout import Layout
from core.records.scorecard import Scorecard


class Figure(NamedTuple):
    name: str
    value: str  # a dash if the game has none
    meaning: str


class Zini(NamedTuple):
    """A layout's ZiNi and human ZiNi."""

    plain: int
    human: int


def zini_of(layout: Layout, watch: Watch | None = None) -> Zini:
    return Zini(zini(layout, watch), human_zini(layout, watch))


def explained_figures(card: Scorecard, zini: Zini | None) -> list[list[Figure]]:
    """Return the figures in three groups: speed, clicks and style. `zini` is None while it is counted."""
    metrics, shown = card.metrics, figures(card.metrics)
    speed = [
        Figure("Time", shown.time, "From the first reveal to the last move"),
        Figure("3BV", shown.three_bv, "Left clicks needed to clear the board"),
        Figure("3BV/s", shown.speed, "Speed: 3BV solved in a second"),
        Figure("RQP", _spelled(metrics.rqp, ".2f"), "Time divided by 3BV/s. Lower is better"),
        Figure("STNB", _spelled(card.stnb, ".2f"), "A score across ranked levels. Higher is better"),
    ]
    if card.end.state != "won":
        speed[1] = speed[1]._replace(meaning="Solved, of the left clicks needed to clear it")
        speed.insert(
            1, Figure("Estimated time", heading_for(metrics) or "-", "The whole board at this speed")
        )
    left, right, chord, _ = metrics.clicks
    plain, human = (f"{count:,}" for count in zini) if zini else ("counting", "counting")
    clicks = [
        Figure("Clicks", shown.clicks, f"{left:,} left, {right:,} right and {chord:,} chord"),
        Figure("Clicks/s", _spelled(metrics.clicks_per_second, ".2f"), "Clicks in a second, of any kind"),
        Figure("Effective", f"{card.effective_clicks:,}", "Clicks that opened a cell or flagged a new mine"),
        Figure("Correctness", _spelled(card.correctness, ".0%"), "The share of clicks that were effective"),
        Figure("Throughput", _spelled(card.throughput, ".2f"), "3BV solved by each effective click"),
        Figure("Efficiency", shown.efficiency, "3BV solved by each click. Also called IOE"),
        Figure("ZiNi", plain, "Clicks needed with chords, knowing the mines"),
        Figure("Human ZiNi", human, "The same, starting from the openings"),
    ]
    style = [
        Figure("No-flag", "yes" if card.no_flag else "no", "Whether it was played with no flag on a mine"),
        Figure("Path", _spelled(card.path, ",.0f"), "How far the pointer went, at 16 to a cell"),
    ]
    return [speed, clicks, style]


def _spelled(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)
