"""The report on a player's games."""

from collections.abc import Iterable
from typing import NamedTuple

from core.coach.report.change import ResultChange, SpeedChange, result_change, speed_change
from core.coach.report.figures import ENOUGH_GAMES, Games, Played
from core.coach.report.findings import Finding, findings, timed_games


class BoardReport(NamedTuple):
    board: str
    games: Games
    timed: Games  # those that the claims about time rest on
    speed: SpeedChange | None
    results: ResultChange | None


class Report(NamedTuple):
    games: Games
    findings: list[Finding]
    boards: list[BoardReport]  # those with enough games. The findings about time are of the first


def report(played: Iterable[Played]) -> Report:
    """Sum up finished games, which come oldest first. The board that took most of the time leads."""
    games = Games(played)
    by_board: dict[str, list[Played]] = {}
    for game in games.played:
        by_board.setdefault(game.board, []).append(game)
    boards = [_on_board(board, Games(some)) for board, some in by_board.items() if len(some) >= ENOUGH_GAMES]
    boards.sort(key=lambda each: (-each.games.time_ms * len(each.games), each.board))
    return Report(games, findings(games, boards[0].games if boards else Games(())), boards)


def _on_board(board: str, games: Games) -> BoardReport:
    played_here = Games(game for game in games.played if not game.imported)
    return BoardReport(board, games, timed_games(games), speed_change(games), result_change(played_here))
