"""What the history shows above every tab."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.rows import BoardKind, BoardStats, GameRow
from app.store.history.tallies import GameTally


class HistoryOverview(NamedTuple):
    wanted: GameFilter
    boards: list[BoardKind]  # all on which this player has games
    other_players: list[str]
    tally: GameTally
    fastest: GameRow | None  # None for boards of several sizes
    today: GameTally | None  # None under a filter
    stats: BoardStats | None  # None under a filter, and for all boards together


def overview(history: History, wanted: GameFilter) -> HistoryOverview:
    """A board on which the player has no game gives way to its imports, or else to the one with most wins."""
    boards = history.boards_of(GameFilter(player=wanted.player))
    if wanted.board and wanted.board not in boards:
        imports = wanted.board.for_imports
        wanted = replace(wanted, board=imports if imports in boards else next(iter(boards), None))
    today = stats = None
    if not wanted.is_narrowed:
        today = history.tally(replace(wanted, since=date.today(), until=date.today()))
        stats = history.board(wanted.board) if wanted.board else None
    fastest = history.fastest(wanted) if wanted.is_one_size else None
    return HistoryOverview(
        wanted, boards, history.other_players(), history.tally(wanted), fastest, today, stats
    )
