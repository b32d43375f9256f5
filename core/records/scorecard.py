"""The figures by which players compare games. These use the layout, so hide them during play."""

from dataclasses import dataclass

from core.game import Game
from core.layout import Layout
from core.metrics import Metrics, measure
from core.records.clicks import effective_clicks, no_flag
from core.records.record import Record
from core.settings import Level
from core.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Scorecard:
    """A game's figures after its last move. ZiNi is left out, as it is slow on a large board."""

    end: Snapshot
    layout: Layout | None  # None before the first reveal
    metrics: Metrics
    effective_clicks: int
    no_flag: bool
    path: float | None  # the distance that the pointer travelled

    @property
    def stnb(self) -> float | None:
        """The STNB score, which rates speed on the standard levels, or None where it is not defined."""
        return self.metrics.stnb(Level(*self.end.grid, self.end.mines))

    @property
    def correctness(self) -> float | None:
        """The share of the clicks that were effective, or None with no clicks."""
        clicks = self.metrics.clicks.total
        return self.effective_clicks / clicks if clicks else None

    @property
    def throughput(self) -> float | None:
        """Solved 3BV for each effective click, or None with none. Efficiency is this times correctness."""
        return self.metrics.solved_3bv / self.effective_clicks if self.effective_clicks else None


def scorecard(record: Record, game: Game | None = None) -> Scorecard:
    """Play the record, and return its figures. To have the game afterwards, pass in a new one."""
    game = game or Game(record.settings, record.layout)
    effective = effective_clicks(record, game)
    end = game.snapshot
    if game.layout:
        metrics = measure(game.layout, end)
    else:
        metrics = Metrics(three_bv=0, solved_3bv=0, time_ms=0, clicks=end.clicks)
    return Scorecard(
        end=end,
        layout=game.layout,
        metrics=metrics,
        effective_clicks=effective,
        no_flag=no_flag(record),
        path=record.track.path,
    )
