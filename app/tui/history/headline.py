"""The figures at the top of the history."""

from app.store.history.tallies import GameTally
from app.tui.history.overview import HistoryOverview
from app.tui.theme.look import Span
from app.tui.widgets.panel import Paragraph, labelled_figures
from app.wording import history as words
from app.wording.numbers import counted


def headline(shown: HistoryOverview) -> list[Paragraph]:
    """The most important line comes first, since a low window has room for no other."""
    wanted, tally, lines = shown.wanted, shown.tally, []
    if only := words.filter_in_words(wanted):
        lines.append([Span(f"Only: {only}", "warn")])
    elif not shown.boards and shown.other_players:
        return [[Span("Only other players have games here. Choose one in the filter.")]]
    paragraphs: list[Paragraph] = [*lines, labelled_figures(_counts(shown))]
    if wanted.is_one_size and tally.best_time_ms is not None:
        best = words.marked_time(tally.best_time_ms, tally.best_was_paused)
        figures = {"Best time": best, "Mean": words.seconds(tally.mean_time_ms)}
        paragraphs.append(labelled_figures(figures | {"3BV/s": words.speed(tally.mean_speed)}))
    if shown.today and (today := _today(shown.today, with_best=wanted.is_one_size)):
        paragraphs.append([Span("Today ", "muted"), Span(today)])
    return paragraphs


def _counts(shown: HistoryOverview) -> dict[str, str]:
    tally, counts = shown.tally, {}
    if tally.games or not (tally.practice_and_daily or tally.imported):
        counts["Games"] = f"{tally.games:,}"
    if tally.games:
        counts["Won"] = f"{tally.wins:,} ({words.percent(tally.wins / tally.games)})"
    if tally.games and shown.stats:
        counts["Streak"] = f"{shown.stats.streak} (best {shown.stats.best_streak})"
    if tally.practice_and_daily:
        counts["Practice and daily"] = f"{tally.practice_and_daily:,}"
    if tally.imported:
        counts["Imported"] = f"{tally.imported:,}"
    return counts


def _today(tally: GameTally, *, with_best: bool) -> str:
    parts = []
    if tally.games:
        parts.append(f"{counted(tally.games, 'game')}, {tally.wins:,} won")
    if tally.practice_and_daily:
        parts.append(f"{tally.practice_and_daily:,} practice or daily")
    if tally.imported:
        parts.append(f"{tally.imported:,} imported")
    if with_best and tally.best_time_ms is not None:
        parts.append(f"best {words.marked_time(tally.best_time_ms, tally.best_was_paused)}")
    return ", ".join([*parts, f"{words.duration(tally.played_ms)} of play"]) if parts else ""
