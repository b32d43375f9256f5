"""The figures at the top of the history."""

from app.tui.history.overview import Overview
from app.tui.widgets.panel import Paragraph, labelled
from app.wording import history as words


def headline(shown: Overview) -> list[Paragraph]:
    stats = shown.stats
    if stats is None:
        games, wins = (sum(getattr(each, name) for each in shown.boards) for name in ("games", "wins"))
        apart = sum(each.practice_games + each.daily_games for each in shown.boards)
        return [labelled({"Games": f"{games:,}", "Won": f"{wins:,}", "Practice and daily": f"{apart:,}"})]
    results = {
        "Games": f"{stats.games:,}",
        "Won": f"{stats.wins:,} ({words.percent(stats.win_rate)})",
        "Streak": f"{stats.streak} (best {stats.best_streak})",
        "Practice": f"{stats.practice_games:,}",
    }
    skill = {
        "3BV/s": f"{words.speed(stats.mean_speed)} (best {words.speed(stats.best_speed)})",
        "Efficiency": f"{words.percent(stats.mean_efficiency)} (best {words.percent(stats.best_efficiency)})",
    }
    times = "  ".join(words.seconds(best.time_ms) for best in stats.best_times)
    return [labelled(results), labelled({"Best times": times or "-"}), labelled(skill)]
