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
from app.tui.board.view import BoardView
from app.tui.replay.bars import offered_keys, status_items
from app.tui.replay.click_coach import ClickCoach
from app.tui.replay.commentary import Commentary, place_beside
from app.tui.replay.figure_line import FigureLine
from app.tui.replay.playback import FRAME_SECONDS, Playback
from app.tui.replay.stepping import Stepping
from app.tui.replay.summary import SummaryDialog
from app.tui.replay.track import EXTRA_CLICK, MARKS, Track
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar
from app.tui.widgets.cell_names import with_names
from app.tui.widgets.key_items import key_item
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph
from app.wording import review as words
from app.wording.explanation import Explanation
from app.wording.game import move_name
from app.wording.proofs.telling import PANEL
from app.wording.timing import figures_so_far, wait_lines
from core.coach.first_reveal import first_click_after
from core.coach.review import Review
from core.coach.timing.slow_spots import slow_spots
from core.grid import Cell
from core.records.record import Record
from core.records.timeline import Timeline

_RESULTS = {
    "won": Span("Won. ", "good"),
    "lost": Span("Lost. ", "bad"),
    "unfinished": Span("Unfinished. ", "strong"),
}
_LINES_FOR_A_LOW_PROOF = 2  # in a low window, each line is a row less of the board
_MOST_TRACK_LINES = 4  # the line, two of the curve, and the figures


