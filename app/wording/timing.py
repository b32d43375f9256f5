"""Text that says where a game's time went."""

from collections.abc import Mapping

from app.wording.game import SHORTEST_RATED_MS, figures
from app.wording.numbers import counted, percent, rounded_seconds
from core.coach.timing.causes import Activity, Cause, Timing
from core.metrics import Metrics
from core.solver.proofs.proof import Pattern

_MINOR_SHARE = 0.01
_UNNAMED = {
    Pattern.ONE_NUMBER: "one number",
    Pattern.TWO_NUMBERS: "two numbers",
    Pattern.MINE_COUNT: "the mine count",
}
_ACTIVITIES = {
    Activity.SEARCHING: "searching",
    Activity.GUESSING: "guessing",
    Activity.TRAVELLING: "travelling",
    Activity.FLAGGING: "flagging",
    Activity.INEFFECTIVE: "ineffective clicks",
}
_IN_FULL: dict[Cause, str] = {
    Activity.SEARCHING: "searching for a move",
    Activity.TRAVELLING: "travelling and clicking",
}


def pattern_name(pattern: Pattern) -> str:
    """Return a pattern's name for use in a sentence: "a 1-2", or "two numbers"."""
    return _UNNAMED.get(pattern, f"a {pattern.value}")


def cause_name(cause: Cause) -> str:
    """Return the full name of a cause of time spent, such as "searching for a move"."""
    return _IN_FULL.get(cause) or brief_cause_name(cause)


def brief_cause_name(cause: Cause) -> str:
    """Return the short name of a cause of time spent, such as "searching"."""
    return f"reading {pattern_name(cause)}" if isinstance(cause, Pattern) else _ACTIVITIES[cause]


def time_rows(
    ms_by_cause: Mapping[Cause, float], moves: Mapping[Cause, int] | None = None
) -> list[tuple[str, str]]:
    """Return the figures and the name of each cause that took time, the largest first.

    Patterns that took under 1% each share a row. `moves` counts flags too, so the rows call them clicks.
    """
    total = sum(ms_by_cause.values())
    causes = [cause for cause, ms in ms_by_cause.items() if ms]
    minor: list[Cause] = [
        each for each in causes if isinstance(each, Pattern) and ms_by_cause[each] < _MINOR_SHARE * total
    ]
    groups = {cause_name(cause): [cause] for cause in causes if cause not in minor}
    if minor:
        groups["reading other patterns" if len(minor) > 1 else cause_name(minor[0])] = minor
    times = {name: sum(ms_by_cause[cause] for cause in group) for name, group in groups.items()}
    rows = []
    for name, ms in sorted(times.items(), key=lambda item: -item[1]):
        clicks = sum(moves.get(cause, 0) for cause in groups[name]) if moves else 0
        count = f", {counted(clicks, 'click')}" if clicks else ""
        rows.append((f"{rounded_seconds(ms, 2):>8} {percent(ms / total):>5}  ", name + count))
    return rows


def time_lines(timing: Timing) -> list[str]:
    """Return a heading and a line for each cause, or no lines if the game took no time."""
    if not timing.spans:
        return []
    source = "the mouse path" if timing.tracked else "the distances between clicks"
    heading = f"Where the time went, as estimated from {source}:"
    return [heading, *map("".join, time_rows(timing.ms_by_cause, timing.moves))]


def wait_lines(ms_by_cause: Mapping[Cause, int]) -> list[str]:
    """Return a long and a short sentence on what the wait before one move was spent on.

    >>> wait_lines({Activity.TRAVELLING: 250, Pattern.ONE_TWO: 1900})
    ['Took 2.15 s: 1.90 reading a 1-2, 0.25 travelling.', 'Took 2.15 s.']
    """
    if not ms_by_cause:
        return []
    parts = []
    for cause, ms in sorted(ms_by_cause.items(), key=lambda item: -item[1]):
        name = brief_cause_name(cause)
        parts.append(f"{ms / 1000:.2f} {name}" if len(ms_by_cause) > 1 else name)
    took = f"Took {rounded_seconds(sum(ms_by_cause.values()), 2)}"
    return [f"{took}: {', '.join(parts)}.", f"{took}."]


def figures_so_far(metrics: Metrics, pace: float) -> dict[str, str]:
    """Return a replay's running figures by label, most important first, padded to a steady width."""
    shown = figures(metrics)
    digits = len(str(metrics.three_bv))
    speed = shown.speed if metrics.time_ms >= SHORTEST_RATED_MS else "-"
    return {
        "3BV": f"{metrics.solved_3bv:{digits}}/{metrics.three_bv}",
        "3BV/s": speed.ljust(4),
        "Pace": f"{pace:<4.1f}",
        "Clicks": shown.clicks.ljust(digits),
        "Efficiency": shown.efficiency.ljust(4),
    }
