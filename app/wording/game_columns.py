"""The columns of a list of games, on screen and on the command line."""

from collections.abc import Callable

from app.store.history.rows import GameRow
from app.wording import history as words
from app.wording.columns import Column


def is_marked(game: GameRow) -> bool:
    """Return whether the game's time is marked as paused. Only a win's time is."""
    return game.paused and game.result == "won"


def _time(game: GameRow) -> str:
    return words.marked_time(game.time_ms, is_marked(game))


def _three_bv(game: GameRow) -> str:
    return str(game.three_bv) if game.result == "won" else f"{game.solved_3bv}/{game.three_bv}"


def _unless_in_play(spell: Callable[[GameRow], str]) -> Callable[[GameRow], str]:
    """Return a formatter that gives a dash for a game whose 3BV is still secret."""
    return lambda game: "-" if game.hides_3bv else spell(game)


WHEN: Column[GameRow] = Column(
    "When",
    lambda game: words.moment(game.when),
    "date",
    1,
    left=True,
    brief=lambda game: words.day(game.when),
)
BOARD: Column[GameRow] = Column("Board", lambda game: words.board_name(game.board), "board", 3, left=True)
RESULT: Column[GameRow] = Column("Result", words.outcome, "result", 2, left=True, brief=words.brief_outcome)
TIME: Column[GameRow] = Column("Time", _time, "time_ms")
THREE_BV: Column[GameRow] = Column("3BV", _unless_in_play(_three_bv), "3bv", 5)
SPEED: Column[GameRow] = Column(
    "3BV/s", _unless_in_play(lambda game: words.speed(game.speed)), "3bv_per_second", 4
)
EFFICIENCY: Column[GameRow] = Column(
    "Eff.", _unless_in_play(lambda game: words.percent(game.efficiency)), "efficiency", 6
)
CLICKS: Column[GameRow] = Column("Clicks", lambda game: str(game.clicks), "clicks", 8)
FLAGS: Column[GameRow] = Column(
    "Flags", lambda game: "no" if game.no_flag else "yes", "no_flag", 7, left=True
)

LISTED = (WHEN, BOARD, RESULT, TIME, THREE_BV, SPEED, EFFICIENCY, CLICKS, FLAGS)
