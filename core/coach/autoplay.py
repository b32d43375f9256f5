"""The solver plays whole games."""

from collections.abc import Callable
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from core.dealing.generate import generate
from core.fairness.overrule import overrule
from core.grid import Cell
from core.layout import Layout
from core.masks import WHOLE_BYTE
from core.position import Position
from core.rules.new_deals import dealt_again
from core.settings import MAX_SEED, Settings
from core.snapshot import Snapshot
from core.solver.counting.constraints import Knowledge
from core.solver.counting.planes import BitFrame, number_planes, showing
from core.solver.guess import Choice, best_move, first_move
from core.solver.probability import Analysis, analyse, survey_of
from core.symbols import COVERED, DIGITS, MINE

_Z95 = 1.959963984540054


class Played(NamedTuple):
    won: bool
    guesses: tuple[Cell, ...]  # the first reveal, then each one that was not proven safe


class _MaskedGame:
    """A game in masks. Opening all the proven cells at once leads to the same guesses as one by one."""

    def __init__(self, layout: Layout) -> None:
        frame = BitFrame(layout.grid)
        text = frame.text(layout.numbers)
        self._shown = int.from_bytes(text, "little")
        self._hidden = int.from_bytes(COVERED.encode() * frame.size, "little")
        cells = showing(text, DIGITS + MINE)
        # It holds every number, but the one-number rules read only those in `opened`.
        self.known = Knowledge(frame, text, number_planes(text), 0, cells, cells, 0, layout.mines)

    @property
    def cleared(self) -> bool:
        return self.known.covered.bit_count() == self.known.mines

    def open(self, safe: int) -> None:
        """Open these cells, and all that then follow from single numbers. A flood is one case of that."""
        known = self.known
        known.learn(safe, 0)
        while True:
            safe = known.safe
            known.opened |= safe
            known.covered ^= safe
            if not known.settle_once():
                return

    def position(self) -> Position:
        frame = self.known.frame
        opened = frame.bytewise(self.known.opened) * WHOLE_BYTE
        symbols = self._hidden ^ ((self._hidden ^ self._shown) & opened)
        text, width = symbols.to_bytes(frame.size, "little").decode(), frame.grid.columns
        return Position([text[start : start + width] for start in frame.row_starts()], self.known.mines)


def play(settings: Settings, choose: Callable[[Analysis], Choice | None] = best_move) -> Played:
    """One game, on the board of `settings.seed`. The solver is shown nothing but positions.

    It plants no flags: knowing where they all go is knowing which cells are safe, so both ways to win agree.

    >>> play(Settings(9, 9, 10, seed=1)).won
    True
    """
    guesses = [settings.start or first_move(settings.grid, settings.first_click)]
    layout = generate(settings, guesses[0])
    game = _MaskedGame(layout)
    while not layout.is_mine(guesses[-1]):
        safe = 1 << game.known.frame.index(guesses[-1])
        while safe:
            game.open(safe)
            if game.cleared:
                return Played(True, tuple(guesses))
            analysis = analyse(game.position())
            proven = survey_of(analysis).known
            game.known.learn(0, proven.mined)
            safe = proven.safe
        choice = choose(analysis)
        assert choice, "a game that is not won has a cell left to reveal"
        guesses.append(choice.cell)
        if settings.fair or settings.strict:
            seen = Snapshot(rows=analysis.position.rows, mines=settings.mines, state="playing")
            if deal := overrule(settings, seen, layout, [choice.cell]).deal:
                layout = dealt_again(layout, deal, seen.rows)
                opened, game = game.known.opened, _MaskedGame(layout)
                game.open(opened)
    return Played(False, tuple(guesses))


def nth_game(settings: Settings, number: int) -> Settings:
    """Game k of a series has seed + k, and the seed after the last is 0."""
    assert settings.seed is not None
    return replace(settings, seed=(settings.seed + number) % (MAX_SEED + 1))


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Where the true win rate lies, with 95% confidence.

    >>> [round(end, 4) for end in wilson_interval(81, 263)]
    [0.2553, 0.3662]
    """

    def lowest(successes: int) -> float:
        spread = _Z95 * sqrt(successes * (games - successes) / games + _Z95**2 / 4)
        return (successes + _Z95**2 / 2 - spread) / (games + _Z95**2) if successes else 0.0

    return lowest(wins), 1 - lowest(games - wins)
