"""What two players of one board spent their time on."""

from typing import NamedTuple

from core.coach.review import review
from core.coach.timing.causes import CAUSES, Cause
from core.coach.timing.spent import time_spent
from core.errors import ProgressWatch
from core.records.record import Record
from core.solver.budget import Budget


class TimeDifference(NamedTuple):
    """The time that the player and the ghost each spent on one cause."""

    cause: Cause
    your_ms: int
    ghost_ms: int


def time_differences(
    yours: Record, ghosts: Record, watch: ProgressWatch = lambda _: None
) -> list[TimeDifference]:
    """Return each cause on which the two games spent different times, the largest difference first."""
    your_ms = _ms_by_cause(yours, watch)
    ghost_ms = _ms_by_cause(ghosts, watch)
    rows = [TimeDifference(cause, your_ms[cause], ghost_ms[cause]) for cause in CAUSES]
    unequal = [row for row in rows if row.your_ms != row.ghost_ms]
    return sorted(unequal, key=lambda row: -abs(row.your_ms - row.ghost_ms))


def _ms_by_cause(record: Record, watch: ProgressWatch) -> dict[Cause, int]:
    judgements = review(record, watch=watch).moves
    return time_spent(record, judgements, Budget(watch=lambda: watch(1))).ms_by_cause
