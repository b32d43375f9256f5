"""The dialog that shows a cell as it is in the screenshot, for the player to confirm or correct."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import clamp
from textual.widgets import Label, Static

from app.jobs import JobSlot
from app.play.position_draft import PositionDraft
from app.tui.analysis.close_up import close_up
from app.tui.widgets.dialog import button_row, labelled_row
from app.tui.widgets.forms import FormDialog, Picker
from app.tui.widgets.page import Context
from app.wording.game import sentence
from app.wording.numbers import counted
from app.wording.screenshots import symbol_in_words
from core.errors import SapperError
from core.grid import Cell
from core.symbols import COVERED, DIGITS, FLAG, MINE

_SYMBOLS = {**{digit: digit for digit in DIGITS}, COVERED: "Covered", FLAG: "Flag"}
_SCOPES = {False: "This cell", True: "All that look like it"}
_LINES_OF_FIELDS = 11  # all of the dialog but the close-up
_FEWEST_LINES = 3
_MOST_LINES = 15


class CheckDialog(FormDialog[None]):
    """Asks what one cell shows, and then each doubtful cell. Every answer goes to `changed` at once."""

    HEADING = "Compare with the picture"
    KEY_HINTS = ("0-8 # f choose", "s skips", "Enter confirms", "Esc closes")
    DEFAULT_CSS = "CheckDialog #close-up { text-align: center; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(digit, f"choose('{digit}')") for digit in DIGITS),
        Binding("number_sign,minus,x", f"choose('{COVERED}')"),
        Binding("f", f"choose('{FLAG}')"),
        Binding("a", "switch_scope"),
        Binding("s", "skip"),
    ]

    def __init__(
        self,
        context: Context,
        draft: PositionDraft,
        cell: Cell,
        changed: Callable[[PositionDraft, Cell], None],
    ) -> None:
        super().__init__()
        self._look = context.look
        self._draft = draft
        self._cell = cell
        self._changed = changed
        self._job = JobSlot(context.jobs)
        self._is_reading = False
        self._close_up = Static(id="close-up")
        self._message = Label(classes="note gap", markup=False)
        self._symbol = Picker(self._look, _SYMBOLS, COVERED, id="symbol", tight=True)
        self._scope = Picker(self._look, _SCOPES, False, id="scope")
        self._scope_row = labelled_row("Apply to (a)", self._scope)

    def compose_contents(self) -> ComposeResult:
        yield self._close_up
        yield self._message
        yield labelled_row("It shows", self._symbol)
        yield self._scope_row
        yield button_row(submit="Confirm", skip="Skip", cancel="Close")

    def on_mount(self) -> None:
        self._ask_about(self._cell)

    def on_resize(self) -> None:
        self._draw_close_up()

    def on_unmount(self) -> None:
        self._job.cancel()

    def action_choose(self, symbol: str) -> None:
        self._symbol.show(symbol)

    def action_switch_scope(self) -> None:
        if self._scope_row.visible:
            self._scope.action_step(1)

    def action_enter(self) -> None:
        if self.focused is self.query_one("#skip"):
            self.action_skip()
        else:
            super().action_enter()

    def action_skip(self) -> None:
        if not self._is_reading:
            self._go_on()

    def action_submit(self) -> None:
        if self._is_reading:
            return
        cell = self._cell
        draft = self._draft.with_checked_cell(cell, self._symbol.value)
        if not self._scope.value:
            self._on_answered(draft)
            return
        self._is_reading = True
        self._message.update("Reading…")
        self._job.start(lambda _: draft.with_look_alikes(cell), self._on_answered, self._on_failed)

    def _on_answered(self, draft: PositionDraft) -> None:
        self._is_reading = False
        self._draft = draft
        self._changed(draft, self._cell)
        self._go_on()

    def _on_failed(self, error: SapperError) -> None:
        self._is_reading = False
        self._message.update(sentence(error))

    def _go_on(self) -> None:
        """Ask about the next doubtful cell, or close if there is no other."""
        cell = self._draft.next_doubtful(self._cell)
        if cell is None or cell == self._cell:
            self.close_with(None)
        else:
            self._ask_about(cell)

    def _ask_about(self, cell: Cell) -> None:
        draft = self._draft
        self._cell = cell
        symbol = draft.as_shown[cell].replace(MINE, FLAG)
        alike = draft.unchecked_look_alikes(cell)
        self._symbol.show(symbol)
        # One odd cell among sure ones, as under the mouse pointer, says nothing about the rest.
        self._scope.show(bool(alike) and draft.doubtful.issuperset([cell, *alike]))
        verb = "may be" if cell in draft.doubtful else "is taken as"
        said = [f"{cell} {verb} {symbol_in_words(symbol)}."]
        if alike:
            said.append(f"It looks like {counted(len(alike), 'other cell')}.")
        if others := len(draft.doubtful - {cell}):
            said.append(f"{others} more to check.")
        self._message.update(" ".join(said))
        self._scope_row.visible = bool(alike)
        self._draw_close_up()

    def _draw_close_up(self) -> None:
        assert self._draft.screenshot, "only a draft from a picture is checked"
        width, height = self.app.size
        room = min(height - _LINES_OF_FIELDS, (width - 5) // 4)  # a line of it takes four columns
        lines = clamp(room, _FEWEST_LINES, _MOST_LINES)
        self._close_up.update(close_up(self._draft.screenshot, self._cell, lines, self._look))
