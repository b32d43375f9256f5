"""Checking and correcting a position that was read from a picture, and the line that offers to."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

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
from core.symbols import DIGITS

_MOST_TIPS = 2  # more would not fit on a line of 80 columns


class PictureCorrections:
    """The actions that compare a draft with its picture, or read the picture again."""

    def __init__(self, page: Page, board: BoardView, editor: DraftEditor) -> None:
        self._page = page
        self._board = board
        self._editor = editor
        self._job = JobSlot(page.context.jobs)

    def paragraph(self, *, must_guess: bool) -> Paragraph:
        """Return one line on what was read and what to do next, or nothing if there is no picture."""
        draft = self._editor.draft
        if draft.screenshot is None:
            return []
        if draft.last_corrected:
            return self._after_edit(draft.last_corrected)
        read = f"Read {draft.grid.rows}×{draft.grid.columns}"
        if not draft.doubtful:
            state = Span(f"{read}. Does it match your game?")
        elif must_guess:
            state = Span(f"{read}. Check {len(draft.doubtful)} doubtful (?) before you guess.", "warn")
            return [state, *self._tip("check", "checks")]
        else:
            state = Span(f"{read}; {len(draft.doubtful)} doubtful (?) left covered.", "warn")
        check = self._tip("check", "checks" if draft.doubtful else "compares")
        return [state, *check, *self._total_tip()]

    def _after_edit(self, cell: Cell) -> Paragraph:
        """Return the line that says what the player has made of a cell, and the likeliest next steps."""
        draft = self._editor.draft
        symbol = draft.as_shown[cell]
        was_covered = draft.screenshot is not None and draft.screenshot.is_plainly_covered(cell)
        # A click on a safe cell seems to reveal it, but the number is the player's own, and may be none.
        is_revealed = was_covered and symbol in DIGITS
        # Only a blank cell can pass for a plain covered one, so anything else is a new move in the game.
        is_new_move = was_covered and symbol != "0"
        tips = []
        if is_revealed:
            tips.append(self._tip("undo", "undoes"))
        if not is_new_move and (count := len(draft.unlike_look_alikes(cell))):
            tips.append(self._tip("look_alikes", f"does the same to {counted(count, 'cell')} like it"))
        if draft.doubtful:
            tips.append(self._tip("check", f"checks {len(draft.doubtful)} doubtful"))
        tips.append(self._total_tip())
        made = Span(f"You made {cell} {symbol_in_words(symbol)}.", "warn" if is_revealed else "text")
        return [made, *chain.from_iterable(tips[:_MOST_TIPS])]

    def _total_tip(self) -> Paragraph:
        """Return the next step towards exact odds, or nothing if the player has given all that they can."""
        draft = self._editor.draft
        if draft.open_edges and draft.standard_total:
            return self._tip("total", f"sets walls, {draft.standard_total} mines")
        if draft.open_edges:  # a total would be ignored
            return self._tip("shape", "sets the edges")
        if draft.total is not None or draft.mines_left is not None:
            return []
        return self._tip("total", f"sets {draft.standard_total or 'the'} mines")

    def _tip(self, action: str, effect: str) -> Paragraph:
        return key_tip(self._page.keymap.key_label(action), effect, action)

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
