"""Why one guess is better than another, in a player's terms."""

from app.wording.numbers import listed, percent, with_article
from core.solver.guess import ChoiceReason
from core.solver.guess_evaluator import GuessStats
from core.solver.guessing.endgame import WinChance

_GUESS_NOW = "so take the chance now"


def reason_for_guess(best: GuessStats, why: ChoiceReason | None, safest: GuessStats | None) -> str:
    """Return why `best` is the guess to make. `safest` is any cell with a plainly lower risk."""
    if best.fifty_fifty:
        return f"{_fifty_fifty(best)}, {_GUESS_NOW}."
    if why == "unavoidable" and best.sealed:
        return f"Nothing else will ever help with these cells, {_GUESS_NOW}.{_progress_sentence(best)}"
    if why == "unavoidable":
        reason = "It can only be a mine as part of a 50/50 that would never resolve"
        return f"{reason}, {_GUESS_NOW}.{_progress_sentence(best)}"
    if why == "endgame" and best.wins:
        wins = f"With the best play it wins {_win_chance(best.wins)} of the time"
        if safest and safest.wins:
            return f"{wins}. {_safer(safest)}, but wins {_win_chance(safest.wins)}."
        verb = "does" if best.wins.exact else "seems to do"
        return f"{wins}, and no other cell {verb} better."
    if safest is None:
        safer = "safer" if why == "lowest risk" else "much safer"
        return f"No cell is {safer}.{_progress_sentence(best)}"
    if best.progress is not None and safest.progress is not None and best.progress > safest.progress:
        rival = f"{_safer(safest)}, but its chance of that is {percent(safest.progress)}."
        return f"{_progress_sentence(best).strip()} {rival}"
    return f"{_safer(safest)}, but is likely to leave harder guesses after it.{_progress_sentence(best)}"


def guess_figures(stats: GuessStats) -> str:
    """Return a guess's risk and other chances, as a list in words.

    >>> from core.grid import Cell
    >>> guess_figures(GuessStats(Cell(0, 0), 0.25, 0.5, WinChance(0.625, exact=True)))
    '25% risk, 50% chance of a safe move next, 63% to win'
    """
    figures = [f"{percent(stats.risk)} risk"]
    if stats.progress == 0:
        figures.append("another guess next")
    elif stats.progress is not None:
        figures.append(f"{percent(stats.progress)} chance of a safe move next")
    if stats.wins:
        figures.append(f"{_win_chance(stats.wins)} to win")
    if stats.fifty_fifty:
        figures.append("a 50/50 that will never resolve")
    return ", ".join(figures)


def compare_guesses(made: GuessStats, better: GuessStats) -> str:
    """Return the figures of the guess that was made, and then those of a better one."""
    return f"{made.cell}: {guess_figures(made)}. {better.cell} is better: {guess_figures(better)}."


def _fifty_fifty(stats: GuessStats) -> str:
    return f"{listed(stats.fifty_fifty, most=4)} are a 50/50 that will never resolve"


def _progress_sentence(stats: GuessStats) -> str:
    """Return a sentence on the chance that a safe move follows, or "" if that is unknown."""
    if stats.progress is None:
        return ""
    if stats.progress == 0:
        return " You will have to guess again after it."
    return f" It has {with_article(percent(stats.progress))} chance of leading to a safe move."


def _safer(stats: GuessStats) -> str:
    return f"{stats.cell} is safer, at {percent(stats.risk)}"


def _win_chance(wins: WinChance) -> str:
    return percent(wins.chance) if wins.exact else f"about {percent(wins.chance)}"
