"""The report on a player's games."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from core.coach.report.change import ResultChange, SpeedChange, result_change, speed_change
from core.coach.report.figures import ENOUGH_GAMES, ReviewedGame, ReviewedGames
from core.coach.report.findings import ReportFinding, findings, timed_games
from core.coach.report.practice import PracticeEffect, practice_effects
from core.coach.stretches.kind import StretchKind


class BoardReport(NamedTuple):
    """The part of the report on one kind of board."""

    board: str
    games: ReviewedGames
    timed: ReviewedGames  # those that the claims about time rest on
    speed: SpeedChange | None
    results: ResultChange | None


class Report(NamedTuple):
    """What a player's games show: the costliest habits, and the changes on each board."""

    games: ReviewedGames
    findings: list[ReportFinding]
    boards: list[BoardReport]  # those with enough games. The findings about time are of the first
    practice: list[PracticeEffect]  # on that board too


def build_report(
    played: Iterable[ReviewedGame], practised_since: Mapping[StretchKind, datetime] | None = None
) -> Report:
    """Return the report on finished games, given oldest first. The board that took most time comes first.

    Games that were lost in the hunt for an opening are left out. `practised_since` has the time of the
    first try at each kind of stretch.
    """
    games = ReviewedGames(game for game in played if game.figures.ending != "hunt")
    by_board: dict[str, list[ReviewedGame]] = {}
    for game in games.played:
        by_board.setdefault(game.board, []).append(game)
    boards = [
        _board_report(board, ReviewedGames(on_board))
        for board, on_board in by_board.items()
        if len(on_board) >= ENOUGH_GAMES
    ]
    boards.sort(key=lambda each: (-each.games.time_ms * len(each.games), each.board))
    on_main_board = boards[0].games if boards else ReviewedGames(())
    practice = practice_effects(on_main_board, practised_since or {})
    return Report(games, findings(games, on_main_board), boards, practice)


def _board_report(board: str, games: ReviewedGames) -> BoardReport:
    played_here = ReviewedGames(game for game in games.played if not game.imported)
    return BoardReport(board, games, timed_games(games), speed_change(games), result_change(played_here))
