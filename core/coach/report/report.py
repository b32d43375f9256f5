"""The report on a player's games."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from core.coach.report.change import ResultChange, SpeedChange, result_change, speed_change
from core.coach.report.figures import ReviewedGames
from core.coach.report.findings import ReportFinding, findings, timed_games
from core.coach.report.periods import Period, find_periods
from core.coach.report.plan import ReportPlan
from core.coach.report.played import PlayedGame, ranked_wins
from core.coach.report.practice import PracticeEffect, practice_effects
from core.coach.report.sample import FiguresById, TimeByCause, reviewed, time_by_cause
from core.coach.report.week import Week, compare_week, games_this_week


class BoardReport(NamedTuple):
    """The part of the report on one kind of board."""

    board: str
    games: Sequence[PlayedGame]
    by_cause: TimeByCause  # of the wins
    periods: list[Period]
    speed: SpeedChange | None
    results: ResultChange | None


class Report(NamedTuple):
    """What a player's games show: the costliest habits, and the progress on each board."""

    games: Sequence[PlayedGame]
    by_cause: TimeByCause  # of the wins
    findings: list[ReportFinding]  # the costliest first
    unranked: list[ReportFinding]  # poor aim that costs less than those, and chords for a no-flag player
    boards: list[BoardReport]  # those with enough games. The findings about time are of the first
    timed: ReviewedGames  # the games that those findings rest on
    practice: list[PracticeEffect]  # on that board too
    week: Week | None  # on the board that took most time this week, if one of `boards` was played


def build_report(plan: ReportPlan, figures: FiguresById, today: date) -> Report:
    """Return the report, given the figures of the games that the plan needs reviewed, and of no others."""
    boards = [_board_report(board, games, figures) for board, games in plan.boards.items()]
    latest = reviewed(plan.for_findings, figures)
    played_since = len(plan.games) - plan.games.index(plan.latest_losses[0]) if plan.latest_losses else 0
    found = findings(reviewed(plan.latest_losses, figures), played_since, latest)
    return Report(
        games=plan.games,
        by_cause=time_by_cause(plan.wins_by_board, figures),
        findings=found.ranked,
        unranked=found.unranked,
        boards=boards,
        timed=timed_games(latest),
        practice=practice_effects(reviewed(plan.for_practice, figures), plan.practised_since),
        week=_this_week(boards, today),
    )


def _board_report(board: str, games: Sequence[PlayedGame], figures: FiguresById) -> BoardReport:
    return BoardReport(
        board,
        games,
        by_cause=time_by_cause([[game for game in games if game.won]], figures),
        periods=find_periods(ranked_wins(games)),
        speed=speed_change(games, figures),
        results=result_change(games, figures),
    )


def _this_week(boards: Sequence[BoardReport], today: date) -> Week | None:
    def played_ms(board: BoardReport) -> int:
        return sum(game.time_ms for game in games_this_week(board.games, today))

    busiest = max(boards, key=played_ms, default=None)
    if busiest is None or not games_this_week(busiest.games, today):
        return None
    return compare_week(busiest.board, busiest.games, today)
