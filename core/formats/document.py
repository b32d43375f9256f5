"""What a file holds, whatever its format: a layout, a position or a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from core.edges import Edge
from core.errors import Malformed, SapperError
from core.game import Game, settings_for
from core.grid import Cell, Grid
from core.layout import Layout
from core.masks import byte_table, first_wrong_digit
from core.position import Position
from core.records.record import Record
from core.records.scorecard import Scorecard, scorecard
from core.settings import Settings
from core.snapshot import FragmentSnapshot, Snapshot, snapshot_of
from core.symbols import COVERED, FLAG, MINE, SAFE

Kind = Literal["layout", "position", "game"]

_Item = TypeVar("_Item")


class Unrecognised(Malformed):
    """The file is in no format that Sapper reads."""

    def __str__(self) -> str:
        return "it holds no board or replay in a format that Sapper reads"


class OptionNeeded(Malformed):
    """The remedy is another value for the reader's option `board` or `mines`.

    The message has `{}` where it names the option, which is a flag on the command line and a field in a
    dialog. `without` is the message for a caller that offers no such option.
    """

    def __init__(self, option: Literal["board", "mines"], message: str, without: str = "") -> None:
        super().__init__(option, message, without)
        self.option = option
        self._message = message
        self.without = without or str(self)

    def calling_it(self, name: str) -> str:
        """Return the message, with `name` as the name of the option."""
        return self._message.format(name)

    def __str__(self) -> str:
        return self.calling_it(f"--{self.option}")


@dataclass(frozen=True, kw_only=True)
class Document:
    """The parsed content of a file. `kind` says whether that is a layout, a position or a game."""

    format: str
    kind: Kind
    layout: Layout | None = None  # wherever all the mines are known
    start: Cell | None = None  # the first reveal, of a game too
    record: Record | None = None
    game: Game | None = field(default=None, compare=False, repr=False)  # the record, played through
    card: Scorecard | None = None  # the record's figures, kept since a long game is slow to play again
    view: Snapshot | None = None  # a position as its file shows it, with flags and known mines
    notes: tuple[str, ...] = ()  # what had to be guessed in reading it

    @classmethod
    def of_layout(cls, format: str, layout: Layout, start: Cell | None = None) -> "Document":
        settings_for(layout, start)  # refuses a board that cannot be played
        return cls(format=format, kind="layout", layout=layout, start=start)

    @classmethod
    def of_position(
        cls,
        format: str,
        rows: Sequence[str],
        mines: int | None,
        placed: Sequence[str],
        open_edges: Iterable[Edge] = (),
    ) -> "Document":
        """Return a position. `placed` has `*` at each known mine, and becomes the layout if it has all."""
        view = snapshot_of(rows, mines, open_edges)
        return cls(format=format, kind="position", view=view, layout=_fitting_layout(view, placed))

    @classmethod
    def of_game(cls, format: str, record: Record, game: Game | None = None) -> "Document":
        """Return a game, after playing the record through, on `game` if the caller gives a new one."""
        game = game or Game(record.settings, record.layout)
        card = scorecard(record, game)
        return cls(
            format=format,
            kind="game",
            layout=game.layout,
            start=game.first_reveal,
            record=record,
            game=game,
            card=card,
        )

    @property
    def grid(self) -> Grid:
        return self._board.grid

    @property
    def mines(self) -> int | None:
        """The total, which a position may leave unknown."""
        return None if isinstance(self.view, FragmentSnapshot) else self._board.mines

    @property
    def is_unfinished(self) -> bool:
        """Whether it is a game that has neither been won nor lost."""
        return self.card is not None and not self.card.end.over

    @property
    def how_read(self) -> str:
        """One line on what had to be guessed, or nothing."""
        return "; ".join(self.notes)

    def known_layout(self) -> Layout:
        """Return the layout, or raise a `SapperError` that says why there is none."""
        if self.layout is not None:
            return self.layout
        if self.record is not None:
            raise SapperError("the game has no mines yet, since nothing has been revealed")
        raise SapperError("this position does not say where all the mines are")

    def as_record(self) -> Record:
        """Return the game itself, or else a game with no moves on the layout."""
        if self.record is not None:
            return self.record
        return Record(settings=settings_for(self.known_layout(), self.start), layout=self.layout)

    def last_view(self) -> Snapshot:
        """Return a position itself, a layout after its start, or a game as it stood before its end."""
        if self.view is not None:
            return self.view
        record = self.as_record()
        view = Game(record.settings, record.layout).snapshot
        for step in record.steps():
            if not step.after.over:
                view = step.after
        if view.over:  # the start alone ended it, and the mines that the end shows were never seen in play
            return Snapshot(rows=view.position.rows, mines=view.mines, state="playing")
        return view

    def position(self) -> Position:
        """Return what the solver looks at."""
        return self.last_view().position

    @property
    def _board(self) -> Settings | Snapshot | Layout:
        return self.record.settings if self.record else self.view or self.known_layout()


def pick(boards: Sequence[_Item], number: int | None, noun: str = "boards") -> _Item:
    """Return the board that was asked for, counting from 1, or the only one."""
    if len(boards) == 1 and number not in (None, 1):
        raise Malformed(f"it holds only one board, so there is no board {number}")
    if len(boards) > 1 and not 1 <= (number or 0) <= len(boards):
        holds = f"it holds {len(boards)} {noun}"
        advice = f"pick one with {{}}, from 1 to {len(boards)}"
        raise OptionNeeded("board", f"{holds}: {advice}", without=f"{holds}: give just one")
    return boards[(number or 1) - 1]


def check_total(rows: Sequence[str], mines: int, line: int | None) -> None:
    """Raise `Malformed` if the rows cannot hold this many mines. With no `line`, the option gave it."""
    known = sum(row.count(MINE) for row in rows)
    room = known + sum(row.count(COVERED) + row.count(FLAG) for row in rows)
    if known <= mines <= room:
        return
    limit = f"shows {known}" if mines < known else f"has room for only {room}"
    fault = f"the mine count is {mines}, but the board {limit}"
    raise OptionNeeded("mines", f"{{}}: {fault}") if line is None else Malformed(f"line {line}: {fault}")


def layout_of(rows: Sequence[str]) -> Layout:
    """Return the layout with a mine at each `*` of these rows, whatever else they show."""
    return Layout(row.encode().translate(byte_table(MINE, ord(MINE), ord(SAFE))).decode() for row in rows)


def _fitting_layout(view: Snapshot, placed: Sequence[str]) -> Layout | None:
    """Return the layout that `placed` marks, or None if it lacks mines or contradicts a number."""
    if isinstance(view, FragmentSnapshot):
        return None
    if not 0 < view.mines == sum(row.count(MINE) for row in placed) < view.grid.area:
        return None
    layout = layout_of(placed)
    return None if first_wrong_digit(view.rows, layout.numbers) else layout
