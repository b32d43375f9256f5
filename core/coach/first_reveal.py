"""The risk of a game's first reveal. It follows from the rules, since no number shows yet."""

from core.records.record import Record, Step
from core.settings import FirstClick
from core.snapshot import Snapshot


def first_reveal_risk(snapshot: Snapshot, first_click: FirstClick) -> float:
    """Return the chance that the first reveal hits a mine, which is the same in every cell."""
    return snapshot.mines / snapshot.grid.area if first_click == "any" else 0.0


def first_click_rule(record: Record) -> FirstClick:
    """Return the rule that this game's first reveal was really made under."""
    return first_click_rule_given(record.first_reveal_step(), record)


def first_click_rule_given(first_reveal: Step | None, record: Record) -> FirstClick:
    """Return the rule that the first reveal was really made under, given that reveal's step."""
    if first_reveal and first_reveal.after.state == "lost":
        return "any"  # the layout was given, so no mine was moved away, whatever the settings say
    # Other programs keep the first reveal safe, but a replay holds only the layout that came of it.
    return "safe" if record.origin == "imported" else record.settings.first_click
