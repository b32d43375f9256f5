"""Whether what a drill practises has cost less since the player began to practise it."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from math import sqrt
from typing import Literal, NamedTuple

from core.coach.drills.drill import Grade
from core.coach.report.figures import ENOUGH_GAMES, GameFigures, ReviewedGame, ReviewedGames
from core.coach.report.scatter import mean, variance_of_mean
from core.coach.stretches.kind import StretchKind
from core.coach.timing.causes import CAUSES, Activity
from core.solver.proofs.proof import Pattern

PractisedDrill = StretchKind | Grade | Literal["own"]

COMPARED_WINS = 50  # on each side of the first try

# Chance gives a larger difference about one time in twenty, even from five wins a side.
_STANDARD_ERRORS = 2.3


class CostChange(NamedTuple):
    """A game's cost at equal 3BV, before the practice and since: in clicks, cells, guesses or ms."""

    before: float
    since: float
    is_clear: bool  # whether the difference is beyond chance
    program_differs: bool  # whether one side was mostly imported, and the other mostly played here


class PracticeEffect(NamedTuple):
    """What has become of one cost since its practice began. `change` is None with too few wins on a side."""

    kind: PractisedDrill
    began: datetime
    wins_before: int
    wins_since: int
    change: CostChange | None


def practice_effects(games: ReviewedGames, began: Mapping[PractisedDrill, datetime]) -> list[PracticeEffect]:
    """Return, for each kind that was practised, how the wins before its first try compare with later ones."""
    wins = [game for game in games.timed.wins.played if not game.practice]
    in_order: list[PractisedDrill] = [*StretchKind, *Grade, "own"]
    return [_effect(kind, began[kind], wins) for kind in in_order if kind in began]


def _effect(kind: PractisedDrill, began: datetime, wins: Sequence[ReviewedGame]) -> PracticeEffect:
    measured = [game for game in wins if _cost(kind, game.figures) is not None]
    before = [game for game in measured if game.when and game.when < began][-COMPARED_WINS:]
    since = [game for game in measured if game.when and game.when >= began][-COMPARED_WINS:]
    if min(len(before), len(since)) < ENOUGH_GAMES:
        return PracticeEffect(kind, began, len(before), len(since), None)
    three_bv = mean([game.figures.three_bv for game in before + since])

    def costs(games: Sequence[ReviewedGame]) -> list[float]:
        return [(_cost(kind, game.figures) or 0) * three_bv / game.figures.three_bv for game in games]

    old = costs(before)
    new = costs(since)
    noise = _STANDARD_ERRORS * sqrt(variance_of_mean(old) + variance_of_mean(new))
    change = CostChange(
        before=mean(old),
        since=mean(new),
        is_clear=abs(mean(new) - mean(old)) > noise + 1e-9,
        program_differs=_is_mostly_imported(before) != _is_mostly_imported(since),
    )
    return PracticeEffect(kind, began, len(before), len(since), change)


def _cost(kind: PractisedDrill, figures: GameFigures) -> float | None:
    """Return what one game lost of this kind, or None if the game cannot tell."""
    ms = dict(zip(CAUSES, figures.ms, strict=True))
    if kind == "own":
        return figures.needless_risks
    if isinstance(kind, Grade):
        return ms[kind.pattern] if kind.pattern else figures.poor_guesses
    return {
        StretchKind.CHORDS: figures.missed_chords,
        StretchKind.FLAGS: figures.idle_flags,
        StretchKind.CLICKS: figures.clicks - figures.effective_clicks,
        StretchKind.PATH: figures.path and figures.path - figures.direct_path,
        StretchKind.READING: sum(ms[pattern] for pattern in Pattern),
        StretchKind.SEARCHING: ms[Activity.SEARCHING],
        StretchKind.GUESSING: ms[Activity.GUESSING],
    }[kind]


def _is_mostly_imported(games: Sequence[ReviewedGame]) -> bool:
    return 2 * sum(game.imported for game in games) > len(games)
