"""Beginning a race."""

from app.play import new_records
from app.play.games_in_play import GamesInPlay
from core.coach.race.ghost import Ghost
from core.coach.race.standing import Race


def begin_race(in_play: GamesInPlay, ghost: Ghost) -> None:
    """Make a practice game on the ghost's board the current one."""
    session = in_play.begin(new_records.laid_out(ghost.settings, ghost.layout))
    session.race = Race(ghost, session.snapshot)
