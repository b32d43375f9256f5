"""The part of the replay screen that gives each move its verdict, and finds mistakes and long waits."""

from collections.abc import Callable, Sequence

from app.jobs import Job, Jobs, JobSlot
from app.tui.board.proof_stepper import ProofStepper
from app.tui.board.view import BoardView
from app.tui.replay.playback import Playback, next_place
from app.tui.replay.seek_bar import MARKS, MAX_SEEK_BAR_LINES
from app.tui.theme.look import Span
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel, Paragraph, explanation_spans, highlight_cell_names
from app.wording import review as words
from app.wording.explanation import Explanation
from app.wording.game import figures, plain_figures
from app.wording.proofs.telling import PANEL
from app.wording.review import comment
from app.wording.timing import wait_lines
from core.coach.judgement import Judgement
from core.coach.review import Review, review
from core.coach.timing.causes import Timing
from core.coach.timing.pace import Pace, slow_spots
from core.coach.timing.spent import time_spent
from core.metrics import Metrics, measure
from core.records.timeline import Timeline
from core.snapshot import Snapshot

NOT_READY = "The review is not ready yet."

_RESULTS = {
    "won": Span("Won. ", "good"),
    "lost": Span("Lost. ", "bad"),
    "unfinished": Span("Unfinished. ", "strong"),
}
_LOST_HERE = Span("Lost here. ", "bad")
_LINES_FOR_A_LOW_PROOF = 2  # in a low window, each line is a row less of the board

_Ending = tuple[Metrics, Snapshot]


class MoveReviewLoader:
    """Finds a game's review and its comments in the background.

    `reviewed` is called once, and `commented` for each comment.
    """

    def __init__(
        self, jobs: Jobs, timeline: Timeline, reviewed: Callable[[], None], commented: Callable[[], None]
    ) -> None:
        self.review: Review | None = None
        self._ending: _Ending | None = None
        self.timing: Timing | None = None
        self.pace: Pace | None = None
        self.judgements: dict[int, Judgement] = {}  # by the place in the timeline before each move
        self.comment: Explanation | None = None
        self._timeline = timeline
        self._reviewed = reviewed
        self._commented = commented
        self._pace_job = JobSlot(jobs)
        self._review_job = JobSlot(jobs)
        self._comment_job = JobSlot(jobs)

    @property
    def progress(self) -> float:
        """The share of the review that is done."""
        return self._review_job.progress

    def figures(self, *, plain: bool) -> dict[str, str]:
        """Return the whole game's figures by label. With `plain`, only those that a newcomer understands."""
        if self._ending is None:
            return {}
        metrics, snapshot = self._ending
        return plain_figures(metrics, snapshot) if plain else figures(metrics).labelled()

    def start(self) -> None:
        record = self._timeline.record

        def work(job: Job) -> tuple[Review, _Ending | None, Timing]:
            end = record.play()
            ending = (measure(end.layout, end.snapshot), end.snapshot) if end.layout else None
            result = review(record, watch=job.watch)
            return result, ending, time_spent(record, result.moves, job.budget())

        self._pace_job.start(lambda job: Pace(record, job.budget()), self._on_pace_found)
        self._review_job.start(work, self._on_reviewed)

    def stop(self) -> None:
        self._pace_job.cancel()
        self._review_job.cancel()
        self.drop_comment()

    def drop_comment(self) -> None:
        self._comment_job.cancel()
        self.comment = None

    def comment_on_coming_move(self, most: int) -> None:
        """Start to word the next move's comment. A proof of over `most` characters is left to its steps."""
        before = self._timeline.snapshot
        if judgement := self.judgements.get(self._timeline.move_number):
            self._comment_job.start(
                lambda job: comment(judgement, before, budget=job.budget(), most=most), self._on_comment_found
            )

    def _on_pace_found(self, pace: Pace) -> None:
        self.pace = pace

    def _on_reviewed(self, result: tuple[Review, _Ending | None, Timing]) -> None:
        self.review, self._ending, self.timing = result
        places = {change.event: place for place, change in enumerate(self._timeline.changes)}
        self.judgements = {places[judgement.event]: judgement for judgement in self.review.moves}
        self._reviewed()

    def _on_comment_found(self, explanation: Explanation) -> None:
        self.comment = explanation
        self._commented()


