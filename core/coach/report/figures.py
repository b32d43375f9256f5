"""The cached figures of a game's review.

They are plain data, so that thousands load at once with no solver.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple

from core.coach.timing.causes import CAUSES, HAND_CAUSES, Cause

ENOUGH_GAMES = 5  # nothing is claimed from fewer

Ending = Literal[
    "won",
    "safe move",  # lost on a mine that safe moves would have shown
    "wrong flag",  # the same, by a chord
    "poor guess",  # a guess had to be made, then or after the safe moves, but another was clearly better
    "bad luck",
    "hunt",  # lost before the first opening, which the report takes as a restart
]


class GameFigures(NamedTuple):
    """The figures of one game's review, up to its first win or loss."""

    ending: Ending
    missed: str | None  # the value of the `Pattern` that proved a cell safe as the game was lost
    helped: bool
    time_ms: int
    three_bv: int
    solved_3bv: int
    clicks: int
    effective_clicks: int
    no_flag: bool
    flags: int  # right clicks
    chords: int
    path: float | None  # in cells, measured alike for every program
    needless_risks: int  # guesses that safe moves would have settled
    needless_survival: float  # the chance of surviving them all
    ms: Sequence[int]  # in the order of `CAUSES`
    moves: Sequence[int]  # in the same order
    missed_chords: int = 0  # clicks that chords in view would have saved
    idle_flags: int = 0  # clicks spent on flags that no chord paid back
    direct_path: float = 0  # in cells, by straight lines between the effective clicks, if there is a `path`
    poor_aim_ms: int = 0  # lost to overshoots and swerves
    poor_guesses: int = 0


class ReviewedGame(NamedTuple):
    """A finished game, as the report sees it."""

    board: str  # games are compared only where this is the same
    when: datetime | None
    practice: bool
    imported: bool  # other programs mostly save only wins, so such games give no win rate
    figures: GameFigures


class ReviewedGames:
    """A list of finished games, oldest first, with means over them."""

    def __init__(self, played: Iterable[ReviewedGame]) -> None:
        self.played = list(played)
        self.figures = [game.figures for game in self.played]

    def __len__(self) -> int:
        return len(self.played)

    def latest(self, count: int) -> "ReviewedGames":
        """Return the last `count` games."""
        return ReviewedGames(self.played[-count:])

    @cached_property
    def wins(self) -> "ReviewedGames":
        return ReviewedGames(game for game in self.played if game.figures.ending == "won")

    @cached_property
    def losses(self) -> "ReviewedGames":
        return ReviewedGames(game for game in self.played if game.figures.ending != "won")

    @cached_property
    def timed(self) -> "ReviewedGames":
        """The games that took some time and had no help, so that their time is the player's own."""
        return ReviewedGames(game for game in self.played if game.figures.time_ms and not game.figures.helped)

    @cached_property
    def time_ms(self) -> float:
        """The mean time of a game."""
        return self.mean(game.time_ms for game in self.figures)

    @cached_property
    def clicks(self) -> float:
        """The mean number of clicks in a game."""
        return self.mean(game.clicks for game in self.figures)

    @cached_property
    def ms(self) -> dict[Cause, float]:
        """The mean time of a game, by cause."""
        return self._by_cause(game.ms for game in self.figures)

    @cached_property
    def moves(self) -> dict[Cause, float]:
        """The mean number of moves in a game, by cause."""
        return self._by_cause(game.moves for game in self.figures)

    @property
    def ineffective_clicks(self) -> float:
        return self.mean(game.clicks - game.effective_clicks for game in self.figures)

    @property
    def hand_ms(self) -> float:
        """The mean time of a game that went on moving and clicking."""
        return sum(self.ms[cause] for cause in HAND_CAUSES)

    def mean(self, values: Iterable[float]) -> float:
        """Return the mean of values that come one from each game."""
        return sum(values) / len(self)

    def with_cause(self, cause: Cause) -> list[ReviewedGame]:
        """Return the games in which some move had this cause."""
        index = CAUSES.index(cause)
        return [game for game in self.played if game.figures.moves[index]]

    def _by_cause(self, rows: Iterable[Sequence[int]]) -> dict[Cause, float]:
        """Return the mean of each column. With no games there are no columns, and the result is empty."""
        columns = zip(*rows, strict=True)
        return dict(zip(CAUSES, map(self.mean, columns), strict=False))
