"""Hints and odds for a board on screen."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

import core
from app.jobs import Job, Jobs, JobSlot
from app.tui.board.proof_stepper import ProofStepper, key_tip
from app.tui.board.renderer import Overlay, highlights_of
from app.tui.board.view import BoardView
from app.tui.theme.look import Span
from app.tui.widgets.panel import WASTED_BY_WRAPPING, Paragraph
from app.wording import odds as words
from app.wording.explanation import Explanation
from app.wording.game import sentence
from core.budget import Budget
from core.coach.first_reveal import first_reveal_risk
from core.errors import SapperError
from core.grid import Cell
from core.records.record import Note
from core.rules.frontier import interior_cell
from core.settings import FirstClick
from core.snapshot import Snapshot

if TYPE_CHECKING:
    from app.play.advice import HintLadder
    from core.solver.probability import Analysis

_MAX_INLINE_AREA = 1000
_MAX_INLINE_STEPS = 10_000  # this little work skips the job thread, so that the heat map does not flicker
_MIN_HEIGHT_FOR_TIPS = 19  # lines
_LINES_FOR_A_PROOF = 3


class HintsAndOdds:
    """Finds hints and odds in the background, for the snapshot last given to `follow`.

    `changed` is called when there is more to show, and `helped` before that, with the kind of help.
    """

    def __init__(
        self,
        jobs: Jobs,
        board: BoardView,
        changed: Callable[[], None],
        helped: Callable[[Note], None] = lambda _: None,
    ) -> None:
        self._board = board
        self._changed = changed
        self._helped = helped
        self._snapshot = board.snapshot
        self._first_click: FirstClick = "any"
        self._fair = False
        self._hint_job = JobSlot(jobs)
        self._odds_job = JobSlot(jobs)
        self._odds_wanted = False
        self._odds: Analysis | None = None
        self._interior_cell: Cell | None = None
        self._hints: HintLadder | None = None
        self._early_asks = 0  # requests for a hint that came before the hints were found
        self.stepper = ProofStepper(board)
        self._error_text = ""

    @property
    def hint(self) -> Explanation | None:
        """What the hint says now, which may be one step of its proof."""
        return self.stepper.shown

    @property
    def active(self) -> bool:
        """Whether a hint or the odds are shown or being found."""
        return bool(self._hints or self._early_asks or self._odds_wanted)

    def overlay(self, fallback: Explanation | None = None) -> Overlay:
        """Return the odds and the hint's highlights, or those of `fallback` if the hint has none."""
        hint = self.hint
        is_proof = hint is not None and bool(self.stepper.step_count or hint.numbers)
        odds = None if is_proof else self._odds  # their colours would drown its lights
        return Overlay(odds=odds, goals=self._goals).explaining(hint if highlights_of(hint) else fallback)

    def paragraphs(self, hint_key: str, *, about_cursor: bool = True) -> list[Paragraph]:
        """Return the text for the panel: an error, the hint, a wait or the odds, whichever comes first."""
        if self._error_text:
            return [[Span(self._error_text, "bad")]]
        if self.hint:
            paragraph = self.stepper.spans("hint")
            if self._hints and self._hints.has_more:
                paragraph += key_tip(hint_key, "tells more", "hint")
            elif about_cursor and not self.stepper.is_stepping:
                paragraph += self._jump_tip()
            return [paragraph]
        if self._early_asks or (self._odds_wanted and self._odds is None and not self._snapshot.over):
            return [[Span("Thinking…", "muted")]]
        if self._odds:
            return self._odds_paragraphs(self._odds, about_cursor)
        return []

    def begin(self, snapshot: Snapshot, first_click: FirstClick, *, fair: bool = False) -> None:
        """Switch to another game. The odds are hidden, or that game would count as helped before it began."""
        self._first_click = first_click
        self._fair = fair
        self._odds_wanted = False
        self.follow(snapshot)

    def follow(self, snapshot: Snapshot, *, same_numbers: bool = False) -> None:
        """Drop the hint, and find the odds of a new snapshot. With `same_numbers` only flags have changed,
        and the odds stay.
        """
        self._snapshot = snapshot
        self._dismiss_hint()
        if not same_numbers or snapshot.over:
            self._find_odds()

    def set_odds_shown(self, wanted: bool) -> None:
        self._odds_wanted = wanted
        self.follow(self._snapshot)

    def action_odds(self) -> None:
        self.set_odds_shown(not self._odds_wanted)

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
            self.stepper.action_next_step()
        self._show_result()

    def action_next_step(self) -> None:
        self.stepper.action_next_step()

    def action_previous_step(self) -> None:
        self.stepper.action_previous_step()

    @property
    def _goals(self) -> tuple[Cell, ...]:
        """The cells to reveal, once the last hint has given them away."""
        return self._hints.cells_to_reveal if self._hints else ()

    def _jump_tip(self) -> list[Span]:
        """Return a tip on the key that jumps to the hinted cell, if that is of use and there is room."""
        if (
            not self._goals
            or self._board.cursor in self._goals
            or self._board.app.size.height < _MIN_HEIGHT_FOR_TIPS
        ):
            return []
        return key_tip(self._board.keymap.key_label("next_frontier"), "goes there", "next_frontier")

    def _dismiss_hint(self) -> None:
        self._hint_job.cancel()
        self.stepper.follow(None)
        self._hints = None
        self._early_asks = 0
        self._error_text = ""

    def _find_hints(self) -> None:
        snapshot = self._snapshot
        first_click = self._first_click
        near = self._board.cursor
        room = _LINES_FOR_A_PROOF * (self._board.app.size.width - WASTED_BY_WRAPPING)

        def find(job: Job) -> "HintLadder":
            from app.play.advice import find_hints  # the solver would delay the first frame
            from app.wording.proofs.telling import PANEL

            length = min(room, PANEL)
            return find_hints(snapshot, first_click, near, job.budget(), fair=self._fair, max_length=length)

        self._hint_job.start(find, self._on_hints_found, self._on_error)

    def _find_odds(self) -> None:
        """Work out the odds at once if that is quick, and otherwise start a job."""
        self._odds_job.cancel()
        self._odds = None
        snapshot = self._snapshot
        if not self._odds_wanted or snapshot.over:
            return
        if snapshot.grid.area <= _MAX_INLINE_AREA:
            with suppress(SapperError):  # the job meets the same error, and reports it
                quick = _analyse(snapshot, Budget(_MAX_INLINE_STEPS))
                if quick.exact:
                    self._on_odds_found(quick)
                    return
        self._odds_job.start(
            lambda job: _analyse(snapshot, job.budget()), self._on_odds_found, self._on_error
        )

    def _odds_paragraphs(self, odds: "Analysis", about_cursor: bool) -> list[Paragraph]:
        if self._snapshot.state == "ready" and not first_reveal_risk(self._snapshot, self._first_click):
            return [[Span(words.FIRST_REVEAL)]]
        interior_chance = odds.chance(self._interior_cell) if self._interior_cell else None
        legend = words.legend(interior_chance, self._board.risk_label(words.SAMPLE), exact=odds.exact)
        paragraphs: list[Paragraph] = [[Span(legend, "muted")]]
        cursor = self._board.cursor
        chance = odds.chance(cursor)
        if about_cursor and chance is not None:
            paragraphs.append([Span(f"{cursor} ", "key"), Span(words.risk(chance, exact=odds.exact))])
        return paragraphs

    def _on_hints_found(self, hints: "HintLadder") -> None:
        for _ in range(self._early_asks - 1):
            hints.climb()
        self._hints = hints
        self._early_asks = 0
        self._helped(Note.HINT)
        self._show_result()

    def _on_odds_found(self, odds: "Analysis") -> None:
        self._odds = odds
        self._interior_cell = interior_cell(self._snapshot)
        self._helped(Note.ODDS)
        self._show_result()

    def _on_error(self, error: SapperError) -> None:
        self._error_text = sentence(error)
        self._show_result()

    def _show_result(self) -> None:
        self.stepper.follow(self._hints.current if self._hints else None)
        self._board.scroll_to_explanation(self.hint)
        self._changed()


def _analyse(snapshot: Snapshot, budget: Budget) -> "Analysis":
    return core.analyse(snapshot.position, budget=budget)  # `core` loads the solver at this first use