class ReplayScreen(Page):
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
        self, context: Context, timeline: Timeline, *, reviewing: bool = False, plans: Plans | None = None
    ) -> None:
        """With `reviewing` it stands at the end of the game. Without, it plays from the start."""
        super().__init__(context)
        self.timeline, self.playback = timeline, Playback(timeline)
        self.status_bar = Bar(context.look, id="status")
        self.board = BoardView(timeline.snapshot, context)
        self.track = Track(context.look, timeline)
        self.figure_line = FigureLine(context.look)
        self.adviser = Adviser(context.jobs, self.board, self.redraw)
        self.walk = ProofWalk(self.board)  # of the comment on the coming move
        self.commentary = Commentary(context.jobs, timeline, self._reviewed, self._commented)
        self.stepping = Stepping(self.playback, self._arrive)
        self.clicks = ClickCoach(self, self.board, self.stepping, plans)
        self.parts = (self.adviser, self.stepping, self.clicks)
        self._reviewing = reviewing

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.figure_line, self.track, self.key_bar)

    def on_mount(self) -> None:
        self._frames = self.set_interval(FRAME_SECONDS, self._next_frame)
        record = self.timeline.record
        self.adviser.begin(
            self.timeline.snapshot,
            first_click_after(self.timeline.first_reveal, record),
            fair=record.settings.fair,
        )
        self.commentary.start()
        self.clicks.count.start()
        self.stepping.go_to(len(self.timeline.changes) if self._reviewing else 0)
        if not self._reviewing:
            self.action_watch()

    def on_unmount(self) -> None:
        self.commentary.stop()
        self.clicks.stop()
        self.adviser.want_odds(False)

    def on_screen_suspend(self) -> None:
        if not self.is_active:
            self.playback.stop()

    def on_track_moved(self, event: Track.Moved) -> None:
        self.stepping.go_to(event.place, event.time_ms)
        if event.is_extra_click:
            self.clicks.action_next_extra_click()

    def redraw(self) -> None:
        self.walk.follow(None if self.adviser.hint or self.clicks.explanation else self.commentary.comment)
        overlay = self.adviser.overlay(self.clicks.explanation or self.walk.shown)
        self.board.show(self.timeline.snapshot, overlay._replace(named=True))
        self.board.show_recorded_pointer(self.playback.pointer)
        commentary, time_ms = self.commentary, self.playback.time_ms if self.playback.between_moves else None
        self.track.show(
            self.timeline.place, time_ms, commentary.judgements, commentary.pace, self.clicks.extras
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
        elif self.walk.is_under_way:
            self.walk.stop()
        elif self.adviser.active:
            self.adviser.want_odds(False)
        else:
            self.leave()

    def action_watch(self) -> None:
        self.playback.play_or_stop()
        self._frames.resume()
        self._arrive()

    def action_previous_mistake(self) -> None:
        self._go_to_mistake(backwards=True)

    def action_next_mistake(self) -> None:
        self._go_to_mistake(backwards=False)

    def action_previous_slow_spot(self) -> None:
        self._go_to_slow_spot(backwards=True)

    def action_next_slow_spot(self) -> None:
        self._go_to_slow_spot(backwards=False)

    def action_hint(self) -> None:
        if not self.timeline.snapshot.over:
            self.playback.stop()
            self.adviser.action_hint()

    def action_next_step(self) -> None:
        self._proof_in_view.action_next_step()

    def action_previous_step(self) -> None:
        self._proof_in_view.action_previous_step()

    async def action_summary(self) -> None:
        if review := self._finished_review():
            dialog = SummaryDialog(
                self.keymap, self.commentary.figures, words.summary(review), self.commentary.timing
            )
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
            timeline.seek(timeline.place - 1)
        events = timeline.coming.event if timeline.coming else len(timeline.record.events)
        await self.announce(self.TakenOver(timeline.record, events, self.board.cursor))

    @property
    def _proof_in_view(self) -> ProofWalk:
        return self.adviser.walk if self.adviser.hint else self.walk

    def _make_room_for_track(self) -> None:
        """The line comes first, then its curve and the figures. All give way sooner than shrink the board."""
        if self.track.dragging:
            return
        taken, lines = self.panel.lines_taken, _MOST_TRACK_LINES
        while lines > 1 and not self.board.is_untouched_by(taken(lent=lines)):
            lines -= 1
        if lines == 1 and not self.board.looks_the_same_with(taken(lent=1), taken(lent=0)):
            lines = 0
        self.panel.lend(lines)
        has_figures = lines > 2
        self.track.curve_height = max(lines - 1 - has_figures, 0)
        for widget, is_shown in (self.track, lines > 0), (self.figure_line, has_figures):
            if widget.display != is_shown:
                widget.display = is_shown

    def _figures_so_far(self) -> dict[str, str]:
        pace, time_ms, coming = self.commentary.pace, self.playback.time_ms, self.timeline.coming
        if pace is None or not pace.three_bv:
            return {}
        metrics = pace.metrics_at(time_ms, events=coming.event if coming else None)
        return figures_so_far(metrics, pace.at(time_ms))

    def _go_to_slow_spot(self, *, backwards: bool) -> None:
        place = place_beside(slow_spots(self.timeline), self.timeline.place, backwards=backwards)
        if place is None:
            self.panel.notice("No move in this game took much longer than the rest.", "good")
        else:
            self.stepping.go_to(place)

    def _go_to_mistake(self, *, backwards: bool) -> None:
        if self._finished_review():
            place = self.commentary.mistake_beside(self.timeline.place, backwards=backwards)
            if place is None:
                self.panel.notice("There was no mistake in this game.", "good")
            else:
                self.stepping.go_to(place)

    def _finished_review(self) -> Review | None:
        if self.commentary.review is None:
            self.panel.notice("The review is not ready yet.")
        return self.commentary.review

    def _next_frame(self) -> None:
        place, was_playing = self.timeline.place, self.playback.playing
        self.playback.advance()
        if self.timeline.place != place or was_playing != self.playback.playing:
            self._arrive()
        elif self.commentary.review and not self.playback.playing:
            self._frames.pause()
        self.redraw()

    def _arrive(self) -> None:
        """The timeline has come to another place."""
        self.adviser.follow(self.timeline.snapshot)
        self.clicks.put_away()
        if cell := self.stepping.cursor:
            self.board.place_cursor(cell)
        self._comment_on_move()

    def _comment_on_move(self) -> None:
        self.commentary.drop_comment()
        if not self.playback.playing:
            room = min(_LINES_FOR_A_LOW_PROOF * self.panel.text_width, PANEL) if self.low else PANEL
            self.commentary.comment_on_coming_move(most=room)
        self.redraw()

    def _reviewed(self) -> None:
        self.panel.clear_notices()
        self._comment_on_move()

    def _commented(self) -> None:
        self.board.bring_into_view(self.board.cursor)
        self.redraw()

    def _paragraphs(self) -> list[Paragraph]:
        timeline, commentary, hint_key = self.timeline, self.commentary, self.keymap.first("hint")
        if self.adviser.hint:
            return self.adviser.paragraphs(hint_key, about_cursor=False)
        if self.walk.is_under_way:
            return [self.walk.spans()]
        if self.clicks.awaits_plan:
            return [[Span("Searching for the fewest clicks…", "muted")]]
        if extra_click := self.clicks.explanation:
            return [[EXTRA_CLICK._replace(role="key"), Span(f" {extra_click.text}")]]
        if commentary.review is None:
            return [[Span(f"Reviewing… {commentary.progress:.0%}", "muted")]]
        if self.playback.playing:
            return []
        if timeline.coming is None:
            return self._conclusion(commentary.review)
        if judgement := commentary.judgements.get(timeline.place):
            told = with_names(commentary.comment or Explanation(words.remark(judgement)))
            # The key bar offers the steps too, so a proof that is told whole leaves the room to the wait.
            tips = self.walk.tips() if commentary.comment and commentary.comment.is_outline else []
            verdict = [MARKS.get(judgement.verdict, Span("✓", "good")), Span(" "), *told]
            return [verdict + self._wait(verdict + tips) + tips]
        coming = [Span("Next: ", "muted"), Span(f"{move_name(timeline.coming.move, timeline.snapshot)}.")]
        return [coming + self._wait(coming), *self.adviser.paragraphs(hint_key, about_cursor=False)]

    def _wait(self, beside: Paragraph) -> list[Span]:
        """Say what the wait for the coming move went on, as fully as there is room for beside these words."""
        timing, coming = self.commentary.timing, self.timeline.coming
        if timing is None or coming is None:
            return []
        spent = timing.between(self.timeline.snapshot.time_ms, coming.after.time_ms)
        for text in wait_lines(spent):
            wait = Span(f" {text}", "muted")
            lines = self.panel.lines_for([*beside, wait])
            if lines == self.panel.lines_for(beside) or self.board.is_untouched_by(1 + lines):
                return [wait]
        return []

    def _conclusion(self, review: Review) -> list[Paragraph]:
        result = _RESULTS[review.result]
        if self.low:
            return [[result, Span(self.keymap.first("summary"), "key"), Span(" shows the summary.")]]
        summary = words.summary(review)
        verdicts, survival = [result, Span(summary.verdicts)], [Span(summary.survival)]
        if not (clicks := self.clicks.conclusion()):
            return [verdicts, survival]
        every_line: list[Paragraph] = [verdicts, survival, clicks]
        has_room = self.board.is_untouched_by(_MOST_TRACK_LINES + sum(map(self.panel.lines_for, every_line)))
        return every_line if has_room else [verdicts, clicks]
