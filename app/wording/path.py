"""The pointer's path beside the direct one, in words."""

from app.wording.numbers import counted, rounded_seconds
from core.coach.path import PathStretch

NO_PATH = "This game has no mouse movements to show."
NOTHING_LOST = "Your mouse made no real detours."

_MIN_LOST_MS = 50  # less would be written as 0.0 s


def path_summary(game: PathStretch) -> str:
    """Return a game's path and the direct one, and what poor aim cost if it cost anything."""
    lengths = f"Path: {counted(round(game.total), 'cell')}, or {game.direct:,.0f} in straight lines."
    if game.lost_ms < _MIN_LOST_MS:
        return lengths
    return f"{lengths} Poor aim cost {rounded_seconds(game.lost_ms)}."


def stretch_cost(stretch: PathStretch) -> str:
    """Return how much longer a stretch was than the direct path, and what that cost."""
    extra = round(stretch.total) - round(stretch.direct)
    if extra <= 0:
        return NOTHING_LOST
    seconds = rounded_seconds(stretch.legs[-1].end_ms - stretch.legs[0].start_ms)
    causes = []
    if clicks := len(stretch.ineffective_clicks):
        causes.append(f"{counted(clicks, 'ineffective click')} (✗) on the way")
    if stretch.lost_ms >= _MIN_LOST_MS:
        causes.append(f"poor aim cost {rounded_seconds(stretch.lost_ms)}")
    cause = ", and ".join(causes) or "you moved the mouse while thinking, which costs little"
    return f"{counted(extra, 'extra cell')} in {seconds}: {cause}."
