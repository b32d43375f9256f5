"""A position to edit. Its answer, and the proof of it, follow each change."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import Label

from app.jobs import JobSlot
from app.play.position_draft import PositionDraft
from app.store.config.keys import ANALYSIS, CURSOR
from app.store.disk import replace_file
from app.store.sources.loading import load, load_pasted
from app.store.sources.names import name_of, naming_errors, plain_path
from app.store.sources.writing import AlreadyExists, writable_path
from app.tui.analysis.answer import Answer, answer_for
from app.tui.analysis.bars import brush_items, offered_keys, status_items
from app.tui.analysis.editor import DraftEditor
from app.tui.analysis.shape_dialog import ShapeDialog
from app.tui.board.cursor_keys import CursorKeys
from app.tui.board.hints_and_odds import HintsAndOdds
from app.tui.board.proof_stepper import key_tip
from app.tui.board.renderer import Overlay, highlights_of
from app.tui.board.view import BoardView
from app.tui.compat.key_names import key_names
from app.tui.terminal.dropped_files import dropped_path
from app.tui.theme.look import Span
from app.tui.widgets.bar import Bar
from app.tui.widgets.copying import copy_text
from app.tui.widgets.dialog import labelled_row
from app.tui.widgets.forms import SaveFileDialog
from app.tui.widgets.page import Context, Page
from app.tui.widgets.panel import Paragraph
from app.wording import fragments as words
from app.wording.explanation import Explanation
from app.wording.game import sentence
from core.coach.play_out import play_out
from core.dealing.rng import draw_seed
from core.errors import SapperError
from core.formats import mine, text
from core.formats.document import OptionNeeded
from core.formats.text import write_position
from core.grid import Cell
from core.records.record import Record
from core.rules.buttons import MouseButton
from core.snapshot import FragmentSnapshot, Snapshot
from core.symbols import DIGITS

_HINTS_UNTIL_PROOF = 3  # a hint first says whether to guess, and then where to look
_LONGEST_PATH = 4096


class SaveDialog(SaveFileDialog):
    """Saves a position as text or as a `.mine` file, and returns its path."""

    HEADING = "Save this position"
    KEY_HINTS = ("Enter saves", "Esc cancels")

    def __init__(self, snapshot: Snapshot, name: str) -> None:
        super().__init__(name)
        self._snapshot = snapshot

    def compose_contents(self) -> ComposeResult:
        yield labelled_row("File", self.name_field, gap=True)
        yield Label("It is plain text. A name that ends in .mine suits JSMinesweeper.", classes="note gap")
        yield from self.compose_footer("Save")

    def write(self, *, overwrite: bool) -> None:
        try:
            with naming_errors(self.typed_name):
                self._write_file(plain_path(self.typed_name), overwrite=overwrite)
        except SapperError as error:
            self.show_error(f"Cannot save {error}.")

    def _write_file(self, path: Path, *, overwrite: bool) -> None:
        is_mine_file = path.suffix.lower() == ".mine"
        if is_mine_file and isinstance(self._snapshot, FragmentSnapshot):
            raise SapperError("a .mine file needs a total and four walls")
        content = mine.write(self._snapshot) if is_mine_file else text.write_position(self._snapshot)
        try:
            replace_file(writable_path(path, overwrite=overwrite), content.encode())
        except AlreadyExists:
            self.offer_to_replace(path)
        else:
            self.close_with(path.absolute())


class DraftBoard(BoardView):
    """A board that reports clicks and drags on its cells, and makes no moves."""

    @dataclass
    class Clicked(Message):
        """A button has gone down on a cell, or with `is_drag` has come to it while it is down."""

        cell: Cell
        button: MouseButton
        is_drag: bool

    def __init__(self, snapshot: Snapshot, context: Context) -> None:
        super().__init__(snapshot, context, always_named=True)
        self.scrolls_to_explanations = True  # off during editing, or each answer would scroll the work away
        self._held: tuple[MouseButton, Cell] | None = None

    def scroll_to_explanation(self, explanation: Explanation | None) -> None:
        if self.scrolls_to_explanations:
            super().scroll_to_explanation(explanation)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        await super().handle_mouse(event, x, y)
        cell = None if self.dragging else self.view.cell_at(x, y)
        is_press = isinstance(event, events.MouseDown) and 1 <= event.button <= len(MouseButton)
        if cell and is_press:
            button = MouseButton.RIGHT if event.ctrl else MouseButton(event.button)
            self._held = (button, cell)
            await self.post_now(self.Clicked(cell, button, is_drag=False))
        elif not (isinstance(event, events.MouseMove) and event.button):
            self._held = None
        elif cell and self._held and cell != self._held[1]:
            button, _ = self._held
            self._held = (button, cell)
            await self.post_now(self.Clicked(cell, button, is_drag=True))


class AnalysisScreen(Page):
    """The analysis board: edits a position, and solves it again in the background after each change."""

    ACTIONS: ClassVar[Sequence[str]] = (
        *(*CURSOR, *Page.ACTIONS, "flag", "undo", "copy"),
        *("hint", "next_step", "previous_step", "odds", *ANALYSIS),
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "flag": "Put a flag, which the solver checks",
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
        self.board = DraftBoard(draft.snapshot, context)
        self.hints_and_odds = HintsAndOdds(context.jobs, self.board, self.redraw)
        self.editor = DraftEditor(draft, self.board, self._on_edited)
        self.parts = (CursorKeys(self.board), self.editor, self.hints_and_odds)
        self._shows_proof = not with_odds
        self._answer: Answer | None = None
        self._answer_job = JobSlot(context.jobs)
        self._paste_or_deal_job = JobSlot(context.jobs)
        self._warned_of: PositionDraft | None = None
        self._file_name = "position.txt"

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
        self._paste_or_deal_job.cancel()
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
        board.show(draft.snapshot, self._overlay()._replace(open_edges=draft.open_edges))
        self.status_bar.show(*status_items(draft, self._answer))
        self.brush_bar.display = not self.panel.in_low_window
        self.brush_bar.show(middle=brush_items(self.editor.brush, self.context.look.glyphs))
        self.panel.show_map(board.minimap_lines)
        self.panel.show(*self._paragraphs())
        self.key_bar.show(middle=offered_keys(self.keymap, shows_proof=self._shows_proof))

    def on_draft_board_clicked(self, event: DraftBoard.Clicked) -> None:
        self.editor.click(event.cell, event.button, is_drag=event.is_drag)

    def on_paste(self, event: events.Paste) -> None:
        self._paste_or_deal_job.start(
            lambda _: _read_paste(event.text), self._on_paste_read, self._on_paste_failed
        )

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
        def on_chosen(draft: PositionDraft | None) -> None:
            if draft:
                self.editor.change(draft)
                self.redraw()

        await self.app.push_screen(ShapeDialog(self.context.look, self.draft), on_chosen)

    async def action_save(self) -> None:
        def on_saved(path: Path | None) -> None:
            if path:
                self._file_name = path.name if path.parent == Path.cwd() else str(path)
                self.editor.history.mark_saved()
                self.panel.notice(f"Saved to {name_of(path)}", "good")

        await self.app.push_screen(SaveDialog(self.draft.snapshot, self._file_name), on_saved)

    def action_copy(self) -> None:
        self.editor.history.mark_saved()
        copy_text(write_position(self.draft.snapshot), self.panel, self.context.jobs, called="the position")

    def action_play_out(self) -> None:
        """Deal a layout that fits the position, and ask for a game on it."""
        draft = self.draft
        row, column = self.board.cursor
        cursor = Cell(row + ("top" in draft.open_edges), column + ("left" in draft.open_edges))

        def on_dealt(record: Record) -> None:
            if self.app.screen is self:
                self.post_message(self.PlayAsked(record, cursor, words.played_out(draft.open_edges)))

        self._paste_or_deal_job.start(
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

    def _on_edited(self) -> None:
        self._paste_or_deal_job.cancel()
        self.panel.clear_notices(warnings_too=True)
        self.board.scrolls_to_explanations = False
        cursor = self.board.cursor
        is_resized = self.board.snapshot.grid != self.draft.snapshot.grid
        self.board.show(self.draft.snapshot, Overlay(open_edges=self.draft.open_edges))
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

    def _on_paste_read(self, pasted: tuple[PositionDraft, str]) -> None:
        draft, note = pasted
        if draft.total is None and not draft.open_edges:  # the player may have opened them for this
            draft = replace(draft, open_edges=self.draft.open_edges)
        self.editor.change(draft)
        self.board.scrolls_to_explanations = True
        if note:
            self.panel.warn(sentence(note))
        self.redraw()

    def _on_paste_failed(self, error: SapperError) -> None:
        # A note on how the last paste was read would seem to be about this one.
        self.panel.clear_notices(warnings_too=True)
        cause = error.without if isinstance(error, OptionNeeded) else error
        self.show_error(f"the paste was not read: {cause}")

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
        if draft.is_blank:
            advice = words.HOW_TO_BEGIN.format(cover=key("cover"), flag=key("flag"), shape=key("shape"))
            return [[Span(advice, "muted")]]
        if answer is None:
            return [[Span("Thinking…", "muted")]]
        if not answer.safe and not answer.undecided:
            return [[Span(words.NOTHING_LEFT)]]
        paragraphs = self.hints_and_odds.paragraphs(key("hint"))
        if answer.by_walls:
            safe, mined, walls = answer.by_walls
            caveat = Span(words.only_with_walls(sorted(safe + mined), walls), "warn")
            paragraphs.insert(0, [caveat, *key_tip(key("shape"), "sets the edges", "shape")])
        if isinstance(draft.snapshot, FragmentSnapshot) and self.hints_and_odds.overlay().odds:
            paragraphs.append([Span(words.ASSUMED_RISKS, "muted")])
        return paragraphs


def _read_paste(pasted: str) -> tuple[PositionDraft, str]:
    """Return the draft in a pasted board or a dropped file, and a note on how it was read."""
    path = dropped_path(pasted) if len(pasted) < _LONGEST_PATH else ""
    document = load(path) if os.path.isfile(path) else load_pasted(pasted)  # noqa: PTH113 (Path's raises for a long name)
    if document.record:
        raise SapperError("it is a game, so open it first, and analyse it from there")
    return PositionDraft.of(document.last_view()), words.how_read(document)
