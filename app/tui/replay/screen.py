"""A game played back, with its review.

Standing still, it shows the board that the player saw and the move that they were about to make.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.message import Message

from app.store.config.keys import REPLAY
from app.store.plans import Plans
from app.tui.board.adviser import Adviser
from app.tui.board.proof_walk import ProofWalk
from app.tui.replay.bars import offered_keys, status_items
from app.tui.replay.click_coach import ClickCoach
from app.tui.replay.figure_line import FigureLine
from app.tui.replay.move_coach import NOT_READY, MoveCoach
from app.tui.replay.plan import PlanScreen
from app.tui.replay.playback_page import PlaybackPage
from app.tui.replay.summary import SummaryDialog
from app.tui.replay.track import EXTRA_CLICK, MOST_TRACK_LINES, Track
from app.tui.theme.look import Span
from app.tui.widgets.key_items import key_item
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph
from app.wording.review import summary
from app.wording.timing import figures_so_far
from core.coach.first_reveal import first_click_rule_given
from core.efficiency.fewest import ClickPlan
from core.grid import Cell
from core.records.record import Record
from core.records.timeline import Timeline


class ReplayScreen(PlaybackPage):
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
        self, context: Context, timeline: Timeline, plans: Plans, *, reviewing: bool = False
    ) -> None:
        """With `reviewing` it opens on the losing move, or at the end. Without, it plays from the start."""
        super().__init__(context, timeline)
        self.track = Track(context.look, timeline)
        self.figure_line = FigureLine(context.look)
        self.adviser = Adviser(context.jobs, self.board, self.redraw)
        self.moves = MoveCoach(context, self.playback, self.board, self.panel, self.go_to, self.redraw)
        self.clicks = ClickCoach(
            context,
            timeline,
            self.board,
            self.panel,
            plans,
            go_to=self.go_to,
            play_plan=self._play_plan,
            changed=self._show_click_count,
        )
        self.commentary = self.moves.commentary
        self.parts = (self.adviser, self.moves, self.clicks)
        self._reviewing = reviewing

    @property
    def needs_frames(self) -> bool:
        """The review's progress is shown as it goes."""
        return super().needs_frames or self.commentary.review is None

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.figure_line, self.track, self.key_bar)

    def on_mount(self) -> None:
        record = self.timeline.record
        self.adviser.begin(
            self.timeline.snapshot,
            first_click_rule_given(self.timeline.first_reveal, record),
            fair=record.settings.fair,
        )
        self.commentary.start()
        self.clicks.count.start()
        if self._reviewing:
            self.go_to(self.timeline.deciding_place)
        else:
            self.go_to(0)
            self.action_watch()

    def on_unmount(self) -> None:
        self.commentary.stop()
        self.clicks.stop()
        self.adviser.want_odds(False)

    def on_track_moved(self, event: Track.Moved) -> None:
        self.go_to(event.place, event.time_ms)
        if event.is_extra_click:
            self.clicks.action_next_extra_click()

    def arrive(self) -> None:
        self.adviser.follow(self.timeline.snapshot)
        self.clicks.put_away()
        super().arrive()
        self.moves.comment_on_move()

    def redraw(self) -> None:
        commentary, extra_click, walk = self.commentary, self.clicks.explanation, self.moves.walk
        walk.follow(None if self.adviser.hint or extra_click else commentary.comment)
        overlay = self.adviser.overlay(extra_click or walk.shown)
        self.board.show(self.timeline.snapshot, overlay._replace(named=True))
        self.board.show_recorded_pointer(self.playback.pointer)
        time_ms = self.playback.time_ms if self.playback.between_moves else None
        self.track.show(
            self.timeline.move_number, time_ms, commentary.judgements, commentary.pace, self.clicks.extras
        )
        self.figure_line.show(self._figures_so_far())
        self.status_bar.show(*status_items(self.playback, self.context.look.glyphs))
        self.panel.show_map(self.board.small_map)
        self.panel.show(*self._paragraphs())
        self._make_room_for_track()
        proof = self._proof_in_view
        why = [key_item(self.keymap, "next_step", rank=proof.key_rank)] if proof.step_count else []
        self.key_bar.show(middle=[*why, *offered_keys(self.keymap, self.playback)])

    def action_close(self) -> None:
        """Escape calls off a wait for the plan, and puts a hint and the odds away, before it leaves."""
        if self.clicks.awaits_plan:
            self.clicks.put_away()
        elif self.moves.walk.is_under_way:
            self.moves.walk.stop()
        elif self.adviser.active:
            self.adviser.want_odds(False)
        else:
            self.leave()

    def action_hint(self) -> None:
        if not self.timeline.snapshot.over:
            self.playback.stop()
            self.adviser.action_hint()

    def action_next_step(self) -> None:
        self._proof_in_view.action_next_step()

    def action_previous_step(self) -> None:
        self._proof_in_view.action_previous_step()

    async def action_summary(self) -> None:
        commentary = self.commentary
        if commentary.review is None:
            self.panel.notice(NOT_READY)
            return
        dialog = SummaryDialog(self.keymap, commentary.figures, summary(commentary.review), commentary.timing)
        self.clicks.count.want_plan()
        dialog.show_clicks(self.clicks.count.lines)
        await self.app.push_screen(dialog)

    async def action_export(self) -> None:
        await self.announce(self.ExportAsked(self.timeline.record))

    async def action_copy(self) -> None:
        changes = self.timeline.changes
        await self.announce(self.CopyAsked(self.timeline.record, bool(changes) and changes[-1].after.over))

    async def action_figures(self) -> None:
        await self.announce(self.FiguresAsked(self.timeline.record))

    async def action_race(self) -> None:
        await self.announce(self.RaceAsked(self.timeline.record))

    async def action_take_over(self) -> None:
        timeline = self.timeline
        if timeline.snapshot.over:
            timeline.seek(timeline.move_number - 1)
        events = timeline.next_change.event if timeline.next_change else len(timeline.record.events)
        await self.announce(self.TakenOver(timeline.record, events, self.board.cursor))

    @property
    def _proof_in_view(self) -> ProofWalk:
        return self.adviser.walk if self.adviser.hint else self.moves.walk

    def _show_click_count(self) -> None:
        if isinstance(self.app.screen, SummaryDialog):
            self.app.screen.show_clicks(self.clicks.count.lines)
        self.redraw()

    def _play_plan(self, plan: ClickPlan, timeline: Timeline) -> None:
        self.redraw()
        if self.app.screen is self:
            self.app.push_screen(PlanScreen(self.context, plan, timeline))

    def _make_room_for_track(self) -> None:
        """The line comes first, then its curve and the figures. All give way sooner than shrink the board."""
        if self.track.dragging:
            return
        taken, lines = self.panel.lines_taken, MOST_TRACK_LINES
        while lines > 1 and not self.board.fitting.is_untouched_by(taken(lent=lines)):
            lines -= 1
        if lines == 1 and not self.board.fitting.looks_the_same_with(taken(lent=1), taken(lent=0)):
            lines = 0
        self.panel.lend(lines)
        has_figures = lines > 2
        self.track.curve_height = max(lines - 1 - has_figures, 0)
        for widget, is_shown in (self.track, lines > 0), (self.figure_line, has_figures):
            if widget.display != is_shown:
                widget.display = is_shown

    def _figures_so_far(self) -> dict[str, str]:
        pace, time_ms, coming = self.commentary.pace, self.playback.time_ms, self.timeline.next_change
        if pace is None or not pace.three_bv:
            return {}
        metrics = pace.metrics_at(time_ms, events=coming.event if coming else None)
        return figures_so_far(metrics, pace.at(time_ms))

    def _paragraphs(self) -> list[Paragraph]:
        timeline, commentary, hint_key = self.timeline, self.commentary, self.keymap.first("hint")
        if self.adviser.hint:
            return self.adviser.paragraphs(hint_key, about_cursor=False)
        if self.moves.walk.is_under_way:
            return [self.moves.walk.spans()]
        if self.clicks.awaits_plan:
            return [[Span("Searching for the fewest clicks…", "muted")]]
        if extra_click := self.clicks.explanation:
            return [[EXTRA_CLICK._replace(role="key"), Span(f" {extra_click.text}")]]
        if commentary.review is None:
            return [[Span(f"Reviewing… {commentary.progress:.0%}", "muted")]]
        if self.playback.playing:
            return []
        if timeline.next_change is None:
            return self.moves.conclusion(commentary.review, self.clicks.conclusion())
        if judgement := commentary.judgements.get(timeline.move_number):
            return [self.moves.verdict(judgement)]
        coming = self.next_move_in_words()
        return [coming + self.moves.wait(coming), *self.adviser.paragraphs(hint_key, about_cursor=False)]
