"""A game's clicks against the fewest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.coach.clicks.causes import savings_in
from core.coach.clicks.extra import ClickCause, ExtraClick
from core.coach.clicks.ledger import Ledger
from core.coach.clicks.sight import Sight
from core.efficiency.fewest import Plan
from core.efficiency.route import Click
from core.errors import Watch
from core.layout import Layout
from core.moves import Chord, Move, Reveal
from core.records.record import Record
from core.snapshot import Snapshot
from core.solver.budget import Budget
from core.symbols import UNOPENED


@dataclass(frozen=True, kw_only=True)
class ClickReview:
    """A game's clicks, those that could have been saved, and the plan with the fewest.

    The plan needs a slow search, so `against` adds it later. `layout` is None for a game that has no mines
    yet, or whose clicks cannot be compared with a plan's.
    """

    clicks: int
    won: bool = False
    layout: Layout | None = None
    extra: tuple[ExtraClick, ...] = ()
    plan: Plan | None = None

    def against(self, plan: Plan) -> "ClickReview":
        """Return the review with this plan added."""
        return replace(self, plan=plan)

    @property
    def fewest(self) -> int | None:
        """The fewest clicks known, or None with no plan.

        An inexact plan may lose to the game less its savings.
        """
        if self.plan is None:
            return None
        if self.won and not self.plan.exact:
            return min(self.plan.clicks, self._clicks_after_savings)
        return self.plan.clicks

    @property
    def by_cause(self) -> dict[ClickCause, int]:
        """The extra clicks for each cause.

        They add up to `clicks - fewest` in a win with a plan, which alone has a count for hindsight.
        """
        counts = dict.fromkeys(ClickCause, 0)
        del counts[ClickCause.HINDSIGHT]
        for each in self.extra:
            counts[each.cause] += each.clicks
        if self.won and self.fewest is not None:
            counts[ClickCause.HINDSIGHT] = self._clicks_after_savings - self.fewest
        return counts

    @property
    def _clicks_after_savings(self) -> int:
        return self.clicks - sum(each.clicks for each in self.extra)


def review_clicks(record: Record, watch: Watch | None = None) -> ClickReview:
    """Return each click that could have been saved, with its better move. `watch` may raise `Cancelled`."""
    budget = Budget(watch=watch)
    log = Ledger(record, budget)
    if log.layout is None or not log.is_comparable:
        return ClickReview(clicks=log.clicks)
    extra = tuple(_with_next_moves(savings_in(log, budget), log, log.layout, Sight(record, budget)))
    return ClickReview(clicks=log.clicks, won=log.end.state == "won", layout=log.layout, extra=extra)


def _with_next_moves(
    extras: tuple[ExtraClick, ...], log: Ledger, layout: Layout, safety: Sight
) -> Iterator[ExtraClick]:
    """Yield the extra clicks.

    One with no better move is given the next reveal or chord, if that was provable.
    """
    at_event = {extra.event: extra for extra in extras}
    upcoming_reveals = list(reversed(log.openers))
    for step in safety.steps():
        while upcoming_reveals and upcoming_reveals[-1] < step.place:
            upcoming_reveals.pop()
        extra = at_event.get(step.place)
        if extra and upcoming_reveals and not extra.better:
            improved = at_event.get(upcoming_reveals[-1])
            move = improved.better[-1] if improved else log.openers[upcoming_reveals[-1]].made.move
            extra = extra._replace(better=_if_provable(move, step.before, layout, safety))
        if extra:
            yield extra


def _if_provable(move: Move, snapshot: Snapshot, layout: Layout, safety: Sight) -> tuple[Click, ...]:
    """Return the clicks that make this move on `snapshot`, or none if the numbers do not prove it safe."""
    match move:
        case Reveal(cell) if snapshot[cell] in UNOPENED and safety.proves_safe(snapshot, [cell]):
            return (move,)
        case Chord(cell):
            return safety.chord(snapshot, cell, list(filter(layout.is_mine, snapshot.grid.around(cell))))
    return ()
