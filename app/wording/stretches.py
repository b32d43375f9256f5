"""Words for stretches: the task, the goal, how a try went, and the better way."""

from itertools import groupby

from app.wording.numbers import counted, seconds
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.progress import StretchScore
from core.coach.stretches.run import Goal, StretchTry, goal_for
from core.coach.stretches.stretch import Stretch
from core.grid import Cell
from core.moves import Chord, Flag, Reveal

_TASKS = {
    StretchKind.CHORDS: "Reveal the safe cells in {area}. Chord where that saves clicks.",
    StretchKind.FLAGS: "Reveal the safe cells in {area}. Flag only to set up a chord.",
    StretchKind.CLICKS: "Reveal the safe cells in {area}. Make every click count.",
    StretchKind.PATH: "Reveal the safe cells in {area}. Go straight to each one.",
    StretchKind.READING: "Reveal the safe cells in {area}, as fast as you can.",
    StretchKind.SEARCHING: "Find a safe cell anywhere, and reveal it as fast as you can.",
    StretchKind.GUESSING: "Decide fast: reveal a safe cell, or make a good guess if you must.",
}
_VERBS: dict[type, str] = {Reveal: "reveal", Flag: "flag", Chord: "chord"}


def task(kind: StretchKind, area: str = "the lit area") -> str:
    """Return what a stretch asks for."""
    return _TASKS[kind].format(area=area)


def goal_text(goal: Goal) -> str:
    """Return a goal in a few words.

    >>> goal_text(Goal(ms=2400, clicks=5, path=None)), goal_text(Goal(ms=None, clicks=None, path=None))
    ('5 clicks in 2.40 s', 'no mistake')
    """
    limits = []
    if goal.clicks is not None:
        limits.append(counted(goal.clicks, "click"))
    if goal.path is not None:
        limits.append(f"{goal.path:.1f} cells")
    if goal.ms is not None:
        limits.append(f"{seconds(goal.ms)} s")
    return " in ".join(limits) or "no mistake"


def verdict(entry: StretchTry, spoilt_at: Cell | None, score: StretchScore) -> str:
    """Return how a try went, in a few words."""
    if entry.outcome == "mine":
        return f"{spoilt_at} was a mine."
    if entry.outcome == "guess" and entry.stretch.kind is StretchKind.GUESSING:
        return f"There was a better move than {spoilt_at}."
    if entry.outcome == "guess":
        return f"{spoilt_at} was a guess."
    if entry.met_goal:
        return "Beaten!" if score.beaten else "Goal met: 1 of 2 in a row."
    goal = goal_for(entry.stretch, entry.device)
    effort = entry.effort
    if goal.clicks is not None and effort.clicks > goal.clicks:
        return f"{counted(effort.clicks - goal.clicks, 'click')} too many."
    if goal.path is not None and effort.path > goal.path:
        return f"{effort.path - goal.path:.1f} cells too far."
    return f"{seconds(max(effort.ms - (goal.ms or 0), 10))} s too slow."


def better_way(stretch: Stretch, space: str = " ") -> str:
    """Return the better way's moves, as in "flag 16U, then chord 15U". `space` follows a verb."""
    steps = [
        f"{_VERBS[kind]}{space}{' '.join(str(move.cell) for move in moves)}"
        for kind, moves in groupby(stretch.better_moves, key=type)
    ]
    return (", then " if len(steps) == 2 else ", ").join(steps)


def nothing_left(kind: StretchKind, *, beaten: int, unbeaten: int) -> str:
    """Return why there is no stretch to play."""
    if unbeaten:
        return f"That is all for now. What you skipped comes back next time. Beaten so far: {beaten:,}."
    if beaten:
        return f"None left: you have beaten {beaten:,}. New games will bring more."
    by_mouse = " with the mouse" if kind is StretchKind.PATH else ""
    return (
        "Your recent games have nothing left to practise here. "
        f"Finish a few games{by_mouse}, or import replays as your own."
    )
