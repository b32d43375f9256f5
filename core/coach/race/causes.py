"""What two players of one board spent their time on."""

from typing import NamedTuple

from core.coach.review import review
from core.coach.timing.causes import CAUSES, Cause
from core.coach.timing.spent import time_spent
from core.errors import ProgressWatch
from core.records.record import Record
from core.solver.budget import Budget


class Difference(NamedTuple):
    cause: Cause
    your_ms: int
    ghost_ms: int


def differences(yours: Record, ghosts: Record, watch: ProgressWatch = lambda _: None) -> list[Difference]:
    """Return each cause on which the two games spent different times, the largest difference first."""
    your_ms, ghost_ms = (
        time_spent(record, review(record, watch=watch).moves, Budget(watch=lambda: watch(1))).ms_by_cause
        for record in (yours, ghosts)
    )
    found = [Difference(cause, your_ms[cause], ghost_ms[cause]) for cause in CAUSES]
    found = [each for each in found if each.your_ms != each.ghost_ms]
    return sorted(found, key=lambda each: -abs(each.your_ms - each.ghost_ms))