class MoveCoach:
    """Words the verdict on each move, and jumps between mistakes and long waits."""

    def __init__(
        self,
        context: Context,
        playback: Playback,
        board: BoardView,
        panel: Panel,
        go_to: Callable[[int], None],
        changed: Callable[[], None],
    ) -> None:
        self._timeline = playback.timeline
        self._context = context
        self._playback = playback
        self._board = board
        self._panel = panel
        self._go_to = go_to
        self._changed = changed
        self.review_loader = MoveReviewLoader(context.jobs, self._timeline, self._reviewed, self._commented)
        self.stepper = ProofStepper(board)  # of the comment on the coming move

    def comment_on_move(self) -> None:
        """Replace the comment with one on the next move, unless the replay is playing."""
        self.review_loader.drop_comment()
        if not self._playback.playing:
            max_characters = PANEL
            if self._panel.in_low_window:
                max_characters = min(_LINES_FOR_A_LOW_PROOF * self._panel.text_width, PANEL)
            if self._is_at_losing_move:
                max_characters -= len(_LOST_HERE.text)
            self.review_loader.comment_on_coming_move(most=max_characters)

    @property
    def _is_at_losing_move(self) -> bool:
        timeline = self._timeline
        return timeline.move_number == timeline.deciding_place < len(timeline.changes)

    def verdict(self, judgement: Judgement) -> Paragraph:
        """Return a move's mark and comment, followed by its wait and key tips."""
        comment = self.review_loader.comment
        comment_spans = explanation_spans(comment or Explanation(words.remark(judgement)), self._panel.look)
        if self._is_at_losing_move:
            bad_luck = words.bad_luck(judgement)
            comment_spans = [
                _LOST_HERE,
                *(highlight_cell_names(Explanation(bad_luck)) if bad_luck else comment_spans),
            ]
        # The key bar offers the steps too, so a proof that is told whole leaves the room to the wait.
        tips = self.stepper.tips() if comment and comment.is_outline else []
        verdict = [MARKS.get(judgement.verdict, Span("✓", "good")), Span(" "), *comment_spans]
        return verdict + self.wait_note(verdict + tips) + tips

    def wait_note(self, beside: Paragraph) -> list[Span]:
        """Return what the wait for the next move went on, as fully as fits after the words `beside` it."""
        timing = self.review_loader.timing
        coming = self._timeline.next_change
        panel = self._panel
        if timing is None or coming is None:
            return []
        spent = timing.between(self._timeline.snapshot.time_ms, coming.after.time_ms)
        for text in wait_lines(spent):
            note = Span(f" {text}", "muted")
            lines = panel.line_count([*beside, note])
            if lines == panel.line_count(beside) or self._board.fit.has_room_for_lines(1 + lines):
                return [note]
        return []

    def conclusion(self, review: Review, about_clicks: Paragraph, path_offer: Paragraph) -> list[Paragraph]:
        """Return what is said at the end of the game, as far as there is room for it."""
        result = _RESULTS[review.result]
        if self._panel.in_low_window:
            return [
                [result, Span(self._context.keymap.key_label("summary"), "key"), Span(" shows the summary.")]
            ]
        summary = words.summary(review)
        verdicts = [result, Span(summary.verdicts)]
        survival = [Span(summary.survival)]
        if not about_clicks:
            return [verdicts, [*survival, *path_offer]]
        about_clicks = [*about_clicks, *path_offer]
        whole: list[Paragraph] = [verdicts, survival, about_clicks]
        lines = MAX_SEEK_BAR_LINES + sum(map(self._panel.line_count, whole))
        if self._board.fit.has_room_for_lines(lines):
            return whole
        return [verdicts, about_clicks]

    def action_previous_mistake(self) -> None:
        self._go_to_mistake(backwards=True)

    def action_next_mistake(self) -> None:
        self._go_to_mistake(backwards=False)

    def action_previous_slow_spot(self) -> None:
        self._go_to_slow_spot(backwards=True)

    def action_next_slow_spot(self) -> None:
        self._go_to_slow_spot(backwards=False)

    def _go_to_mistake(self, *, backwards: bool) -> None:
        if self.review_loader.review is None:
            self._panel.notice(NOT_READY)
            return
        mistakes = [place for place, move in self.review_loader.judgements.items() if move.is_mistake]
        self._go_to_next_of(
            mistakes, backwards=backwards, notice_if_none="There was no mistake in this game."
        )

    def _go_to_slow_spot(self, *, backwards: bool) -> None:
        notice_if_none = "No move in this game took much longer than the rest."
        self._go_to_next_of(slow_spots(self._timeline), backwards=backwards, notice_if_none=notice_if_none)

    def _go_to_next_of(self, places: Sequence[int], *, backwards: bool, notice_if_none: str) -> None:
        if places:
            self._go_to(next_place(places, self._timeline.move_number, backwards=backwards))
        else:
            self._panel.notice(notice_if_none, "good")

    def _reviewed(self) -> None:
        self._panel.clear_notices()
        self.comment_on_move()
        self._changed()

    def _commented(self) -> None:
        self._board.bring_into_view(self._board.cursor)
        self._changed()
