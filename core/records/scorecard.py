"""The figures by which players compare games. These use the layout, so hide them during play."""

from dataclasses import dataclass

from core.game import Game
from core.grid import Cell
from core.layout import Layout
from core.metrics import Metrics, measure
from core.moves import Chord, Flag, FlagAround, Move, Reveal
from core.records.record import Note, Record, Step
from core.settings import Level
from core.snapshot import Snapshot
from core.symbols import FLAG, HIT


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
        no_flag=is_no_flag(record),
        path=record.track.path,
    )


def is_no_flag(record: Record) -> bool:
    """Return whether the game is no-flag: no flag was ever put on a mine.

    A mine stays covered while the game lasts, so the first right click on one always plants a flag.
    The events therefore need to be played only if the mines were dealt again.
    """
    if any(isinstance(action, FlagAround) for _, action in record.events):
        return False
    if record.dealt_again:
        game = Game(record.settings, record.layout)
        return not any(_flags_a_mine(step.event.action, game.layout) for step in record.steps(game))
    return not any(_flags_a_mine(action, record.layout) for _, action in record.events)


def effective_clicks(record: Record, game: Game | None = None) -> int:
    """Count the effective clicks. To have the played game afterwards, pass in a new one."""
    return len(effective_events(record, game))


def effective_events(record: Record, game: Game | None = None) -> list[int]:
    """Return the index of each reveal and chord that opened something, and of the first flag on each mine.

    As in other programs, a reveal that hits a mine is not effective, but a chord that hits one is.
    To have the played game afterwards, pass in a new one.
    """
    game = game or Game(record.settings, record.layout)
    effective = EffectiveEvents()
    for step in record.steps(game):
        effective.add(step, game.layout)
    return effective.indexes


class EffectiveEvents:
    """Collects `effective_events` a step at a time, for a caller that plays the game through anyway."""

    def __init__(self) -> None:
        self.indexes: list[int] = []
        self._flagged_mines: set[Cell] = set()

    def add(self, step: Step, layout: Layout | None) -> None:
        """Note the next step if it was effective. `layout` is where the mines lie after it."""
        if not step.changed_board:
            return
        match step.event.action:
            case Reveal(cell) if step.after[cell] != HIT:
                self.indexes.append(step.event_index)
            case Chord() | FlagAround():
                self.indexes.append(step.event_index)
            case Flag(cell) as move if step.after[cell] == FLAG and _flags_a_mine(move, layout):
                if cell not in self._flagged_mines:
                    self.indexes.append(step.event_index)
                self._flagged_mines.add(cell)


def _flags_a_mine(action: Move | Note, layout: Layout | None) -> bool:
    return isinstance(action, Flag) and layout is not None and layout.is_mine(action.cell)
