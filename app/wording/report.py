"""The text of the report, as paragraphs that the command and the screen each lay out."""

import re
import textwrap
from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.store.history.rows import BoardKind
from app.wording.changes import result_text, week_text
from app.wording.findings import SuggestedDrill, drill_for, drill_name, finding_text
from app.wording.history import board_name
from app.wording.numbers import counted, rounded_seconds
from app.wording.periods import brief_story, period_dates, period_texts
from app.wording.practice import practice_text
from app.wording.time_left import TimeLeft
from app.wording.timing import time_rows
from core.coach.report.figures import ENOUGH_GAMES, ReviewedGames
from core.coach.report.findings import ReportFinding
from core.coach.report.report import BoardReport, Report
from core.coach.report.segments import MIN_OBSERVATIONS

Kind = Literal["heading", "text", "aside", "drill"]


class ReportParagraph(NamedTuple):
    """A paragraph of the report. `lead`, such as "1. ", opens the first line and indents the others."""

    text: str
    lead: str = ""
    kind: Kind = "text"
    drill: SuggestedDrill | None = None

    def wrapped(self, width: int) -> list[str]:
        """Return the paragraph's lines, wrapped to `width`."""
        text = re.sub(r"(?<=\d) (?=m?s\b)", "\xa0", self.text)  # a figure stays with its unit
        lines = textwrap.wrap(text, max(width - len(self.lead), 10), break_on_hyphens=False) or [""]
        lines = [line.replace("\xa0", " ") for line in lines]
        return [self.lead + lines[0], *(" " * len(self.lead) + line for line in lines[1:])]


_BLANK_LINE = ReportParagraph("")
_TOO_FEW_MATCH = "Only the games that match the filter count."
_TOO_FEW_PLAYED = "Losses count too, and so do replays that are imported as your own."
_EQUAL_3BV = "Times are adjusted for 3BV. What changed at the same time may not be the cause."
_ESTIMATE = "Times, clicks and paths are measured. How the time splits up is an estimate."


def name_of_board(board: BoardReport) -> str:
    return board_name(BoardKind.from_key(board.board))


def report_paragraphs(
    report: Report, too_large: int = 0, *, filtered: bool = False
) -> Iterator[ReportParagraph]:
    """Yield the whole report. `too_large` counts the games that were left out for their size."""
    games = report.games
    caveats = f" It leaves out {counted(too_large, 'game')} on very large boards." if too_large else ""
    if len(games) < ENOUGH_GAMES:
        yield ReportParagraph(f"A report needs {ENOUGH_GAMES} finished games, and has {len(games)}.{caveats}")
        yield ReportParagraph(_TOO_FEW_MATCH if filtered else _TOO_FEW_PLAYED, kind="aside")
        return
    wins = sum(game.won for game in games)
    results = f"{wins:,} won and {len(games) - wins:,} lost"
    if all(game.won and game.imported for game in games):
        caveats += " With only wins saved, there is no win rate."
    yield ReportParagraph(f"This report covers {len(games):,} finished games: {results}.{caveats}")
    yield from _findings_section(report)
    if report.boards:
        main, *others = report.boards
        if report.practice:
            yield from _heading(f"Since you began to practise, on {name_of_board(main)}")
            yield from (ReportParagraph(practice_text(effect)) for effect in report.practice)
        yield from _progress_section(main)
        yield from _time_section(main, report.timed)
        if others:
            yield from _heading("Other boards")
            yield from (ReportParagraph(f"{name_of_board(each)}: {_in_brief(each)}") for each in others)
        yield from _week_section(report, filtered)


def progress_paragraphs(
    report: Report, waiting: int, total: int, time_left: TimeLeft
) -> Iterator[ReportParagraph]:
    """Yield the progress and the findings so far, while `waiting` of `total` games await their review."""
    progress = f"{total - waiting:,} of {total:,}{time_left.suffix(waiting)}"
    yield ReportParagraph(f"Reviewing your games, newest first: {progress}.", kind="aside")
    if report.findings:
        yield from _findings_section(report)


def _heading(text: str) -> tuple[ReportParagraph, ...]:
    return _BLANK_LINE, ReportParagraph(text, kind="heading")


def _findings_section(report: Report) -> Iterator[ReportParagraph]:
    """Yield the section "What costs you most": each finding, and the drill for it."""
    yield from _heading("What costs you most")
    board = name_of_board(report.boards[0]) if report.boards else ""
    for index, finding in enumerate(report.findings):
        yield from _finding_paragraphs(finding, board, f"{index + 1}. ")
    if not report.findings:
        enough = f"{ENOUGH_GAMES} losses, or {ENOUGH_GAMES} unhelped games on one board"
        needs = f" Each claim needs {enough}." if len(report.timed) < ENOUGH_GAMES else ""
        yield ReportParagraph(f"Nothing stands out.{needs}")
    if report.unranked:
        yield from _heading("Also worth a look")
    for finding in report.unranked:
        yield from _finding_paragraphs(finding, board, "-  ")


def _finding_paragraphs(finding: ReportFinding, board: str, lead: str) -> Iterator[ReportParagraph]:
    yield ReportParagraph(finding_text(finding, board), lead)
    if drill := drill_for(finding):
        clock = ", against the clock" if drill.timed else ""
        yield ReportParagraph(f"Drill: {drill_name(drill)}{clock}", "   ", "drill", drill)


def _progress_section(board: BoardReport) -> Iterator[ReportParagraph]:
    """Yield the section that tells how the results and the times on a board have gone."""
    yield from _heading(f"Your progress on {name_of_board(board)}")
    if board.results:
        yield ReportParagraph(result_text(board.results))
    for period, text in zip(board.periods, period_texts(board.periods), strict=True):
        yield ReportParagraph(period_dates(period), kind="aside")
        yield ReportParagraph(text, "   ")
    if board.periods:
        yield ReportParagraph(_EQUAL_3BV, kind="aside")
    elif not board.results:
        yield ReportParagraph(
            f"It is too soon to say. That needs {MIN_OBSERVATIONS} games that are not practice."
        )


def _in_brief(board: BoardReport) -> str:
    """Return a board's progress in brief, starting in lower case, to follow its name and a colon."""
    if board.periods:
        return brief_story(board.periods)
    if board.results:
        text = result_text(board.results)
        return text[0].lower() + text[1:]
    return f"{len(board.games):,} games, too few to compare."


def _week_section(report: Report, filtered: bool) -> Iterator[ReportParagraph]:
    """Yield the section on this week, unless a filter leaves none of its games."""
    if report.week:
        yield from _heading(f"This week on {board_name(BoardKind.from_key(report.week.board))}")
        yield ReportParagraph(week_text(report.week))
    elif not filtered:
        yield from _heading("This week")
        yield ReportParagraph("There is nothing to compare from the last 7 days.")


def _time_section(board: BoardReport, games: ReviewedGames) -> Iterator[ReportParagraph]:
    """Yield the section that divides the mean time by cause, or nothing if games are too few."""
    if len(games) >= ENOUGH_GAMES:
        yield from _heading(f"Where the time goes on {name_of_board(board)}")
        latest = counted(len(games), "game" if games.losses else "win")
        yield ReportParagraph(f"The mean of your last {latest} is {rounded_seconds(games.time_ms)}:")
        yield from (ReportParagraph(text, lead) for lead, text in time_rows(games.ms))
        yield _BLANK_LINE
        yield ReportParagraph(_ESTIMATE, kind="aside")
