"""Who is ahead in a race, and who won it."""

from typing import Literal, NamedTuple

from core.coach.race.ghost import Ghost
from core.coach.race.open_cells import OpenCellHistory
from core.moves import CellMove, Move, Reveal
from core.snapshot import Snapshot

GhostState = Literal["running", "won", "lost", "stopped"]

_ENDS: dict[str, GhostState] = {"won": "won", "lost": "lost"}


class RaceStanding(NamedTuple):
    """A race at one moment. Each share is of the board's safe cells."""

    yours: float
    ghosts: float
    lead_ms: int  # below zero where the ghost leads
    ghost_state: GhostState


class Race:
    """A race in progress against a ghost.

    The ghost runs on the racer's clock, so it waits for the first move and through every pause.
    """

    def __init__(self, ghost: Ghost, start: Snapshot) -> None:
        self.ghost = ghost
        self.open_history = OpenCellHistory(start)
        self.snapshot = start

    @property
    def waits_for_start(self) -> bool:
        return self.snapshot.state == "ready"

    @property
    def margin_ms(self) -> int | None:
        """How much sooner the racer cleared the board than the ghost, if both did."""
        if self.snapshot.state == self.ghost.end.state == "won":
            return self.ghost.end.time_ms - self.snapshot.time_ms
        return None

    def follow(self, snapshot: Snapshot) -> None:
        """Record the racer's next snapshot."""
        self.snapshot = snapshot
        self.open_history.follow(snapshot)

    def move_to_play(self, move: Move) -> Move:
        """Return the move to play in the race. The first click becomes the ghost's first reveal."""
        is_first_click = self.waits_for_start and isinstance(move, CellMove)
        return Reveal(self.ghost.start) if is_first_click else move

    def standing(self, time_ms: int | None) -> RaceStanding:
        """Return the state of the race at this time. None is the time before the clock starts.

        The lead is the time since the leader went past the count of cells that the other has now. So it rests
        only on what has happened, and tells nothing of what the ghost will meet next.
        """
        ghost = self.ghost
        your_cells = self.open_history.most_open
        your_share = your_cells / ghost.safe_cells
        if time_ms is None:
            return RaceStanding(your_share, your_share, 0, "running")
        ghost_cells = ghost.open_history.cells_at(time_ms)
        lead_ms = 0
        if your_cells > ghost_cells:
            lead_ms = _ms_since_passing(self.open_history, ghost_cells, time_ms)
        elif ghost_cells > your_cells:
            lead_ms = -_ms_since_passing(ghost.open_history, your_cells, time_ms)
        state: GhostState = "running"
        if time_ms >= ghost.end.time_ms:
            state = _ENDS.get(ghost.end.state, "stopped")
        return RaceStanding(your_share, ghost_cells / ghost.safe_cells, lead_ms, state)


def _ms_since_passing(leader: OpenCellHistory, cells: int, now_ms: int) -> int:
    """Return how long the leader has had more than this many cells open."""
    passed_ms = leader.reached_ms(cells + 1)
    return 0 if passed_ms is None else now_ms - passed_ms
