"""A game's clicks, sorted by what they did."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from core.budget import Budget
from core.coach.clicks.extra import ClickCause, ExtraClick
from core.game import Game
from core.grid import Cell
from core.moves import Chord, Flag, Move, Reveal, Undo
from core.records.record import Note, Record
from core.snapshot import Snapshot
from core.symbols import FLAG, UNOPENED


class LoggedClick(NamedTuple):
    """One of the player's clicks, and the cells that it touched."""

    event: int
    at_ms: int
    move: Move
    cells: tuple[Cell, ...] = ()  # that it revealed, without those that a zero then opened
    flags: tuple[Cell, ...] = ()  # that a chord used, or the one that a right click planted

    def as_extra(self, cause: ClickCause) -> ExtraClick:
        """Return this click as one that could have been saved, for this cause."""
        return ExtraClick(self.event, self.at_ms, self.move, cause)


@dataclass(eq=False)
class RevealingClick:
    """A safe reveal or chord.

    `cells_left` holds those of its cells that no better move has opened before it.
    """

    click: LoggedClick
    cells_left: set[Cell]


class ClickLog:
    """A game's clicks, sorted into wasted ones, reveals and right clicks.

    The search for savings updates `flag_uses`, and each reveal's `cells_left`, as it replaces clicks with
    better ones.
    """

    def __init__(self, record: Record, budget: Budget) -> None:
        self.record = record
        self.wasted: list[ExtraClick] = []  # the clicks that changed nothing, or were undone
        self.reveals: dict[int, RevealingClick] = {}  # by event, in order
        self.right_clicks: dict[Cell, list[LoggedClick]] = defaultdict(list)
        self.flag_uses: Counter[Cell] = Counter()  # how many chords need the flag on each cell
        game = Game(record.settings, record.layout)
        self._last_in_play = game.snapshot
        kept = self._replay(game, budget)
        self.end = game.snapshot
        self.layout = game.layout
        self._last_move = kept[-1].move if kept else None
        for click in kept:
            if isinstance(click.move, Flag):
                self.right_clicks[click.move.cell].append(click)
                continue
            self.flag_uses.update(click.flags)
            if not (self.end.state == "lost" and click is kept[-1]):
                self.reveals[click.event] = RevealingClick(click, set(click.cells))
        if self.end.state != "won":
            self.flag_uses.update(cell for cell in self.right_clicks if self._might_yet_be_used(cell))

    @property
    def clicks(self) -> int:
        """The total number of clicks.

        A given start counts as one, since any plan has to make that click too.
        """
        return self.end.clicks.total + (self.record.settings.start is not None)

    @property
    def flags_in_use(self) -> set[Cell]:
        """The flags that at least one chord needs."""
        return {cell for cell, chords in self.flag_uses.items() if chords > 0}

    @property
    def is_comparable(self) -> bool:
        """Whether the clicks had the same job as a plan's, which is to open every safe cell."""
        if self.record.flags_from_numbers:
            return False
        if self.end.state != "won" or self.record.settings.win != "flags":
            return True
        snapshot = self._last_in_play
        flagged_before_the_start = snapshot.state == "ready" and snapshot.mines_left == 0
        return not (isinstance(self._last_move, Flag) or flagged_before_the_start)

    def _replay(self, game: Game, budget: Budget) -> list[LoggedClick]:
        """Return the clicks that changed the board and were not undone. All others are added to `wasted`."""
        kept: list[LoggedClick] = []
        for step in self.record.steps(game):
            budget.check()
            place, (_, move), before, after = step
            if not after.over:
                self._last_in_play = after
            if isinstance(move, Undo) and step.changed_board:
                self.wasted.append(kept.pop().as_extra(ClickCause.UNDONE))
            elif not isinstance(move, Note) and after.clicks.total > before.clicks.total:
                click = LoggedClick(place, after.time_ms, move)
                if step.changed_board:
                    kept.append(_with_cells(click, before, after))
                else:
                    self.wasted.append(click.as_extra(ClickCause.NO_CHANGE))
        return kept

    def _might_yet_be_used(self, flag: Cell) -> bool:
        """Return whether a chord could still have used this flag, had the game gone on."""
        snapshot = self._last_in_play
        around = snapshot.grid.around(flag)
        return snapshot[flag] == FLAG and any(
            snapshot[cell] in UNOPENED or (snapshot[cell].isdigit() and snapshot.unopened_around(cell))
            for cell in around
        )


def _with_cells(click: LoggedClick, before: Snapshot, after: Snapshot) -> LoggedClick:
    """Return the click with its `cells` and `flags` filled in."""
    match click.move:
        case Reveal(cell):
            return click._replace(cells=(cell,))
        case Chord(cell):
            flags = tuple(other for other in before.grid.around(cell) if before[other] == FLAG)
            return click._replace(cells=tuple(before.chord_targets(cell)), flags=flags)
        case Flag(cell) if after[cell] == FLAG:
            return click._replace(flags=(cell,))
    return click
