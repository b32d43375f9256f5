"""The result under a finished board. Its slower parts arrive from the job thread."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.jobs import Job, Jobs, JobSlot
from app.play.games_in_play import GamesInPlay
from app.store.experience import is_newcomer
from app.tui.theme.look import Span
from app.tui.widgets.panel import Paragraph, labelled_figures, names_a_cell
from app.wording.game import cause_of_loss, figures, heading_for, plain_figures
from app.wording.numbers import counted
from core.metrics import Metrics, measure
from core.moves import Chord

if TYPE_CHECKING:
    from app.play.endings import LossVerdict, WinSummary

_MAX_INLINE_AREA = 2500  # up to here the figures take under a millisecond


class GameResult:
    """A finished game's figures and verdict, as paragraphs. It calls `changed` when it has more to show."""

    def __init__(self, jobs: Jobs, in_play: GamesInPlay, changed: Callable[[], None]) -> None:
        self.loss: LossVerdict | None = None
        self._metrics: Metrics | None = None
        self._win: WinSummary | None = None
        self._cause = ""  # only a loss has one
        self._is_newcomer = True  # whose results leave out the jargon
        self._metrics_job = JobSlot(jobs)
        self._verdict_job = JobSlot(jobs)
        self._in_play = in_play
        self._changed = changed

    @property
    def figures(self) -> list[Paragraph]:
        """The line of figures, once they are measured."""
        return [labelled_figures(self._figures(self._metrics))] if self._metrics else []

    @property
    def ends_chapter(self) -> bool:
        """Whether this was a win in the game of one of the course's chapters."""
        return self._win is not None and self._win.ends_chapter

    def loss_paragraphs(self, verdict: Paragraph) -> list[Paragraph]:
        """Return why the game was lost, if it was. `verdict` is that of the loss, as it is to be shown."""
        if not self._cause:
            return []
        cause = Span(f"{self._cause} ", "bad")
        if self.loss is None:
            return [[cause]]
        # The verdict on a reveal says all that its cause does. That on a chord leaves out the wrong flags.
        return [[cause, *verdict] if isinstance(self.loss.judgement.move, Chord) else verdict]

    def paragraphs(self, verdict: Paragraph) -> list[Paragraph]:
        """Return the figures, then the loss's `verdict` or how the win compares with the player's others."""
        paragraphs = self.figures + self.loss_paragraphs(verdict)
        if self._win and self._win.good_news:
            paragraphs.append([Span(f"★ {self._win.good_news} ★", "good")])
        if self._win and self._win.standing:
            paragraphs.append([Span(self._win.standing, "muted")])
        return paragraphs

    @property
    def brief_paragraphs(self) -> list[Paragraph]:
        """The result in one line, for a low window, where more would cover the board."""
        if self._win and self._win.good_news:
            return [[Span(self._win.good_news, "good")]]
        if self._win and self._win.brief_standing:
            return [[Span(self._win.brief_standing, "strong")]]
        if self.loss and self.loss.is_punishment:
            return [[Span(self.loss.brief_punishment, "bad")]]
        if self._metrics is None:
            return [[Span("")]]
        if self._is_newcomer:
            return self.figures
        shown = figures(self._metrics)
        clicks = counted(self._metrics.clicks.total, "click")
        if self._cause and (time := heading_for(self._metrics)):
            return [[Span(f"3BV {shown.three_bv}  heading for {time}", "strong")]]
        return [[Span(f"3BV {shown.three_bv}  {shown.speed}/s  {clicks}  {shown.efficiency}", "strong")]]

    @property
    def names_cells(self) -> bool:
        """Whether the text about a loss names a cell, as its cause always does."""
        if self.loss is None or isinstance(self.loss.judgement.move, Chord):
            return bool(self._cause)
        return names_a_cell(self.loss.verdict.text)

    def refresh(self) -> None:
        """Work out the result afresh. Call this whenever the current game ends, is undone or is replaced."""
        self._metrics_job.cancel()
        self._verdict_job.cancel()
        self.loss = None
        self._win = None
        self._metrics = None
        self._cause = ""
        session = self._in_play.current
        end = session.snapshot
        layout = session.game.layout
        if not end.over or layout is None:
            return
        self._is_newcomer = self._is_newcomer and is_newcomer(self._in_play.folder)
        if end.grid.area <= _MAX_INLINE_AREA:
            self._metrics = measure(layout, end)
        else:
            self._metrics_job.start(lambda _: measure(layout, end), self._on_measured)
        record = session.record
        game_id = session.journal.game_id
        if end.state == "lost":
            self._cause = cause_of_loss(record, end)

        def judge(job: Job) -> "tuple[LossVerdict | None, WinSummary | None]":
            from app.play.endings import judge_loss, summarise_win

            if end.state == "lost":
                return judge_loss(record, job.budget()), None
            return None, summarise_win(
                self._in_play.history, record, game_id, end.time_ms, plain=self._is_newcomer
            )

        self._verdict_job.start(judge, self._on_judged)

    def _figures(self, metrics: Metrics) -> dict[str, str]:
        """Return the figures by label. A loss gets the time that it was heading for, as the clock has its
        own.
        """
        if self._is_newcomer:
            return plain_figures(metrics, self._in_play.current.snapshot)
        shown = figures(metrics)
        if self._cause and (time := heading_for(metrics)):
            return shown._replace(time=time).labelled("Heading for")
        return shown.labelled()

    def _on_measured(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._changed()

    def _on_judged(self, loss_or_win: "tuple[LossVerdict | None, WinSummary | None]") -> None:
        self.loss, self._win = loss_or_win
        self._changed()
