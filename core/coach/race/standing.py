"""Who is ahead in a race, and who won it."""

from typing import Literal, NamedTuple

from core.coach.race.ghost import Ghost
from core.coach.race.headway import Headway
from core.moves import CellMove, Move, Reveal
from core.snapshot import Snapshot

GhostState = Literal["running", "won", "lost", "stopped"]

_ENDS: dict[str, GhostState] = {"won": "won", "lost": "lost"}


class Standing(NamedTuple):
    """A race at one moment. Each share is of the board's safe cells."""

    yours: float
    ghosts: float
    lead_ms: int  # below zero where the ghost leads
    ghost_state: GhostState


class Race:
    """The ghost runs on the racer's clock, so it waits for the first move and through every pause."""

    def __init__(self, ghost: Ghost, start: Snapshot) -> None:
        self.ghost, self.headway, self.seen = ghost, Headway(start), start

    @property
    def waits_for_start(self) -> bool:
        return self.seen.state == "ready"

    @property
    def margin_ms(self) -> int | None:
        """How much sooner the racer cleared the board than the ghost, if both did."""
        if self.seen.state == self.ghost.end.state == "won":
            return self.ghost.end.time_ms - self.seen.time_ms
        return None

    def follow(self, snapshot: Snapshot) -> None:
        self.seen = snapshot
        self.headway.follow(snapshot)

    def from_the_start(self, move: Move) -> Move:
        """Turn the first click into the ghost's first reveal, so that both clocks start at the same point."""
        is_first_click = self.waits_for_start and isinstance(move, CellMove)
        return Reveal(self.ghost.start) if is_first_click else move

    def standing(self, time_ms: int | None) -> Standing:
        """None is the time before the clock starts.

        The lead is the time since the leader went past the count of cells that the other has now. So it rests
        only on what has happened, and tells nothing of what the ghost will meet next.
        """
        ghost, yours = self.ghost, self.headway.cells
        if time_ms is None:
            return Standing(yours / ghost.safe_cells, yours / ghost.safe_cells, 0, "running")
        ghosts = ghost.headway.cells_at(time_ms)
        leader, sign = (self.headway, 1) if yours > ghosts else (ghost.headway, -1)
        passed_ms = None if yours == ghosts else leader.reached_ms(min(yours, ghosts) + 1)
        lead_ms = 0 if passed_ms is None else sign * (time_ms - passed_ms)
        state = _ENDS.get(ghost.end.state, "stopped") if time_ms >= ghost.end.time_ms else "running"
        return Standing(yours / ghost.safe_cells, ghosts / ghost.safe_cells, lead_ms, state)
