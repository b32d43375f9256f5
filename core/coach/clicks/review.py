"""The clicks that a player could have saved with no more than was in view, and the fewest possible.

Each saving is a change to the game that leaves the same cells open, and they can all be made together. So
they never add up to more than the game's distance from the fewest clicks.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.budget import Budget
from core.coach.clicks.better_chords import BetterChordFinder
from core.coach.clicks.click_log import ClickLog
from core.coach.clicks.extra import ClickCause, ExtraClick
from core.coach.clicks.safety import SafetyChecker
from core.efficiency.fewest import ClickPlan
from core.errors import Watch
from core.grid import Cell
from core.layout import Layout
from core.moves import Chord, Click, Move, Reveal
from core.records.record import Record
from core.snapshot import Snapshot
from core.symbols import UNOPENED


def extra_clicks(record: Record, watch: Watch | None = None) -> tuple[ExtraClick, ...]:
    """Return the clicks that could have been saved, in order, or none unless `ClickLog.is_comparable`."""
    budget = Budget(watch=watch)
    return _find_extra_clicks(ClickLog(record, budget), budget)


def _find_extra_clicks(log: ClickLog, budget: Budget) -> tuple[ExtraClick, ...]:
    """Return the clicks in a log that could have been saved, in order. The search modifies the log."""
    if not log.is_comparable:
        return ()
    found = list(log.wasted)
    flags_used_by_player = log.flags_in_use  # read now, since the two searches change which are in use
    if log.layout:
        finder = BetterChordFinder(log, log.layout, SafetyChecker(log.record, budget))
        found += finder.find_and_apply()
    found += _costly_chords(log)
    found += _needless_right_clicks(log, flags_used_by_player | log.flags_in_use)
    return tuple(sorted(found, key=lambda extra: extra.event))


def _costly_chords(log: ClickLog) -> Iterator[ExtraClick]:
    """Yield each chord that, with its flags, took more clicks than revealing its cells one by one.

    The search runs backwards, so that a flag which several chords could all do without is charged to the
    first.
    """
    for reveal in reversed(log.reveals.values()):
        click = reveal.click
        if not click.flags or not reveal.cells_left:
            continue
        saved = 1 + sum(log.flag_uses[flag] == 1 for flag in click.flags) - len(click.cells)
        if saved > 0 or len(click.cells) == 1:
            log.flag_uses.subtract(click.flags)
        if saved > 0:
            reveals = tuple(map(Reveal, click.cells))
            yield click.as_extra(ClickCause.COSTLY_CHORD)._replace(clicks=saved, better=reveals)


def _needless_right_clicks(log: ClickLog, used_flags: set[Cell]) -> Iterator[ExtraClick]:
    """Yield every right click on a cell after the first, and the first too unless a chord uses the flag."""
    for cell, (first, *later) in log.right_clicks.items():
        yield from (click.as_extra(ClickCause.FLAG_LIFTED) for click in later)
        if cell not in used_flags:
            is_still_flagged = (later[-1] if later else first).flags
            yield first.as_extra(ClickCause.UNUSED_FLAG if is_still_flagged else ClickCause.FLAG_LIFTED)


@dataclass(frozen=True, kw_only=True)
class ClickReview:
    """A game's clicks, those that could have been saved, and the plan with the fewest.

    The plan needs a slow search, so `with_plan` adds it later. `layout` is None for a game that has no mines
    yet, or whose clicks cannot be compared with a plan's.
    """

    clicks: int
    given_start: bool = False  # whether one of the clicks is a start that was made for the player
    won: bool = False
    layout: Layout | None = None
    extra: tuple[ExtraClick, ...] = ()
    plan: ClickPlan | None = None

    def with_plan(self, plan: ClickPlan) -> "ClickReview":
        """Return the review with this plan added."""
        return replace(self, plan=plan)

    @property
    def fewest(self) -> int | None:
        """The fewest clicks known, or None with no plan.

        An inexact plan may lose to the game minus its savings.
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
    log = ClickLog(record, budget)
    review = ClickReview(clicks=log.clicks, given_start=record.settings.start is not None)
    if log.layout is None or not log.is_comparable:
        return review
    found = _find_extra_clicks(log, budget)
    extra = tuple(_with_next_moves(found, log, log.layout, SafetyChecker(record, budget)))
    return replace(review, won=log.end.state == "won", layout=log.layout, extra=extra)


def _with_next_moves(
    extras: tuple[ExtraClick, ...], log: ClickLog, layout: Layout, safety: SafetyChecker
) -> Iterator[ExtraClick]:
    """Yield the extra clicks.

    One with no better move is given the next reveal or chord, if that was provable.
    """
    at_event = {extra.event: extra for extra in extras}
    upcoming_reveals = list(reversed(log.reveals))
    for step in safety.steps():
        while upcoming_reveals and upcoming_reveals[-1] < step.event_index:
            upcoming_reveals.pop()
        extra = at_event.get(step.event_index)
        if extra and upcoming_reveals and not extra.better:
            improved = at_event.get(upcoming_reveals[-1])
            move = improved.better[-1] if improved else log.reveals[upcoming_reveals[-1]].click.move
            extra = extra._replace(better=_if_provable(move, step.before, layout, safety))
        if extra:
            yield extra


def _if_provable(move: Move, snapshot: Snapshot, layout: Layout, safety: SafetyChecker) -> tuple[Click, ...]:
    """Return the clicks that make this move on `snapshot`, or none if the numbers do not prove it safe."""
    match move:
        case Reveal(cell) if snapshot[cell] in UNOPENED and safety.proves_safe(snapshot, [cell]):
            return (move,)
        case Chord(cell):
            return safety.chord(snapshot, cell, list(filter(layout.is_mine, snapshot.grid.around(cell))))
    return ()
