"""The rules: a game takes moves and gives snapshots."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.dealing.generate import generate
from core.dealing.rng import draw_seed
from core.errors import IllegalMove, InvalidSetting, Watch
from core.grid import Cell
from core.layout import Layout
from core.masks import byte_mask, replace_cells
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
from core.rules.number_aids import cells_to_flag
from core.rules.ruling import STANDS, Outcome, Ruling, apply_deal
from core.settings import Settings, describe_size
from core.snapshot import Clicks, Snapshot, State
from core.symbols import COVERED, FLAG, HIT, MINE, QUESTION_MARK, UNOPENED, WRONG_FLAG

_Rows = dict[int, str]  # some of the board's rows, by index


class _Status(NamedTuple):
    """What an undo restores, apart from the rows and the layout."""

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
            self.place_mines(layout)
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
        """Return a game on this layout, under the usual rules."""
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
        """Whether there is a move to take back. A loss can be undone; a win and a given start cannot."""
        return bool(self._undo_stack) and self._status.state != "won"

    def place_mines(self, layout: Layout) -> None:
        """Place the mines, for a caller that has generated them itself."""
        if self._layout is not None:
            raise IllegalMove("the mines have been placed already")
        settings = self._settings
        if (layout.grid, layout.mines) != (settings.grid, settings.mines):
            found = describe_size(layout.grid, layout.mines)
            raise InvalidSetting("layout", found, describe_size(settings.grid, settings.mines))
        self._layout = self._first_layout = layout

    def would_open(self, move: Move) -> bool:
        """Return whether the move would open a cell, be it safe or not."""
        return bool(self._targets(move))

    def rule_on(self, move: Move, watch: Watch | None = None) -> Ruling:
        """Return what fair or strict play would do about a move. It changes nothing.

        It can take a second or two on a hard position. `watch` is called often, and may raise `Cancelled`.
        """
        settings = self._settings
        if not (settings.fair or settings.strict) or self._snapshot.state != "playing" or self._before_deal:
            return STANDS
        cells = self._targets(move)
        if not (self._layout and cells):
            return STANDS
        from core.fairness.overrule import overrule  # imported late, for a quick start

        return overrule(settings, self._snapshot, self._layout, cells, watch)

    def apply(self, move: Move, at_ms: int | None = None, *, ruling: Ruling | None = None) -> Snapshot:
        """Make a move, and return the new snapshot. A move that the rules ignore counts as a wasted click.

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

    def _targets(self, move: Move) -> list[Cell]:
        """Return the cells that any move would reveal now, before any flood."""
        if self._snapshot.over or not isinstance(move, Reveal | Chord):
            return []
        self._grid.check(move.cell)
        return self._snapshot.targets(move)

    def _check(self, move: Move, at_ms: int | None) -> int:
        """Return the time of the move, or raise `IllegalMove` if it cannot be made."""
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
        snapshot = self._snapshot
        match move:
            case Reveal(cell) if snapshot[cell] in UNOPENED:
                self._commit(*self._reveal([cell]))
            case Chord(cell) if targets := snapshot.chord_targets(cell):
                self._commit(*self._reveal(targets))
            case Flag(cell) if not snapshot[cell].isdigit():
                self._commit(*self._flag(cell))
            case FlagAround(cell) if mined := cells_to_flag(snapshot, cell):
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
                new_layout = apply_deal(self._layout, move, self._rows)
                self._before_deal = self._layout
                self._layout = new_layout
                return False
            case _:
                return False
        return True

    def _reveal(self, cells: list[Cell]) -> tuple[_Rows, _Status]:
        """Return the changed rows and the status after revealing these cells. Place the mines if need be."""
        layout = self._layout or generate(self._settings, cells[0])
        self._layout = layout
        self._first_layout = self._first_layout or layout
        self._first_reveal = self._first_reveal or cells[0]
        safe = [cell for cell in cells if not layout.is_mine(cell)]
        if self._openings_lift_flags and any(layout.numbers[row][column] == "0" for row, column in safe):
            rows = _flood_through_flags(self._rows, layout.numbers, safe)
            lifted = sum(self._rows[index].count(FLAG) - row.count(FLAG) for index, row in rows.items())
        else:
            rows = flood(self._rows, layout.numbers, safe)
            lifted = 0
        opened = lifted + sum(
            _count_unopened(self._rows[index]) - _count_unopened(row) for index, row in rows.items()
        )
        hits = [cell for cell in cells if layout.is_mine(cell)]
        for cell in hits:
            rows[cell.row] = _with_symbol(rows.get(cell.row, self._rows[cell.row]), cell.column, HIT)
        state: State = "lost" if hits else "playing"
        return rows, _Status(state, self._status.closed - opened, self._status.flags - lifted)

    def _flag(self, cell: Cell) -> tuple[_Rows, _Status]:
        """Return the changed row and the status after a cell goes on to its next flag or mark."""
        old = self._snapshot[cell]
        after_flag = QUESTION_MARK if self._question_marks else COVERED
        new = {COVERED: FLAG, FLAG: after_flag, QUESTION_MARK: COVERED}[old]
        state, closed, flags = self._status
        status = _Status(state, closed, flags + (new == FLAG) - (old == FLAG))
        return {cell.row: _with_symbol(self._rows[cell.row], cell.column, new)}, status

    def _flag_all(self, cells: list[Cell]) -> tuple[_Rows, _Status]:
        """Return the changed rows and the status after flagging these unflagged cells."""
        rows: _Rows = {}
        for row, column in cells:
            rows[row] = _with_symbol(rows.get(row, self._rows[row]), column, FLAG)
        return rows, self._status._replace(flags=self._status.flags + len(cells))

    def _commit(self, rows: _Rows, status: _Status) -> None:
        """Make a change as one step that can be undone, and end the game if that wins or loses it."""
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
        """Put these rows on the board, and keep in `replaced` the first version of each that goes."""
        for index, row in rows.items():
            replaced.setdefault(index, self._rows[index])
            self._rows[index] = row
        self._unchecked_rows.update(rows)

    def _undo(self) -> None:
        """Take back the last step on the undo stack, with any new deal that it made."""
        rows, status, before_deal = self._undo_stack.pop()
        self._layout = before_deal or self._layout
        self._replace_rows(rows, {})
        # The mines stay on the board and the clock runs on, so a game never gets ready again.
        self._status = status._replace(state="playing") if self._first_reveal else status

    def _is_won(self, status: _Status) -> bool:
        """Return whether every safe cell is open or, where flags can win, just the mines are flagged."""
        mines = self._settings.mines
        if status.closed == mines:
            return True
        if self._settings.win != "flags" or status.flags != mines or self._layout is None:
            return False
        return self._flags_are_the_mines(self._layout)

    def _flags_are_the_mines(self, layout: Layout) -> bool:
        """Return whether just the mines are flagged. A row that matched is skipped until it changes."""
        if layout is not self._checked_layout:
            self._checked_layout = layout
            self._unchecked_rows = set(range(len(self._rows)))
        while self._unchecked_rows:
            index = self._unchecked_rows.pop()
            if byte_mask(self._rows[index], FLAG) != byte_mask(layout.rows[index], MINE):
                self._unchecked_rows.add(index)
                return False
        return True


