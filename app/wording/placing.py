"""Where a win stands among the player's others, in words."""

from app.store.history.rows import Ranking
from app.wording.numbers import ordinal, seconds


def placing_text(placing: Ranking, time_ms: int) -> str:
    """Return a win's rank and its gaps to other wins, or "" if there is no other win.

    >>> placing_text(Ranking(3, 41, 60_000, 63_510, 20), 62_310)
    '3rd of 41 wins: 2.31 s off your best, 1.20 s faster than your last 20.'
    """
    if placing.best_time_ms is None:
        return ""
    rank = "Not ranked" if placing.rank is None else f"{ordinal(placing.rank)} of {placing.wins:,} wins"
    gaps = [_gap_in_words(_gap(time_ms, placing.best_time_ms), "under", "off") + " your best"]
    if placing.recent_mean_ms is not None and placing.recent_wins > 1:
        recent = _gap_in_words(_gap(time_ms, placing.recent_mean_ms), "faster than", "slower than")
        gaps.append(f"{recent} your last {placing.recent_wins}")
    return f"{rank}: {', '.join(gaps)}."


def brief_placing_text(placing: Ranking, time_ms: int) -> str:
    """Return a short form of `standing`, or "" if the win has no rank among others.

    >>> brief_placing_text(Ranking(3, 41, 60_000, 63_510, 20), 62_310)
    '3rd of 41  best +2.31  recent -1.20'
    """
    if placing.rank is None or placing.best_time_ms is None:
        return ""
    parts = [f"{ordinal(placing.rank)} of {placing.wins:,}"]
    parts.append(f"best {_signed(_gap(time_ms, placing.best_time_ms))}")
    if placing.recent_mean_ms is not None and placing.recent_wins > 1:
        parts.append(f"recent {_signed(_gap(time_ms, placing.recent_mean_ms))}")
    return "  ".join(parts)


def _gap(time_ms: int, other_ms: float) -> int:
    """Return the difference in ms between two times as they are shown, which is cut to hundredths."""
    return 10 * (time_ms // 10 - int(other_ms) // 10)


def _gap_in_words(gap_ms: int, ahead: str, behind: str) -> str:
    if gap_ms == 0:
        return "level with"
    return f"{seconds(abs(gap_ms))} s {ahead if gap_ms < 0 else behind}"


def _signed(gap_ms: int) -> str:
    return f"{'-' if gap_ms < 0 else '+'}{seconds(abs(gap_ms))}"
