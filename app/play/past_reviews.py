"""Reviewing past games in the background, for the history's charts and the report."""

from pathlib import Path
from time import monotonic

from app.jobs import Job
from app.play.reporting import LARGEST_REVIEWED, Reporting
from app.store.games.game_files import GameFiles
from app.store.games.saves import Saves
from app.store.history.filters import GameFilter
from app.store.history.history import History
from core.coach.report.figures import Figures
from core.coach.report.study import study
from core.coach.review import review
from core.errors import Malformed, SapperError
from core.solver.budget import Budget

REVIEWED_GAMES = 300
_A_WHILE_SECONDS = 2


def review_some(history: History, saves: Saves, wanted: GameFilter, job: Job) -> bool:
    """Review a few of the latest wanted games that have no summary yet. Returns whether there were any."""
    recent = {game.game_id: game.board for game in history.find(wanted, limit=REVIEWED_GAMES).games}
    waiting = [
        game_id
        for game_id in history.unreviewed(REVIEWED_GAMES, wanted)
        if game_id in recent and recent[game_id].rows * recent[game_id].columns <= LARGEST_REVIEWED
    ]
    done = False
    for game_id in waiting[:20]:
        try:
            history.save_review(game_id, review(saves.read(game_id), watch=job.watch).summary())
        except SapperError:
            continue
        done = True
    return done


def review_for_a_while(reporting: Reporting, data_folder: Path, job: Job) -> bool:
    """Review some of the games that a report waits for, and keep them. Returns whether there were any."""
    waiting, deadline = reporting.waiting, monotonic() + _A_WHILE_SECONDS
    try:
        for game in waiting:
            reporting.add(game, figures_of(data_folder, game.game_id, job.budget()))
            if monotonic() >= deadline:
                break
    finally:
        reporting.save()
    return bool(waiting)


def figures_of(data_folder: Path, game_id: str, budget: Budget) -> Figures | None:
    """Review a game of the history for the report. One that can no longer be read has no figures."""
    try:
        record, _ = GameFiles(data_folder).load(game_id)
    except (OSError, Malformed):
        return None
    return study(record, budget)
