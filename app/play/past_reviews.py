"""Reviewing past games in the background, for the history's charts."""

from app.jobs import Job
from app.store.games.saves import Saves
from app.store.history.filters import GameFilter
from app.store.history.history import History
from core.coach.review import review
from core.errors import SapperError

REVIEWED_GAMES = 300
_LARGEST_REVIEWED = 10_000  # cells; a larger game is reviewed only when it is asked for


def review_some(history: History, saves: Saves, wanted: GameFilter, job: Job) -> bool:
    """Review a few of the latest wanted games that have no summary yet. Returns whether there were any."""
    recent = {game.game_id: game.board for game in history.find(wanted, limit=REVIEWED_GAMES).games}
    waiting = [
        game_id
        for game_id in history.unreviewed(REVIEWED_GAMES, wanted)
        if game_id in recent and recent[game_id].rows * recent[game_id].columns <= _LARGEST_REVIEWED
    ]
    done = False
    for game_id in waiting[:20]:
        try:
            history.save_review(game_id, review(saves.read(game_id), watch=job.watch).summary())
        except SapperError:
            continue
        done = True
    return done
