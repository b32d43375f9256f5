"""A game played back, with its review.

Standing still, it shows the board that the player saw and the move that they were about to make.
"""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from app import new_records
from app.jobs import Job, Jobs, Latest
from app.keys import REPLAY
from app.looks.look import Role, Span
from app.playback import Playback
from app.screens.advised import AdvisedScreen
from app.screens.page import Page
from app.screens.summary import SummaryDialog
from app.widgets.bar import Item, item
from app.widgets.board_lines import Overlay, lights_of
from app.widgets.mouse_board import MouseBoard
from app.widgets.panel import Paragraph
from app.widgets.track import MARKS, Track
from app.wording import review as words
from app.wording.game import exact_clock, figures, move_name
from app.wording.hints import HintStep
from core.judgement import Judgement, Verdict
from core.metrics import measure
from core.moves import Chord, Flag, Reveal
from core.review import Review, review
from core.timeline import Timeline

_FRAME_SECONDS = 1 / 30
_JUMP = 10


class ReplayScreen(AdvisedScreen):
    ACTIONS: ClassVar[Sequence[str]] = ("hint", "odds", *Page.ACTIONS, *REPLAY)

    def __init__(self, jobs: Jobs, timeline: Timeline, *, reviewing: bool = False) -> None:
        self.timeline = timeline
        super().__init__(jobs, MouseBoard(self.timeline.snapshot, named=True))
        self.playback = Playback(self.timeline)
        self.track = Track(len(self.timeline.changes), self.go_to)
        self.review: Review | None = None
        self._record, self._reviewing = timeline.record, reviewing
        self._reviewer, self._commentator = Latest(jobs), Latest(jobs)
        self._review_job: Job | None = None
        self._judgements: dict[int, Judgement] = {}
        self._verdicts: dict[int, Verdict] = {}
        self._comment: HintStep | None = None
        self._figures = ""

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, self.board, self.panel, self.track, self.key_bar)

    def on_mount(self) -> None:
        self._frames = self.set_interval(_FRAME_SECONDS, self._next_frame)
        self._start_review()
        self.go_to(len(self.timeline.changes) if self._reviewing else 0)
        if not self._reviewing:
            self.action_watch()

    def on_unmount(self) -> None:
        self._reviewer.cancel()
        self._commentator.cancel()

    def on_screen_suspend(self) -> None:
        if not self.is_active:
            self.playback.stop()

    def go_to(self, place: int) -> None:
        self.playback.seek(place)
        self._arrive()

    def redraw(self) -> None:
        timeline, advice = self.timeline, self.adviser.overlay
        overlay = Overlay(advice.lights or lights_of(self._comment), advice.odds)
        self.board.show(timeline.snapshot, overlay)
        self.track.show(timeline.place, self._verdicts)
        self.top_bar.show(*self._status())
        self.panel.show(*self._paragraphs())
        self.key_bar.show(middle=self._key_items())

    def action_watch(self) -> None:
        if self.playback.playing:
            self.playback.stop()
        else:
            self.playback.play()
            self._frames.resume()
        self._arrive()

    def action_step_back(self) -> None:
        self.go_to(self.timeline.place - 1)

    def action_step_forward(self) -> None:
        self.go_to(self.timeline.place + 1)

    def action_jump_back(self) -> None:
        self.go_to(self.timeline.place - _JUMP)

    def action_jump_forward(self) -> None:
        self.go_to(self.timeline.place + _JUMP)

    def action_to_start(self) -> None:
        self.go_to(0)

    def action_to_end(self) -> None:
        self.go_to(len(self.timeline.changes))

    def action_slower(self) -> None:
        self.playback.change_speed(-1)

    def action_faster(self) -> None:
        self.playback.change_speed(1)

    def action_previous_mistake(self) -> None:
        self._go_to_mistake(backwards=True)

    def action_next_mistake(self) -> None:
        self._go_to_mistake(backwards=False)

    def action_hint(self) -> None:
        if not self.timeline.snapshot.over:
            self.playback.stop()
            super().action_hint()

    async def action_summary(self) -> None:
        if done := self._finished_review():
            await self.app.push_screen(SummaryDialog([self._figures, *words.summary_lines(done)]))

    def action_take_over(self) -> None:
        timeline = self.timeline
        if timeline.snapshot.over:
            timeline.seek(timeline.place - 1)
        events = timeline.coming.event if timeline.coming else len(self._record.events)
        game = self.sapper.back_to_the_game()
        game.begin(new_records.taken_over(self._record, events))
        game.session.resume()
        game.board.place_cursor(self.board.cursor)
        game.redraw()

    def _go_to_mistake(self, *, backwards: bool) -> None:
        if self._finished_review():
            places = [place for place, judgement in self._judgements.items() if judgement.is_mistake]
            ahead = [
                place
                for place in places
                if place != self.timeline.place and backwards == (place < self.timeline.place)
            ]
            if places:
                self.go_to((ahead or places)[-1 if backwards else 0])
            else:
                self.panel.notice("There was no mistake in this game.", "good")

    def _finished_review(self) -> Review | None:
        if self.review is None:
            self.panel.notice("The review is not ready yet.")
        return self.review

    def _start_review(self) -> None:
        record = self._record

        def work(job: Job) -> tuple[Review, str]:
            end = record.play()
            shown = figures(measure(end.layout, end.snapshot)) if end.layout else []
            return review(record, watch=job.watch), ", ".join(map(" ".join, shown))

        self._review_job = self._reviewer.start(work, self._reviewed)
        self._frames.resume()

    def _reviewed(self, result: tuple[Review, str]) -> None:
        self.review, self._figures = result
        self._review_job = None
        places = {change.event: place for place, change in enumerate(self.timeline.changes)}
        self._judgements = {places[judgement.event]: judgement for judgement in self.review.moves}
        self._verdicts = {
            place: each.verdict for place, each in self._judgements.items() if each.verdict in MARKS
        }
        self.panel.clear_notices()
        self._comment_on_move()

    def _next_frame(self) -> None:
        place, was_playing = self.timeline.place, self.playback.playing
        self.playback.advance()
        if self.timeline.place != place or was_playing != self.playback.playing:
            self._arrive()
        elif not (self.playback.playing or self._review_job):
            self._frames.pause()
        self.redraw()

    def _arrive(self) -> None:
        timeline = self.timeline
        self.adviser.follow(timeline.snapshot)
        moving = self.playback.playing or timeline.coming is None
        change = timeline.changes[timeline.place - 1] if moving and timeline.place else timeline.coming
        if change and isinstance(change.move, Reveal | Flag | Chord):
            self.board.place_cursor(change.move.cell)
        self._comment_on_move()

    def _comment_on_move(self) -> None:
        self._commentator.cancel()
        self._comment, before = None, self.timeline.snapshot
        if not self.playback.playing and (judgement := self._judgements.get(self.timeline.place)):
            self._commentator.start(
                lambda job: words.comment(judgement, before, budget=job.budget()), self._commented
            )
        self.redraw()

    def _commented(self, comment: HintStep) -> None:
        self._comment = comment
        self.board.bring_into_view(self.board.cursor)
        self.redraw()

    def _status(self) -> tuple[list[Item], list[Item], list[Item]]:
        timeline, record = self.timeline, self._record
        who = [item(record.player[:20], "muted", rank=4)] if record.player else []
        return (
            [item("Replay" if self.playback.playing else "Review", "strong", rank=3), *who],
            [
                item(
                    f"{self.sapper.look.glyphs.flag} {timeline.snapshot.mines_left}".rjust(6),
                    "strong",
                    rank=3,
                ),
                item("||" if self.playback.playing else "▶ ", "button", action="watch"),
                item(f"{exact_clock(self.playback.time_ms):7}", "strong"),
            ],
            [
                item("-", "key", action="slower", rank=2),
                Item((Span(f"{self.playback.speed:g}×"),), rank=2),
                item("+", "key", action="faster", rank=2),
                item(f"move {timeline.place}/{len(timeline.changes)}".rjust(12), "muted", rank=3),
            ],
        )

    def _paragraphs(self) -> list[Paragraph]:
        timeline, coming = self.timeline, self.timeline.coming
        if self.adviser.step:
            return self.adviser.paragraphs(self.board.cursor, self.sapper.keymap.first("hint"))
        if self._review_job:
            return [[Span(f"Reviewing… {self._review_job.progress:.0%}", "muted")]]
        if self.playback.playing:
            return []
        if coming is None:
            return self._conclusion()
        if judgement := self._judgements.get(timeline.place):
            mark = MARKS.get(judgement.verdict, Span("✓", "good"))
            return [[mark, Span(f" {self._comment.text if self._comment else words.remark(judgement)}")]]
        legend = self.adviser.paragraphs(self.board.cursor, "")[:1]
        return [[Span("Next: ", "muted"), Span(move_name(coming.move, timeline.snapshot))], *legend]

    def _conclusion(self) -> list[Paragraph]:
        end = self.timeline.snapshot
        endings: dict[str, tuple[str, Role]] = {"won": ("Won. ", "good"), "lost": ("Lost. ", "bad")}
        result = Span(*endings.get(end.state, ("Unfinished. ", "strong")))
        if self.review is None:
            return [[result]]
        if self.low:
            return [[result, Span(self.sapper.keymap.first("summary"), "key"), Span(" shows the summary.")]]
        tally, survival, *_ = words.summary_lines(self.review)
        return [[result, Span(tally)], [Span(survival)]]

    def _key_items(self) -> list[Item]:
        return [
            self.key_item("watch", "Stop" if self.playback.playing else "Play", rank=6),
            Item((Span(" ←", "key"),), "step_back", 1),
            Item((Span("→", "key"), Span(" Step ")), "step_forward", 1),
            Item((Span(" [", "key"),), "previous_mistake", 3),
            Item((Span("]", "key"), Span(" Mistakes ")), "next_mistake", 3),
            self.key_item("odds", rank=4),
            self.key_item("summary", rank=5),
            self.key_item("take_over", rank=2),
            self.key_item("close"),
            self.key_item("help", rank=7),
        ]
