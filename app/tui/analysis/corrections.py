"""Checking and correcting a position that was read from a picture, and the line that offers to."""

from collections.abc import Callable
from dataclasses import replace

from app.jobs import JobSlot
from app.play.position_draft import PositionDraft
from app.tui.analysis.check_dialog import CheckDialog
from app.tui.analysis.editor import DraftEditor
from app.tui.board.proof_stepper import key_tip
from app.tui.board.view import BoardView
from app.tui.theme.look import Span
from app.tui.widgets.page import Page
from app.tui.widgets.panel import Paragraph
from app.wording.numbers import counted
from app.wording.screenshots import symbol_in_words
from core.errors import SapperError
from core.grid import Cell


class PictureCorrections:
    """The actions that compare a draft with its picture, or read the picture again."""

    def __init__(self, page: Page, board: BoardView, editor: DraftEditor) -> None:
        self._page = page
        self._board = board
        self._editor = editor
        self._job = JobSlot(page.context.jobs)

    def paragraph(self) -> Paragraph:
        """Return one line on what was read and what to do next, or nothing if there is no picture."""
        draft = self._editor.draft
        if draft.screenshot is None:
            return []
        key = self._page.keymap.key_label
        grid = draft.grid
        read = f"Read {grid.rows}×{grid.columns}"
        if (cell := draft.last_corrected) and (count := len(draft.unlike_look_alikes(cell))):
            now = Span(f"{cell} is {symbol_in_words(draft.as_shown[cell])}.")
            offer = f"does the same to {counted(count, 'cell')} like it"
            line = [now, *key_tip(key("look_alikes"), offer, "look_alikes")]
            if draft.doubtful:
                line += key_tip(key("check"), f"checks {len(draft.doubtful)} doubtful", "check")
            return line
        if draft.doubtful:
            line = [Span(f"{read}; {len(draft.doubtful)} doubtful (?) left covered.", "warn")]
            line += key_tip(key("check"), "checks", "check")
        else:
            line = [Span(f"{read}. Does it match your game?")]
            line += key_tip(key("check"), "compares", "check")
        if offer := _total_offer(draft):
            line += key_tip(key("total"), offer, "total")
        return line

    async def action_check(self) -> None:
        """Show the cursor's cell as it is in the picture or, while any is doubtful, such a cell."""
        draft = self._draft_from_picture()
        cursor = self._board.cursor
        cell = cursor if cursor in draft.doubtful else draft.next_doubtful(None) or cursor
        await self._page.app.push_screen(CheckDialog(self._page.context, draft, cell, self._on_checked))

    def action_look_alikes(self) -> None:
        draft = self._draft_from_picture()
        cell = draft.last_corrected
        if cell is None or not draft.unlike_look_alikes(cell):
            raise SapperError("correct a cell first, and this corrects the others that look like it")
        self._read(lambda: draft.with_look_alikes(cell))

    def read_at_new_size(self, resized: PositionDraft) -> None:
        """Read the picture again at a draft's size. Its edges stand only if the player has just set them."""
        keeps_edges = resized.open_edges != self._editor.draft.open_edges

        def read() -> PositionDraft:
            draft = resized.read_again()
            return replace(draft, open_edges=resized.open_edges) if keeps_edges else draft

        self._read(read)

    def cancel(self) -> None:
        self._job.cancel()

    def _draft_from_picture(self) -> PositionDraft:
        if self._editor.draft.screenshot is None:
            key = self._page.keymap.key_label("screenshot")
            raise SapperError(
                f"this position is not from a picture. Drop one here, or copy one and press {key}"
            )
        return self._editor.draft

    def _read(self, read: Callable[[], PositionDraft]) -> None:
        self._page.panel.notice("Reading…", "muted")
        self._job.start(lambda _: read(), self._change, self._page.show_error)

    def _change(self, draft: PositionDraft) -> None:
        self._page.panel.clear_notices()
        self._editor.change(draft)
        self._page.redraw()

    def _on_checked(self, draft: PositionDraft, cell: Cell) -> None:
        self._change(draft)
        self._board.place_cursor(cell)


def _total_offer(draft: PositionDraft) -> str:
    """Return what the key for the total would do, or "" if the player has given all that it could."""
    is_given = draft.total is not None or draft.mines_left is not None
    if draft.standard_total and draft.open_edges:
        return f"sets walls, {draft.standard_total} mines"
    if is_given:
        return ""
    return f"sets {draft.standard_total} mines" if draft.standard_total else "sets mines left"
