"""The screen on which a stretch of the player's own game is played again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult

from app.jobs import JobSlot
from app.play.drills.stretch_practice import StretchPractice, TryResult
from app.play.games_in_play import GamesInPlay
from app.store.config.keys import CURSOR
from app.tui.board.cursor_keys import CursorKeys
from app.tui.board.renderer import Overlay
from app.tui.board.route import Route
from app.tui.board.tiles import Highlight
from app.tui.board.view import BLANK_BOARD, BoardView
from app.tui.drills.scoreboard import LINES, Scoreboard
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar, BarItem, bar_item, flag_mode_items, key_item
from app.tui.widgets.page import Context, Page
from app.wording import stretches as words
from app.wording.explanation import Explanation
from app.wording.grades import STRETCH_TITLES
from app.wording.numbers import counted
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.run import StretchRun, goal_for
from core.coach.stretches.stretch import Stretch
from core.grid import Cell
from core.moves import Chord, Click, Flag, Reveal
from core.rules.buttons import reveal_or_chord
from core.snapshot import Snapshot, with_symbols
from core.symbols import COVERED, NONZERO_DIGITS

_HIDE_NUMBERS = str.maketrans(NONZERO_DIGITS, "0" * len(NONZERO_DIGITS))
_MOVE_HIGHLIGHTS: dict[type, Highlight] = {Reveal: "safe", Flag: "mined", Chord: "number"}
_OVERRUN_SECONDS = 0.6  # a move this soon after the end belongs to the try, and must not skip its result


class StretchScreen(Page):
    """Shows a stretch on its whole board, laid out as a game is, so that the hand moves as it does in one."""

    ACTIONS: ClassVar[Sequence[str]] = (
        *CURSOR,
        *Page.ACTIONS,
        "reveal",
        "flag",
        "flag_mode",
        "restart",
        "new_game",
        "next_step",
        "previous_step",
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "reveal": "Start the clock; reveal or chord; then go on",
        "restart": "Try this stretch again",
        "new_game": "Go to the next stretch",
        "next_step": "After a try, show the better way move by move",
        "previous_step": "One move back in the better way",
    }
    # The words and the scoreboard take the same lines, so that the board never moves.
    DEFAULT_CSS = f"""
    StretchScreen #panel {{ min-height: {LINES}; }}
    StretchScreen.scored #panel {{ min-height: 0; }}
    """

    def __init__(self, context: Context, in_play: GamesInPlay, kind: StretchKind) -> None:
        super().__init__(context)
        self.practice = StretchPractice(in_play, kind)
        self.status_bar = Bar(context.look, id="status")
        self.board = BoardView(BLANK_BOARD, context, playable=True, always_named=True)
        self.scoreboard = Scoreboard(context.look)
        self.parts = (CursorKeys(self.board), self.board.pointer)
        self._search = JobSlot(context.jobs)
        self._is_searching = True
        self._step = 0  # the move of the better way that is shown, counted from 1; 0 shows them all

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.scoreboard, self.panel, self.key_bar)

    def redraw(self) -> None:
        practice = self.practice
        result = practice.result
        self.set_class(result is not None, "scored")
        self.scoreboard.show(result.entry if result else None)
        self.board.visible = practice.stretch is not None or self._is_searching
        self.panel.lend_lines(LINES if result else 0)
        if result and practice.run:
            status = self._draw_result(result, practice.run)
        elif practice.run:
            status = self._draw_run(practice.run)
        elif practice.stretch:
            status = self._draw_ready(practice.stretch)
        else:
            status = self._draw_no_stretch()
        self.status_bar.show(self._title_items(), status, self._goal_items())
        general_keys = [key_item(self.keymap, action) for action in ("close", "menu", "help")]
        self.key_bar.show(middle=[*self._key_items(), *general_keys])

    def on_mount(self) -> None:
        self.app.app_suspend_signal.subscribe(self, lambda _: self._abandon_try(), immediate=True)
        self._find_next()

    def on_screen_suspend(self) -> None:
        if self.app.screen is not self:
            self._abandon_try()

    def on_unmount(self) -> None:
        self._search.cancel()

    def on_board_view_pointer_moved(self) -> None:
        if self.board.pointer_place:
            across, down = self.board.pointer_place
            self.practice.point(Cell(int(down), int(across)))

    def on_board_view_move_made(self, event: BoardView.MoveMade) -> None:
        practice = self.practice
        move = event.move
        if practice.stretch is None or not isinstance(move, Click):
            return
        if practice.result:
            self._go_on()
        elif practice.run:
            practice.point(move.cell)
            practice.play(move)
        elif move.cell == practice.stretch.start:
            practice.start("mouse")

    def action_reveal(self) -> None:
        practice = self.practice
        if practice.result:
            self._go_on()
        elif practice.run:
            self._play_at_cursor(reveal_or_chord(self.board.snapshot, self.board.cursor))
        elif practice.stretch:
            self.board.place_cursor(practice.stretch.start)
            practice.start("keys")

    def action_flag(self) -> None:
        if self.practice.is_running:
            self._play_at_cursor(Flag(self.board.cursor))

    def action_restart(self) -> None:
        self.practice.reset()
        self._step = 0
        self.board.release_all()

    def action_new_game(self) -> None:
        if self.practice.stretch:
            self._find_next()

    def action_next_step(self) -> None:
        self._step_by(1)

    def action_previous_step(self) -> None:
        self._step_by(-1)

    def _play_at_cursor(self, move: Click) -> None:
        if self.board.show_cursor():
            self.practice.play(move)

    def _step_by(self, steps: int) -> None:
        if result := self.practice.result:
            self._step = (self._step + steps) % (len(result.entry.stretch.better_moves) + 1)

    def _go_on(self) -> None:
        """Go to the next stretch after a try that met its goal, and otherwise to another try."""
        result = self.practice.result
        if result is None or self.practice.seconds_passed < _OVERRUN_SECONDS:
            return
        if result.entry.met_goal:
            self._find_next()
        else:
            self.action_restart()

    def _abandon_try(self) -> None:
        """Call off a try in progress, since its clock cannot be paused fairly."""
        if self.practice.is_running:
            self.action_restart()
            self.redraw()

    def _find_next(self) -> None:
        queue = self.practice.queue
        to_repeat = self.practice.to_repeat
        self.practice.show(None)
        self._is_searching = True
        self._search.start(lambda job: queue.next(to_repeat, job.budget()), self._show_stretch)

    def _show_stretch(self, stretch: Stretch | None) -> None:
        self._is_searching = False
        self.practice.show(stretch)
        self.action_restart()
        self.redraw()
        if stretch:
            self.board.place_cursor(stretch.start, None)
            self.board.scroll_to_explanation(Explanation("", area=(stretch.start, *sorted(stretch.area))))

    # Each of these draws the board and the panel, and returns the middle of the status bar.

    def _draw_no_stretch(self) -> list[BarItem]:
        practice = self.practice
        self.board.show_recorded_pointer(None)
        self.board.show(self.board.snapshot, Overlay(curtain=" "))
        if self._is_searching:
            self.panel.show([Span("Looking through your games…", "muted")])
        else:
            beaten = practice.beaten_count
            self.panel.show(
                words.nothing_left(practice.kind, beaten=beaten, unbeaten=practice.unbeaten_count)
            )
        return []

    def _draw_ready(self, stretch: Stretch) -> list[BarItem]:
        """Show the board without its numbers, since reading them is part of what is timed."""
        hidden = replace(
            stretch.snapshot, rows=tuple(row.translate(_HIDE_NUMBERS) for row in stretch.snapshot.rows)
        )
        self.board.show(hidden, Overlay(_lit_area(stretch, hidden)))
        self.board.show_recorded_pointer(stretch.start)
        key = self.keymap.key_label("reveal")
        start = f"Click the marked cell, {stretch.start}, or press {key}, to show the numbers and start."
        self.panel.show([Span(words.task(stretch.kind), "strong")], [Span(start, "muted")])
        return [bar_item("Ready", "warn")]

    def _draw_run(self, run: StretchRun) -> list[BarItem]:
        highlights = _lit_area(run.stretch, run.snapshot)
        goals = tuple(sorted(highlights))  # so that Tab stays in the area
        self.board.show(run.snapshot, Overlay(highlights, goals=goals))
        self.board.show_recorded_pointer(None)
        self.panel.show([Span(words.task(run.stretch.kind), "strong")])
        items = [bar_item("Go!", "good"), bar_item(counted(run.clicks, "click"), rank=2)]
        if run.stretch.targets:
            items.append(bar_item(f"{run.cells_left} to go", rank=1))
        return items

    def _draw_result(self, result: TryResult, run: StretchRun) -> list[BarItem]:
        stretch = run.stretch
        if self._step:
            done = stretch.better_moves[: self._step - 1]
            self._draw_moves(stretch, stretch.after(done), [stretch.better_moves[len(done)]])
        elif stretch.kind is StretchKind.PATH and not result.spoilt_at:
            clicks = (stretch.start, *(move.cell for move in stretch.better_moves))
            self.board.show(stretch.snapshot, Overlay(route=Route(tuple(run.corners), clicks)))
        else:
            self._draw_moves(stretch, stretch.snapshot, stretch.better_moves, result.spoilt_at)
        self.board.show_recorded_pointer(None)
        self.panel.show("" if self.scoreboard.shows_moves else f"Better: {words.better_way(stretch)}.")
        if self._step:
            return [bar_item(f"Better, move {self._step} of {len(stretch.better_moves)}", "key")]
        return [bar_item(words.verdict(*result), "good" if result.entry.met_goal else "bad")]

    def _draw_moves(
        self, stretch: Stretch, snapshot: Snapshot, moves: Sequence[Click], fault: Cell | None = None
    ) -> None:
        """Highlight these moves. A chord's number is shown even where an earlier move has yet to open it."""
        highlights = _lit_area(stretch, snapshot) | {
            move.cell: _MOVE_HIGHLIGHTS[type(move)] for move in moves
        }
        chorded = [move.cell for move in moves if isinstance(move, Chord)]
        numbers = {cell: stretch.layout.numbers[cell.row][cell.column] for cell in chorded}
        if fault:
            highlights[fault] = "fault"
        self.board.show(with_symbols(snapshot, numbers), Overlay(highlights))

    def _title_items(self) -> list[BarItem]:
        items = [bar_item(STRETCH_TITLES[self.practice.kind], "strong", rank=4)]
        items += flag_mode_items(self.board.pointer.flag_mode, rank=2)
        if beaten := self.practice.beaten_count:
            items.append(bar_item(f"{beaten:,} beaten", "muted", rank=5))
        return items

    def _goal_items(self) -> list[BarItem]:
        stretch = self.practice.stretch
        if stretch is None:
            return []
        return [bar_item(f"Goal: {words.goal_text(goal_for(stretch, self.practice.device))}", "key", rank=3)]

    def _key_items(self) -> list[BarItem]:
        keymap = self.keymap
        practice = self.practice
        again = key_item(keymap, "restart", "Retry", rank=1)
        if practice.result:
            go_on = key_item(keymap, "reveal", "Next" if practice.result.entry.met_goal else "Retry")
            other = again if practice.result.entry.met_goal else key_item(keymap, "new_game", "Next", rank=1)
            return [go_on, other, key_item(keymap, "next_step", "Move by move", rank=2)]
        if practice.run:
            return [key_item(keymap, "reveal", rank=2), key_item(keymap, "flag", rank=2), again]
        if practice.stretch:
            return [key_item(keymap, "reveal", "Start"), key_item(keymap, "new_game", "Skip", rank=1)]
        return []


def _lit_area(stretch: Stretch, snapshot: Snapshot) -> dict[Cell, Highlight]:
    """Return a tint for each cell of the area that is still covered."""
    return {cell: "area" for cell in stretch.area if snapshot[cell] == COVERED}
