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
    """Return the savings in the order of the game. One that cannot be compared with the fewest has none."""
    budget = Budget(watch=watch)
    return savings_in(Ledger(record, budget), budget)


def savings_in(ledger: Ledger, budget: Budget) -> tuple[ExtraClick, ...]:
    if not ledger.is_comparable:
        return ()
    found = list(ledger.futile)
    used_by_player = ledger.flags_in_use
    if ledger.layout:
        found += BetterChords(ledger, ledger.layout, Sight(ledger.record, budget))
    found += _costly_chords(ledger)
    found += _needless_right_clicks(ledger, used_by_player | ledger.flags_in_use)
    return tuple(sorted(found, key=lambda extra: extra.event))


def _costly_chords(ledger: Ledger) -> Iterator[ExtraClick]:
    """It works backwards, so that a flag which several chords could all do without falls on the first."""
    for opener in reversed(ledger.openers.values()):
        made = opener.made
        if not made.flags or not opener.left:
            continue
        saved = 1 + sum(ledger.uses[flag] == 1 for flag in made.flags) - len(made.cells)
        if saved > 0 or len(made.cells) == 1:
            ledger.uses.subtract(made.flags)
        if saved > 0:
            reveals = tuple(map(Reveal, made.cells))
            yield made.extra(ClickCause.COSTLY_CHORD)._replace(clicks=saved, better=reveals)


def _needless_right_clicks(ledger: Ledger, accounted_for: set[Cell]) -> Iterator[ExtraClick]:
    """A cell needs one right click at most, and only if a chord uses its flag."""
    for cell, (first, *later) in ledger.right_clicks.items():
        yield from (made.extra(ClickCause.FLAG_LIFTED) for made in later)
        if cell not in accounted_for:
            stands = (later[-1] if later else first).flags
            yield first.extra(ClickCause.UNUSED_FLAG if stands else ClickCause.FLAG_LIFTED)
