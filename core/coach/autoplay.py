"""The solver plays whole games by itself, to measure how often it wins."""

from collections.abc import Callable
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from core.bitboard import BitFrame, mask_showing, number_planes
from core.dealing.generate import generate
from core.fairness.overrule import overrule
from core.grid import Cell
from core.layout import Layout
from core.masks import WHOLE_BYTE
from core.position import Position
from core.rules.ruling import apply_deal
from core.settings import MAX_SEED, Settings
from core.snapshot import Snapshot
from core.solver.counting.constraints import PositionMasks
from core.solver.guess import Choice, best_move, first_move
from core.solver.probability import Analysis, analyse, mine_odds_of
from core.symbols import COVERED, DIGITS, MINE

_Z_SCORE_95 = 1.959963984540054


class AutoplayResult(NamedTuple):
    """The outcome of a game that the solver played."""

    won: bool
    guesses: tuple[Cell, ...]  # the first reveal, then each one that was not proven safe


class _BitmaskGame:
    """A fast stand-in for `Game` that holds the board as bitmasks.

    It opens all the proven cells at once, which leads to the same guesses as opening them one by one.
    """

    def __init__(self, layout: Layout) -> None:
        frame = BitFrame(layout.grid)
        text = frame.text(layout.numbers)
        self._open_symbols = int.from_bytes(text, "little")
        self._covered_symbols = int.from_bytes(COVERED.encode() * frame.size, "little")
        cells = mask_showing(text, DIGITS + MINE)
        # It holds every number, but the one-number rules read only those in `opened`.
        self.known = PositionMasks(
            frame,
            text,
            number_planes(text),
            opened=0,
            covered=cells,
            unknown=cells,
            mined=0,
            mines=layout.mines,
        )

    @property
    def cleared(self) -> bool:
        return self.known.covered.bit_count() == self.known.mines

    def open(self, safe: int) -> None:
        """Open the cells in the bitmask `safe`, then all that single numbers prove safe, floods included."""
        known = self.known
        known.learn(safe, 0)
        while True:
            safe = known.safe
            known.opened |= safe
            known.covered ^= safe
            if not known.propagate_once():
                return

    def position(self) -> Position:
        """Return the position that a player would see now."""
        frame = self.known.frame
        opened = frame.bytewise(self.known.opened) * WHOLE_BYTE
        # Each integer holds a byte for each cell, so the mask picks a cell's symbol from one or the other.
        symbols = (self._open_symbols & opened) | (self._covered_symbols & ~opened)
        text = symbols.to_bytes(frame.size, "little").decode()
        width = frame.grid.columns
        return Position([text[start : start + width] for start in frame.row_starts()], self.known.mines)


def play(settings: Settings, choose: Callable[[Analysis], Choice | None] = best_move) -> AutoplayResult:
    """Let the solver play the board of `settings.seed`, and return the outcome.

    `choose` picks each guess, and is shown only the position. No flags are planted: knowing where they all go
    is knowing which cells are safe, so both ways to win agree.

    >>> play(Settings(9, 9, 10, seed=1)).won
    True
    """
    guesses = [settings.start or first_move(settings.grid, settings.first_click)]
    layout = generate(settings, guesses[0])
    game = _BitmaskGame(layout)
    while not layout.is_mine(guesses[-1]):
        safe = 1 << game.known.frame.index(guesses[-1])
        while safe:
            game.open(safe)
            if game.cleared:
                return AutoplayResult(True, tuple(guesses))
            analysis = analyse(game.position())
            proven = mine_odds_of(analysis).known
            game.known.learn(safe=0, mined=proven.mined)
            safe = proven.safe
        choice = choose(analysis)
        assert choice, "a game that is not won has a cell left to reveal"
        guesses.append(choice.cell)
        if settings.fair or settings.strict:
            snapshot = Snapshot(rows=analysis.position.rows, mines=settings.mines, state="playing")
            if deal := overrule(settings, snapshot, layout, [choice.cell]).deal:
                layout = apply_deal(layout, deal, snapshot.rows)
                opened = game.known.opened
                game = _BitmaskGame(layout)
                game.open(opened)
    return AutoplayResult(False, tuple(guesses))


def nth_game(settings: Settings, number: int) -> Settings:
    """Return the settings for game `number` of a series: the seed plus `number`, wrapping round to 0."""
    assert settings.seed is not None
    return replace(settings, seed=(settings.seed + number) % (MAX_SEED + 1))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return the lower and upper bounds of the true win rate, with 95% confidence.

    >>> [round(end, 4) for end in wilson_interval(81, 263)]
    [0.2553, 0.3662]
    """

    def lower_bound(successes: int) -> float:
        margin = _Z_SCORE_95 * sqrt(successes * (games - successes) / games + _Z_SCORE_95**2 / 4)
        return (successes + _Z_SCORE_95**2 / 2 - margin) / (games + _Z_SCORE_95**2) if successes else 0.0

    return lower_bound(wins), 1 - lower_bound(games - wins)
