"""The part of the replay screen that gives each move its verdict, and finds mistakes and long waits."""

from collections.abc import Callable, Sequence

from app.tui.board.proof_walk import ProofWalk
from app.tui.board.view import BoardView
from app.tui.replay.commentary import Commentary
from app.tui.replay.playback import Playback, place_beside
from app.tui.replay.track import MARKS, MOST_TRACK_LINES
from app.tui.theme.look import Span
from app.tui.widgets.cell_names import with_names
from app.tui.widgets.page import Context
from app.tui.widgets.panel import Panel, Paragraph
from app.wording import review as words
from app.wording.explanation import Explanation
from app.wording.proofs.telling import PANEL
from app.wording.timing import wait_lines
from core.coach.judgement import Judgement
from core.coach.review import Review
from core.coach.timing.pace import slow_spots

NOT_READY = "The review is not ready yet."

_RESULTS = {
    "won": Span("Won. ", "good"),
    "lost": Span("Lost. ", "bad"),
    "unfinished": Span("Unfinished. ", "strong"),
}
_LOST_HERE = Span("Lost here. ", "bad")
_LINES_FOR_A_LOW_PROOF = 2  # in a low window, each line is a row less of the board


class MoveCoach:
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
        self.commentary = Commentary(context.jobs, self._timeline, self._reviewed, self._commented)
        self.walk = ProofWalk(board)  # of the comment on the coming move

    def comment_on_move(self) -> None:
        self.commentary.drop_comment()
        if not self._playback.playing:
            room = (
                min(_LINES_FOR_A_LOW_PROOF * self._panel.text_width, PANEL)
                if self._panel.in_low_window
                else PANEL
            )
            if self._is_at_losing_move:
                room -= len(_LOST_HERE.text)
            self.commentary.comment_on_coming_move(most=room)

    @property
    def _is_at_losing_move(self) -> bool:
        timeline = self._timeline
        return timeline.move_number == timeline.deciding_place < len(timeline.changes)

    def verdict(self, judgement: Judgement) -> Paragraph:
        comment = self.commentary.comment
        told = with_names(comment or Explanation(words.remark(judgement)))
        if self._is_at_losing_move:
            bad_luck = words.bad_luck(judgement)
            told = [_LOST_HERE, *(with_names(Explanation(bad_luck)) if bad_luck else told)]
        # The key bar offers the steps too, so a proof that is told whole leaves the room to the wait.
        tips = self.walk.tips() if comment and comment.is_outline else []
        verdict = [MARKS.get(judgement.verdict, Span("✓", "good")), Span(" "), *told]
        return verdict + self.wait(verdict + tips) + tips

    def wait(self, beside: Paragraph) -> list[Span]:
        """Say what the wait for the coming move went on, as fully as there is room for beside these words."""
        timing, coming, panel = self.commentary.timing, self._timeline.next_change, self._panel
        if timing is None or coming is None:
            return []
        spent = timing.between(self._timeline.snapshot.time_ms, coming.after.time_ms)
        for text in wait_lines(spent):
            wait = Span(f" {text}", "muted")
            lines = panel.lines_for([*beside, wait])
            if lines == panel.lines_for(beside) or self._board.fitting.is_untouched_by(1 + lines):
                return [wait]
        return []

    def conclusion(self, review: Review, about_clicks: Paragraph) -> list[Paragraph]:
        """Return what is said at the end of the game, as far as there is room for it."""
        result = _RESULTS[review.result]
        if self._panel.in_low_window:
            return [[result, Span(self._context.keymap.first("summary"), "key"), Span(" shows the summary.")]]
        summary = words.summary(review)
        verdicts, survival = [result, Span(summary.verdicts)], [Span(summary.survival)]
        if not about_clicks:
            return [verdicts, survival]
        whole: list[Paragraph] = [verdicts, survival, about_clicks]
        lines = MOST_TRACK_LINES + sum(map(self._panel.lines_for, whole))
        return whole if self._board.fitting.is_untouched_by(lines) else [verdicts, about_clicks]

    def action_previous_mistake(self) -> None:
        self._go_to_mistake(backwards=True)

    def action_next_mistake(self) -> None:
        self._go_to_mistake(backwards=False)

    def action_previous_slow_spot(self) -> None:
        self._go_to_slow_spot(backwards=True)

    def action_next_slow_spot(self) -> None:
        self._go_to_slow_spot(backwards=False)

    def _go_to_mistake(self, *, backwards: bool) -> None:
        if self.commentary.review is None:
            self._panel.notice(NOT_READY)
            return
        mistakes = [place for place, move in self.commentary.judgements.items() if move.is_mistake]
        self._go_among(mistakes, backwards=backwards, if_none="There was no mistake in this game.")

    def _go_to_slow_spot(self, *, backwards: bool) -> None:
        if_none = "No move in this game took much longer than the rest."
        self._go_among(slow_spots(self._timeline), backwards=backwards, if_none=if_none)

    def _go_among(self, places: Sequence[int], *, backwards: bool, if_none: str) -> None:
        if places:
            self._go_to(place_beside(places, self._timeline.move_number, backwards=backwards))
        else:
            self._panel.notice(if_none, "good")

    def _reviewed(self) -> None:
        self._panel.clear_notices()
        self.comment_on_move()
        self._changed()

    def _commented(self) -> None:
        self._board.bring_into_view(self._board.cursor)
        self._changed()
