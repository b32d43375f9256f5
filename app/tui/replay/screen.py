"""A game played back, with its review.

Standing still, it shows the board that the player saw and the move that they were about to make.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.message import Message

from app.store.config.keys import REPLAY
from app.store.plans import PlanCache
from app.tui.board.hints_and_odds import HintsAndOdds
from app.tui.board.proof_stepper import ProofStepper
from app.tui.replay.bars import FigureLine, offered_keys, status_items
from app.tui.replay.click_coach import ClickCoach
from app.tui.replay.move_coach import NOT_READY, MoveCoach
from app.tui.replay.path_coach import PathCoach
from app.tui.replay.playback_page import PlaybackPage
from app.tui.replay.seek_bar import EXTRA_CLICK, MAX_SEEK_BAR_LINES, SeekBar
from app.tui.replay.summary import SummaryDialog
from app.tui.theme.look import Span
from app.tui.widgets.bar import key_item
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph
from app.wording.review import summary
from app.wording.timing import figures_so_far
from core.coach.first_reveal import first_click_rule_given
from core.grid import Cell
from core.records.record import Record
from core.records.timeline import Timeline


class ReplayScreen(PlaybackPage):
    """Plays a game back, with a verdict on each move and hints on request."""

    ACTIONS: ClassVar[Sequence[str]] = (
        *("hint", "next_step", "previous_step", "odds", "analyse", "figures", "copy", "export"),
        *Page.ACTIONS,
        *REPLAY,
    )

    @dataclass
    class TakenOver(Message):
        """The player wants to play on from the move in view, and this record holds the game so far."""

        record: Record
        events: int  # so many of its events have been played
        cursor: Cell

    @dataclass
    class RaceAsked(Message):
        """The player wants to race this game."""

        record: Record

    @dataclass
    class ExportAsked(Message):
        """The player wants this game in a file."""

        record: Record

    @dataclass
    class FiguresAsked(Message):
        """The player wants this game's figures."""

        record: Record

    @dataclass
    class CopyAsked(Message):
        """The player wants this game's board on the clipboard, with its result if it has one."""

        record: Record
        has_result: bool

    def __init__(
        self,
        context: Context,
        timeline: Timeline,
        plans: PlanCache,
        *,
        reviewing: bool = False,
        plain: bool = False,
    ) -> None:
        """With `reviewing` the replay stands at the end of the game. Without, it plays from the start.

        A `plain` review is for a newcomer, and leaves out 3BV, ZiNi and hindsight.
        """
        super().__init__(context, timeline)
        self._plain = plain
        self.seek_bar = SeekBar(context.look, timeline)
        self.figure_line = FigureLine(context.look)
        self.hints_and_odds = HintsAndOdds(context.jobs, self.board, self.redraw)
        self.moves = MoveCoach(context, self.playback, self.board, self.panel, self.go_to, self.redraw)
        self.clicks = ClickCoach(
            context,
            timeline,
            self.board,
            self.panel,
            plans,
            plain=plain,
            go_to=self.go_to,
            changed=self._show_click_count,
        )
        self.path = PathCoach(context, timeline, self.board, self.panel, go_to=self.go_to)
        self.review_loader = self.moves.review_loader
        self.parts = (self.hints_and_odds, self.moves, self.clicks, self.path)
        self._reviewing = reviewing

    @property
    def needs_frames(self) -> bool:
        """Whether the replay is playing, or the review's progress is being shown."""
        return super().needs_frames or self.review_loader.review is None

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.figure_line, self.seek_bar, self.key_bar)

    def on_mount(self) -> None:
        record = self.timeline.record
        self.hints_and_odds.begin(
            self.timeline.snapshot,
            first_click_rule_given(self.timeline.first_reveal, record),
            fair=record.settings.fair,
        )
        self.path.start()  # first, so that it is there when the review is
        self.review_loader.start()
        self.clicks.loader.start()
        if self._reviewing:
            self.go_to(self.timeline.deciding_place)
        else:
            self.go_to(0)
            self.action_watch()

    def on_unmount(self) -> None:
        self.review_loader.stop()
        self.clicks.stop()
        self.path.stop()
        self.hints_and_odds.set_odds_shown(False)

    def on_seek_bar_moved(self, event: SeekBar.Moved) -> None:
        self.go_to(event.place, event.time_ms)
        if event.is_extra_click:
            self.clicks.action_next_extra_click()

    def place_changed(self) -> None:
        self.hints_and_odds.follow(self.timeline.snapshot)
        self.clicks.dismiss()
        self.path.dismiss()
        super().place_changed()
        self.moves.comment_on_move()

    def redraw(self) -> None:
        loader = self.review_loader
        extra_click = self.clicks.explanation
        stepper = self.moves.stepper
        route = self.path.route
        stepper.follow(None if self.hints_and_odds.hint or extra_click or route else loader.comment)
        overlay = self.hints_and_odds.overlay(extra_click or stepper.shown)
        self.board.show(self.timeline.snapshot, overlay._replace(named=True, route=route))
        self.board.show_recorded_pointer(self.playback.pointer)
        time_ms = self.playback.time_ms if self.playback.between_moves else None
        self.seek_bar.show(
            self.timeline.move_number, time_ms, loader.judgements, loader.pace, self.clicks.extras
        )
        self.figure_line.show(self._figures_so_far())
        self.status_bar.show(*status_items(self.playback, self.context.look.glyphs))
        self.panel.show_map(self.board.minimap_lines)
        self.panel.show(*self._paragraphs())
        self._lay_out_seek_bar()
        proof = self._proof_in_view
        step_keys = [key_item(self.keymap, "next_step", rank=proof.key_rank)] if proof.step_count else []
        keys = offered_keys(
            self.keymap, self.playback, self.app.size.width, has_detours=self.path.has_detours
        )
        self.key_bar.show(middle=[*step_keys, *keys])

    def action_close(self) -> None:
        """Escape hides a path, a hint or the odds before it leaves."""
        if self.path.route:
            self.go_to(self.timeline.move_number)
        elif self.moves.stepper.is_stepping:
            self.moves.stepper.stop()
        elif self.hints_and_odds.active:
            self.hints_and_odds.set_odds_shown(False)
        else:
            self.leave()

    def action_hint(self) -> None:
        if not self.timeline.snapshot.over:
            self.playback.stop()
            self.path.dismiss()
            self.hints_and_odds.action_hint()

    def action_next_step(self) -> None:
        self._proof_in_view.action_next_step()

    def action_previous_step(self) -> None:
        self._proof_in_view.action_previous_step()

    async def action_summary(self) -> None:
        loader = self.review_loader
        if loader.review is None:
            self.panel.notice(NOT_READY)
            return
        figures = loader.figures(plain=self._plain)
        dialog = SummaryDialog(
            self.keymap, figures, summary(loader.review), loader.timing, self.path.whole_game
        )
        self.clicks.loader.request_plan()
        dialog.show_clicks(self.clicks.loader.lines)
        await self.app.push_screen(dialog)

    async def action_export(self) -> None:
        await self.post_now(self.ExportAsked(self.timeline.record))

    async def action_copy(self) -> None:
        changes = self.timeline.changes
        await self.post_now(self.CopyAsked(self.timeline.record, bool(changes) and changes[-1].after.over))

    async def action_figures(self) -> None:
        await self.post_now(self.FiguresAsked(self.timeline.record))

    async def action_race(self) -> None:
        await self.post_now(self.RaceAsked(self.timeline.record))

    async def action_take_over(self) -> None:
        timeline = self.timeline
        if timeline.snapshot.over:
            timeline.seek(timeline.move_number - 1)
        events = timeline.next_change.event if timeline.next_change else len(timeline.record.events)
        await self.post_now(self.TakenOver(timeline.record, events, self.board.cursor))

    @property
    def _proof_in_view(self) -> ProofStepper:
        return self.hints_and_odds.stepper if self.hints_and_odds.hint else self.moves.stepper

    def _show_click_count(self) -> None:
        if isinstance(self.app.screen, SummaryDialog):
            self.app.screen.show_clicks(self.clicks.loader.lines)
        self.redraw()

    def _lay_out_seek_bar(self) -> None:
        """Give the lines that the board can spare to the seek bar, then its curve, then the figures."""
        if self.seek_bar.dragging:
            return
        lines_taken = self.panel.lines_taken
        lines = MAX_SEEK_BAR_LINES
        while lines > 1 and not self.board.fit.has_room_for_lines(lines_taken(lent=lines)):
            lines -= 1
        if lines == 1 and not self.board.fit.has_same_layout_with(lines_taken(lent=1), lines_taken(lent=0)):
            lines = 0
        self.panel.lend_lines(lines)
        has_figures = lines > 2
        self.seek_bar.curve_height = max(lines - 1 - has_figures, 0)
        for widget, is_shown in ((self.seek_bar, lines > 0), (self.figure_line, has_figures)):
            if widget.display != is_shown:
                widget.display = is_shown

    def _figures_so_far(self) -> dict[str, str]:
        """Return the running figures by name, or none in a plain review or until the pace is known."""
        pace = self.review_loader.pace
        time_ms = self.playback.time_ms
        coming = self.timeline.next_change
        if self._plain or pace is None or not pace.three_bv:
            return {}
        metrics = pace.metrics_at(time_ms, events=coming.event if coming else None)
        return figures_so_far(metrics, pace.at(time_ms))

    def _paragraphs(self) -> list[Paragraph]:
        """Return the panel's text: a path, a hint, a proof, an extra click or the verdict, in that order."""
        timeline = self.timeline
        loader = self.review_loader
        hint_key = self.keymap.key_label("hint")
        if self.path.route:
            return self.path.paragraphs()
        if self.hints_and_odds.hint:
            return self.hints_and_odds.paragraphs(hint_key, about_cursor=False)
        if self.moves.stepper.is_stepping:
            return [self.moves.stepper.spans()]
        if extra_click := self.clicks.explanation:
            return [[EXTRA_CLICK._replace(role="key"), Span(f" {extra_click.text}")]]
        if loader.review is None:
            return [[Span(f"Reviewing… {loader.progress:.0%}", "muted")]]
        if self.playback.playing:
            return []
        if timeline.next_change is None:
            return self.moves.conclusion(loader.review, self.clicks.conclusion(), self.path.offer())
        if judgement := loader.judgements.get(timeline.move_number):
            return [self.moves.verdict(judgement)]
        coming = self.next_move_in_words()
        return [
            coming + self.moves.wait_note(coming),
            *self.hints_and_odds.paragraphs(hint_key, about_cursor=False),
        ]
