"""The totals that the history shows above every tab."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.rows import BoardKind, BoardStats
from app.store.history.tallies import GameTally
from app.tui.theme.look import Span
from app.tui.widgets.panel import Paragraph, labelled_figures
from app.wording import history as words
from app.wording.numbers import counted


class HistoryOverview(NamedTuple):
    """The totals of the games that pass a filter, and the other boards and players to choose from."""

    game_filter: GameFilter
    boards: list[BoardKind]  # all on which this player has games
    other_players: list[str]
    tally: GameTally
    today: GameTally | None  # None if the filter picks more than a board
    stats: BoardStats | None  # likewise, and for all boards together


def load_overview(history: History, game_filter: GameFilter) -> HistoryOverview:
    """Return the totals for a filter.

    If the player has no game on the filter's board, the result is for another: that of the same size's
    imported games, or else the one with the most wins.
    """
    boards = history.boards_of(GameFilter(player=game_filter.player))
    if game_filter.board and game_filter.board not in boards:
        board: BoardKind | None = game_filter.board.for_imports
        if board not in boards:
            board = boards[0] if boards else None
        game_filter = replace(game_filter, board=board)
    today = None
    stats = None
    if not game_filter.is_narrowed:
        today = history.tally(replace(game_filter, since=date.today(), until=date.today()))
        if game_filter.board:
            stats = history.board(game_filter.board)
    tally = history.tally(game_filter)
    return HistoryOverview(game_filter, boards, history.other_players(), tally, today, stats)


def overview_paragraphs(overview: HistoryOverview) -> list[Paragraph]:
    """Return the panel's lines, with the most important first, as a low window has room for no other."""
    game_filter = overview.game_filter
    tally = overview.tally
    paragraphs: list[Paragraph] = []
    conditions = words.filter_in_words(game_filter)
    if conditions:
        paragraphs.append([Span(f"Only: {conditions}", "warn")])
    elif not overview.boards and overview.other_players:
        return [[Span("Only other players have games here. Choose one in the filter.")]]
    paragraphs.append(labelled_figures(_game_counts(overview)))
    if game_filter.is_one_size and tally.best_time_ms is not None:
        times = {
            "Best time": words.marked_time(tally.best_time_ms, tally.best_was_paused),
            "Mean": words.seconds(tally.mean_time_ms),
            "3BV/s": words.speed(tally.mean_speed),
        }
        paragraphs.append(labelled_figures(times))
    if overview.today:
        today = _describe_day(overview.today, with_best=game_filter.is_one_size)
        if today:
            paragraphs.append([Span("Today ", "muted"), Span(today)])
    return paragraphs


def _game_counts(overview: HistoryOverview) -> dict[str, str]:
    """Return the counts that are not zero, by their labels. With none at all, that is `Games 0`."""
    tally = overview.tally
    counts = {}
    if tally.games:
        counts["Games"] = f"{tally.games:,}"
        counts["Won"] = f"{tally.wins:,} ({words.percent(tally.wins / tally.games)})"
        if overview.stats:
            counts["Streak"] = f"{overview.stats.streak} (best {overview.stats.best_streak})"
    if tally.practice_and_daily:
        counts["Practice and daily"] = f"{tally.practice_and_daily:,}"
    if tally.imported:
        counts["Imported"] = f"{tally.imported:,}"
    return counts or {"Games": "0"}


def _describe_day(tally: GameTally, *, with_best: bool) -> str:
    """Return a day's totals in words, or an empty string if it has no games."""
    parts = []
    if tally.games:
        parts.append(f"{counted(tally.games, 'game')}, {tally.wins:,} won")
    if tally.practice_and_daily:
        parts.append(counted(tally.practice_and_daily, "practice or daily game"))
    if tally.imported:
        parts.append(f"{tally.imported:,} imported")
    if with_best and tally.best_time_ms is not None:
        parts.append(f"best {words.marked_time(tally.best_time_ms, tally.best_was_paused)}")
    if parts:
        parts.append(f"{words.duration(tally.played_ms)} of play")
    return ", ".join(parts)
