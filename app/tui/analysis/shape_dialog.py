"""The dialog for a draft's size, total and edges."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.widgets import Input, Label

from app.play.position_draft import PositionDraft
from app.tui.theme.look import Look
from app.tui.widgets.dialog import button_row, labelled_row
from app.tui.widgets.forms import FormDialog, Picker, Stepper, step_optional_count
from app.wording.game import sentence
from core.edges import EDGES
from core.errors import SapperError
from core.rules.parsing import parse_side, parse_whole
from core.settings import check_grid

_EDGE_CHOICES = {False: "Wall", True: "Open"}


def _number_input(number: int | None) -> Input:
    text = "" if number is None else str(number)
    return Input(text, compact=True, max_length=12)


def _optional_count(name: str, field: Input, most: int) -> int | None:
    """Return a field's number, or None if it is blank. Raises `SapperError` for anything else."""
    typed = field.value.strip()
    return parse_whole(name, typed, 0, most) if typed else None


class ShapeDialog(FormDialog[PositionDraft]):
    """Asks for a draft's size, total and open edges, and returns the changed draft."""

    HEADING = "Size, total and edges"
    KEY_HINTS = ("↑↓ field", "←→ option", "Enter applies", "Esc cancels")

    def __init__(self, look: Look, draft: PositionDraft, *, starts_on_mines: bool = False) -> None:
        super().__init__()
        self._starts_on_mines = starts_on_mines
        self._draft = draft
        grid = draft.grid
        self._rows = _number_input(grid.rows)
        self._columns = _number_input(grid.columns)
        self._total = _number_input(draft.total)
        self._mines_left = _number_input(draft.mines_left)
        self._edges = {edge: Picker(look, _EDGE_CHOICES, edge in draft.open_edges, id=edge) for edge in EDGES}
        self._message = Label(classes="note wrong", markup=False)

    def compose_contents(self) -> ComposeResult:
        yield labelled_row("Rows", self._rows, Stepper(self._rows), gap=True)
        yield labelled_row("Columns", self._columns, Stepper(self._columns))
        note = Label("flags included; empty if unknown", classes="note")
        yield labelled_row("Mines", self._total, Stepper(self._total, step_optional_count), note)
        if self._draft.screenshot:
            left = self._mines_left
            note = Label("or those not yet flagged", classes="note")
            yield labelled_row("Mines left", left, Stepper(left, step_optional_count), note)
        for edge, picker in self._edges.items():
            yield labelled_row(f"{edge.capitalize()} edge", picker, gap=edge == EDGES[0])
        yield Label("Open an edge where the board goes on. The total then plays no part.", classes="note gap")
        if self._draft.screenshot:
            yield Label("With another size, the picture is read again.", classes="note")
        yield self._message
        yield button_row(submit="Apply", cancel="Cancel")

    def on_mount(self) -> None:
        if self._starts_on_mines:
            (self._mines_left if self._draft.screenshot else self._total).focus()

    def on_input_changed(self, event: Input.Changed) -> None:
        """Empty the other way of giving the total, once one is filled in."""
        if event.value and event.input is self._total:
            self._mines_left.value = ""
        elif event.value and event.input is self._mines_left:
            self._total.value = ""
        self._message.update("")

    def action_submit(self) -> None:
        try:
            grid = check_grid(
                parse_side("rows", self._rows.value), parse_side("columns", self._columns.value)
            )
            total = _optional_count("mines", self._total, grid.area)
            mines_left = _optional_count("mines left", self._mines_left, grid.area)
        except SapperError as error:
            self._message.update(sentence(error))
            self.call_after_refresh(self._message.scroll_visible, animate=False)
            return
        open_edges = frozenset(edge for edge, picker in self._edges.items() if picker.value)
        draft = replace(self._draft.resized(grid), open_edges=open_edges, is_shape_chosen=True)
        self.close_with(replace(draft, total=total, mines_left=mines_left))
