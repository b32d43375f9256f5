"""Hints and odds for the board on screen. Whatever it holds is about the board as it stands."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from app.jobs import Job, Jobs, Latest
from app.looks.look import Span
from app.widgets.board_lines import Overlay, lights_of
from app.widgets.panel import Paragraph
from app.wording.game import sentence
from core.errors import SapperError
from core.frontier import remote_cell
from core.grid import Cell
from core.record import Note
from core.settings import FirstClick
from core.snapshot import Snapshot
from core.solver.budget import Budget

if TYPE_CHECKING:
    from app.wording.hints import HintStep
    from core.solver.probability import Analysis

_QUICK_AREA, _QUICK_STEPS = 1000, 10_000  # so little work is done at once, lest the heat map flicker


class Adviser:
    """`changed` is called when there is more to show, with the kind of help that is now on view."""

    def __init__(self, jobs: Jobs, snapshot: Snapshot, changed: Callable[[Note | None], None]) -> None:
        self.first_click: FirstClick = "any"
        self.odds_wanted = False
        self._snapshot, self._changed = snapshot, changed
        self._hinting, self._counting = Latest(jobs), Latest(jobs)
        self._odds: Analysis | None = None
        self._remote: Cell | None = None
        self._steps: list[HintStep] = []
        self._asks = 0
        self._trouble = ""

    @property
    def step(self) -> "HintStep | None":
        return self._steps[min(self._asks, len(self._steps)) - 1] if self._steps else None

    @property
    def active(self) -> bool:
        return bool(self._asks or self.odds_wanted)

    @property
    def overlay(self) -> Overlay:
        return Overlay(lights_of(self.step), self._odds)

    def paragraphs(self, cursor: Cell, hint_key: str) -> list[Paragraph]:
        if self._trouble:
            return [[Span(self._trouble, "bad")]]
        if step := self.step:
            more = [Span(f"  {hint_key}", "key"), Span("\xa0tells\xa0more", "muted")] * (
                self._asks < len(self._steps)
            )
            return [[Span(step.text), *more]]
        if self._asks or (self.odds_wanted and self._odds is None and not self._snapshot.over):
            return [[Span("Thinking…", "muted")]]
        return self._odds_paragraphs(self._odds, cursor) if self._odds else []

    def follow(self, snapshot: Snapshot, *, same_numbers: bool = False) -> None:
        """The board has changed. Flags change no odds, so with `same_numbers` those stay."""
        self._snapshot = snapshot
        self.dismiss_hint()
        if not same_numbers or snapshot.over:
            self._count()

    def dismiss_hint(self) -> None:
        self._hinting.cancel()
        self._steps, self._asks, self._trouble = [], 0, ""

    def ask(self, near: Cell) -> None:
        self._asks += 1
        if self._steps:
            self._changed(None)
        elif self._asks == 1:
            snapshot, first_click = self._snapshot, self.first_click
            self._hinting.start(
                lambda job: _hint(snapshot, first_click, near, job), self._hinted, self._failed
            )

    def want_odds(self, wanted: bool) -> None:
        self.odds_wanted = wanted
        self.dismiss_hint()
        self._count()

    def _count(self) -> None:
        self._counting.cancel()
        self._odds, snapshot = None, self._snapshot
        if not self.odds_wanted or snapshot.over:
            return
        with suppress(SapperError):  # the job meets the same error, and reports it
            if (
                snapshot.grid.area <= _QUICK_AREA
                and (quick := _analyse(snapshot, Budget(_QUICK_STEPS))).exact
            ):
                self._counted(quick)
                return
        self._counting.start(lambda job: _analyse(snapshot, job.budget()), self._counted, self._failed)

    def _odds_paragraphs(self, odds: "Analysis", cursor: Cell) -> list[Paragraph]:
        from app.wording.hints import percent

        if self._snapshot.state == "ready" and self.first_click != "any":
            return [[Span("The first reveal is safe wherever it is. The odds appear once it is made.")]]
        chance = odds.chance(cursor)
        certain: dict[float | None, str] = {0: "is safe", 1: "is a mine"}
        here = certain.get(chance) or f"has a risk of {'' if odds.exact else 'about '}{percent(chance or 0)}"
        legend = "Figures are % risk, ✓ is safe and ! is a mine."
        if self._remote and (far := odds.chance(self._remote)) is not None:
            legend += f" Away from numbers: {percent(far)}."
        estimated = (
            "" if odds.exact else " This board is too hard to count in full, so figures are estimates."
        )
        pointed = [] if chance is None else [Span(f"{cursor} ", "key"), Span(f"{here}.")]
        return [[Span(legend + estimated, "muted")], pointed]

    def _hinted(self, steps: list["HintStep"]) -> None:
        self._steps = steps
        self._changed(Note.HINT)

    def _counted(self, odds: "Analysis") -> None:
        self._odds, self._remote = odds, remote_cell(self._snapshot)
        self._changed(Note.ODDS)

    def _failed(self, error: SapperError) -> None:
        self._trouble = sentence(error)
        self._changed(None)


def _analyse(snapshot: Snapshot, budget: Budget) -> "Analysis":
    from core.solver.probability import analyse  # the solver is loaded only for those who ask

    return analyse(snapshot.position, budget=budget)


def _hint(snapshot: Snapshot, first_click: FirstClick, near: Cell, job: Job) -> list["HintStep"]:
    from app.wording.hints import hint_steps
    from core.hint import hint

    return hint_steps(
        hint(snapshot, first_click=first_click, near=near, budget=job.budget()), snapshot.position
    )
