"""The clicks that a player could have saved with no more than was in view.

Each saving is a change to the game that leaves the same cells open, and they can all be made together. So
they never add up to more than the game's distance from the fewest clicks.
"""

from collections.abc import Iterator

from core.coach.clicks.better_chords import BetterChords
from core.coach.clicks.extra import ClickCause, ExtraClick
from core.coach.clicks.ledger import Ledger
from core.coach.clicks.sight import Sight
from core.errors import Watch
from core.grid import Cell
from core.moves import Reveal
from core.records.record import Record
from core.solver.budget import Budget


def extra_clicks(record: Record, watch: Watch | None = None) -> tuple[ExtraClick, ...]:
    """Return the clicks that could have been saved, in order.

    None are found in a game that is not comparable.
    """
    budget = Budget(watch=watch)
    return savings_in(Ledger(record, budget), budget)


def savings_in(log: Ledger, budget: Budget) -> tuple[ExtraClick, ...]:
    """Return the same as `extra_clicks`, from a log that is at hand. The search modifies the log."""
    if not log.is_comparable:
        return ()
    found = list(log.futile)
    used_by_player = log.flags_in_use
    if log.layout:
        found += BetterChords(log, log.layout, Sight(log.record, budget))
    found += _costly_chords(log)
    found += _needless_right_clicks(log, used_by_player | log.flags_in_use)
    return tuple(sorted(found, key=lambda extra: extra.event))


def _costly_chords(log: Ledger) -> Iterator[ExtraClick]:
    """Yield each chord that, with its flags, took more clicks than revealing its cells one by one.

    The search runs backwards, so that a flag which several chords could all do without is charged to the
    first.
    """
    for reveal in reversed(log.openers.values()):
        made = reveal.made
        if not made.flags or not reveal.left:
            continue
        saved = 1 + sum(log.uses[flag] == 1 for flag in made.flags) - len(made.cells)
        if saved > 0 or len(made.cells) == 1:
            log.uses.subtract(made.flags)
        if saved > 0:
            reveals = tuple(map(Reveal, made.cells))
            yield made.extra(ClickCause.COSTLY_CHORD)._replace(clicks=saved, better=reveals)


def _needless_right_clicks(log: Ledger, used_flags: set[Cell]) -> Iterator[ExtraClick]:
    """Yield every right click on a cell after the first, and the first too unless a chord uses the flag."""
    for cell, (first, *later) in log.right_clicks.items():
        yield from (made.extra(ClickCause.FLAG_LIFTED) for made in later)
        if cell not in used_flags:
            is_still_flagged = (later[-1] if later else first).flags
            yield first.extra(ClickCause.UNUSED_FLAG if is_still_flagged else ClickCause.FLAG_LIFTED)
