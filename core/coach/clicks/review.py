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
    """The causes need no search, so they come first, and `against` adds the plan when it is found.

    `layout` is None for a game that has no mines yet, or whose clicks did another job than a plan's.
    """

    clicks: int
    won: bool = False
    layout: Layout | None = None
    extra: tuple[ExtraClick, ...] = ()
    plan: Plan | None = None

    def against(self, plan: Plan) -> "ClickReview":
        return replace(self, plan=plan)

    @property
    def fewest(self) -> int | None:
        """The plan's clicks. One that is not proven may be beaten by the game, with its savings made."""
        if self.plan is None:
            return None
        if self.won and not self.plan.exact:
            return min(self.plan.clicks, self._with_savings_made)
        return self.plan.clicks

    @property
    def by_cause(self) -> dict[ClickCause, int]:
        """In a win with a plan these add up to `clicks - fewest`. Any other game has no hindsight."""
        counts = dict.fromkeys(ClickCause, 0)
        del counts[ClickCause.HINDSIGHT]
        for each in self.extra:
            counts[each.cause] += each.clicks
        if self.won and self.fewest is not None:
            counts[ClickCause.HINDSIGHT] = self._with_savings_made - self.fewest
        return counts

    @property
    def _with_savings_made(self) -> int:
        return self.clicks - sum(each.clicks for each in self.extra)


def review_clicks(record: Record, watch: Watch | None = None) -> ClickReview:
    """Find each click that could have been saved, with its better move. `watch` may raise `Cancelled`."""
    budget = Budget(watch=watch)
    ledger = Ledger(record, budget)
    if ledger.layout is None or not ledger.is_comparable:
        return ClickReview(clicks=ledger.clicks)
    extra = tuple(_with_next_moves(savings_in(ledger, budget), ledger, ledger.layout, Sight(record, budget)))
    return ClickReview(clicks=ledger.clicks, won=ledger.end.state == "won", layout=ledger.layout, extra=extra)


def _with_next_moves(
    extras: tuple[ExtraClick, ...], ledger: Ledger, layout: Layout, sight: Sight
) -> Iterator[ExtraClick]:
    """Where a click is simply to be left out, the better move is the next that opens, if it was in view."""
    at_event = {extra.event: extra for extra in extras}
    coming = list(reversed(ledger.openers))
    for step in sight.steps():
        while coming and coming[-1] < step.place:
            coming.pop()
        extra = at_event.get(step.place)
        if extra and coming and not extra.better:
            improved = at_event.get(coming[-1])
            move = improved.better[-1] if improved else ledger.openers[coming[-1]].made.move
            extra = extra._replace(better=_if_in_view(move, step.before, layout, sight))
        if extra:
            yield extra


def _if_in_view(move: Move, seen: Snapshot, layout: Layout, sight: Sight) -> tuple[Click, ...]:
    match move:
        case Reveal(cell) if seen[cell] in UNOPENED and sight.proves_safe(seen, [cell]):
            return (move,)
        case Chord(cell):
            return sight.chord(seen, cell, list(filter(layout.is_mine, seen.grid.around(cell))))
    return ()
