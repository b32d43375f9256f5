"""Hints and odds for a board on screen."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import core
from app.jobs import Job, Jobs, JobSlot
from app.tui.board.lines import Overlay, lights_of
from app.tui.board.proof_walk import ProofWalk, key_tip
from app.tui.board.view import BoardView
from app.tui.theme.look import Span
from app.tui.widgets.panel import Paragraph
from app.wording import odds as words
from app.wording.explanation import Explanation
from app.wording.game import sentence
from core.coach.first_reveal import first_reveal_risk
from core.errors import SapperError
from core.grid import Cell
from core.records.record import Note
from core.rules.frontier import interior_cell
from core.settings import FirstClick
from core.snapshot import Snapshot
from core.solver.budget import Budget

if TYPE_CHECKING:
    from app.play.advice import HintLadder
    from core.solver.probability import Analysis

_QUICK_AREA, _QUICK_STEPS = 1000, 10_000  # so little work is done at once, lest the heat map flicker
_ROOM_FOR_TIPS = 19  # lines
_LINES_FOR_A_PROOF, _WASTED_BY_WRAPPING = 3, 6


class Adviser:
    """A part of a page. Whatever it holds is about the snapshot that it was last told to follow.

    It calls `changed` when it has more to show, and `helped` first if that is a new kind of help.
    """

    def __init__(
        self,
        jobs: Jobs,
        board: BoardView,
        changed: Callable[[], None],
        helped: Callable[[Note], None] = lambda _: None,
    ) -> None:
        self._board, self._changed, self._helped = board, changed, helped
        self._snapshot = board.snapshot
        self._first_click: FirstClick = "any"
        self._fair = False
        self._hint_job, self._odds_job = JobSlot(jobs), JobSlot(jobs)
        self._odds_wanted = False
        self._odds: Analysis | None = None
        self._remote: Cell | None = None
        self._hints: HintLadder | None = None
        self._early_asks = 0  # requests for a hint that came before the hints were found
        self.walk = ProofWalk(board)
        self._trouble = ""

    @property
    def hint(self) -> Explanation | None:
        """What the hint says now, which may be one step of its proof."""
        return self.walk.shown

    @property
    def active(self) -> bool:
        return bool(self._hints or self._early_asks or self._odds_wanted)

    def overlay(self, otherwise: Explanation | None = None) -> Overlay:
        """Return the odds and the hint's lights. Where the hint lights nothing, `otherwise` does."""
        hint = self.hint
        is_proof = hint is not None and bool(self.walk.step_count or hint.numbers)
        odds = None if is_proof else self._odds  # their colours would drown its lights
        return Overlay(lights_of(hint) or lights_of(otherwise), odds, goals=self._goals)

    def paragraphs(self, hint_key: str, *, about_cursor: bool = True) -> list[Paragraph]:
        if self._trouble:
            return [[Span(self._trouble, "bad")]]
        if self.hint:
            paragraph = self.walk.spans("hint")
            if self._hints and self._hints.has_more:
                paragraph += key_tip(hint_key, "tells more", "hint")
            elif about_cursor and not self.walk.is_under_way:
                paragraph += self._way_there()
            return [paragraph]
        if self._early_asks or (self._odds_wanted and self._odds is None and not self._snapshot.over):
            return [[Span("Thinking…", "muted")]]
        return self._odds_paragraphs(self._odds, about_cursor) if self._odds else []

    def begin(self, snapshot: Snapshot, first_click: FirstClick, *, fair: bool = False) -> None:
        """Turn to another game. The odds go, or that game would count as helped before it began."""
        self._first_click, self._fair, self._odds_wanted = first_click, fair, False
        self.follow(snapshot)

    def follow(self, snapshot: Snapshot, *, same_numbers: bool = False) -> None:
        """The board has changed. Flags change no odds, so with `same_numbers` those stay."""
        self._snapshot = snapshot
        self._dismiss_hint()
        if not same_numbers or snapshot.over:
            self._find_odds()

    def want_odds(self, wanted: bool) -> None:
        self._odds_wanted = wanted
        self.follow(self._snapshot)

    def action_odds(self) -> None:
        self.want_odds(not self._odds_wanted)

    def action_hint(self) -> None:
        """Show the next hint or, after the last, the next step of its proof."""
        if self._hints is None:
            self._early_asks += 1
            if self._early_asks == 1:
                self._find_hints()
            return
        if self._hints.has_more:
            self._hints.climb()
        else:
            self.walk.action_next_step()
        self._show()

    def action_next_step(self) -> None:
        self.walk.action_next_step()

    def action_previous_step(self) -> None:
        self.walk.action_previous_step()

    @property
    def _goals(self) -> tuple[Cell, ...]:
        """The cells to reveal, once the last hint has given them away."""
        return self._hints.cells_to_reveal if self._hints else ()

    def _way_there(self) -> list[Span]:
        if (
            not self._goals
            or self._board.cursor in self._goals
            or self._board.app.size.height < _ROOM_FOR_TIPS
        ):
            return []
        return key_tip(self._board.keymap.first("next_frontier"), "goes there", "next_frontier")

    def _dismiss_hint(self) -> None:
        self._hint_job.cancel()
        self.walk.follow(None)
        self._hints = None
        self._early_asks = 0
        self._trouble = ""

    def _find_hints(self) -> None:
        snapshot = self._snapshot
        first_click = self._first_click
        near = self._board.cursor
        room = _LINES_FOR_A_PROOF * (self._board.app.size.width - _WASTED_BY_WRAPPING)

        def find(job: Job) -> "HintLadder":
            from app.play.advice import find_hints  # the solver would delay the first frame
            from app.wording.proofs.telling import PANEL

            length = min(room, PANEL)
            return find_hints(snapshot, first_click, near, job.budget(), fair=self._fair, max_length=length)

        self._hint_job.start(find, self._show_hints, self._failed)

    def _find_odds(self) -> None:
        self._odds_job.cancel()
        self._odds, snapshot = None, self._snapshot
        if not self._odds_wanted or snapshot.over:
            return
        if snapshot.grid.area <= _QUICK_AREA:
            with suppress(SapperError):  # the job meets the same error, and reports it
                if (quick := _analyse(snapshot, Budget(_QUICK_STEPS))).exact:
                    self._show_odds(quick)
                    return
        self._odds_job.start(lambda job: _analyse(snapshot, job.budget()), self._show_odds, self._failed)

    def _odds_paragraphs(self, odds: "Analysis", about_cursor: bool) -> list[Paragraph]:
        if self._snapshot.state == "ready" and not first_reveal_risk(self._snapshot, self._first_click):
            return [[Span(words.FIRST_REVEAL)]]
        remote_chance = odds.chance(self._remote) if self._remote else None
        legend = words.legend(remote_chance, self._board.risk_label(words.SAMPLE), exact=odds.exact)
        paragraphs: list[Paragraph] = [[Span(legend, "muted")]]
        cursor = self._board.cursor
        if about_cursor and (chance := odds.chance(cursor)) is not None:
            paragraphs.append([Span(f"{cursor} ", "key"), Span(words.risk(chance, exact=odds.exact))])
        return paragraphs

    def _show_hints(self, hints: "HintLadder") -> None:
        for _ in range(self._early_asks - 1):
            hints.climb()
        self._hints = hints
        self._early_asks = 0
        self._helped(Note.HINT)
        self._show()

    def _show_odds(self, odds: "Analysis") -> None:
        self._odds, self._remote = odds, interior_cell(self._snapshot)
        self._helped(Note.ODDS)
        self._show()

    def _failed(self, error: SapperError) -> None:
        self._trouble = sentence(error)
        self._show()

    def _show(self) -> None:
        self.walk.follow(self._hints.current if self._hints else None)
        self._board.show_where(self.hint)
        self._changed()


def _analyse(snapshot: Snapshot, budget: Budget) -> "Analysis":
    return core.analyse(snapshot.position, budget=budget)  # `core` loads the solver at this first use
