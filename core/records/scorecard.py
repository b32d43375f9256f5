"""The figures by which players compare games. They know where the mines are."""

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
    """A game as it stands after its last move. ZiNi is left out, as it is slow on a large board."""

    end: Snapshot
    layout: Layout | None  # None before the first reveal
    metrics: Metrics
    effective_clicks: int
    no_flag: bool
    path: float | None

    @property
    def stnb(self) -> float | None:
        return self.metrics.stnb(Level(*self.end.grid, self.end.mines))

    @property
    def correctness(self) -> float | None:
        """The share of the clicks that were effective."""
        clicks = self.metrics.clicks.total
        return self.effective_clicks / clicks if clicks else None

    @property
    def throughput(self) -> float | None:
        """Solved 3BV for each effective click. Times the correctness, it is the efficiency."""
        return self.metrics.solved_3bv / self.effective_clicks if self.effective_clicks else None


def scorecard(record: Record, game: Game | None = None) -> Scorecard:
    """Play the record through, and return its figures. A caller that needs the game passes a new one."""
    game = game or Game(record.settings, record.layout)
    effective = effective_clicks(record, game)
    end, layout = game.snapshot, game.layout
    unstarted = Metrics(three_bv=0, solved_3bv=0, time_ms=0, clicks=end.clicks)
    return Scorecard(
        end=end,
        layout=layout,
        metrics=measure(layout, end) if layout else unstarted,
        effective_clicks=effective,
        no_flag=no_flag(record),
        path=record.track.path,
    )
