"""A chapter's example, and the drills: a position, one answer, and its proof."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult

from app.jobs import Job, JobSlot
from app.play.drills.picker import DrillPicker
from app.play.drills.round import DrillRound
from app.play.drills.training import ExampleWalk, TrainingSession
from app.play.games_in_play import GamesInPlay
from app.store.config.keys import CURSOR
from app.tui.board.cursor_keys import CursorKeys
from app.tui.board.proof_stepper import ProofStepper
from app.tui.board.renderer import Overlay
from app.tui.board.view import BLANK_BOARD, BoardView
from app.tui.drills.bars import example_keys, offered_keys, status_items
from app.tui.drills.prompts import (
    ROOMY_HEIGHT,
    PromptBuilder,
    curtain_text,
    sprint_introduction,
    sprint_result,
)
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar, key_item
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import explanation_spans
from app.tui.widgets.timer import OneShotTimer
from app.wording.drills import passed
from core.coach.drills.drill import MAX_SIDE
from core.coach.drills.schedule import Course
from core.dealing.rng import draw_seed
from core.grid import Cell, Grid
from core.moves import Click, Flag
from core.rules.buttons import reveal_or_chord

_LARGEST_DRILL = Grid(MAX_SIDE, MAX_SIDE)
_DOUBLE_CLICK_SECONDS = 0.4  # a click this soon after an answer is not meant to skip its proof
_REACTION_SECONDS = 0.2  # against the clock, a move this soon after a drill appears was meant for the last
_SCORE_SECONDS = 1  # nor is a key this soon after the minute's end meant to skip the score
_TICK_DELAY_MS = 5  # so that the clock has surely come to its next second


class DrillScreen(Page):
    """Shows one drill after another, untimed or against the clock, and the proof of each answer."""

    ACTIONS: ClassVar[Sequence[str]] = (
        "timed",
        *CURSOR,
        *Page.ACTIONS,
        "reveal",
        "flag",
        "flag_mode",
        "hint",
        "next_step",
        "previous_step",
        "drills",
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "reveal": "Reveal a safe cell, or go to the next drill",
        "flag": "Flag a mine",
        "hint": "Hint, which counts as a miss; ask again for the answer",
        "next_frontier": "Next covered cell beside a number; or skip an example",
        "drills": "The course, with your progress",
    }
    VERTICAL_BREAKPOINTS = [(0, "low"), (ROOMY_HEIGHT, "roomy")]  # noqa: RUF012 (Textual's way)
    # Room for the longest proof, so that the board stays still when it comes.
    DEFAULT_CSS = "DrillScreen.roomy #panel { min-height: 5; }"

    def __init__(
        self,
        context: Context,
        in_play: GamesInPlay,
        seed: int | None = None,
        *,
        course: Course = "coach",
        timed: bool = False,
        with_example: bool = False,
    ) -> None:
        super().__init__(context)
        picker = DrillPicker(in_play, draw_seed() if seed is None else seed)
        self.training = TrainingSession(picker, in_play.clock, course, timed=timed, with_example=with_example)
        self.status_bar = Bar(context.look, id="status")
        self.board = BoardView(BLANK_BOARD, context, playable=True, always_named=True)
        self.stepper = ProofStepper(self.board)
        self._cursor_keys = CursorKeys(self.board)
        self.parts = (self._cursor_keys, self.board.pointer)
        self._prepare_job = JobSlot(context.jobs)
        self._next_round: DrillRound | None = None  # made while the last proof is being read
        self._has_no_next_round = False
        self._misplaced: Cell | None = None  # where a move was made that is no answer
        self._by_mouse = False
        self._clock_timer = OneShotTimer(self)

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.key_bar)

    def redraw(self) -> None:
        training = self.training
        current = self.training.round
        sprint = self.training.sprint
        self.board.set_frame(_LARGEST_DRILL if sprint else None)  # a racing hand must find the cells in place
        if training.example:
            self._draw_example(training.example)
            return
        if current:
            self._draw_drill(current)
        else:
            self._draw_curtain()
        self.status_bar.show(*status_items(training, flag_mode=self.board.pointer.flag_mode))
        step_keys = [key_item(self.keymap, "hint", "Why")] if self.stepper.step_count else []
        self.key_bar.show(middle=[*step_keys, *offered_keys(self.keymap, training)])
        if training.is_sprint_clock_running:
            past_the_second_ms = training.left_ms % 1000 + _TICK_DELAY_MS
            self._clock_timer.start(past_the_second_ms / 1000, self._on_clock_tick)

    def on_mount(self) -> None:
        self.app.app_suspend_signal.subscribe(self, lambda _: self.training.pause(), immediate=True)
        self.app.app_resume_signal.subscribe(self, lambda _: self.on_screen_resume())
        self._prepare_next_round()

    def on_screen_suspend(self) -> None:
        """No drill is timed behind a dialog."""
        if self.app.screen is not self:
            self.training.pause()
            self.redraw()

    def on_screen_resume(self) -> None:
        if self.app.screen is self:
            self.training.resume()
            self.redraw()

    def on_unmount(self) -> None:
        self._prepare_job.cancel()

    async def on_board_view_move_made(self, event: BoardView.MoveMade) -> None:
        if isinstance(event.move, Click):
            self._by_mouse = True
            if self.training.example:
                await self.action_next()
            elif not self.training.answered:
                self._answer(event.move)
            elif self.training.seconds_waited > _DOUBLE_CLICK_SECONDS:
                await self.action_next()

    async def action_reveal(self) -> None:
        self._by_mouse = False
        if self.training.example or self.training.answered or self.training.round is None:
            await self.action_next()
        else:
            self._answer(reveal_or_chord(self.board.snapshot, self.board.cursor))

    def action_next_step(self) -> None:
        if self.training.example:
            self._step_example(1)
        elif self.training.round and self.training.round.counterexample:
            self.training.round.counterexample = None
        else:
            self.stepper.action_next_step()

    def action_previous_step(self) -> None:
        if self.training.example:
            self._step_example(-1)
        else:
            self.stepper.action_previous_step()

    def action_next_frontier(self) -> None:
        """Skip the example, or else move the cursor as on any board."""
        if self.training.example:
            self.training.end_example()
            self._show_round()
        else:
            self._cursor_keys.action_next_frontier()

    def action_flag(self) -> None:
        self._by_mouse = False
        self._answer(Flag(self.board.cursor))

    def action_hint(self) -> None:
        """Give a hint, then the answer, and after an answer the next step of its proof."""
        self._end_sprint_if_due()
        if self.training.example or self.training.answered:
            self.action_next_step()
        elif (current := self.training.round) and not current.over:
            self._misplaced = None
            self.training.ask_for_hint(current)
            if current.over:
                self._finish_round(current)
            # In a low window the words take rows from the board, so wait to see what is left of it.
            self.call_after_refresh(self.board.bring_into_view, current.question.drill.cell)

    async def action_next(self) -> None:
        """Go on in the example or to the next drill, start a sprint or its repeat, or end the sitting."""
        training = self.training
        sprint = self.training.sprint
        if training.example:
            self._step_example(1)
        elif training.has_run_out or training.has_finished_chapter:
            await self.pass_on("learn")
        elif sprint and sprint.over:
            if training.seconds_waited > _SCORE_SECONDS:
                training.set_timed(True)
                await self.action_next()
        elif sprint and not sprint.running:
            sprint.started = True
            self._begin_round(self._next_round)
        elif training.answered and not self._end_sprint_if_due():
            self._begin_round(self._next_round)

    def action_timed(self) -> None:
        self.training.set_timed(self.training.sprint is None)
        self._has_no_next_round = False
        self._begin_round(None)
        self._prepare_next_round()

    def _step_example(self, by: int) -> None:
        self.training.step_example(by)
        if self.training.example is None:
            self._show_round()

    def _draw_example(self, example: ExampleWalk) -> None:
        snapshot, explanation, odds = example.step
        self.stepper.follow(None)
        self.board.show(snapshot, Overlay(odds=odds).explaining(explanation))
        self.board.place_cursor(Cell(0, 0), None)
        self.board.scroll_to_explanation(explanation)
        self.panel.show(explanation_spans(explanation, self.context.look))
        self.status_bar.show(*status_items(self.training, flag_mode=False))
        self.key_bar.show(middle=example_keys(self.keymap, example))

    def _draw_drill(self, current: DrillRound) -> None:
        training = self.training
        stepper = self.stepper
        prompts = PromptBuilder(training, current, self.keymap, self.app.size)
        prompt = prompts.current(self._misplaced)
        stepper.follow(prompt.explanation)
        snapshot = current.question.drill.snapshot if stepper.is_stepping else current.snapshot
        if current.counterexample:
            snapshot = current.counterexample.snapshot
        curtain = " " if training.sprint and training.paused else ""
        self.board.show(snapshot, Overlay(curtain=curtain).explaining(stepper.shown))
        words = stepper.spans("hint")
        self.panel.show(*([words] if stepper.is_stepping else prompt.paragraphs(words, roomy=prompts.roomy)))

    def _draw_curtain(self) -> None:
        """Hide the board while a drill is being made, around a sprint, and when the drills run out."""
        sprint = self.training.sprint
        roomy = self.app.size.height >= ROOMY_HEIGHT
        self.stepper.follow(None)
        curtain = "Done" if self.training.has_run_out else curtain_text(sprint)
        self.board.show(self.board.snapshot, Overlay(curtain=curtain))
        if self.training.has_run_out:
            self.panel.show(*self.training.closing_words())
        elif sprint is None or sprint.running:
            self.panel.show([Span("Finding a position…", "muted")])
        elif sprint.started:
            self.panel.show(*sprint_result(sprint))
        else:
            self.panel.show(*sprint_introduction(sprint, self.training.progress, roomy=roomy))

    def _on_clock_tick(self) -> None:
        if self.training.is_sprint_clock_running:
            self._end_sprint_if_due()
        self.redraw()

    def _end_sprint_if_due(self) -> bool:
        """End the sprint if its time is up, and return whether it has just ended."""
        ended = self.training.end_sprint_if_due()
        if ended:
            self._misplaced = None
            self.board.release_all()
        return ended

    def _answer(self, move: Click) -> None:
        """Take a move as the answer, or note its cell if it answers nothing."""
        training = self.training
        if training.is_sprint_clock_running and (
            self._end_sprint_if_due() or training.seconds_waited < _REACTION_SECONDS
        ):
            return
        current = training.round
        if current and not (current.over or training.example):
            if training.answer(current, move):
                self._finish_round(current)
            else:
                self._misplaced = move.cell

    def _finish_round(self, current: DrillRound) -> None:
        """Prepare the next drill or, after a right answer in a sprint, show the one that is prepared."""
        self._misplaced = None
        self.board.place_cursor(self.board.cursor, None)  # it would hide the answer's colour
        if self.training.sprint is None:
            self._prepare_next_round()
        elif current.is_right_unaided:
            if self.training.passed:
                self.panel.notice(passed(self.training.passed))
            self._begin_round(self._next_round)

    def _prepare_next_round(self) -> None:
        """Start making the next drill in the background."""
        picker = self.training.picker
        course = self.training.course
        shown = self.training.round
        last = shown.drill if shown else None
        most_rows = self.app.size.height // 2 - 1
        sprint = self.training.sprint

        def make_round(job: Job) -> DrillRound | None:
            if sprint:
                return picker.next_timed_round(sprint.grade, last, most_rows, job.budget())
            return picker.next_round(course, last, most_rows, job.budget())

        self._next_round = None
        self._prepare_job.start(make_round, self._on_round_prepared)

    def _on_round_prepared(self, prepared: DrillRound | None) -> None:
        self._next_round = prepared
        self._has_no_next_round = prepared is None
        sprint = self.training.sprint
        if self.training.round is None and (sprint is None or sprint.running):
            self._begin_round(prepared)
        self.redraw()

    def _begin_round(self, coming: DrillRound | None) -> None:
        """Show a drill. With None, the drill that is being made is shown as soon as it is ready."""
        self._misplaced = None
        self.training.begin(coming)
        self.training.has_run_out = self._has_no_next_round
        self._show_round()
        if coming and self.training.sprint:
            self._prepare_next_round()

    def _show_round(self) -> None:
        self.board.release_all()
        current = self.training.round
        if current and not self.training.example:
            self.board.show(current.snapshot)
            self.board.place_cursor(current.cursor_start, None if self._by_mouse else "cursor")
