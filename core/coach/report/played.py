"""A finished game's figures that need no review, so that a whole career loads at once."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple


class PlayedGame(NamedTuple):
    """A finished game, with the figures that the history's index has of it."""

    game_id: str
    board: str  # games are compared only where this is the same
    when: datetime | None  # on the player's clock
    practice: bool
    imported: bool  # other programs mostly save only wins, so such games give no win rate
    won: bool
    helped: bool
    ranked: bool  # whether it is a win that can set a best time
    time_ms: int
    three_bv: int
    solved_3bv: int
    clicks: int
    effective_clicks: int
    flags: int  # right clicks
    chords: int
    no_flag: bool
    path: float | None  # in cells, measured alike for every program

    @property
    def is_timed(self) -> bool:
        """Whether the game took some time and had no help, so that its time is the player's own."""
        return self.time_ms > 0 and not self.helped

    @property
    def date(self) -> datetime:
        """The time of a game that is known to have one."""
        assert self.when, "games with no date have been left out"
        return self.when


def ranked_wins(games: Iterable[PlayedGame]) -> list[PlayedGame]:
    """Return the wins that show a player's progress: those that can set a best time, and have a date."""
    return [game for game in games if game.ranked and game.when]