def settings_for(layout: Layout, start: Cell | None = None) -> Settings:
    """Return the usual rules for a layout that no seed made. Its mines stay put at the first reveal."""
    return Settings(*layout.grid, layout.mines, first_click="any", start=start)


def _flood_through_flags(rows: list[str], numbers: Sequence[str], cells: list[Cell]) -> _Rows:
    """Return the rows that a flood changes if it ignores flags. A flag stays where its cell stays covered."""
    changed = flood([row.replace(FLAG, COVERED) for row in rows], numbers, cells)
    return {index: replace_cells(row, rows[index], byte_mask(row, COVERED)) for index, row in changed.items()}


def _final_rows(rows: list[str], layout: Layout, *, won: bool) -> _Rows:
    """Return the rows that change at the end. Mines and wrong flags show, and a win opens what is left."""
    changed = {}
    for index, (row, numbers) in enumerate(zip(rows, layout.numbers, strict=True)):
        if row == numbers:
            continue
        to_show = byte_mask(row, UNOPENED)
        if not won:
            to_show &= byte_mask(numbers, MINE)
        if to_show:
            row = replace_cells(row, numbers, to_show)
        if FLAG in row:
            wrong_flags = byte_mask(row, FLAG) & ~byte_mask(numbers, MINE)
            if wrong_flags:
                row = replace_cells(row, WRONG_FLAG * len(row), wrong_flags)
        if row != rows[index]:
            changed[index] = row
    return changed


def _count_click(clicks: Clicks, move: Move, changed: bool) -> Clicks:
    """Return the counts with this move added, if it is a click. One that changed nothing is also wasted."""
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


def _count_unopened(row: str) -> int:
    return row.count(COVERED) + (row.count(QUESTION_MARK) if QUESTION_MARK in row else 0)


def _with_symbol(row: str, column: int, symbol: str) -> str:
    return row[:column] + symbol + row[column + 1 :]
