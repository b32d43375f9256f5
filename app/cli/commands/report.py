"""`sapper report`: what costs a player wins and time, and how that has changed."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any

from app.cli.filters import add_filters, game_filter, suggest_other_filters
from app.cli.formatting import WIDTH
from app.cli.history import open_history
from app.cli.options import add_json
from app.store.history.rows import RULE_NAMES, BoardKind
from app.store.report_loader import ReportLoader
from app.wording.changes import result_text, speed_text, week_text
from app.wording.findings import drill_command, drill_for, finding_text, kind_of
from app.wording.grades import drill_key
from app.wording.periods import period_texts
from app.wording.practice import practice_text
from app.wording.report import name_of_board, report_paragraphs
from core.coach.report.change import PeriodMeans, ResultChange, SpeedChange, ThenAndNow
from core.coach.report.findings import ReportFinding
from core.coach.report.periods import Period
from core.coach.report.played import PlayedGame
from core.coach.report.practice import PracticeEffect
from core.coach.report.report import BoardReport, Report
from core.coach.report.sample import TimeByCause
from core.coach.report.week import Week
from core.coach.timing.causes import cause_key


def add_options(parser: ArgumentParser) -> None:
    add_json(parser)
    add_filters(parser)


def run(options: Namespace) -> None:
    wanted = game_filter(options)
    history = open_history()
    loader = ReportLoader(history, wanted)
    history.unload_index()  # the reviews and the report need none of it
    pending = loader.pending()
    if pending:
        # The solver takes longer to import than a report takes to make.
        from app.cli.reviewing import review_in_parallel

        review_in_parallel(history.reviews, pending)
    report = loader.report()
    if options.json:
        print(json.dumps(_as_json(report, loader.too_large)))
        return
    for paragraph in report_paragraphs(report, loader.too_large, filtered=wanted.is_narrowed):
        if paragraph.drill is None:
            print(*paragraph.wrapped(WIDTH), sep="\n")
        elif wanted.player is None:  # another player's faults are not there to be practised
            print(f"{paragraph.lead}Practise it: {drill_command(paragraph.drill)}")
    if not report.games:
        for line in suggest_other_filters(wanted, history):
            print(line)


def _as_json(report: Report, too_large: int) -> dict[str, Any]:
    board = name_of_board(report.boards[0]) if report.boards else ""
    findings = sorted(report.findings + report.unranked, key=lambda finding: -finding.cost)
    return {
        **_totals(report.games, report.by_cause),
        "too_large": too_large,
        "findings": [_finding(finding, board) for finding in findings],
        "practice": list(map(_practice, report.practice)),
        "boards": list(map(_board, report.boards)),
        "week": report.week and _week(report.week),
    }


def _totals(games: Sequence[PlayedGame], by_cause: TimeByCause) -> dict[str, Any]:
    return {
        "games": len(games),
        "wins": sum(game.won for game in games),
        "time_ms_by_cause": {cause_key(cause): ms for cause, ms in by_cause.ms.items()},
        "sample": by_cause.sample,
    }


def _finding(finding: ReportFinding, board: str) -> dict[str, Any]:
    drill = drill_for(finding)
    return {
        "kind": kind_of(finding),
        "text": finding_text(finding, board),
        "games": finding.games,
        "cost": finding.cost,
        "drill": drill and drill_key(drill.course),
    }


def _practice(effect: PracticeEffect) -> dict[str, Any]:
    change = effect.change
    return {
        "drill": drill_key(effect.kind),
        "began": str(effect.began.date()),
        "text": practice_text(effect),
        "then": {"games": effect.wins_before, "cost": change and change.before},
        "now": {"games": effect.wins_since, "cost": change and change.since},
        "clear": bool(change and change.is_clear),
    }


def _board(report: BoardReport) -> dict[str, Any]:
    board = BoardKind.from_key(report.board)
    return {
        "level": board.level,
        "rows": board.rows,
        "columns": board.columns,
        "mines": board.mines,
        **{name: board.value(name) for name in RULE_NAMES},
        **_totals(report.games, report.by_cause),
        "periods": list(map(_period, report.periods, period_texts(report.periods))),
        "speed_change": report.speed and _speed(report.speed),
        "result_change": report.results and _results(report.results),
    }


def _speed(change: SpeedChange) -> dict[str, Any]:
    then, now = _then_and_now(change.periods)
    for period, style, time_ms in (
        (then, change.then, change.time_ms.then),
        (now, change.now, change.time_ms.now),
    ):
        figures = style._asdict()
        period |= {"time_ms": time_ms, "3bv": figures.pop("three_bv"), **figures}
    return {
        "text": speed_text(change),
        "clear": change.time_ms.is_clear,
        "then": then,
        "now": now,
        "parts_ms": change.parts._asdict(),
    }


def _results(change: ResultChange) -> dict[str, Any]:
    then, now = _then_and_now(change.periods)
    shares = {"win_rate": change.won, "cleared": change.cleared, "lost_to_mistakes": change.thrown_away}
    return {
        "text": result_text(change),
        "then": then | {name: shift.then for name, shift in shares.items()},
        "now": now | {name: shift.now for name, shift in shares.items()},
    }


def _period(period: Period, text: str) -> dict[str, Any]:
    return {
        **_extent(period.wins),
        "time_ms": period.time_ms,
        "start_ms": period.start_ms,
        "end_ms": period.end_ms,
        "step_ms": period.step and period.step.ms,
        "no_flag_share": period.no_flag_share,
        "text": text,
    }


def _week(week: Week) -> dict[str, Any]:
    return {
        "games": week.games,
        "wins": week.wins,
        "text": week_text(week),
        "time_ms": week.time_ms and _means(week.time_ms),
        "win_rate": week.win_rate and _means(week.win_rate),
    }


def _means(means: PeriodMeans) -> dict[str, Any]:
    return {"then": means.then, "now": means.now, "clear": means.is_clear}


def _then_and_now(periods: ThenAndNow) -> list[dict[str, Any]]:
    return [_extent(periods.then), _extent(periods.now)]


def _extent(games: Sequence[PlayedGame]) -> dict[str, Any]:
    days = [game.date.date() for game in games]
    return {"games": len(games), "since": str(min(days)), "until": str(max(days))}
