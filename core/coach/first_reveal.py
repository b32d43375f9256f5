"""The risk of a game's first reveal. It follows from the rules, since no number shows yet."""

from core.records.record import Record, Step
from core.settings import FirstClick
from core.snapshot import Snapshot


def first_reveal_risk(seen: Snapshot, first_click: FirstClick) -> float:
    """It is the same in every cell: nothing where the rules keep the first reveal safe."""
    return seen.mines / seen.grid.area if first_click == "any" else 0.0


def first_click_of(record: Record) -> FirstClick:
    """Return the rule that this game's first reveal was really made under."""
    return first_click_after(record.first_reveal_step(), record)


def first_click_after(first: Step | None, record: Record) -> FirstClick:
    """Do the same for a caller that has found the first reveal already."""
    if first and first.after.state == "lost":
        return "any"  # the layout was given, and did not make way whatever the settings say
    # Other programs keep the first reveal safe, but a replay holds only the layout that came of it.
    return "safe" if record.origin == "imported" else record.settings.first_click
