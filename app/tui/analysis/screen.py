"""A position to edit. Its answer, and the proof of it, follow each change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.message import Message

from app.jobs import JobSlot
from app.play.position_draft import PositionDraft
from app.store.config.keys import ANALYSIS, CURSOR
from app.store.sources.names import name_of
from app.store.sources.screenshots import unusual_total_warning
from app.tui.analysis.answer import Answer, answer_for
from app.tui.analysis.bars import brush_items, offered_keys, status_items
from app.tui.analysis.corrections import PictureCorrections
from app.tui.analysis.draft_board import DraftBoard
from app.tui.analysis.editor import DraftEditor
from app.tui.analysis.loader import PositionLoader
from app.tui.analysis.save_dialog import SaveDialog
from app.tui.analysis.shape_dialog import ShapeDialog
from app.tui.board.cursor_keys import CursorKeys
from app.tui.board.hints_and_odds import HintsAndOdds
from app.tui.board.proof_stepper import key_tip
from app.tui.board.renderer import Overlay, highlights_of
from app.tui.compat.key_names import key_names
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar
from app.tui.widgets.copying import copy_text
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph
from app.wording import fragments as words
from app.wording.explanation import Explanation
from app.wording.game import sentence
from app.wording.screenshots import covered_doubts
from core.coach.play_out import play_out
from core.dealing.rng import draw_seed
from core.formats.document import Document
from core.formats.text import write_position
from core.grid import Cell
from core.records.record import Record
from core.snapshot import FragmentSnapshot
from core.symbols import DIGITS

_HINTS_UNTIL_PROOF = 3  # a hint first says whether to guess, and then where to look


class AnalysisScreen(Page):
    """The analysis board: edits a position, and solves it again in the background after each change."""

    ACTIONS: ClassVar[Sequence[str]] = (
        *(*CURSOR, *Page.ACTIONS, "flag", "undo", "copy", "screenshot"),
        *("hint", "next_step", "previous_step", "odds", *ANALYSIS),
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "flag": "Place a flag, which the solver checks",
        "undo": "Undo",
        "copy": "Copy the position as text",
        "hint": "Show the easiest move with its proof, and then its steps",
        "odds": "Show each cell's chance of a mine, or the proof again",
    }

    @dataclass
    class PlayAsked(Message):
        """The player wants to play on from the position, and this record leads to it."""

        record: Record
        cursor: Cell
        remark: str

    def __init__(self, context: Context, draft: PositionDraft, *, with_odds: bool = False) -> None:
        """The screen opens on the easiest move's proof or, with `with_odds`, on the odds."""
        super().__init__(context)
        self.status_bar = Bar(context.look, id="status")
        self.brush_bar = Bar(context.look, id="brushes")
        self.board = DraftBoard(draft.as_shown, context)
        self.hints_and_odds = HintsAndOdds(context.jobs, self.board, self.redraw)
        self.editor = DraftEditor(draft, self.board, self._on_edited)
        self._loader = PositionLoader(self, self._on_loaded)
        self._corrections = PictureCorrections(self, self.board, self.editor)
        self.parts = (
            CursorKeys(self.board),
            self.editor,
            self.hints_and_odds,
            self._loader,
            self._corrections,
        )
        self._shows_proof = not with_odds
        self._answer: Answer | None = None
        self._answer_job = JobSlot(context.jobs)
        self._deal_job = JobSlot(context.jobs)
        self._warned_of: PositionDraft | None = None
        self._file_name = "position.txt"
        self._had_mines_left = draft.mines_left is not None

    @property
    def draft(self) -> PositionDraft:
        return self.editor.draft

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.brush_bar, self.panel, self.key_bar)

    def on_mount(self) -> None:
        if self.draft.is_blank:
            self.board.place_cursor(Cell(0, 0))
        self._find_answer()

    def on_unmount(self) -> None:
        self._answer_job.cancel()
        self._cancel_slow_changes()
        self.hints_and_odds.set_odds_shown(False)

    async def handle_input(self, event: events.InputEvent) -> bool:
        names = key_names(event) if isinstance(event, events.Key) else []
        if digit := next((name for name in names if len(name) == 1 and name in DIGITS), None):
            await self.perform("type", digit)
            return True
        return await super().handle_input(event)

    def redraw(self) -> None:
        draft = self.draft
        board = self.board
        overlay = self._overlay()
        if draft.doubtful:
            overlay = overlay._replace(
                highlights={**overlay.highlights, **dict.fromkeys(draft.doubtful, "doubt")}
            )
        board.show(draft.as_shown, overlay._replace(open_edges=draft.open_edges))
        self.status_bar.show(*status_items(draft, self._answer))
        self.brush_bar.display = not self.panel.in_low_window
        self.brush_bar.show(middle=brush_items(self.editor.brush, self.context.look.glyphs))
        self.panel.show_map(board.minimap_lines)
        answer = self._answer
        must_guess = bool(answer and not answer.fault and answer.undecided and not answer.safe)
        self.panel.show(self._corrections.paragraph(must_guess=must_guess), *self._paragraphs())
        keys = offered_keys(self.keymap, shows_proof=self._shows_proof, has_picture=bool(draft.screenshot))
        self.key_bar.show(middle=keys)

    def on_draft_board_clicked(self, event: DraftBoard.Clicked) -> None:
        self.editor.click(event.cell, event.button, is_drag=event.is_drag)

    def on_paste(self, event: events.Paste) -> None:
        self._loader.load_paste(event.text)

    def action_hint(self) -> None:
        self.board.scrolls_to_explanations = True
        if self._shows_proof:
            self.hints_and_odds.action_hint()
        else:
            self.action_odds()

    def action_odds(self) -> None:
        self._shows_proof = not self._shows_proof
        self._request_proof_or_odds()

    def action_next_step(self) -> None:
        self.board.scrolls_to_explanations = True
        self.hints_and_odds.action_next_step()

    def action_rub_out(self) -> None:
        """Backspace also goes back through a proof, as it does in a game."""
        if self.hints_and_odds.stepper.is_stepping:
            self.hints_and_odds.action_previous_step()
        else:
            self.editor.erase_previous_cell()

    async def action_shape(self) -> None:
        await self.app.push_screen(ShapeDialog(self.context.look, self.draft), self._on_shape_chosen)

    async def action_total(self) -> None:
        """Make it a whole board with the standard total for its size, or else ask for the mines."""
        draft = self.draft
        if draft.standard_total and (draft.open_edges or draft.known_total is None):
            whole = replace(draft, open_edges=frozenset(), is_shape_chosen=True)
            self.editor.change(replace(whole, total=draft.standard_total, mines_left=None))
        else:
            dialog = ShapeDialog(self.context.look, draft, starts_on_mines=True)
            await self.app.push_screen(dialog, self._on_shape_chosen)

    async def action_save(self) -> None:
        def on_saved(path: Path | None) -> None:
            if path:
                self._file_name = path.name if path.parent == Path.cwd() else str(path)
                self.editor.history.mark_saved()
                self._warn_of_covered_doubts()  # first, as a warning removes the notice
                self.panel.notice(f"Saved to {name_of(path)}", "good")

        await self.app.push_screen(SaveDialog(self.draft.snapshot, self._file_name), on_saved)

    def action_copy(self) -> None:
        self.editor.history.mark_saved()
        copy_text(write_position(self.draft.snapshot), self.panel, self.context.jobs, called="the position")
        self._warn_of_covered_doubts()

    def action_play_out(self) -> None:
        """Deal a layout that fits the position, and ask for a game on it."""
        draft = self.draft
        row, column = self.board.cursor
        cursor = Cell(row + ("top" in draft.open_edges), column + ("left" in draft.open_edges))

        def on_dealt(record: Record) -> None:
            if self.app.screen is self:
                remark = words.played_out(draft.open_edges, len(draft.doubtful))
                self.post_message(self.PlayAsked(record, cursor, remark))

        self._deal_job.start(
            lambda job: play_out(draft.snapshot, draw_seed(), job.check), on_dealt, self.show_error
        )

    def action_close(self) -> None:
        """Escape ends a walk through the proof before it leaves."""
        if self.hints_and_odds.stepper.is_stepping:
            self.hints_and_odds.stepper.stop()
        elif self._may_leave():
            self.leave()

    async def action_leave(self) -> None:
        if self._may_leave():
            await self.post_now(self.ActionPassedOn("leave"))

    def _may_leave(self) -> bool:
        """Return whether the screen may close. With unsaved changes, the first try only warns."""
        if not self.editor.history.has_unsaved_changes or self._warned_of is self.draft:
            return True
        self._warned_of = self.draft
        self.panel.notice(
            f"This is not saved. {self.keymap.key_label('save')} saves it. To leave, press again.", "warn"
        )
        return False

    def _warn_of_covered_doubts(self) -> None:
        if self.draft.doubtful:
            self.panel.warn(sentence(covered_doubts(self.draft.doubtful)))

    def _on_shape_chosen(self, draft: PositionDraft | None) -> None:
        if draft is None:
            return
        if draft.screenshot and draft.screenshot.grid != draft.grid:
            self._corrections.read_at_new_size(draft)
            return
        self.editor.change(draft)
        if draft.screenshot and draft.open_edges and (draft.total, draft.mines_left) != (None, None):
            self.panel.warn("The total is ignored until every edge is a wall.")
        elif draft.mines_left is not None and draft.doubtful:
            self.panel.warn("A doubtful cell may be a flag, so the mines left count once all are checked.")
        elif draft.mines_left is not None and (
            warning := unusual_total_warning(draft.grid, draft.known_total)
        ):
            self.panel.warn(sentence(warning))
        self.redraw()

    def _cancel_slow_changes(self) -> None:
        """Stop the work that would replace the draft or play it out."""
        self._deal_job.cancel()
        self._loader.cancel()
        self._corrections.cancel()

    def _on_edited(self) -> None:
        self._cancel_slow_changes()
        self.panel.clear_notices(warnings_too=True)
        has_mines_left = self.draft.mines_left is not None
        if self._had_mines_left and not has_mines_left and self.draft.last_corrected and not self.draft.total:
            self.panel.warn(f"Give the mines left again ({self.keymap.key_label('total')}) for the total.")
        self._had_mines_left = has_mines_left
        self.board.scrolls_to_explanations = False
        cursor = self.board.cursor
        is_resized = self.board.snapshot.grid != self.draft.grid
        self.board.show(self.draft.as_shown, Overlay(open_edges=self.draft.open_edges))
        if is_resized:
            self.board.place_cursor(cursor)
        self._find_answer()

    def _find_answer(self) -> None:
        draft = self.draft
        self._answer = None
        self.hints_and_odds.begin(draft.snapshot, "any")
        self._answer_job.start(lambda job: answer_for(draft, job.budget()), self._on_answer_found)

    def _on_answer_found(self, answer: Answer) -> None:
        self._answer = answer
        self._request_proof_or_odds()
        self.redraw()
        self.board.scroll_to_explanation(answer.fault)

    def _request_proof_or_odds(self) -> None:
        """Show the odds of a solvable draft and, if the proof is wanted, the hint that gives it."""
        answer = self._answer
        is_solvable = answer is not None and not answer.fault and not self.draft.is_blank
        self.hints_and_odds.set_odds_shown(is_solvable)
        if answer and is_solvable and self._shows_proof and (answer.safe or answer.undecided):
            for _ in range(_HINTS_UNTIL_PROOF):
                self.hints_and_odds.action_hint()

    def _on_loaded(self, document: Document) -> None:
        draft = PositionDraft.of_document(document)
        note = words.how_read(document)
        is_bare = draft.total is None and not draft.open_edges and not draft.screenshot
        if is_bare:  # the player may have opened the edges for this
            draft = replace(draft, open_edges=self.draft.open_edges)
        self.editor.change(draft)
        self.board.scrolls_to_explanations = True
        if note:
            self.panel.warn(sentence(note))
        self.redraw()

    def _overlay(self) -> Overlay:
        """Return the numbers at fault, or else the hint or odds together with the certain cells."""
        answer = self._answer
        hints_and_odds = self.hints_and_odds
        if answer and answer.fault:
            return Overlay(dict.fromkeys(answer.fault.numbers, "fault"))
        overlay = hints_and_odds.overlay()
        if answer is None:
            return overlay
        highlights = dict(overlay.highlights)
        if not (overlay.odds or hints_and_odds.stepper.is_stepping):
            highlights = highlights_of(answer.certain) | highlights
        if answer.by_walls:
            hypothetical = highlights_of(
                Explanation("", if_safe=answer.by_walls.safe, if_mined=answer.by_walls.mined)
            )
            for cell, highlight in hypothetical.items():
                if overlay.odds or highlights.get(cell) in ("safe", "mined"):
                    highlights[cell] = highlight
        return overlay._replace(highlights=highlights)

    def _paragraphs(self) -> list[Paragraph]:
        """Return the panel's text: a contradiction, how to begin, or the hint with any caveats."""
        draft = self.draft
        answer = self._answer
        key = self.keymap.key_label
        if answer and answer.fault:
            return [[Span(answer.fault.text, "bad"), *key_tip(key("shape"), "edges and total", "shape")]]
        if draft.is_blank and draft.screenshot:
            return [[Span("No open cell was read.", "muted")]]
        if draft.is_blank:
            advice = words.HOW_TO_BEGIN.format(cover=key("cover"), flag=key("flag"), shape=key("shape"))
            return [[Span(advice, "muted")]]
        if answer is None:
            return [[Span("Thinking…", "muted")]]
        if not answer.safe and not answer.undecided:
            return [[Span(words.nothing_left(draft.doubtful))]]
        paragraphs = self.hints_and_odds.paragraphs(key("hint"))
        if answer.by_walls:
            safe, mined, walls = answer.by_walls
            caveat = Span(words.only_with_walls(sorted(safe + mined), walls), "warn")
            paragraphs.insert(0, [caveat, *key_tip(key("shape"), "sets the edges", "shape")])
        if isinstance(draft.snapshot, FragmentSnapshot) and self.hints_and_odds.overlay().odds:
            if draft.screenshot and not draft.open_edges and not answer.safe:
                paragraphs.append([Span(words.TOTAL_FIRST, "warn")])
            else:
                paragraphs.append([Span(words.ASSUMED_RISKS, "muted")])
        return paragraphs
