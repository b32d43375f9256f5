"""The puzzles: a partly open board with no clock, on which a guess opens nothing."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult

from app.play.puzzles import PuzzleSession
from app.store.config.keys import CURSOR, PENCIL, PUZZLES
from app.store.puzzles import all_puzzles, puzzles_in
from app.tui.board.cursor_keys import CursorKeys
from app.tui.board.hints_and_odds import HintsAndOdds
from app.tui.board.progress import mines_to_find
from app.tui.board.proof_stepper import key_tip
from app.tui.board.renderer import Overlay
from app.tui.board.view import BoardView
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar, BarGroups, BarItem, bar_item, flag_mode_items, key_item, labelled_key
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph, highlight_cell_names
from app.wording import puzzles as words
from app.wording.counterexample import explain_counterexample
from app.wording.game import why_no_pencil
from app.wording.grades import grade_name
from app.wording.numbers import counted
from core.coach.puzzle import Puzzle
from core.grid import Cell
from core.moves import Click, Flag
from core.rules.buttons import reveal_or_chord
from core.snapshot import Snapshot
from core.symbols import UNOPENED

if TYPE_CHECKING:
    from core.coach.counterexample import Counterexample

_MARKS_RANK = 4


class PuzzleScreen(Page):
    """Shows a puzzle, and answers each guess with a layout that has a mine there."""

    ACTIONS: ClassVar[Sequence[str]] = (
        *PUZZLES,
        *CURSOR,
        *Page.ACTIONS,
        *("reveal", "flag", "flag_mode", "hint", "next_step", "previous_step", "retry", "drills"),
        *PENCIL,
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "reveal": "Reveal or chord, but only if it must be safe",
        "retry": "Start this puzzle again",
        "drills": "The course, with your progress",
    }

    def __init__(self, context: Context, session: PuzzleSession) -> None:
        super().__init__(context)
        self.session = session
        self.status_bar = Bar(context.look, id="status")
        self.board = BoardView(session.snapshot, context, playable=True, always_named=True)
        self.hints = HintsAndOdds(context.jobs, self.board, self.redraw, lambda _: session.note_hint())
        self.parts = (CursorKeys(self.board), self.board.pointer, self.hints)
        self._counterexample: Counterexample | None = None
        self._has_moved = False
        self._asked_to_restart: Snapshot | None = None  # the board as it was then

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.key_bar)

    def redraw(self) -> None:
        if self._counterexample:
            self.board.show(self._counterexample.snapshot)
        else:
            self.board.show(self.session.snapshot, self._overlay())
        self.status_bar.show(*self._status_items())
        self.panel.show(*self._paragraphs())
        self.key_bar.show(middle=self._keys())

    def on_board_view_move_made(self, event: BoardView.MoveMade) -> None:
        if isinstance(event.move, Click) and not self._dismiss_counterexample():
            self._play(event.move)

    def on_board_view_pencilled(self, event: BoardView.Pencilled) -> None:
        self._cycle_pencil(event.cell)

    def action_reveal(self) -> None:
        if self.session.snapshot.over:
            self.action_next_unsolved()
        elif self._can_act_at_cursor():
            self._play(reveal_or_chord(self.session.snapshot, self.board.cursor))

    def action_flag(self) -> None:
        if self._can_act_at_cursor():
            self._play(Flag(self.board.cursor))

    def action_pencil(self) -> None:
        if self._can_act_at_cursor():
            self._cycle_pencil(self.board.cursor)

    def action_erase(self) -> None:
        self._dismiss_counterexample()
        self.session.erase_pencil()

    def action_hint(self) -> None:
        self._dismiss_counterexample()
        if not self.session.snapshot.over:
            self.hints.action_hint()

    def action_retry(self) -> None:
        """Start again, but only when asked twice on one board, since that cannot be undone."""
        snapshot = self.session.snapshot
        if not snapshot.over and self._asked_to_restart is not snapshot:
            self._asked_to_restart = snapshot
            self.panel.notice(f"Press {self.keymap.key_label('retry')} once more to start this puzzle again.")
            return
        self.session.restart()
        self._follow_new_board()

    def action_next_unsolved(self) -> None:
        if following := self.session.next_puzzle:
            self._open(following)

    def action_next_puzzle(self) -> None:
        puzzles = all_puzzles()
        self._open(puzzles[self.session.puzzle.number % len(puzzles)])

    def action_previous_puzzle(self) -> None:
        self._open(all_puzzles()[self.session.puzzle.number - 2])

    def action_open_puzzle(self, puzzle: Puzzle) -> None:
        self._open(puzzle)

    def action_close(self) -> None:
        """Clear away a refuted guess or a hint, or else leave."""
        if self.hints.active:
            self.hints.follow(self.session.snapshot)
        elif not self._dismiss_counterexample():
            self.leave()

    def _open(self, puzzle: Puzzle) -> None:
        self.session.open(puzzle)
        self._follow_new_board()

    def _follow_new_board(self) -> None:
        self._counterexample = None
        self._has_moved = False
        self.board.release_all()
        self.hints.follow(self.session.snapshot)
        self.panel.clear_notices()

    def _can_act_at_cursor(self) -> bool:
        return not self._dismiss_counterexample() and self.board.show_cursor()

    def _dismiss_counterexample(self) -> bool:
        """Bring the player's own board back, and return whether another was shown."""
        was_shown = self._counterexample is not None
        self._counterexample = None
        return was_shown

    def _play(self, move: Click) -> None:
        session = self.session
        before = session.snapshot
        self._counterexample = session.play(move, flag_from_number=self.context.preferences.flag_from_number)
        if self._counterexample or session.snapshot.rows != before.rows:
            self._has_moved = True
            self.hints.follow(session.snapshot)
            self.panel.clear_notices()

    def _cycle_pencil(self, cell: Cell) -> None:
        snapshot = self.session.snapshot
        if snapshot[cell] in UNOPENED:
            self.session.cycle_pencil(cell)
        elif not snapshot.over:
            self.panel.notice(why_no_pencil(cell, snapshot), "muted")

    def _overlay(self) -> Overlay:
        if self.session.snapshot.over:
            return Overlay()
        preferences = self.context.preferences
        return self.hints.overlay()._replace(
            dims=preferences.dim_finished, counts_down=preferences.count_down, pencil=self.session.marks
        )

    def _status_items(self) -> BarGroups:
        session = self.session
        puzzle = session.puzzle
        flag_mode = self.board.pointer.flag_mode
        left = [
            bar_item(f"Puzzle {puzzle.number}", "strong"),
            bar_item(grade_name(puzzle.chapter), "key", rank=2),
        ]
        if puzzle.number in session.solved.numbers:
            left.append(bar_item("solved", "good", rank=3))
        mines = f"{counted(mines_to_find(session.snapshot), 'mine')} left"
        right = flag_mode_items(flag_mode, rank=1)
        if session.slips:
            right.append(bar_item(counted(session.slips, "slip"), "warn", rank=3))
        right += [self._puzzle_mark(each) for each in puzzles_in(puzzle.chapter)]
        right.append(BarItem((Span(" "),), rank=_MARKS_RANK))
        return left, [bar_item(mines, "lit" if flag_mode else "strong", action="flag_mode")], right

    def _puzzle_mark(self, puzzle: Puzzle) -> BarItem:
        """Return one character that says whether a puzzle is open or solved, and opens it when clicked."""
        mark = Span("·", "muted")
        if puzzle == self.session.puzzle:
            mark = Span("▶", "key")
        elif puzzle.number in self.session.solved.numbers:
            mark = Span("●", "good")
        return BarItem((mark,), "open_puzzle", _MARKS_RANK, (puzzle,))

    def _paragraphs(self) -> list[Paragraph]:
        session = self.session
        key = self.keymap.key_label
        if self._counterexample:
            claim = highlight_cell_names(explain_counterexample(self._counterexample))
            return [[*claim, *key_tip(key("reveal"), "or a click goes on", "reveal")]]
        if session.snapshot.over:
            return [[Span(words.solved(session.slips, session.hints), "good")], self._what_comes_next()]
        if self.hints.active:
            return self.hints.paragraphs(key("hint"))
        if self._has_moved or self.panel.in_low_window:
            return []
        return [[Span(words.RULE, "muted")], [Span(words.idea(session.puzzle))]]

    def _what_comes_next(self) -> Paragraph:
        """Return the offer that follows a solved puzzle: the rest of its chapter, or the next puzzle."""
        key = self.keymap.key_label
        if self.session.has_just_enough_to_go_on:
            return [Span(words.ENOUGH_TO_GO_ON), *key_tip(key("drills"), "goes on with the course", "drills")]
        if following := self.session.next_puzzle:
            return key_tip(key("reveal"), f"opens {words.title(following)}", "reveal")
        return [Span(words.ALL_SOLVED)]

    def _keys(self) -> list[BarItem]:
        keymap = self.keymap
        if self._counterexample:
            items = [labelled_key(keymap.key_label("reveal"), "Go on", "reveal")]
        elif not self.session.snapshot.over:
            hint_label = "Why" if self.hints.stepper.step_count else "Hint"
            items = [key_item(keymap, "hint", hint_label), key_item(keymap, "pencil", rank=5)]
        elif self.session.next_puzzle:
            items = [labelled_key(keymap.key_label("reveal"), "Next puzzle", "reveal")]
        else:
            items = []
        return [
            *items,
            key_item(keymap, "retry", rank=4),
            key_item(keymap, "previous_puzzle", rank=3),
            key_item(keymap, "next_puzzle", rank=3),
            key_item(keymap, "drills", "Course", rank=6),
            key_item(keymap, "close", rank=2),
            key_item(keymap, "menu"),
            key_item(keymap, "help"),
        ]
