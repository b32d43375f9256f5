"""The result under a finished board. Its slower parts arrive from the job thread."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from app.jobs import Job, Jobs, Latest
from app.looks.look import Span
from app.session import Session
from app.widgets.panel import Paragraph, labelled
from app.wording.game import cause_of_loss, counted, figures
from core.metrics import Metrics, measure

if TYPE_CHECKING:
    from app.wording.hints import HintStep

_QUICK_AREA = 2500  # up to here the figures take under a millisecond


class Outcome:
    def __init__(self, jobs: Jobs, warn: Callable[[str], None], changed: Callable[[], None]) -> None:
        self.verdict: HintStep | None = None
        self._metrics: Metrics | None = None
        self._cause = self._news = ""
        self._measuring, self._judging = Latest(jobs), Latest(jobs)
        self._warn, self._changed = warn, changed

    @property
    def paragraphs(self) -> list[Paragraph]:
        shown = figures(self._metrics) if self._metrics else []
        loss = [Span(f"{self._cause} ", "bad")] if self._cause else []
        loss += [Span(self.verdict.text)] if self.verdict else []
        return [
            labelled(dict(shown)),
            loss,
            [Span(f"★ {self._news} ★", "good")] * bool(self._news),
        ]

    @property
    def brief(self) -> list[Paragraph]:
        """For a low window, where more would cover the board. The clock and the review have the rest."""
        if self._news or self._metrics is None:
            return [[Span(self._news, "good")]]
        _, work, speed, _, efficiency = (value for _, value in figures(self._metrics))
        return [
            [
                Span(
                    f"3BV {work}  {speed}/s  {counted(self._metrics.clicks.total, 'click')}  {efficiency}",
                    "strong",
                )
            ]
        ]

    def follow(self, session: Session) -> None:
        """Call it whenever the game ends, is undone or is replaced."""
        self._measuring.cancel()
        self._judging.cancel()
        self.verdict, self._metrics, self._cause, self._news = None, None, "", ""
        end, layout = session.snapshot, session.game.layout
        if not end.over or layout is None:
            return
        if end.grid.area <= _QUICK_AREA:
            self._metrics = measure(layout, end)
        else:
            self._measuring.start(lambda _: measure(layout, end), self._measured)
        record, game_id = session.record, session.journal.game_id

        def find_verdict(job: Job) -> "HintStep | None":
            from app.endings import loss_verdict

            return loss_verdict(record, job.budget())

        def find_news(_: Job) -> str:
            from app.endings import good_news

            return good_news(record, game_id, self._warn)

        if end.state == "lost":
            self._cause = cause_of_loss(record, end)
            self._judging.start(find_verdict, self._judged)
        elif not session.helped:
            self._judging.start(find_news, self._heard)

    def _measured(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._changed()

    def _judged(self, verdict: "HintStep | None") -> None:
        self.verdict = verdict
        if verdict and "chord" not in self._cause:
            self._cause = ""  # the verdict says more, in the same room
        self._changed()

    def _heard(self, news: str) -> None:
        self._news = news
        self._changed()
