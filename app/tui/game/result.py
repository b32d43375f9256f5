"""The result under a finished board. Its slower parts arrive from the job thread."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.jobs import Job, Jobs, Latest
from app.play.games_in_play import GamesInPlay
from app.tui.theme.look import Span
from app.tui.widgets.panel import Paragraph, labelled
from app.wording.game import cause_of_loss, figures
from app.wording.numbers import counted
from core.metrics import Metrics, measure
from core.moves import Chord

if TYPE_CHECKING:
    from app.play.endings import Loss

_QUICK_AREA = 2500  # up to here the figures take under a millisecond


class GameResult:
    """It calls `changed` when it has more to show."""

    def __init__(self, jobs: Jobs, in_play: GamesInPlay, changed: Callable[[], None]) -> None:
        self.loss: Loss | None = None
        self._metrics: Metrics | None = None
        self._cause = self._good_news = ""
        self._measuring, self._judging = Latest(jobs), Latest(jobs)
        self._in_play, self._changed = in_play, changed

    @property
    def paragraphs(self) -> list[Paragraph]:
        paragraphs = [labelled(figures(self._metrics).labelled)] if self._metrics else []
        if self._cause:
            paragraphs.append(self._about_the_loss())
        if self._good_news:
            paragraphs.append([Span(f"★ {self._good_news} ★", "good")])
        return paragraphs

    @property
    def brief(self) -> list[Paragraph]:
        """One line for a low window, where more would cover the board."""
        if self._good_news or self._metrics is None:
            return [[Span(self._good_news, "good")]]
        shown, clicks = figures(self._metrics), counted(self._metrics.clicks.total, "click")
        return [[Span(f"3BV {shown.three_bv}  {shown.speed}/s  {clicks}  {shown.efficiency}", "strong")]]

    def follow(self) -> None:
        """Call this whenever the current game ends, is undone or is replaced."""
        self._measuring.cancel()
        self._judging.cancel()
        self.loss, self._metrics, self._cause, self._good_news = None, None, "", ""
        session = self._in_play.current
        end, layout = session.snapshot, session.game.layout
        if not end.over or layout is None:
            return
        if end.grid.area <= _QUICK_AREA:
            self._metrics = measure(layout, end)
        else:
            self._measuring.start(lambda _: measure(layout, end), self._take_metrics)
        record, game_id, helped = session.record, session.journal.game_id, session.helped
        if end.state == "lost":
            self._cause = cause_of_loss(record, end)

        def judge(job: Job) -> "tuple[Loss | None, str]":
            from app.play.endings import good_news, judge_loss

            if end.state == "lost":
                return judge_loss(record, job.budget()), ""
            return None, "" if helped else good_news(self._in_play.history, record, game_id)

        self._judging.start(judge, self._take_judgement)

    def _about_the_loss(self) -> Paragraph:
        cause = Span(f"{self._cause} ", "bad")
        if self.loss is None:
            return [cause]
        verdict = Span(self.loss.verdict.text)
        # The verdict on a reveal says all that its cause does. That on a chord leaves out the wrong flags.
        return [cause, verdict] if isinstance(self.loss.judgement.move, Chord) else [verdict]

    def _take_metrics(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._changed()

    def _take_judgement(self, loss_and_news: "tuple[Loss | None, str]") -> None:
        self.loss, self._good_news = loss_and_news
        self._changed()
