"""The rules: a game takes moves and gives snapshots."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.dealing.generate import generate
from core.dealing.rng import draw_seed
from core.errors import IllegalMove, InvalidSetting, Watch
from core.grid import Cell
from core.layout import Layout
from core.masks import WHOLE_BYTE, mask
from core.moves import (
    CellMove,
    Chord,
    Deal,
    Flag,
    FlagAround,
    Miss,
    Move,
    OpeningsLiftFlags,
    Reveal,
    ToggleMarks,
    Undo,
)
from core.rules.flood import flood
from core.rules.new_deals import dealt_again
from core.rules.number_aids import cells_to_flag
from core.rules.ruling import STANDS, Outcome, Ruling
from core.settings import Settings, board_name
from core.snapshot import Clicks, Snapshot, State
from core.symbols import COVERED, FLAG, HIT, MARK, MINE, UNOPENED, WRONG_FLAG

_Rows = dict[int, str]


class _Status(NamedTuple):
    state: State
    closed: int  # cells not open, flagged or not
    flags: int


class Game:
    """One game, from its settings or on a given layout.

    >>> game = Game.on(Layout(["*..", "..."]))
    >>> print(game.apply(Reveal(Cell(0, 2)), at_ms=0))
    #10
    #10
    """

    def __init__(self, settings: Settings, layout: Layout | None = None) -> None:
        if layout is None and settings.seed is None:
            settings = replace(settings, seed=draw_seed())
        self._settings = settings
        self._grid = settings.grid
        self._layout: Layout | None = None
        self._first_layout: Layout | None = None
        self._before_deal: Layout | None = None  # set only between a new deal and its reveal
        if layout is not None:
            self.lay(layout)
        self._rows = [COVERED * settings.columns] * settings.rows
        self._status = _Status("ready", settings.grid.area, 0)
        self._question_marks = settings.question_marks
        self._openings_lift_flags = False
        self._undo_stack: list[tuple[_Rows, _Status, Layout | None]] = []
        self._checked_layout: Layout | None = None  # the one that the flags were last compared with
        self._unchecked_rows: set[int] = set()  # those whose flags may differ from its mines
        self._first_reveal: Cell | None = None
        self._started_ms: int | None = None
        self._last_ms: int | None = None
        self._ruling: Outcome = "stands"
        if settings.start is not None:
            self._commit(*self._reveal([settings.start]))
            self._undo_stack.clear()
        self._snapshot = Snapshot(rows=tuple(self._rows), mines=settings.mines, state=self._status.state)

    @classmethod
    def on(cls, layout: Layout, *, start: Cell | None = None) -> "Game":
        """A game on this layout, under the usual rules."""
        return cls(settings_for(layout, start), layout)

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    @property
    def layout(self) -> Layout | None:
        """Where the mines are now. None until the first reveal has placed them."""
        return self._layout

    @property
    def first_layout(self) -> Layout | None:
        """Where the mines were before any new deal. It is the layout that a record begins with."""
        return self._first_layout

    @property
    def ruling(self) -> Outcome:
        """What fair or strict play did about the last move."""
        return self._ruling

    @property
    def first_reveal(self) -> Cell | None:
        return self._first_reveal

    @property
    def clock_started(self) -> bool:
        return self._started_ms is not None

    @property
    def can_undo(self) -> bool:
        """A loss can be taken back; a win and a given start cannot."""
        return bool(self._undo_stack) and self._status.state != "won"

    def lay(self, layout: Layout) -> None:
        """Place the mines, for a caller that has generated them itself."""
        if self._layout is not None:
            raise IllegalMove("the mines have been placed already")
        settings = self._settings
        if (layout.grid, layout.mines) != (settings.grid, settings.mines):
            found = board_name(layout.grid, layout.mines)
            raise InvalidSetting("layout", found, board_name(settings.grid, settings.mines))
        self._layout = self._first_layout = layout

    def would_open(self, move: Move) -> bool:
        """Say whether the move would open a cell, be it safe or not."""
        return bool(_targets(self._snapshot, move))

    def rule_on(self, move: Move, watch: Watch | None = None) -> Ruling:
        """Return what fair or strict play would do about a move. It changes nothing.

        It can take a second or two on a hard position. `watch` is called often, and may raise `Cancelled`.
        """
        settings, seen, layout = self._settings, self._snapshot, self._layout
        if not (settings.fair or settings.strict) or seen.state != "playing" or self._before_deal:
            return STANDS
        if not (layout and (cells := _targets(seen, move))):
            return STANDS
        from core.fairness.overrule import overrule  # an ordinary game never needs it, and start-up is dear

        return overrule(settings, seen, layout, cells, watch)

    def apply(self, move: Move, at_ms: int | None = None, *, ruling: Ruling | None = None) -> Snapshot:
        """Make a move. One that the rules ignore changes no row, and counts as a wasted click.

        `at_ms` is the time on the caller's clock, which must not run backwards. Without it no time passes.
        `ruling` is for a caller that has one already: from `rule_on`, or `STANDS` for the moves of a record,
        which holds its new deals as moves of their own.
        """
        at_ms = self._check(move, at_ms)
        before = self._snapshot
        if before.over and not (isinstance(move, Undo) and self.can_undo):
            return before
        self._ruling, deal = ruling or self.rule_on(move)
        if deal:
            self._play(deal)
        changed = self._play(move)
        self._last_ms = at_ms
        if self._started_ms is None and self._status.state != "ready":
            self._started_ms = at_ms
        self._snapshot = Snapshot(
            rows=tuple(self._rows) if changed else before.rows,
            mines=before.mines,
            state=self._status.state,
            flags=self._status.flags,
            time_ms=0 if self._started_ms is None else at_ms - self._started_ms,
            clicks=_count_click(before.clicks, move, changed),
        )
        return self._snapshot

    def _check(self, move: Move, at_ms: int | None) -> int:
        if isinstance(move, CellMove):
            self._grid.check(move.cell)
        if isinstance(move, Deal) and self._status.state != "playing":
            raise IllegalMove("the mines can be dealt again only between the first reveal and the end")
        if self._before_deal is not None and not self.would_open(move):
            raise IllegalMove("a new deal must be followed by a move that opens a cell")
        if at_ms is None:
            return self._last_ms or 0
        if self._last_ms is not None and at_ms < self._last_ms:
            raise IllegalMove(f"a move at {at_ms} ms cannot follow one at {self._last_ms} ms")
        return at_ms

    def _play(self, move: Move) -> bool:
        """Make the move, and return whether the board changed."""
        seen = self._snapshot
        match move:
            case Reveal(cell) if seen[cell] in UNOPENED:
                self._commit(*self._reveal([cell]))
            case Chord(cell) if targets := seen.chord_targets(cell):
                self._commit(*self._reveal(targets))
            case Flag(cell) if not seen[cell].isdigit():
                self._commit(*self._flag(cell))
            case FlagAround(cell) if mined := cells_to_flag(seen, cell):
                self._commit(*self._flag_all(mined))
            case Undo() if self._undo_stack:
                self._undo()
            case ToggleMarks():
                self._question_marks = not self._question_marks
                return False
            case OpeningsLiftFlags():
                self._openings_lift_flags = True
                return False
            case Deal() if self._layout:
                self._before_deal, self._layout = self._layout, dealt_again(self._layout, move, self._rows)
                return False
            case _:
                return False
        return True

    def _reveal(self, cells: list[Cell]) -> tuple[_Rows, _Status]:
        layout = self._layout = self._layout or generate(self._settings, cells[0])
        self._first_layout = self._first_layout or layout
        self._first_reveal = self._first_reveal or cells[0]
        safe = [cell for cell in cells if not layout.is_mine(cell)]
        if self._openings_lift_flags and any(layout.numbers[row][column] == "0" for row, column in safe):
            rows = _flood_through_flags(self._rows, layout.numbers, safe)
            lifted = sum(self._rows[index].count(FLAG) - row.count(FLAG) for index, row in rows.items())
        else:
            rows = flood(self._rows, layout.numbers, safe)
            lifted = 0
        opened = lifted + sum(_unopened(self._rows[index]) - _unopened(row) for index, row in rows.items())
        hits = [cell for cell in cells if layout.is_mine(cell)]
        for cell in hits:
            rows[cell.row] = _with(rows.get(cell.row, self._rows[cell.row]), cell.column, HIT)
        state: State = "lost" if hits else "playing"
        return rows, _Status(state, self._status.closed - opened, self._status.flags - lifted)

    def _flag(self, cell: Cell) -> tuple[_Rows, _Status]:
        old = self._snapshot[cell]
        new = {COVERED: FLAG, FLAG: MARK if self._question_marks else COVERED, MARK: COVERED}[old]
        state, closed, flags = self._status
        status = _Status(state, closed, flags + (new == FLAG) - (old == FLAG))
        return {cell.row: _with(self._rows[cell.row], cell.column, new)}, status

    def _flag_all(self, cells: list[Cell]) -> tuple[_Rows, _Status]:
        rows: _Rows = {}
        for row, column in cells:
            rows[row] = _with(rows.get(row, self._rows[row]), column, FLAG)
        return rows, self._status._replace(flags=self._status.flags + len(cells))

    def _commit(self, rows: _Rows, status: _Status) -> None:
        replaced: _Rows = {}
        self._undo_stack.append((replaced, self._status, self._before_deal))
        self._before_deal = None
        self._replace_rows(rows, replaced)
        if status.state == "playing" and self._is_won(status):
            status = status._replace(state="won")
        self._status = status
        if self._layout and status.state in ("won", "lost"):
            self._replace_rows(_final_rows(self._rows, self._layout, won=status.state == "won"), replaced)

    def _replace_rows(self, rows: _Rows, replaced: _Rows) -> None:
        for index, row in rows.items():
            replaced.setdefault(index, self._rows[index])
            self._rows[index] = row
        self._unchecked_rows.update(rows)

    def _undo(self) -> None:
        rows, status, before_deal = self._undo_stack.pop()
        self._layout = before_deal or self._layout
        self._replace_rows(rows, {})
        # The mines stay on the board and the clock runs on, so a game never gets ready again.
        self._status = status._replace(state="playing") if self._first_reveal else status

    def _is_won(self, status: _Status) -> bool:
        mines = self._settings.mines
        if status.closed == mines:
            return True
        if self._settings.win != "flags" or status.flags != mines or self._layout is None:
            return False
        return self._flags_are_the_mines(self._layout)

    def _flags_are_the_mines(self, layout: Layout) -> bool:
        """A row that has matched is not compared again until it changes, so a flag costs no whole board."""
        if layout is not self._checked_layout:
            self._checked_layout, self._unchecked_rows = layout, set(range(len(self._rows)))
        while self._unchecked_rows:
            index = self._unchecked_rows.pop()
            if mask(self._rows[index], FLAG) != mask(layout.rows[index], MINE):
                self._unchecked_rows.add(index)
                return False
        return True


def settings_for(layout: Layout, start: Cell | None = None) -> Settings:
    """The usual rules for a layout that no seed made. Its mines stay put, whatever is revealed first."""
    return Settings(*layout.grid, layout.mines, first_click="any", start=start)


def _targets(seen: Snapshot, move: Move) -> list[Cell]:
    """Return the cells that a move would reveal, before any flood."""
    match move:
        case Reveal(cell) if not seen.over and seen[seen.grid.check(cell)] in UNOPENED:
            return [cell]
        case Chord(cell) if not seen.over:
            return seen.chord_targets(seen.grid.check(cell))
    return []


def _flood_through_flags(view: list[str], numbers: Sequence[str], cells: list[Cell]) -> _Rows:
    """Flood as if there were no flags, and then put back those whose cells stayed covered."""
    rows = flood([row.replace(FLAG, COVERED) for row in view], numbers, cells)
    for index, row in rows.items():
        kept = mask(view[index], FLAG) & mask(row, COVERED)
        flagged = int.from_bytes(row.encode()) ^ kept * (ord(COVERED) ^ ord(FLAG))
        rows[index] = flagged.to_bytes(len(row)).decode()
    return rows


def _final_rows(view: list[str], layout: Layout, *, won: bool) -> _Rows:
    """Show every mine. A win opens what is left; a loss marks the wrong flags."""
    rows = {}
    for index, (seen, numbers) in enumerate(zip(view, layout.numbers, strict=True)):
        if seen == numbers:
            continue
        shown = mask(seen, UNOPENED) if won else mask(seen, UNOPENED) & mask(numbers, MINE)
        wrong = mask(seen, FLAG) & ~mask(numbers, MINE) if FLAG in seen else 0
        if shown or wrong:
            row = int.from_bytes(seen.encode()) & ~((shown | wrong) * WHOLE_BYTE)
            row |= int.from_bytes(numbers.encode()) & shown * WHOLE_BYTE | wrong * ord(WRONG_FLAG)
            rows[index] = row.to_bytes(len(seen)).decode()
    return rows


def _count_click(clicks: Clicks, move: Move, changed: bool) -> Clicks:
    left, right, chord, wasted = clicks
    match move:
        case Reveal() | Miss("left"):
            left += 1
        case Flag() | Miss("right"):
            right += 1
        case Chord() | FlagAround() | Miss("chord"):
            chord += 1
        case _:
            return clicks
    return Clicks(left, right, chord, wasted + (not changed))


def _unopened(row: str) -> int:
    return row.count(COVERED) + (row.count(MARK) if MARK in row else 0)


def _with(row: str, column: int, symbol: str) -> str:
    return row[:column] + symbol + row[column + 1 :]
